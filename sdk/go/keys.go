package mobeewire

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/btcsuite/btcd/btcec/v2"
	"github.com/btcsuite/btcd/btcec/v2/schnorr"
	"github.com/btcsuite/btcd/btcutil/bech32"
)

// A SecretKey makes BIP-340 signatures. Printing or marshalling one does not show the secret: only
// [SecretKey.Hex] does.
type SecretKey struct {
	// fmt prints through a pointer to a struct under some verbs, and never through a function.
	secret func() *btcec.PrivateKey
	public string
}

var errNoKey = errors.New("mobeewire: the secret key is empty: generate or parse one")

// GenerateSecretKey gives a random key. Like crypto/rand, it panics if the system has no randomness.
func GenerateSecretKey() SecretKey {
	secret, err := btcec.NewPrivateKey()
	if err != nil {
		panic(err)
	}
	return newSecretKey(secret)
}

// RandomID gives 64 random hex digits, for the Job of a version 2 offer or the MessageID of a body.
// It panics where [GenerateSecretKey] does.
func RandomID() string {
	var id digest
	if _, err := rand.Read(id[:]); err != nil {
		panic(err)
	}
	return id.String()
}

// ParseSecretKey reads 64 hex digits, which is how go-nostr holds a key, or an nsec (NIP-19).
func ParseSecretKey(text string) (SecretKey, error) {
	data, err := hex.DecodeString(text)
	if prefix, decoded, notBech32 := bech32.DecodeToBase256(text); prefix == "nsec" {
		data, err = decoded, notBech32
	}
	var scalar btcec.ModNScalar
	if err != nil || len(data) != btcec.PrivKeyBytesLen || scalar.SetByteSlice(data) || scalar.IsZero() {
		// The libraries' errors may quote the key.
		return SecretKey{}, errors.New("mobeewire: a secret key is 64 hex digits or an nsec, " +
			"above zero and below the order of the curve")
	}
	return newSecretKey(btcec.PrivKeyFromScalar(&scalar)), nil
}

func newSecretKey(secret *btcec.PrivateKey) SecretKey {
	public := hex.EncodeToString(schnorr.SerializePubKey(secret.PubKey()))
	return SecretKey{func() *btcec.PrivateKey { return secret }, public}
}

// PublicKey gives the key's public half in hex.
func (k SecretKey) PublicKey() string {
	return k.public
}

// Hex gives the secret itself, to store it.
func (k SecretKey) Hex() string {
	if k.secret == nil {
		return ""
	}
	return hex.EncodeToString(k.secret().Serialize())
}

// String names the key by its public half.
func (k SecretKey) String() string {
	return "the secret key of " + k.public
}

type digest [sha256.Size]byte

func hashOf(data []byte) digest {
	return sha256.Sum256(data)
}

func (d digest) String() string {
	return hex.EncodeToString(d[:])
}

func (k SecretKey) sign(hash digest) (string, error) {
	if k.secret == nil {
		return "", errNoKey
	}
	signature, err := schnorr.Sign(k.secret(), hash[:])
	if err != nil {
		return "", err
	}
	return hex.EncodeToString(signature.Serialize()), nil
}

// isSignedBy takes a key and a signature that are known to be hex.
func (d digest) isSignedBy(pubkey, signature string) bool {
	key := parsePublicKey(pubkey)
	parsed, err := schnorr.ParseSignature(bytesOfHex(signature))
	return key != nil && err == nil && parsed.Verify(d[:], key)
}

type parsedKey struct {
	text string
	key  *btcec.PublicKey
}

// recentKeys saves a square root for each signature of a party that was seen before. A key has one
// slot, which it takes from any other, so the table never grows.
var recentKeys [1024]atomic.Pointer[parsedKey]

var slotSeed = maphash.MakeSeed()

// parsePublicKey gives nil for a key that is not on the curve.
func parsePublicKey(pubkey string) *btcec.PublicKey {
	slot := &recentKeys[maphash.String(slotSeed, pubkey)%uint64(len(recentKeys))]
	if recent := slot.Load(); recent != nil && recent.text == pubkey {
		return recent.key
	}
	key, err := schnorr.ParsePubKey(bytesOfHex(pubkey))
	if err != nil {
		return nil
	}
	slot.Store(&parsedKey{strings.Clone(pubkey), key}) // The text is part of a whole event's.
	return key
}

// bytesOfHex decodes text that is known to be hex.
func bytesOfHex(text string) []byte {
	data, _ := hex.DecodeString(text)
	return data
}
