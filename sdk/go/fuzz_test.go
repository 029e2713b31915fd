package mobeewire

// "go test" runs each target on its seeds, and "go test -fuzz NAME" searches for more. A panic fails.

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/btcsuite/btcd/btcutil/bech32"
)

// exampleEvents gives the repository's examples. A copy of the module alone has none.
func exampleEvents(tb testing.TB) [][]byte {
	paths, _ := filepath.Glob("../../examples/*.jsonl")
	var events [][]byte
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		events = append(events, bytes.Split(bytes.TrimSpace(data), []byte("\n"))...)
	}
	return events
}

func FuzzEvent(f *testing.F) {
	for _, event := range exampleEvents(f) {
		f.Add(event)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// With no signature to break, a change reaches the tags.
		message, err := ReadOptions{Strict: true, SkipVerify: true}.Decode(data)
		if err != nil {
			return
		}
		origin := message.Source()
		if registry, _ := origin.Profile.Registry(); !registry.Writable {
			return
		}
		event, err := WriteOptions{CreatedAt: time.Unix(origin.CreatedAt, 0)}.Encode(message)
		if err != nil || event.Content != origin.Event.Content || len(event.Tags) != len(origin.Event.Tags) {
			t.Fatalf("a strictly valid event was written again as %v (%v)", event, err)
		}
	})
}

func FuzzJSON(f *testing.F) {
	for _, text := range []string{
		`{"a":[1,-0,-7,1e999,0.5,true,null,"x"],"a":{}}`, ` ["\ud83d\ude00\\\"\/\b\u0000", "b"] `,
		`"\ud800"`, `"\udc00\ud800"`, `["a",1]`, `[1,]`, `01`, `"\u12"`, "\"\t\"", `1e`, `-`, "[1]\x00", ``,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		tree, findings := parseJSON(data)
		isJSON := json.Valid(data) && utf8.Valid(data)
		if findings != nil {
			isLimit := findings[0].Rule == RuleEventTooLarge || strings.Contains(findings[0].Message, "surrogate")
			if isJSON && !isLimit {
				t.Fatal("JSON was refused:", findings)
			}
			return
		}
		if !isJSON {
			t.Fatal("what is not JSON was read")
		}
		var theirs, ours any
		if json.Unmarshal(data, &theirs) != nil {
			return // A number is too large for a double.
		}
		if err := json.Unmarshal(appendJSON(nil, tree), &ours); err != nil || !reflect.DeepEqual(ours, theirs) {
			t.Fatalf("read %#v, and encoding/json reads %#v (%v)", ours, theirs, err)
		}
	})
}

func FuzzCreq(f *testing.F) {
	seller := GenerateSecretKey().PublicKey()
	request := must(ClaimRequest(ClaimTerms{someID, 21, []string{"https://mint.example"}, seller}))
	f.Add(must(base64.URLEncoding.DecodeString(strings.TrimPrefix(must(EncodeCreq(request)), creqPrefix))))
	_, words, _ := bech32.DecodeNoLimit(writeCreqB(request, bytesOfHex(seller)))
	f.Add(must(bech32.ConvertBits(words, 5, 8, false)))
	f.Add([]byte("\xa2\x81\x01\x00\x61i\xf7"))
	f.Fuzz(func(t *testing.T, data []byte) {
		creqA := creqPrefix + base64.URLEncoding.EncodeToString(data)
		creqB := must(bech32.EncodeM(creqBPrefix, must(bech32.ConvertBits(data, 8, 5, true))))
		for _, creq := range []string{creqA, creqB, string(data)} {
			requestFindings(creq, someID, seller, true)
			writtenRequestFindings(creq, seller)
			if read, err := DecodeCreq(creq); err == nil {
				if _, err := EncodeCreq(read); err != nil {
					t.Fatal("a request that was read cannot be written:", err)
				}
			}
		}
	})
}

func FuzzPayloads(f *testing.F) {
	proof := Proof{Amount: 1, KeysetID: "00", Secret: "s", Signature: "02" + someID}
	proof.Dleq = &Dleq{someID, someID, someID}
	payment := &Payment{OfferID: someID, Mint: "https://mint.example", Proofs: []Proof{proof}}
	f.Add(must(DefaultProfile.EncodePayment(payment)))
	f.Add([]byte(bodyShape.dump(fromStruct(someTask(someID)))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if payment, err := DefaultProfile.DecodePayment(data); err == nil && len(payment.Proofs) == 0 {
			t.Fatal("a payment has no proof")
		}
		text := envelopeShape.dump(fields{"nonce": someID, "body_b64": base64.StdEncoding.EncodeToString(data)})
		if envelope, err := UnpackContent(text); err == nil {
			if again, err := PackContent(envelope.Body); err != nil || !reflect.DeepEqual(again.Body, envelope.Body) {
				t.Fatal("a body that was read is not written whole:", err)
			}
		}
	})
}
