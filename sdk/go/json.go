package mobeewire

// JSON with nothing lost. encoding/json matches keys in any case, hides repeated keys, and replaces
// lone surrogates and bad UTF-8, and the wire's rules depend on all of that. So a library only
// judges the syntax, and the tree is built here. That library is gjson, for its speed.
//
// A value in a tree is nil, a bool, a string, a uint64, a negative int64, a float64, an *object or an
// array. An integer that exceeds 64 bits is a float64. An array is a []any or, so that a tag needs no
// copying, a []string.

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// The limits of ENV-6.
const (
	maxJSONBytes = 1 << 20
	maxJSONDepth = 64
)

// An object keeps the order of its keys. Of a key that stood more than once, it has the last value.
type object struct {
	keys     []string
	values   map[string]any
	repeated map[string]bool
}

func newObject() *object {
	return &object{keys: make([]string, 0, 8), values: map[string]any{}}
}

func (o *object) set(key string, value any) {
	if _, isThere := o.values[key]; !isThere {
		o.keys = append(o.keys, key)
	} else if o.repeated == nil {
		o.repeated = map[string]bool{key: true}
	} else {
		o.repeated[key] = true
	}
	o.values[key] = value
}

// get gives missing{} for a key that is not there.
func (o *object) get(key string) any {
	if value, isThere := o.values[key]; isThere {
		return value
	}
	return missing{}
}

func tooLarge(problem string, limit int, unit string) []Finding {
	expected := fmt.Sprintf("at most %d %s", limit, unit)
	return []Finding{mismatch(RuleEventTooLarge, "", problem, expected, "more")}
}

func tooLong() []Finding {
	return tooLarge("The input is too long", maxJSONBytes, "bytes")
}

func notJSON(reason string) []Finding {
	return []Finding{finding(RuleEventJSON, "", fmt.Sprintf("This is not JSON (%s)", reason))}
}

// parseJSON gives the tree of JSON text (ENV-1), or the finding that says why there is none.
func parseJSON(data []byte) (any, []Finding) {
	switch {
	case len(data) > maxJSONBytes:
		return nil, tooLong()
	case !utf8.Valid(data):
		return nil, notJSON("it is not UTF-8")
	}
	text := string(data)
	switch {
	case nestsTooDeeply(text):
		return nil, tooLarge("The JSON nests too deeply", maxJSONDepth, "levels")
	case !gjson.ValidBytes(data):
		reason := json.Unmarshal(data, new(json.RawMessage)) // gjson does not give one.
		return nil, notJSON(printable(fmt.Sprint(reason), maxQuoted))
	}
	builder := treeBuilder{rest: text}
	value := builder.value()
	if builder.sawLoneSurrogate {
		return nil, notJSON("it has a lone surrogate")
	}
	return value, nil
}

// nestsTooDeeply counts brackets, so that the answer does not depend on the syntax being sound.
func nestsTooDeeply(text string) bool {
	if strings.Count(text, "[")+strings.Count(text, "{") <= maxJSONDepth {
		return false
	}
	depth := 0
	for i := 0; i < len(text) && depth <= maxJSONDepth; i++ {
		switch text[i] {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case '"':
			i += 1 + stringLength(text[i+1:])
		}
	}
	return depth > maxJSONDepth
}

// stringLength gives the number of bytes before the first quote that is not escaped.
func stringLength(text string) int {
	for end := 0; ; end++ {
		next := strings.IndexByte(text[end:], '"')
		if next < 0 {
			return len(text)
		}
		end += next
		backslashes := 0
		for backslashes < end && text[end-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return end
		}
	}
}

// A treeBuilder walks text whose syntax is sound, and relies on that.
type treeBuilder struct {
	rest             string
	sawLoneSurrogate bool
}

// peek gives the first byte of the next token.
func (b *treeBuilder) peek() byte {
	for b.rest[0] <= ' ' || b.rest[0] == ',' || b.rest[0] == ':' {
		b.rest = b.rest[1:]
	}
	return b.rest[0]
}

func (b *treeBuilder) take(length int) string {
	taken := b.rest[:length]
	b.rest = b.rest[length:]
	return taken
}

func (b *treeBuilder) value() any {
	switch b.peek() {
	case '"':
		return b.text()
	case '[':
		return b.array()
	case '{':
		members := newObject()
		for b.take(1); b.peek() != '}'; {
			key := b.text()
			members.set(key, b.value())
		}
		b.take(1)
		return members
	}
	end := strings.IndexAny(b.rest, ",]} \t\r\n")
	if end < 0 {
		end = len(b.rest)
	}
	return parseWord(b.take(end))
}

