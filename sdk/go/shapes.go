package mobeewire

// Reads and writes the JSON inside events, and the payloads, by a table of shapes.

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A shape is what a JSON value must be.
type shape interface {
	// read gives what a field holds for this value. That is meaningless if it records a fault.
	read(r *shapeReader, value any, pointer string) any
	// write gives a field's value as a JSON tree. It tests nothing.
	write(value any) any
}

// A jsonFault says that the JSON holds actual at pointer. Its reason says why that is wrong.
type jsonFault struct {
	pointer, expected string
	actual            any
	reason            string
}

// A shapeReader makes one pass over a tree. It records each fault, and reads on.
type shapeReader struct {
	faults         []jsonFault
	holdsToWriters bool
}

// refuse records a fault, and gives the value of a field that has one.
func (r *shapeReader) refuse(pointer, expected string, actual any) any {
	r.faults = append(r.faults, jsonFault{pointer: pointer, expected: expected, actual: actual})
	return nil
}

func (r *shapeReader) refuseRepeats(value any, pointer string) {
	members, isObject := value.(*object)
	if !isObject || members.repeated == nil {
		return
	}
	first := slices.IndexFunc(members.keys, func(key string) bool { return members.repeated[key] })
	r.refuse(pointer, "each key once", members.keys[first]+" twice")
}

// findings has one for each fault. The subject names the JSON.
func (r *shapeReader) findings(rule Rule, subject string) []Finding {
	var findings []Finding
	for _, fault := range firstFew(r.faults) {
		problem := fmt.Sprintf("%s is wrong at %s", subject, cmp.Or(fault.pointer, "its root"))
		found := mismatch(rule, fault.pointer, problem, fault.expected, quote(fault.actual))
		if fault.reason != "" {
			found.Message += " " + fault.reason
		}
		findings = append(findings, found)
	}
	return findings
}

// load gives the fields that JSON text holds, or nil if it has a fault.
func (r *shapeReader) load(s *objectShape, text string) fields {
	if len(text) > s.maxBytes {
		r.refuse("", fmt.Sprintf("at most %d bytes", s.maxBytes), text)
		return nil
	}
	value, findings := parseJSON([]byte(text))
	if findings != nil {
		r.refuse("", "a JSON object", text)
		return nil
	}
	return fieldsOf(s.read(r, value, ""))
}

// dump gives compact JSON, with the keys in emitted order.
func (s *objectShape) dump(value any) string {
	return compactJSON(s.write(value))
}

func faultsOf(s shape, value any, pointer string) []jsonFault {
	var trial shapeReader
	s.read(&trial, value, pointer)
	return trial.faults
}

func fits(s shape, value any) bool {
	return len(faultsOf(s, value, "")) == 0
}

type textShape struct{ value *valueSpec }

// unmet gives what readers expect, if the value is not that.
func (s textShape) unmet(value any) string {
	if isText(value) && s.value.reader.accepts(textOf(value)) {
		return ""
	}
	return s.value.reader.expected
}

func (s textShape) read(r *shapeReader, value any, pointer string) any {
	if expected := s.unmet(value); expected != "" {
		return r.refuse(pointer, expected, value)
	}
	if writer := s.value.writer; r.holdsToWriters && writer != nil && !writer.accepts(textOf(value)) {
		return r.refuse(pointer, writer.expected, value)
	}
	return value
}

func (textShape) write(value any) any { return value }

type integerShape struct {
	min int64
	max uint64
}

// unmet gives what readers expect, if the value is not that.
func (s integerShape) unmet(value any) string {
	switch number := value.(type) {
	case uint64:
		if number >= uint64(max(s.min, 0)) && number <= s.max {
			return ""
		}
	case int64:
		if number >= s.min {
			return ""
		}
	}
	return fmt.Sprintf("an integer from %d to %d", s.min, s.max)
}

func (s integerShape) read(r *shapeReader, value any, pointer string) any {
	if expected := s.unmet(value); expected != "" {
		return r.refuse(pointer, expected, value)
	}
	return value
}

func (integerShape) write(value any) any { return value }

const largestNumber = math.MaxFloat64

type numberShape struct{ min, max float64 }

func (s numberShape) read(r *shapeReader, value any, pointer string) any {
	number := math.NaN()
	switch value := value.(type) {
	case float64:
		number = value
	case uint64:
		number = float64(value)
	case int64:
		number = float64(value)
	}
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return r.refuse(pointer, "a number", value)
	}
	if number < s.min || number > s.max {
		return r.refuse(pointer, fmt.Sprintf("a number from %g to %g", s.min, s.max), value)
	}
	return number
}

func (numberShape) write(value any) any { return value }

// A constantShape is the one value that has this text, once it is compact and its keys are sorted.
type constantShape struct{ json string }

func (s constantShape) read(r *shapeReader, value any, pointer string) any {
	sorted := value
	if members, isObject := value.(*object); isObject {
		sorted = &object{keys: slices.Sorted(slices.Values(members.keys)), values: members.values}
	}
	if compactJSON(sorted) != s.json {
		return r.refuse(pointer, s.json, value)
	}
	r.refuseRepeats(value, pointer)
	return value
}

func (s constantShape) write(any) any {
	value, _ := parseJSON([]byte(s.json))
	return value
}

// A plainShape is named by what it expects. A key of neverShape must be absent.
type plainShape string

const (
	anyShape     plainShape = "any value"
	booleanShape plainShape = "true or false"
	neverShape   plainShape = "no such key"
	nullShape    plainShape = "null"
)

