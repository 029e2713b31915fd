package mobeewire

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/btcsuite/btcd/btcutil/bech32"
)

// A constraint is a set of strings. Lengths count code points, and expected says it all in words.
type constraint struct {
	expected             string
	choices              []string
	minLength, maxLength int
	maxBytes             int
	patterns, forbidden  []pattern
	format               pattern // It is given only text that fits the rest.
}

type pattern func(text string) bool

func (c *constraint) accepts(text string) bool {
	if c.choices != nil && !slices.Contains(c.choices, text) {
		return false
	}
	if len(text) > c.maxBytes {
		return false
	}
	if c.minLength > 0 || len(text) > c.maxLength {
		if length := utf8.RuneCountInString(text); length < c.minLength || length > c.maxLength {
			return false
		}
	}
	for _, matches := range c.patterns {
		if !matches(text) {
			return false
		}
	}
	for _, matches := range c.forbidden {
		if matches(text) {
			return false
		}
	}
	return c.format == nil || c.format(text)
}

// search compiles its expression at the first use, so that importing the package costs little.
func search(expression string) pattern {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	return func(text string) bool { return compiled().MatchString(text) }
}

var isHexDigit = func() (table [256]bool) {
	for _, digit := range "0123456789abcdef" {
		table[digit] = true
	}
	return table
}()

// hexDigits stands for the pattern of a key, an id or a hash, over which regexp is slow.
func hexDigits(count int) pattern {
	return func(text string) bool {
		for i := range len(text) {
			if !isHexDigit[text[i]] {
				return false
			}
		}
		return len(text) == count
	}
}

func isFraction(text string) bool {
	numerator, denominator, _ := strings.Cut(text, "/")
	return parseDigits(numerator) <= parseDigits(denominator)
}

// isMint tests the checksum of a mint that is reached over Nostr.
func isMint(text string) bool {
	address, isNostr := strings.CutPrefix(text, "nostr://")
	if !isNostr {
		return true
	}
	_, _, version, err := bech32.DecodeGeneric(address)
	return err == nil && version == bech32.Version0
}

// parseDigits reads a number that a pattern has held to 64 bits.
func parseDigits(text string) uint64 {
	number, _ := strconv.ParseUint(text, 10, 64)
	return number
}

// isAscending reports whether each text comes after the one before it, in byte order.
func isAscending(texts []string) bool {
	for i := 1; i < len(texts); i++ {
		if texts[i-1] >= texts[i] {
			return false
		}
	}
	return true
}
