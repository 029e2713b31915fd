package mobeewire

// Cashu payment requests: creqA (NUT-18) is read and written, and creqB (NUT-26) is read.

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/fxamacker/cbor/v2"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// A PaymentRequest is a NUT-18 request. What it leaves out is nil. In a claim, its ID is the offer's.
type PaymentRequest struct {
	ID          *string            `cbor:"i" json:"id,omitempty"`
	Amount      *uint64            `cbor:"a" json:"amount,omitempty,string"`
	Unit        *string            `cbor:"u" json:"unit,omitempty"`
	SingleUse   *bool              `cbor:"s" json:"single_use,omitempty"`
	Mints       []string           `cbor:"m,omitempty" json:"mints,omitempty"`
	Description *string            `cbor:"d" json:"description,omitempty"`
	Transports  []Transport        `cbor:"t,omitempty" json:"transports,omitempty"`
	Nut10       *SpendingCondition `cbor:"nut10,omitempty" json:"nut10,omitempty"`
}

// A Transport is where the payee wants the payment sent.
type Transport struct {
	Type   string     `cbor:"t" json:"type"`
	Target string     `cbor:"a" json:"target"`
	Tags   [][]string `cbor:"g" json:"tags,omitempty"`
}

// A SpendingCondition is the lock that the payee asks for (NUT-10).
type SpendingCondition struct {
	Kind string     `cbor:"k" json:"kind"`
	Data string     `cbor:"d" json:"data"`
	Tags [][]string `cbor:"t" json:"tags,omitempty"`
}

// ClaimTerms are what a seller asks for in its claim.
type ClaimTerms struct {
	OfferID string   `json:"offer_id"`
	Amount  uint64   `json:"amount,string"`
	Mints   []string `json:"mints"`
	Seller  string   `json:"seller"`
}

// ClaimRequest gives the request in a claim or a result, with its mints normalised (PAY-2).
func ClaimRequest(terms ClaimTerms) (*PaymentRequest, error) {
	if err := requireHex("seller", terms.Seller); err != nil {
		return nil, err
	}
	var mints []any
	for _, url := range terms.Mints {
		mint, err := NormaliseMint(url)
		if err != nil {
			return nil, err
		}
		mints = append(mints, mint)
	}
	transport := fields{"a": nprofile(bytesOfHex(terms.Seller), nil)}
	// The schema's constants fill in the rest.
	given := fields{"i": terms.OfferID, "a": terms.Amount, "m": mints, "t": []any{transport}}
	return requestOf(requestShape.write(given))
}

// NormaliseMint gives the URL with no trailing slash, and with its scheme and host in lower case
// (VAL-4).
func NormaliseMint(url string) (string, error) {
	if lacksScheme(url) {
		return "", fmt.Errorf("mobeewire: a mint's URL has a scheme, and %s has none", quote(url))
	}
	return normalMint(url), nil
}

func lacksScheme(url string) bool {
	return !strings.Contains(url, "://")
}

func normalMint(url string) string {
	origin, path := splitMint(url)
	return origin + path
}

// splitMint gives the scheme and the host of a URL that has both, and its path, all normalised.
func splitMint(url string) (origin, path string) {
	scheme, rest, _ := strings.Cut(url, "://")
	rest = strings.TrimRight(rest, "/")
	host, _, _ := strings.Cut(rest, "/")
	// strings.ToLower differs from Unicode's full mapping on a dotted I and a final sigma.
	return cases.Lower(language.Und).String(scheme + "://" + host), rest[len(host):]
}

// EncodeCreq gives the request as a creqA, as cdk writes it: in a fixed order of keys, and with
// absent values as null.
func EncodeCreq(request *PaymentRequest) (string, error) {
	data, err := cbor.Marshal(request)
	if err != nil {
		return "", err
	}
	creq := creqPrefix + base64.URLEncoding.EncodeToString(data)
	// The library writes text that is not UTF-8, and null for a nil slice.
	if _, err := DecodeCreq(creq); err != nil {
		return "", err
	}
	return creq, nil
}

// DecodeCreq reads a creqA or a creqB (PAY-1). The error is a *[ValidationError].
func DecodeCreq(creq string) (*PaymentRequest, error) {
	parsed, findings := parseCreq(creq)
	return parsed.request, errorOf(findings)
}

