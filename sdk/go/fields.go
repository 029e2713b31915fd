package mobeewire

// Readers and writers work on fields, by the names in the tables. This file moves fields in and out
// of the generated structs, whose tags give those names and the defaults.

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// fields holds a message or one of its parts. A value is one of a JSON tree, or else more fields.
// What is absent is nil.
type fields map[string]any

// text gives a field's text, or "" if it has none.
func (f fields) text(name string) string {
	return textOf(f[name])
}

func textOf(value any) string {
	text, _ := value.(string)
	return text
}

func itemsOf(value any) []any {
	items, _ := arrayOf(value)
	return items
}

func fieldsOf(value any) fields {
	members, _ := value.(fields)
	return members
}

func textsOf(value any) []string {
	if texts, hasOnlyTexts := value.([]string); hasOnlyTexts {
		return texts
	}
	return mapped(itemsOf(value), textOf)
}

func listOf[T any](items []T) []any {
	return mapped(items, func(item T) any { return item })
}

// mapped gives nil for nil, as CBOR tells an absent list from an empty one.
func mapped[From, To any](items []From, change func(From) To) []To {
	if items == nil {
		return nil
	}
	changed := make([]To, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// isGiven reports whether a field has a value: it is not absent, false or an empty list.
func isGiven(value any) bool {
	if items, isList := value.([]any); isList {
		return len(items) > 0
	}
	return value != nil && value != false
}

// isSame reports whether two values of fields are equal. All that are not given are.
func isSame(first, second any) bool {
	if !isGiven(first) || !isGiven(second) {
		return isGiven(first) == isGiven(second)
	}
	return reflect.DeepEqual(first, second)
}

// A structField is a field of a generated struct.
type structField struct {
	index    int
	name     string
	fallback any
}

var structFieldsByType sync.Map

func structFields(class reflect.Type) []structField {
	if known, isKnown := structFieldsByType.Load(class); isKnown {
		return known.([]structField)
	}
	var all []structField
	for index := range class.NumField() {
		declared := class.Field(index)
		if declared.Anonymous {
			continue // A message's Origin is not on the wire.
		}
		field := structField{index: index}
		field.name, _, _ = strings.Cut(declared.Tag.Get("json"), ",")
		if fallback, hasDefault := declared.Tag.Lookup("default"); hasDefault {
			field.fallback = fallback
			if declared.Type.Kind() != reflect.String {
				field.fallback = parseWord(fallback)
			}
		}
		all = append(all, field)
	}
	structFieldsByType.Store(class, all)
	return all
}

func hasField(class reflect.Type, name string) bool {
	return slices.ContainsFunc(structFields(class), func(f structField) bool { return f.name == name })
}

// withDefaults fills in what a reader did not find, and the class has a default for.
func withDefaults(class reflect.Type, found fields) fields {
	for _, field := range structFields(class) {
		if field.fallback != nil && found[field.name] == nil {
			found[field.name] = field.fallback
		}
	}
	return found
}

// toStruct gives a pointer to a new struct of the class. The fields are ones that a reader found,
// so each has the type that the generator gave its counterpart.
func toStruct(class reflect.Type, found fields) any {
	instance := reflect.New(class)
	store(instance.Elem(), found)
	return instance.Interface()
}

func store(target reflect.Value, value any) {
	if value == nil {
		return
	}
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		store(target.Elem(), value)
	case reflect.Struct:
		for _, field := range structFields(target.Type()) {
			store(target.Field(field.index), fieldsOf(value)[field.name])
		}
	case reflect.Slice:
		storeSlice(target, value)
	case reflect.String:
		target.SetString(textOf(value))
	default:
		target.Set(reflect.ValueOf(value).Convert(target.Type()))
	}
}

var (
	rawMessageType = reflect.TypeFor[json.RawMessage]()
	orderedType    = reflect.TypeFor[interface{ isOrdered() }]()
)

func storeSlice(target reflect.Value, value any) {
	if target.Type() == rawMessageType {
		target.SetBytes(appendJSON(nil, value))
		return
	}
	items := itemsOf(value)
	if members, isMap := value.(*object); isMap {
		items = mapped(members.keys, func(key string) any {
			return fields{"key": key, "value": members.values[key]}
		})
	}
	target.Grow(len(items))
	target.SetLen(len(items))
	for i, item := range items {
		store(target.Index(i), item)
	}
}

// fromStruct gives the fields of a generated struct, or of a pointer to one.
func fromStruct(instance any) fields {
	return fieldsOf(load(reflect.ValueOf(instance)))
}

func load(source reflect.Value) any {
	switch {
	case !source.IsValid():
		return nil
	case source.Kind() == reflect.Pointer:
		return load(source.Elem())
	case source.Kind() == reflect.Struct:
		return loadStruct(source)
	case source.Kind() == reflect.Slice:
		return loadSlice(source)
	case source.Kind() == reflect.String:
		return source.String()
	case source.CanUint():
		return source.Uint()
	case source.CanInt():
		return integer(source.Int())
	}
	return source.Interface()
}

// integer gives a signed number as a tree holds it.
func integer(number int64) any {
	if number < 0 {
		return number
	}
	return uint64(number)
}

// loadStruct takes an empty field for its default, except in a message that has an origin. That one
// was given its defaults when it was made, so a text that is empty in it was empty on the wire.
func loadStruct(source reflect.Value) fields {
	message, isMessage := source.Interface().(interface{ Source() Origin })
	hasDefaults := isMessage && message.Source() != Origin{}
	members := fields{}
	for _, field := range structFields(source.Type()) {
		member := source.Field(field.index)
		if field.fallback != nil && member.IsZero() && !hasDefaults {
			members[field.name] = field.fallback
		} else {
			members[field.name] = load(member)
		}
	}
	return members
}

func loadSlice(source reflect.Value) any {
	if source.Type() == rawMessageType {
		value, _ := parseJSON(source.Bytes())
		return value
	}
	items := make([]any, source.Len())
	for i := range items {
		items[i] = load(source.Index(i))
	}
	if !source.Type().Implements(orderedType) {
		return items
	}
	members := newObject()
	for _, entry := range mapped(items, fieldsOf) {
		members.set(entry.text("key"), entry["value"])
	}
	return members
}
