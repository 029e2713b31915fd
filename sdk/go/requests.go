package mobeewire

// Whether the payment request in a claim or a result is one that a buyer can pay.

import (
	"reflect"
	"slices"
	"strings"
)

// requestUnit is the one unit that the schema of a request allows.
var requestUnit = requestShape.write(fields{}).(*object).values["u"]

func flaw(rule Rule, predicate, expected, actual string) Finding {
	return mismatch(rule, "", "The payment request "+predicate, expected, actual)
}

// requestFindings holds a request to the reader level. The wanted id and the seller are empty if
// they are not known.
func requestFindings(creq, wantedID, seller string, exact bool) []Finding {
	parsed, findings := parseCreq(creq)
	if findings == nil {
		findings = termFindings(parsed.request, wantedID)
	}
	if findings == nil && exact {
		findings = exactFindings(creq, parsed, seller)
	}
	return findings
}

// termFindings gives what every job refuses in a request (PAY-3).
func termFindings(request *PaymentRequest, wantedID string) []Finding {
	var findings []Finding
	if wantedID != "" && (request.ID == nil || *request.ID != wantedID) {
		const predicate = "is for another job or turn"
		findings = append(findings, flaw(RuleCreqOffer, predicate, quote(wantedID), quote(request.ID)))
	}
	if request.Amount == nil {
		findings = append(findings, flaw(RuleCreqTerms, "has no amount", "the offer's amount", "none"))
	}
	if request.Unit == nil || *request.Unit != requestUnit {
		findings = append(findings, flaw(RuleCreqTerms, "is in another unit", quote(requestUnit), quote(request.Unit)))
	}
	if len(request.Mints) == 0 {
		findings = append(findings, flaw(RuleCreqTerms, "names no mint", "one mint or more", "none"))
	}
	if bare := slices.IndexFunc(request.Mints, lacksScheme); bare >= 0 {
		const predicate = "names a mint that has no scheme"
		findings = append(findings, flaw(RuleCreqTerms, predicate, "a mint URL", quote(request.Mints[bare])))
	}
	return findings
}

// exactFindings gives what a private job refuses in a request, and a public one lets pass (PRV-4).
func exactFindings(creq string, parsed parsedRequest, seller string) []Finding {
	var findings []Finding
	refuse := func(predicate, expected, actual string) {
		findings = append(findings, flaw(RuleCreqExact, predicate, expected, actual))
	}
	request, isCreqA := parsed.request, strings.HasPrefix(creq, creqPrefix)
	if isCreqA && strings.ContainsAny(creq, "+/") {
		refuse("is in another alphabet", "URL-safe base64", `"+" or "/"`)
	}
	if parsed.hasTrailingBytes {
		refuse("goes on after its map", "no more bytes", "some")
	}
	var reader shapeReader
	if requestShape.read(&reader, parsed.members, "") == nil {
		return append(findings, reader.findings(RuleCreqExact, "The payment request")...)
	}
	if len(distinct(mapped(request.Mints, privateMint))) < len(request.Mints) {
		refuse("names a mint twice", "distinct mints", quote(request.Mints))
	}
	misdirected := transportFindings(RuleCreqExact, request, seller)
	if misdirected == nil && !isCreqA && seller != "" {
		if emitted := writeCreqB(request, bytesOfHex(seller)); emitted != strings.ToLower(creq) {
			refuse("is not in NUT-26's own form", emitted, quoteUpTo(creq, 600))
		}
	}
	return append(findings, misdirected...)
}

// privateMint gives a mint as a private job compares it: normalised, and without the default port
// of https.
func privateMint(url string) string {
	origin, path := splitMint(url)
	return strings.TrimSuffix(origin, ":443") + path
}

func transportFindings(rule Rule, request *PaymentRequest, seller string) []Finding {
	// An error says that the seller is not known, or that its tag has a finding of its own.
	written, err := ClaimRequest(ClaimTerms{Seller: seller})
	if err != nil || reflect.DeepEqual(request.Transports, written.Transports) {
		return nil
	}
	expected, actual := quoteUpTo(written.Transports, 200), quoteUpTo(request.Transports, 200)
	return []Finding{flaw(rule, "does not lead to its seller", expected, actual)}
}

// writtenRequestFindings says how a request differs from the one that a writer emits for the same
// terms (PAY-2).
func writtenRequestFindings(creq, seller string) []Finding {
	request, err := DecodeCreq(creq)
	if err != nil || slices.ContainsFunc(request.Mints, lacksScheme) {
		return nil // The reader level has reported both of these.
	}
	findings := transportFindings(RuleCreqTransport, request, seller)
	request.SingleUse, request.Description, request.Nut10 = Ptr(true), nil, nil
	request.Mints = mapped(request.Mints, normalMint)
	if emitted, _ := EncodeCreq(request); emitted != creq {
		expected, actual := quoteUpTo(emitted, 600), quoteUpTo(creq, 600)
		return slices.Insert(findings, 0, flaw(RuleCanonicalForm, "is not as writers encode it", expected, actual))
	}
	return findings
}
