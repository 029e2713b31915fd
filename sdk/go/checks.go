package mobeewire

// The checks of one message that no JSON Schema can express. The tables list each form's checks. A
// check is left out if a field that it reads is faulted.

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// tolerance is how far the probabilities of a review may be from adding up to 1.
const tolerance = 0.000001

// runChecks makes the checks that bind only writers if strict is set.
func (r *reading) runChecks(strict bool) {
	fails := func(c condition) bool { return !r.holds(c) }
	for _, c := range r.form.checks {
		if (c.writers && !strict) || r.hasFaultedInput(c) {
			continue
		}
		if !slices.ContainsFunc(c.when, fails) && !slices.ContainsFunc(c.unless, r.holds) {
			r.run(c)
		}
	}
}

func (r *reading) holds(c condition) bool {
	value := r.valueAt(c.field)
	return value != nil && (c.values == nil || slices.Contains(c.values, value))
}

func (c *check) isRequest() bool {
	return c.test == "request" || c.test == "exact-request"
}

func (r *reading) hasFaultedInput(c *check) bool {
	if len(r.faulted) == 0 {
		return false
	}
	paths := []string{c.field}
	for _, condition := range slices.Concat(c.when, c.unless) {
		paths = append(paths, condition.field)
	}
	for _, path := range c.terms {
		paths = append(paths, path)
	}
	if !c.isRequest() { // A request can do without the id.
		paths = append(paths, c.others...)
	}
	if c.preimage != "" { // Its layout would only be a guess.
		paths = append(paths, unknownProfile)
	}
	names := strings.Split(strings.Join(paths, "."), ".")
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(r.faulted, name) })
}

// valueAt follows a dotted path. A number as a step takes that piece of a colon-joined address.
func (r *reading) valueAt(path string) any {
	switch path {
	case "author":
		return r.event.PubKey
	case "created_at":
		return uint64(r.event.CreatedAt)
	}
	var value any = r.fields
	for path != "" {
		var name string
		name, path, _ = strings.Cut(path, ".")
		if address, isAddress := value.(string); isAddress {
			pieces := strings.Split(address, ":")
			if index := parseDigits(name); index < uint64(len(pieces)) {
				return pieces[index]
			}
		}
		value = fieldsOf(value)[name]
	}
	return value
}

func (r *reading) run(c *check) {
	value, others := r.valueAt(c.field), mapped(c.others, r.valueAt)
	switch {
	case c.test == "envelope":
		r.report(placed(r.clearAnswerFindings(), "/content")...)
	case c.isRequest():
		exact := c.test == "exact-request"
		r.reportOnRequest(c, requestFindings(textOf(value), textOf(others[0]), r.event.PubKey, exact))
	default:
		if failed := r.test(c, value, others); failed != nil {
			pointer := r.form.fieldPointer(r.event.Tags, c.field)
			r.report(mismatch(c.rule, pointer, c.problem, failed.expected, failed.actual))
		}
	}
}

func (r *reading) reportOnRequest(c *check, findings []Finding) {
	if len(findings) > 0 {
		r.report(placed(findings, r.form.fieldPointer(r.event.Tags, c.field)+"/1")...)
	}
}

// A failure says in words what a check expected and what it found.
type failure struct{ expected, actual string }