func (b *treeBuilder) array() any {
	texts := make([]string, 0, 8) // This stays on the stack.
	for b.take(1); b.peek() == '"'; {
		texts = append(texts, b.text())
	}
	if len(texts) > 0 && b.peek() == ']' {
		b.take(1)
		return append(make([]string, 0, len(texts)), texts...)
	}
	items := append(make([]any, 0, 16), listOf(texts)...)
	for b.peek() != ']' {
		items = append(items, b.value())
	}
	b.take(1)
	return items
}

// arrayOf gives the items of either sort of array.
func arrayOf(value any) (items []any, isArray bool) {
	if texts, hasOnlyTexts := value.([]string); hasOnlyTexts {
		return listOf(texts), true
	}
	items, isArray = value.([]any)
	return items, isArray
}

// parseWord reads a literal or a number. A number with a point or an exponent is never an integer.
func parseWord(word string) any {
	switch word {
	case "null":
		return nil
	case "true", "false":
		return word == "true"
	case "-0":
		return uint64(0)
	}
	if unsigned, err := strconv.ParseUint(word, 10, 64); err == nil {
		return unsigned
	}
	if negative, err := strconv.ParseInt(word, 10, 64); err == nil {
		return negative
	}
	number, _ := strconv.ParseFloat(word, 64) // One that is too large is infinite.
	return number
}

func (b *treeBuilder) text() string {
	b.take(1)
	text := b.take(stringLength(b.rest))
	b.take(1)
	if !strings.Contains(text, `\`) {
		return text
	}
	return b.unescape(text)
}

// The letter of each of JSON's short escapes, and at the same place the character that it means.
const (
	escapeLetters     = `"\bfnrt/`
	escapedCharacters = "\"\\\b\f\n\r\t/"
)

func (b *treeBuilder) unescape(text string) string {
	out := make([]byte, 0, len(text))
	for {
		plain, escape, found := strings.Cut(text, `\`)
		out = append(out, plain...)
		if !found {
			return string(out)
		}
		if escape[0] != 'u' {
			out = append(out, escapedCharacters[strings.IndexByte(escapeLetters, escape[0])])
			text = escape[1:]
			continue
		}
		character := codeUnit(escape[1:5])
		text = escape[5:]
		if utf16.IsSurrogate(character) {
			var second rune
			if strings.HasPrefix(text, `\u`) {
				second, text = codeUnit(text[2:6]), text[6:]
			}
			character = utf16.DecodeRune(character, second)
			b.sawLoneSurrogate = b.sawLoneSurrogate || character == utf8.RuneError
		}
		out = utf8.AppendRune(out, character)
	}
}

func codeUnit(digits string) rune {
	unit, _ := strconv.ParseUint(digits, 16, 16)
	return rune(unit)
}

// compactJSON gives a tree as deployed writers spell it.
func compactJSON(value any) string {
	return string(appendJSON(nil, value))
}

func appendJSON(out []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return appendText(out, value)
	case float64:
		return append(out, floatText(value)...)
	case []any:
		return appendArray(out, value, appendJSON)
	case []string:
		return appendTexts(out, value)
	case *object:
		out = append(out, '{')
		for i, key := range value.keys {
			if i > 0 {
				out = append(out, ',')
			}
			out = append(appendText(out, key), ':')
			out = appendJSON(out, value.values[key])
		}
		return append(out, '}')
	}
	text, err := json.Marshal(value)
	if err != nil {
		return append(out, "null"...)
	}
	return append(out, text...)
}

func appendArray[T any](out []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendItem(out, item)
	}
	return append(out, ']')
}

func appendTexts(out []byte, texts []string) []byte {
	return appendArray(out, texts, appendText)
}

var needsEscape = func() (table [256]bool) {
	for character := range table {
		table[character] = character < ' ' || character == '"' || character == '\\'
	}
	return table
}()

// appendText escapes as ENV-3 asks. encoding/json would also escape U+2028, and so change an id.
func appendText(out []byte, text string) []byte {
	out = append(out, '"')
	start := 0
	for i := range len(text) {
		character := text[i]
		if !needsEscape[character] {
			continue
		}
		out = append(out, text[start:i]...)
		start = i + 1
		if short := strings.IndexByte(escapedCharacters, character); short >= 0 {
			out = append(out, '\\', escapeLetters[short])
		} else {
			out = fmt.Appendf(out, `\u%04x`, character)
		}
	}
	return append(append(out, text[start:]...), '"')
}

// floatText spells a double with a point or an exponent, so never as an integer.
func floatText(number float64) string {
	if math.IsInf(number, 0) || math.IsNaN(number) {
		return "null"
	}
	if size := math.Abs(number); size != 0 && (size < 1e-5 || size >= 1e16) {
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(number, 'e', -1, 64), "e")
		power, _ := strconv.Atoi(exponent)
		return digits + "e" + strconv.Itoa(power)
	}
	text := strconv.FormatFloat(number, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		return text + ".0"
	}
	return text
}