func (s plainShape) read(r *shapeReader, value any, pointer string) any {
	_, isBoolean := value.(bool)
	if s == anyShape || (s == booleanShape && isBoolean) || (s == nullShape && value == nil) {
		return value
	}
	return r.refuse(pointer, string(s), value)
}

func (plainShape) write(value any) any { return value }

type arrayShape struct {
	items              shape
	minItems, maxItems int
	ascending          bool
}

func (s arrayShape) read(r *shapeReader, value any, pointer string) any {
	items, isArray := arrayOf(value)
	if !isArray || len(items) < s.minItems {
		return r.refuse(pointer, fmt.Sprintf("an array of %d or more", s.minItems), value)
	}
	if len(items) > s.maxItems {
		return r.refuse(pointer, fmt.Sprintf("an array of at most %d", s.maxItems), value)
	}
	faultsBefore := len(r.faults)
	read := make([]any, len(items))
	for i, item := range items {
		read[i] = s.items.read(r, item, pointer+"/"+strconv.Itoa(i))
	}
	if s.ascending && len(r.faults) == faultsBefore && !isAscending(textsOf(value)) {
		return r.refuse(pointer, "an array in strictly ascending order", value)
	}
	return read
}

func (s arrayShape) write(value any) any {
	return mapped(itemsOf(value), s.items.write)
}

// A mapShape is an object with free keys, none of them repeated.
type mapShape struct{ values shape }

func (s mapShape) read(r *shapeReader, value any, pointer string) any {
	members, isObject := value.(*object)
	if !isObject {
		return r.refuse(pointer, "an object", value)
	}
	r.refuseRepeats(value, pointer)
	read := newObject()
	for _, key := range members.keys {
		read.set(key, s.values.read(r, members.values[key], pointer+step(key)))
	}
	return read
}

func (s mapShape) write(value any) any {
	members, isObject := value.(*object)
	if !isObject {
		return value
	}
	written := newObject()
	for _, key := range members.keys {
		written.set(key, s.values.write(members.values[key]))
	}
	return written
}

// A choiceShape is read by the first option that fits. If it is exclusive, only one may fit.
type choiceShape struct {
	options   []shape
	exclusive bool
}

func (s choiceShape) read(r *shapeReader, value any, pointer string) any {
	var fitting []shape
	var inner []jsonFault
	var expected []string
	for _, option := range s.options {
		faults := faultsOf(option, value, pointer)
		if len(faults) == 0 {
			fitting = append(fitting, option)
		}
		for _, fault := range faults {
			if fault.pointer == pointer {
				expected = append(expected, fault.expected)
			} else {
				inner = append(inner, fault)
			}
		}
	}
	switch {
	case s.exclusive && len(fitting) > 1:
		return r.refuse(pointer, "a value that fits one of its forms alone", value)
	case len(fitting) > 0:
		return fitting[0].read(r, value, pointer)
	case len(inner) == 0:
		return r.refuse(pointer, strings.Join(expected, " or "), value)
	}
	// A fault further in shows that the value is of that option's type, and says more.
	r.faults = append(r.faults, firstFew(inner)...)
	return nil
}

func (s choiceShape) write(value any) any {
	for _, option := range s.options {
		if written := option.write(value); fits(option, written) {
			return written
		}
	}
	return s.options[0].write(value)
}

// An objectShape has its keys in emitted order. A closed one has no other key, and none twice.
type objectShape struct {
	class      reflect.Type
	closed     bool
	maxBytes   int
	properties []property
	cases      []objectCase
}

// A property is written if it is required, is marked always, or has a value.
type property struct {
	key, field       string
	shape            shape
	required, always bool
}

// An objectCase is what an object must also fit, depending on whether it fits when.
type objectCase struct {
	description           string
	when, then, otherwise *objectShape
}

func (s *objectShape) read(r *shapeReader, value any, pointer string) any {
	members, isObject := value.(*object)
	if !isObject {
		return r.refuse(pointer, "an object", value)
	}
	faultsBefore := len(r.faults)
	if s.closed {
		r.refuseRepeats(value, pointer)
		for _, key := range members.keys {
			if !slices.ContainsFunc(s.properties, func(p property) bool { return p.key == key }) {
				r.refuse(pointer+step(key), "no such key", members.values[key])
			}
		}
	}
	found := fields{}
	for _, p := range s.properties {
		if member, isThere := members.values[p.key]; isThere {
			found[p.field] = p.shape.read(r, member, pointer+"/"+p.key)
		} else if p.required {
			r.refuse(pointer+"/"+p.key, fmt.Sprintf("the key %q", p.key), missing{})
		}
	}
	if len(r.faults) == faultsBefore {
		s.readCases(r, value, pointer)
	}
	switch {
	case len(r.faults) > faultsBefore:
		return nil
	case s.class != nil:
		return withDefaults(s.class, found)
	}
	return found
}

func (s *objectShape) readCases(r *shapeReader, value any, pointer string) {
	for _, c := range s.cases {
		demanded := c.otherwise
		if fits(c.when, value) {
			demanded = c.then
		}
		if demanded == nil {
			continue
		}
		for _, fault := range faultsOf(demanded, value, pointer) {
			fault.reason = c.description
			r.faults = append(r.faults, fault)
		}
	}
}

func (s *objectShape) write(value any) any {
	given, isFields := value.(fields)
	if !isFields {
		return value
	}
	members := newObject()
	for _, p := range s.properties {
		member := p.shape.write(given[p.field])
		if p.required || p.always || isGiven(member) || member == false {
			members.set(p.key, member)
		}
	}
	return members
}
