package mobeewire

// What is particular to Go. The conformance suite and the differential test hold the rest.

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var someID = strings.Repeat("ab", 32)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func second[T any](_ T, err error) error {
	return err
}

func someOffer() *Offer {
	return &Offer{Task: "Say hello.", Amount: 21, Deadline: 4_000_000_000}
}

func someTask(author string) *ContentBody {
	return &ContentBody{
		Type: "task", Text: "Say hello.", RequestedOutput: Ptr("text/plain"), Dispatch: &Dispatch{},
		Job: someID, MessageID: someID, Author: author, Recipients: []string{author},
	}
}

// wantFinding wants a ValidationError with this one finding, as a rule and a pointer.
func wantFinding(t *testing.T, err error, rule Rule, pointer string) {
	t.Helper()
	var invalid *ValidationError
	if !errors.As(err, &invalid) || len(invalid.Findings) != 1 {
		t.Fatalf("got %v, want one finding", err)
	}
	if found := invalid.Findings[0]; found.Rule != rule || found.Pointer != pointer {
		t.Errorf("got %v, want %s at %q", found, rule, pointer)
	}
}

func TestHostileJSON(t *testing.T) {
	text := must(Sign(someOffer(), GenerateSecretKey())).String()
	with := func(member string) string { return text[:len(text)-1] + "," + member + "}" }
	for name, test := range map[string]struct {
		input   string
		rule    Rule
		pointer string
	}{
		"deep nesting":          {strings.Repeat("[", 1_000_000), RuleEventTooLarge, ""},
		"great length":          {with(`"x":"` + strings.Repeat("x", maxJSONBytes) + `"`), RuleEventTooLarge, ""},
		"huge number":           {with(`"kind":` + strings.Repeat("9", 500_000)), RuleEventShape, "/kind"},
		"huge exponent":         {with(`"created_at":1e999999999`), RuleEventShape, "/created_at"},
		"lone surrogate":        {with(`"x":"\ud800"`), RuleEventJSON, ""},
		"surrogates reversed":   {with(`"x":"\udc00\ud800"`), RuleEventJSON, ""},
		"invalid UTF-8":         {with("\"x\":\"\xff\""), RuleEventJSON, ""},
		"a key in another case": {strings.Replace(text, `"kind"`, `"Kind"`, 1), RuleEventShape, "/kind"},
		"a null tag":            {with(`"tags":[null]`), RuleEventShape, "/tags/0"},
		"nothing":               {"", RuleEventJSON, ""},
	} {
		t.Run(name, func(t *testing.T) {
			wantFinding(t, second(Decode([]byte(test.input))), test.rule, test.pointer)
			if json.Unmarshal([]byte(test.input), new(Event)) == nil {
				t.Error("json.Unmarshal took it for an Event")
			}
		})
	}
}

func TestHostileCBOR(t *testing.T) {
	for name, data := range map[string]string{
		"deep nesting":    "\xa1\x61x" + strings.Repeat("\x81", 100_000),
		"a huge length":   "\xa1\x61m\x9b\x7f\xff\xff\xff\xff\xff\xff\xff",
		"a tag":           "\xa1\x61x\xc2\x41\x01",
		"a repeated key":  "\xa2\x61a\x01\x78\x01a\x02",
		"invalid UTF-8":   "\xa1\x61i\x61\xff",
		"a float amount":  "\xa1\x61a\xf9\x3c\x00",
		"a simple amount": "\xa1\x61a\xe5",
		"bytes for text":  "\xa1\x61i\x41x",
	} {
		t.Run(name, func(t *testing.T) {
			creq := creqPrefix + base64.URLEncoding.EncodeToString([]byte(data))
			wantFinding(t, second(DecodeCreq(creq)), RuleCreqFormat, "")
		})
	}
}

