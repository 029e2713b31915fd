package mobeewire

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Rule is the stable id of a rule. "mobee-proto explain RULE" says more about one.
type Rule string

// Severity says how bad a finding is.
type Severity string

// Only an error makes an input invalid.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)

// A Finding is one thing that is wrong or worth knowing, and where it is.
type Finding struct {
	Rule     Rule     `json:"rule"`
	Severity Severity `json:"severity"`
	// Message gives the problem, with the expected and the actual value. It is safe to print.
	Message string `json:"message"`
	// Pointer is a JSON Pointer into the input, such as "/tags/1/1". It is empty for the whole.
	Pointer string `json:"pointer"`
}

// String gives the rule, the place and the message on one line.
func (f Finding) String() string {
	if f.Pointer == "" {
		return fmt.Sprintf("%s: %s", f.Rule, f.Message)
	}
	return fmt.Sprintf("%s at %s: %s", f.Rule, f.Pointer, f.Message)
}

// A ValidationError says that an input, or a message that was to be written, breaks a rule.
type ValidationError struct {
	// Findings has at least one error, and any warnings and notes too.
	Findings []Finding
}

// Error gives one line for each finding that is an error.
func (e *ValidationError) Error() string {
	var lines []string
	for _, found := range e.Findings {
		if isError(found) {
			lines = append(lines, found.String())
		}
	}
	return strings.Join(lines, "\n")
}

const (
	// maxAlike limits the findings of one sort, as one event can hold 100,000 bad tags.
	maxAlike  = 20
	maxQuoted = 80
)

func isError(found Finding) bool {
	return found.Severity == SeverityError
}

// errorOf gives nil if no finding is an error.
func errorOf(findings []Finding) error {
	if slices.ContainsFunc(findings, isError) {
		return &ValidationError{findings}
	}
	return nil
}

func finding(rule Rule, pointer, problem string) Finding {
	return Finding{rule, severities[rule], problem + ".", pointer}
}

// mismatch is a finding that also says what was expected and what was found.
func mismatch(rule Rule, pointer, problem, expected, actual string) Finding {
	return finding(rule, pointer, fmt.Sprintf("%s: expected %s, found %s", problem, expected, actual))
}

// placed moves findings about a text to the place of that text in an event.
func placed(findings []Finding, pointer string) []Finding {
	for i := range findings {
		findings[i].Pointer = pointer
	}
	return findings
}

func firstFew[T any](items []T) []T {
	return items[:min(len(items), maxAlike)]
}

// printable makes text from an event short, and safe to print.
func printable(text string, maxLength int) string {
	var out strings.Builder
	length := 0
	for _, character := range text {
		if length == maxLength {
			return out.String() + "…"
		}
		length++
		if unicode.IsGraphic(character) {
			out.WriteRune(character)
		} else {
			fmt.Fprintf(&out, `\u{%x}`, character)
		}
	}
	return out.String()
}

// missing stands for the value of a key that is not there, as nil stands for JSON's null.
type missing struct{}

// quote gives any value as a finding shows it.
func quote(value any) string {
	return quoteUpTo(value, maxQuoted)
}

func quoteUpTo(value any, maxLength int) string {
	if _, isMissing := value.(missing); isMissing {
		return "nothing"
	}
	return printable(compactJSON(value), maxLength)
}

// either joins the distinct options with "or".
func either(options []string) string {
	return strings.Join(distinct(options), " or ")
}

// distinct gives the first of each set of equal texts.
func distinct(texts []string) []string {
	seen := make(map[string]bool, len(texts))
	var kept []string
	for _, text := range texts {
		if !seen[text] {
			seen[text] = true
			kept = append(kept, text)
		}
	}
	return kept
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// step gives a key as a step of a JSON Pointer (RFC 6901).
func step(key string) string {
	return "/" + pointerEscapes.Replace(printable(key, maxQuoted))
}
