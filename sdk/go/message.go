package mobeewire

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
)

// A Message is a pointer to one of this package's messages, such as *[Offer] or *[Award]. No other
// type is one, so a type switch can list them all.
//
//sumtype:decl
type Message interface {
	// Source gives where a decoded message came from.
	Source() Origin
	setOrigin(Origin)
	isMessage()
}

// isMessage is false for nil, and for a caller's struct that passes for a Message by embedding one.
func isMessage(message Message) bool {
	instance := reflect.ValueOf(message)
	return instance.Kind() == reflect.Pointer && !instance.IsNil() &&
		instance.Type().Elem().PkgPath() == reflect.TypeFor[Origin]().PkgPath()
}

// Origin says where a decoded message came from. Every message embeds it. Leave it empty in a
// message that you build.
type Origin struct {
	// ID is the event's id. An offer's id is also its job's.
	ID string
	// Author is the public key that signed the event.
	Author string
	// CreatedAt is the event's Unix time.
	CreatedAt int64
	// Profile is the profile that the event was read under.
	Profile Profile
	// Event is the event itself.
	Event *Event
}

// Source gives the origin, for a [Message] whose type is not known.
func (o Origin) Source() Origin {
	return o
}

func (o *Origin) setOrigin(origin Origin) {
	*o = origin
}

func newMessage(class reflect.Type, found fields, origin Origin) Message {
	message := toStruct(class, found).(Message)
	message.setOrigin(origin)
	return message
}

// MessageName is the specification's name for a message, in all its forms.
type MessageName string

// FeedbackClass is what a feedback means for its job.
type FeedbackClass string

// Class gives what the feedback means (VAL-5). Where its reason code is absent or unknown, its
// status decides. It is empty if the status is unknown too, which no decoded feedback's is.
func (f *Feedback) Class() FeedbackClass {
	given := fromStruct(f)
	for _, field := range []string{"reason_code", "status"} {
		if class, isKnown := valueClasses[field][given.text(field)]; isKnown {
			return class
		}
	}
	return ""
}

// Ptr gives a pointer to a copy of the value, for a field that may be absent.
func Ptr[T any](value T) *T {
	return &value
}

// An OrderedMap is a JSON object whose keys keep their order, as an event's id depends on it.
type OrderedMap[V any] []Entry[V]

// An Entry is a member of an [OrderedMap].
type Entry[V any] struct {
	Key   string `json:"key"`
	Value V      `json:"value"`
}

func (OrderedMap[V]) isOrdered() {}

// Get gives the value of a key, and whether the key is there.
func (m OrderedMap[V]) Get(key string) (V, bool) {
	for _, entry := range m {
		if entry.Key == key {
			return entry.Value, true
		}
	}
	var zero V
	return zero, false
}

// MarshalJSON writes the entries as one object.
func (m OrderedMap[V]) MarshalJSON() ([]byte, error) {
	members := newObject()
	for _, entry := range m {
		members.set(entry.Key, entry.Value)
	}
	return appendJSON(nil, members), nil
}

// UnmarshalJSON reads the entries of an object.
func (m *OrderedMap[V]) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	first, err := decoder.Token()
	if err != nil || first == nil {
		return err
	}
	if first != json.Delim('{') {
		return errors.New("mobeewire: an OrderedMap is read from a JSON object")
	}
	*m = nil
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		entry := Entry[V]{Key: textOf(key)}
		if err := decoder.Decode(&entry.Value); err != nil {
			return err
		}
		*m = append(*m, entry)
	}
	return nil
}