// A parsedRequest also has the map that it was read from, and whether more bytes followed that map.
type parsedRequest struct {
	request          *PaymentRequest
	members          any
	hasTrailingBytes bool
}

func parseCreq(creq string) (parsedRequest, []Finding) {
	var parsed parsedRequest
	var err error
	switch digits, isCreqA := strings.CutPrefix(creq, creqPrefix); {
	case isCreqA:
		parsed.members, parsed.hasTrailingBytes, err = readCreqA(digits)
	case strings.HasPrefix(strings.ToLower(creq), creqBPrefix):
		parsed.members, err = readCreqB(creq)
	default:
		err = errors.New("it starts with neither creqA nor CREQB1")
	}
	if err == nil {
		parsed.request, err = requestOf(parsed.members)
	}
	if err != nil {
		problem := fmt.Sprintf("The payment request cannot be read (%s)", printable(err.Error(), maxQuoted))
		return parsedRequest{}, []Finding{finding(RuleCreqFormat, "", problem)}
	}
	return parsed, nil
}

var toURLAlphabet = strings.NewReplacer("+", "-", "/", "_")

// readCreqA takes either alphabet, with padding or without, as published requests have all of those.
func readCreqA(digits string) (members any, hasTrailingBytes bool, err error) {
	data, err := base64.RawURLEncoding.DecodeString(toURLAlphabet.Replace(strings.TrimRight(digits, "=")))
	if err != nil || strings.ContainsAny(digits, "\r\n") { // The library skips line breaks.
		return nil, false, errors.New("it is not base64")
	}
	return readCBOR(data)
}

// A firstError lets a reader go on after a fault, and keeps the first one.
type firstError struct{ err error }

func (f *firstError) failf(format string, arguments ...any) {
	if f.err == nil {
		f.err = fmt.Errorf(format, arguments...)
	}
}

// requestOf reads a tree with NUT-18's keys.
func requestOf(value any) (*PaymentRequest, error) {
	var r requestReader
	members := r.members(value)
	request := &PaymentRequest{
		ID:          optional(members["i"], r.text),
		Amount:      optional(members["a"], r.amount),
		Unit:        optional(members["u"], r.text),
		SingleUse:   optional(members["s"], r.boolean),
		Mints:       mapped(r.optionalItems(members["m"]), r.text),
		Description: optional(members["d"], r.text),
		Transports:  mapped(r.optionalItems(members["t"]), r.transport),
		Nut10:       optional(members["nut10"], r.condition),
	}
	if r.err != nil {
		return nil, r.err
	}
	return request, nil
}

type requestReader struct{ firstError }

func expect[T any](r *requestReader, value any, expected string) T {
	typed, hasType := value.(T)
	if !hasType {
		r.failf("it has %s in place of %s", quoteUpTo(value, 30), expected)
	}
	return typed
}

func optional[T any](value any, read func(any) T) *T {
	if value == nil {
		return nil
	}
	return Ptr(read(value))
}

func (r *requestReader) text(value any) string   { return expect[string](r, value, "text") }
func (r *requestReader) amount(value any) uint64 { return expect[uint64](r, value, "an amount") }
func (r *requestReader) boolean(value any) bool  { return expect[bool](r, value, "true or false") }

func (r *requestReader) items(value any) []any {
	if items, isArray := arrayOf(value); isArray {
		return items
	}
	return expect[[]any](r, value, "an array")
}

func (r *requestReader) optionalItems(value any) []any {
	if value == nil {
		return nil
	}
	return r.items(value)
}

func (r *requestReader) members(value any) map[string]any {
	if members := expect[*object](r, value, "a map"); members != nil {
		return members.values
	}
	return nil
}

func (r *requestReader) tags(value any) [][]string {
	return mapped(r.optionalItems(value), func(tag any) []string { return mapped(r.items(tag), r.text) })
}

func (r *requestReader) transport(value any) Transport {
	members := r.members(value)
	return Transport{r.text(members["t"]), r.text(members["a"]), r.tags(members["g"])}
}

func (r *requestReader) condition(value any) SpendingCondition {
	members := r.members(value)
	return SpendingCondition{r.text(members["k"]), r.text(members["d"]), r.tags(members["t"])}
}
