module mobee-proto.example/bench

go 1.23.2

require (
	github.com/btcsuite/btcd/btcec/v2 v2.3.5
	github.com/santhosh-tekuri/jsonschema/v6 v6.0.3
	mobee-proto.example/mobeewire v0.0.0
)

require (
	github.com/btcsuite/btcd/btcutil v1.2.0 // indirect
	github.com/btcsuite/btcd/chaincfg/chainhash v1.1.0 // indirect
	github.com/decred/dcrd/crypto/blake256 v1.0.0 // indirect
	github.com/decred/dcrd/dcrec/secp256k1/v4 v4.0.1 // indirect
	github.com/fxamacker/cbor/v2 v2.9.6 // indirect
	github.com/tidwall/gjson v1.21.3 // indirect
	github.com/tidwall/match v1.2.0 // indirect
	github.com/tidwall/pretty v1.3.1 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	golang.org/x/text v0.28.0 // indirect
)

replace mobee-proto.example/mobeewire => ../../../../sdk/go
