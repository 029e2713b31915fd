package mobeewire

// The hashes and co-signatures of a trade. Each layout comes from the profile's tables.

import (
	"encoding/binary"
	"fmt"
	"maps"
	"unicode/utf8"
)

// JobHash gives the hash that binds a result and a receipt to the offer (SIG-1).
func (p Profile) JobHash(terms JobTerms) (string, error) {
	given := withoutEmpty(terms)
	given["task"] = terms.Task // Readers accept an offer whose task is empty.
	return p.hash("job", given)
}

// ReceiptPreimage gives what buyer and seller both sign (SIG-3).
func (p Profile) ReceiptPreimage(terms ReceiptTerms) ([]byte, error) {
	return p.preimage("receipt", withoutEmpty(terms))
}

// ContributionPreimage gives what a seller signs to tie its commit to the repository that the offer
// named (SIG-5).
func (p Profile) ContributionPreimage(terms ContributionTerms) ([]byte, error) {
	return p.preimage("contribution", withoutEmpty(terms))
}

// withoutEmpty takes an empty text for a term that was left out, so that it is missed and not hashed.
func withoutEmpty(terms any) fields {
	given := fromStruct(terms)
	maps.DeleteFunc(given, func(_ string, value any) bool { return value == "" })
	return given
}

// CreqHash gives the hash of a payment request. Give the request as it was published, and never a
// re-encoding of it (SIG-2).
func CreqHash(creq string) string {
	return hashOf([]byte(creq)).String()
}

// Cosign gives a BIP-340 signature of the preimage's SHA-256.
func Cosign(preimage []byte, key SecretKey) (string, error) {
	return key.sign(hashOf(preimage))
}

// VerifyCosignature reports whether this is the key's co-signature of the preimage. It is false for
// malformed hex.
func VerifyCosignature(preimage []byte, signature, pubkey string) bool {
	isWellFormed := sigShape.unmet(signature) == "" && pubkeyShape.unmet(pubkey) == ""
	return isWellFormed && hashOf(preimage).isSignedBy(pubkey, signature)
}

func (p Profile) hash(name string, terms fields) (string, error) {
	preimage, err := p.preimage(name, terms)
	if err != nil {
		return "", err
	}
	return hashOf(preimage).String(), nil
}

// preimage gives the bytes that a hash covers. Terms that the profile's layout lacks are ignored.
func (p Profile) preimage(name string, terms fields) ([]byte, error) {
	spec, err := entryOf(p, "preimage", name, func(t *profileTable) map[string]preimageSpec { return t.preimages })
	if err != nil {
		return nil, err
	}
	items := make([]any, 0, len(spec.pieces))
	for _, piece := range spec.pieces {
		value := terms[piece.term]
		text, isString := value.(string)
		switch {
		case piece.term == "":
			items = append(items, piece.text)
		case value == nil && piece.optional:
		case value == nil, isString && !utf8.ValidString(text):
			return nil, fmt.Errorf("mobeewire: %s in the %s preimage is missing, or is not UTF-8", piece.term, name)
		case piece.isHex && !isHash(text):
			return nil, requireHex(piece.term, text)
		case piece.isHex && spec.encoding == asBytes:
			items = append(items, bytesOfHex(text))
		default:
			items = append(items, value)
		}
	}
	return spec.encoding.join(items), nil
}

var isHash = hexDigits(2 * len(digest{}))

// requireHex refuses an argument that is not spelled as an id, a hash or a public key is (VAL-2). The
// error does not quote it, as it may be a secret key that was passed by mistake.
func requireHex(name, text string) error {
	if !isHash(text) {
		return fmt.Errorf("mobeewire: the %s is not 64 lower-case hex digits", name)
	}
	return nil
}

func (e preimageEncoding) join(items []any) []byte {
	out := make([]byte, 0, 512)
	if e == asArray {
		return appendJSON(out, items)
	}
	for _, item := range items {
		number, isNumber := item.(uint64)
		switch {
		case !isNumber:
			out = fmt.Appendf(out, "%s", item)
		case e == asBytes:
			out = binary.BigEndian.AppendUint64(out, number)
		default:
			out = fmt.Append(out, number)
		}
	}
	return out
}