// test takes the values of the check's field and others, whose types the generator has checked. It
// gives nil for a message that passes.
func (r *reading) test(c *check, value any, others []any) *failure {
	text := textOf(value)
	switch c.test {
	case "after":
		if numberOf(value) <= numberOf(others[0]) {
			return &failure{"a time after " + quote(others[0]), quote(value)}
		}
	case "ascending":
		if !isAscending(textsOf(value)) {
			return &failure{"each value once, in ascending order", quote(value)}
		}
	case "author":
		if text != r.event.PubKey {
			return &failure{r.event.PubKey, text}
		}
	case "differ":
		if isSame(value, others[0]) {
			return &failure{"another value", quote(value)}
		}
	case "element-size":
		if slices.ContainsFunc(slices.Concat(r.event.Tags...), func(s string) bool { return len(s) > c.number }) {
			return &failure{fmt.Sprintf("at most %d bytes", c.number), "more"}
		}
	case "length":
		if length := utf8.RuneCountInString(text); length != c.number {
			return &failure{strconv.Itoa(c.number), strconv.Itoa(length)}
		}
	case "one-of":
		if value != nil && !slices.Contains(c.choices, text) {
			return &failure{either(c.choices), quote(value)}
		}
	case "only":
		if value != nil && !slices.Equal(textsOf(value), c.choices) {
			return &failure{quote(c.choices), quote(value)}
		}
	case "present":
		if !isGiven(value) {
			return &failure{"a value for " + c.field, "none"}
		}
	case "repository":
		end := "/" + textOf(others[0]) + "/" + textOf(others[1])
		if !strings.HasSuffix(text, end) && !strings.HasSuffix(text, end+".git") {
			return &failure{"a URL that ends in " + end, quoteUpTo(value, 300)}
		}
	case "same":
		return testSame(value, others[0], c.choices)
	case "scores":
		return testScores(mapped(itemsOf(value), fieldsOf), c.choices[0])
	case "signature":
		return r.testSignature(c, text, textOf(others[0]))
	case "sum":
		return testSum(numberOf(value), others, c.number)
	case "tag-count":
		if count := len(r.event.Tags); count > c.number {
			return &failure{fmt.Sprintf("at most %d", c.number), strconv.Itoa(count)}
		}
	case "together":
		if isGiven(value) != slices.ContainsFunc(others, isGiven) {
			return &failure{"both or neither", "one"}
		}
	default:
		return &failure{"a type of check that this package can make", c.test}
	}
	return nil
}

// testSame expects no value if there are choices, and the other value is none of them.
func testSame(value, other any, choices []string) *failure {
	if choices != nil && !slices.Contains(choices, textOf(other)) {
		other = nil
	}
	if isSame(value, other) {
		return nil
	}
	return &failure{quote(other), quote(value)}
}

func testScores(results []fields, needed string) *failure {
	classifiers := mapped(results, func(result fields) string { return result.text("classifier") })
	if len(distinct(classifiers)) < len(results) {
		return &failure{"one result for each classifier", "two"}
	}
	index := slices.Index(classifiers, needed)
	if index < 0 {
		return &failure{"a result of " + quote(needed), quote(classifiers)}
	}
	label, probabilities := results[index].text("label"), results[index]["probabilities"].(*object)
	var total, highest float64
	for _, key := range probabilities.keys {
		probability := probabilities.values[key].(float64)
		total, highest = total+probability, max(highest, probability)
	}
	if math.Abs(total-1) > tolerance {
		return &failure{"probabilities that add up to 1", quote(total)}
	}
	if probabilities.values[label] != highest {
		return &failure{"the label with the highest probability", quote(label)}
	}
	return nil
}

func (r *reading) testSignature(c *check, signature, pubkey string) *failure {
	terms := make(fields, len(c.terms))
	for term, path := range c.terms {
		terms[term] = r.valueAt(path)
	}
	preimage, err := r.form.profile.preimage(c.preimage, terms)
	if err != nil {
		return &failure{"all that the signature covers", err.Error()}
	}
	hash := hashOf(preimage)
	if hash.isSignedBy(pubkey, signature) {
		return nil
	}
	return &failure{fmt.Sprintf("a signature of %s by %s", hash, pubkey), quoteUpTo(signature, 36)}
}

func testSum(stated uint64, parts []any, start int) *failure {
	total := big.NewInt(int64(start)) // It can exceed 64 bits.
	for _, part := range parts {
		total.Add(total, new(big.Int).SetUint64(numberOf(part)))
	}
	if total.IsUint64() && total.Uint64() == stated {
		return nil
	}
	return &failure{total.String(), quote(stated)}
}
