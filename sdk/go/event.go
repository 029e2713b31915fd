package mobeewire

// NIP-01: from JSON to an event, and whether its id and signature are its own.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"
)

// An Event is a Nostr event. One that is not signed yet has no ID, PubKey or Sig.
type Event struct {
	ID        string
	PubKey    string
	CreatedAt int64
	Kind      int
	Tags      [][]string
	Content   string
	Sig       string
}

var eventKeys = []string{"id", "pubkey", "created_at", "kind", "tags", "content", "sig"}

// ComputeID gives the id that the event must have (ENV-4).
func (e Event) ComputeID() string {
	return e.hash().String()
}

func (e *Event) hash() digest {
	out := append(make([]byte, 0, 1024), "[0,"...)
	out = append(appendText(out, e.PubKey), ',')
	out = append(strconv.AppendInt(out, e.CreatedAt, 10), ',')
	out = append(strconv.AppendInt(out, int64(e.Kind), 10), ',')
	out = append(appendArray(out, e.Tags, appendTexts), ',')
	out = append(appendText(out, e.Content), ']')
	return hashOf(out)
}

// Sign sets the PubKey, ID and Sig of an event of any kind. It checks only the envelope: [Sign] is
// for the market's messages.
func (e *Event) Sign(key SecretKey) error {
	if err := errorOf(e.unsignedFindings()); err != nil {
		return err
	}
	signed := *e
	signed.PubKey = key.PublicKey()
	hash := signed.hash()
	signature, err := key.sign(hash)
	if err != nil {
		return err
	}
	signed.ID, signed.Sig = hash.String(), signature
	*e = signed
	return nil
}

// unsignedFindings gives what would be wrong with the shape or the size of the signed event.
func (e Event) unsignedFindings() []Finding {
	zeros := digest{}.String()
	e.ID, e.PubKey, e.Sig = zeros, zeros, zeros+zeros
	_, findings := ReadOptions{SkipVerify: true}.readEvent(e)
	return findings
}

func (e Event) tree() *object {
	members := newObject()
	tags := mapped(e.Tags, func(tag []string) any { return slices.Clone(tag) })
	values := []any{e.ID, e.PubKey, integer(e.CreatedAt), integer(int64(e.Kind)), tags, e.Content, e.Sig}
	for i, key := range eventKeys {
		if values[i] != "" || key == "content" {
			members.set(key, values[i])
		}
	}
	return members
}

// String gives the event's JSON, on one line.
func (e Event) String() string {
	return compactJSON(e.tree())
}

// MarshalJSON gives the event as NIP-01 has it. An empty ID, PubKey or Sig is left out.
func (e Event) MarshalJSON() ([]byte, error) {
	data := appendJSON(nil, e.tree())
	if !utf8.Valid(data) {
		// A reader would put other characters in its place, and so change the id.
		return nil, errors.New("mobeewire: the event has text that is not UTF-8")
	}
	return data, nil
}

// UnmarshalJSON reads an event, which need not be signed. It checks the shape, and verifies nothing.
func (e *Event) UnmarshalJSON(data []byte) error {
	value, findings := parseJSON(data)
	if value == nil {
		return errorOf(findings) // By encoding/json's convention, null changes nothing.
	}
	members, isObject := value.(*object)
	findings = slices.DeleteFunc(shapeFindings(value), func(found Finding) bool {
		isUnsigned := func(key string) bool { return found.Pointer == "/"+key && members.values[key] == nil }
		return isObject && slices.ContainsFunc([]string{"id", "pubkey", "sig"}, isUnsigned)
	})
	if len(findings) == 0 {
		*e = *eventOf(members)
	}
	return errorOf(findings)
}

// Convert turns an [Event] or a [Filter] into another Nostr library's type, or that library's event
// into an Event. It goes by way of their JSON, so it needs no such library itself:
//
//	theirs, err := mobeewire.Convert[nostr.Event](event)
//	ours, err := mobeewire.Convert[mobeewire.Event](theirs)
func Convert[To any](from json.Marshaler) (To, error) {
	var to To
	data, err := json.Marshal(from)
	if err != nil {
		return to, err
	}
	if string(data) == "null" {
		return to, errors.New("mobeewire: there is nothing to convert, as the value is nil")
	}
	err = json.Unmarshal(data, &to)
	return to, err
}

// CheckEnvelope gives a *[ValidationError] for what is wrong with the JSON, the shape, the id or
// the signature of an event of any kind.
func CheckEnvelope(data []byte) error {
	_, findings := ReadOptions{}.readJSON(data)
	return errorOf(findings)
}

// readJSON gives an event if its tags can be read, even though its id or its signature is wrong.
func (o ReadOptions) readJSON(data []byte) (*Event, []Finding) {
	value, findings := parseJSON(bytes.TrimPrefix(data, []byte("\ufeff")))
	if findings != nil {
		return nil, findings
	}
	return o.readTree(value)
}

func (o ReadOptions) readEvent(event Event) (*Event, []Finding) {
	members := event.tree()
	if len(compactJSON(members)) > maxJSONBytes {
		return nil, tooLong()
	}
	return o.readTree(members)
}