func TestCBORKeysThatAreNotTextAreIgnored(t *testing.T) {
	for name, data := range map[string]string{
		"an array":           "\xa2\x81\x01\x00\x61a\x15",
		"null and undefined": "\xa3\xf6\x00\xf7\x00\x61a\x15",
	} {
		request, err := DecodeCreq(creqPrefix + base64.URLEncoding.EncodeToString([]byte(data)))
		if !reflect.DeepEqual(request, &PaymentRequest{Amount: Ptr[uint64](21)}) {
			t.Errorf("%s: got %+v and %v", name, request, err)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	key := GenerateSecretKey()
	type wrapped struct{ *Offer }
	envelope := must(PackContent(someTask(someID)))
	decoded := must(DecodeEvent(must(Sign(someOffer(), key))))
	for name, err := range map[string]error{
		"no message":              second(Sign(nil, key)),
		"a nil offer":             second(Sign((*Offer)(nil), key)),
		"a message of one's own":  second(Sign(wrapped{someOffer()}, key)),
		"no key":                  second(Sign(someOffer(), SecretKey{})),
		"an unknown profile":      second(WriteOptions{Profile: "other"}.Encode(someOffer())),
		"reading under that":      second(ReadOptions{Profile: "other"}.DecodeEvent(*decoded.Source().Event)),
		"a profile only read":     second(WriteOptions{Profile: MobeeDVM}.Encode(someOffer())),
		"a message that it lacks": second(Encode(&Reject{})),
		"a file that it lacks":    second(MobeeDVM.Attestation(AttestationTerms{Checks: [][]string{{"make"}}})),
		"nothing to convert":      second(Convert[Event]((*Event)(nil))),
		"bad UTF-8 in content":    second(json.Marshal(Event{Content: "\xff"})),
		"bad UTF-8 in a tag":      second(Convert[map[string]any](Event{Tags: [][]string{{"\xff"}}})),
		"a hash of what is none":  second(Maxplayer2.JobHash(JobTerms{OfferID: "zz"})),
		"no payment":              second(DefaultProfile.EncodePayment(nil)),
		"no request":              second(EncodeCreq(nil)),
		"no body":                 second(PackContent(nil)),
		"no carrier":              CheckContent(nil, envelope),
		"a carrier not decoded":   CheckContent(someOffer(), envelope),
		"no envelope":             CheckContent(decoded, ContentEnvelope{}),
		"an empty event":          second(DecodeEvent(Event{Tags: [][]string{nil}, CreatedAt: -1})),
	} {
		if err == nil || err.Error() == "" {
			t.Errorf("%s: got no error", name)
		}
	}
}

// A hash, a file or a filter that is made from a malformed term looks sound, and fails much later.
func TestAMalformedTermIsNamed(t *testing.T) {
	p, upper := Maxplayer1, strings.ToUpper(someID)
	receipt := ReceiptTerms{JobHash: someID, OfferID: someID, Buyer: someID, Seller: someID, DeliveryHash: someID}
	attested := AttestationTerms{someID, someID, someID, "nix-flake", someID, "open", [][]string{{"\xff"}}}
	for _, test := range []struct {
		term string
		err  error
	}{
		{"offer_id", second(p.JobHash(JobTerms{Task: "Say hello."}))},
		{"delivery_kind", second(p.ReceiptPreimage(receipt))},
		{"offer_id", second(p.ContributionPreimage(ContributionTerms{}))},
		{"job hash", second(p.Sentinel(SentinelTerms{JobHash: upper, Mode: "contribution"}))},
		{"mode", second(p.Sentinel(SentinelTerms{JobHash: someID}))},
		{"mode", second(p.Sentinel(SentinelTerms{JobHash: someID, Mode: "a\nb"}))},
		{"argv", second(p.Attestation(attested))},
		{"job hash", second(p.SentinelFits("", someID, someID[:1]))},
		{"offer's id", second(p.SentinelFits("", "", someID))},
		{"public key", second(p.Subscription(SubscriptionSellerPayments, "npub1"))},
		{"offer's id", second(p.Probe(NameAward, upper, someID))},
		{"author", second(p.Probe(NameAward, someID, ""))},
	} {
		if test.err == nil || !strings.Contains(test.err.Error(), test.term) {
			t.Errorf("got %v, want an error that names the %s", test.err, test.term)
		}
	}
}

func TestASentinelThatIsNotUTF8DoesNotFit(t *testing.T) {
	offerID := strings.Repeat("11", 32)
	text := must(Mobee0.Sentinel(SentinelTerms{JobHash: someID, Mode: "from-scratch"})).Text
	if !must(Mobee0.SentinelFits(text, offerID, someID)) || must(Mobee0.SentinelFits(text+"\xff", offerID, someID)) {
		t.Error("only the sentinel without the further byte should fit")
	}
}

func TestAPaymentThatIsTooLongToReadIsNotWritten(t *testing.T) {
	proof := Proof{Amount: 1, KeysetID: "00", Secret: strings.Repeat("s", maxJSONBytes), Signature: "02" + someID}
	payment := &Payment{OfferID: someID, Mint: "https://mint.example", Proofs: []Proof{proof}}
	wantFinding(t, second(DefaultProfile.EncodePayment(payment)), RuleEventTooLarge, "")
}

func TestAFilterIsReadBackWhole(t *testing.T) {
	filter := must(DefaultProfile.Probe(NameAward, someID, someID))
	if read, err := Convert[Filter](filter); !reflect.DeepEqual(read, filter) {
		t.Errorf("got %v and %v, want %v", read, err, filter)
	}
	if json.Unmarshal([]byte(`{"since":5}`), new(Filter)) == nil {
		t.Error("a condition was dropped, so the filter matches more than it did")
	}
}

func TestEveryEmptyMessageIsRefused(t *testing.T) {
	for _, table := range profileTables {
		for _, f := range table.forms {
			message := must(table.name.NewMessage(f.key))
			if _, isHeartbeat := message.(*Heartbeat); !isHeartbeat && second(Encode(message)) == nil {
				t.Errorf("an empty %s was written under %s", f.key, table.name)
			}
		}
	}
}

func TestWritersRefuseWhatWouldBeLost(t *testing.T) {
	free, garbled := someOffer(), someOffer()
	free.Free, garbled.Task = true, "\xff"
	wantFinding(t, second(Encode(free)), RuleTagValue, "")
	wantFinding(t, second(Encode(garbled)), RuleEventShape, "/tags/0/1")
	award := &Award{OfferID: someID, ClaimID: someID, Buyer: someID, Seller: someID}
	wantFinding(t, second(Sign(award, GenerateSecretKey())), RuleTagAuthor, "")
}

func TestAnEmptyTextOnTheWireIsNotTakenForTheDefault(t *testing.T) {
	key := GenerateSecretKey()
	event := must(Sign(someOffer(), key))
	index := slices.IndexFunc(event.Tags, func(tag []string) bool { return tag[1] == "text/plain" })
	event.Tags[index][1] = ""
	if err := event.Sign(key); err != nil {
		t.Fatal(err)
	}
	wantFinding(t, second(Encode(must(DecodeEvent(event)))), RuleCanonicalForm, elementPointer(index, 1))
}

func TestAMessageKeepsAllOfItsAmountAndItsOrigin(t *testing.T) {
	key, offer := GenerateSecretKey(), someOffer()
	offer.Amount = math.MaxUint64
	event := must(WriteOptions{Profile: Maxplayer1}.Sign(offer, key))
	read := must(DecodeAs[*Offer](must(json.Marshal(event))))
	offer.Output, offer.Origin = "text/plain", Origin{event.ID, key.PublicKey(), event.CreatedAt, Maxplayer1, &event}
	if !reflect.DeepEqual(read, offer) {
		t.Errorf("got %+v, want %+v", read, offer)
	}
	if again := must(Encode(read)); !reflect.DeepEqual(again.Tags, event.Tags) {
		t.Errorf("it was written again as %v", again)
	}
	if award, err := DecodeAs[*Award]([]byte(event.String())); award != nil || err == nil {
		t.Errorf("the offer passed for an award")
	}
}

func TestAnotherKindIsValidAndIsNoMessage(t *testing.T) {
	note := Event{Kind: 1, Content: "<\u2028>"}
	if err := note.Sign(GenerateSecretKey()); err != nil {
		t.Fatal(err)
	}
	if message, err := Decode(must(json.Marshal(note))); message != nil || !errors.Is(err, ErrNotMarket) {
		t.Errorf("got %v and %v", message, err)
	}
}

func TestSecretKeys(t *testing.T) {
	// The example in NIP-19.
	key := must(ParseSecretKey("nsec1vl029mgpspedva04g90vltkh6fvh240zqtv9k0t9af8935ke9laqsnlfe5"))
	const secret = "67dea2ed018072d675f5415ecfaed7d2597555e202d85b3d65ea4e58d2d92ffa"
	if key.Hex() != secret || must(ParseSecretKey(secret)).PublicKey() != key.PublicKey() {
		t.Errorf("the nsec and the hex are different keys")
	}
	shown := fmt.Sprintf("%v %+v %#v %x %s", key, key, key, key, must(json.Marshal(key)))
	if strings.Contains(shown, secret[:8]) {
		t.Errorf("the secret was shown: %s", shown)
	}
	for _, text := range []string{"", secret[2:], secret + "0", strings.Repeat("0", 64), strings.Repeat("f", 64)} {
		if second(ParseSecretKey(text)) == nil {
			t.Errorf("%q was taken for a key", text)
		}
	}
}

func TestKeysThatShareASlotAreNotConfused(t *testing.T) {
	// With this many keys, many pairs have one slot.
	for range len(recentKeys) / 2 {
		pubkey := GenerateSecretKey().PublicKey()
		if fmt.Sprintf("%x", parsePublicKey(pubkey).SerializeCompressed()[1:]) != pubkey {
			t.Fatalf("got another key for %s", pubkey)
		}
	}
}