func (o ReadOptions) readTree(value any) (*Event, []Finding) {
	findings := shapeFindings(value)
	hasID := true
	for _, found := range findings {
		if found.Pointer == "/id" {
			hasID = false
		} else if found.Pointer != "/sig" {
			return nil, findings
		}
	}
	members := value.(*object)
	event := eventOf(members)
	if len(findings) > 0 {
		if hasID && event.ComputeID() != event.ID {
			findings = append(findings, wrongID(event))
		}
		return event, findings
	}
	if !o.SkipVerify {
		findings = forgeryFindings(event)
	}
	if o.Strict {
		findings = append(findings, keyFindings(members)...)
	}
	return event, findings
}

// eventOf takes members whose time and kind are sound.
func eventOf(members *object) *Event {
	values := fields(members.values)
	return &Event{
		ID:        values.text("id"),
		PubKey:    values.text("pubkey"),
		CreatedAt: int64(values["created_at"].(uint64)),
		Kind:      int(values["kind"].(uint64)),
		Tags:      mapped(itemsOf(values["tags"]), textsOf),
		Content:   values.text("content"),
		Sig:       values.text("sig"),
	}
}

// shapeFindings holds a value to ENV-2.
func shapeFindings(value any) []Finding {
	const notAnEvent = "This is not an event"
	members, isObject := value.(*object)
	if !isObject {
		return []Finding{mismatch(RuleEventShape, "", notAnEvent, "a JSON object", quote(value))}
	}
	if !slices.ContainsFunc(members.keys, isEventKey) {
		expected := "the keys " + quote(eventKeys)
		return []Finding{mismatch(RuleEventShape, "", notAnEvent, expected, "none of them")}
	}
	var findings []Finding
	for _, key := range eventKeys {
		value := members.get(key)
		if expected := unmetByKey(key, value); expected != "" {
			problem := fmt.Sprintf("The value of %q is wrong", key)
			findings = append(findings, mismatch(RuleEventShape, "/"+key, problem, expected, quote(value)))
		} else if key == "tags" {
			findings = append(findings, tagShapeFindings(itemsOf(value))...)
		}
	}
	return findings
}

func isEventKey(key string) bool {
	return slices.Contains(eventKeys, key)
}

// unmetByKey gives what is expected under one of an event's keys, if the value is not that.
func unmetByKey(key string, value any) string {
	switch key {
	case "id":
		return idShape.unmet(value)
	case "pubkey":
		return pubkeyShape.unmet(value)
	case "sig":
		return sigShape.unmet(value)
	case "created_at":
		return createdAtShape.unmet(value)
	case "kind":
		return kindShape.unmet(value)
	case "tags":
		if _, isArray := arrayOf(value); !isArray {
			return "an array of tags"
		}
	case "content":
		if !isText(value) {
			return "a string of UTF-8"
		}
	}
	return ""
}

func isText(value any) bool {
	text, isString := value.(string)
	return isString && utf8.ValidString(text)
}

func tagShapeFindings(tags []any) []Finding {
	var findings []Finding
	refuse := func(pointer, problem, expected string, actual any) {
		if len(findings) < maxAlike {
			findings = append(findings, mismatch(RuleEventShape, pointer, problem, expected, quote(actual)))
		}
	}
	isMalformed := func(text string) bool { return !utf8.ValidString(text) }
	for index, tag := range tags {
		if texts, _ := tag.([]string); len(texts) > 0 && !slices.ContainsFunc(texts, isMalformed) {
			continue
		}
		if len(itemsOf(tag)) == 0 {
			refuse(tagPointer(index), "This is not a tag", "one or more strings", tag)
		}
		for position, item := range itemsOf(tag) {
			if !isText(item) {
				refuse(elementPointer(index, position), "A tag holds only text", "a string of UTF-8", item)
			}
		}
	}
	return findings
}

func wrongID(event *Event) Finding {
	return mismatch(RuleEventID, "/id", "The id is not the hash of the event", event.ComputeID(), event.ID)
}

// forgeryFindings does not blame a signature of either the stated id or the right one, as the
// finding about the id explains it.
func forgeryFindings(event *Event) []Finding {
	var findings []Finding
	right, stated := event.hash(), digest(bytesOfHex(event.ID))
	isSigned := stated.isSignedBy(event.PubKey, event.Sig)
	if stated != right {
		findings = append(findings, wrongID(event))
		isSigned = isSigned || right.isSignedBy(event.PubKey, event.Sig)
	}
	if isSigned {
		return findings
	}
	if parsePublicKey(event.PubKey) == nil {
		return append(findings, finding(RuleEventSignature, "/pubkey", "The key is not on the curve"))
	}
	return append(findings, mismatch(RuleEventSignature, "/sig", "The signature does not verify",
		"a signature of the id by "+event.PubKey, quoteUpTo(event.Sig, 36)))
}

// keyFindings has a finding for each of an event's keys that is unknown or repeated (MSG-5).
func keyFindings(members *object) []Finding {
	var findings []Finding
	for _, key := range members.keys {
		if !isEventKey(key) {
			findings = append(findings, finding(RuleCanonicalForm, step(key), "The key "+quote(key)+" is not NIP-01's"))
		} else if members.repeated[key] {
			findings = append(findings, finding(RuleCanonicalForm, step(key), "The key "+quote(key)+" is repeated"))
		}
		if len(findings) == maxAlike {
			break
		}
	}
	return findings
}
