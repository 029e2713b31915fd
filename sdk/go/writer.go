package mobeewire

// Writes fields as tags and content by the layout of a form. It tests nothing.

import (
	"fmt"
	"slices"
	"strings"
)

func (f *form) write(given fields) (tags [][]string, content string) {
	for _, p := range f.layout.parts {
		tags = append(tags, f.writePart(p, given)...)
	}
	spec := f.layout.content
	switch {
	case spec == nil:
	case canFill(spec.template, given):
		content = fillTemplate(spec.template, given)
	case given[spec.field] != nil:
		content = spec.value.spell(given[spec.field])
	}
	return tags, content
}

func (f *form) writePart(p part, given fields) [][]string {
	switch {
	case p.write == writeNever:
		return nil
	case p.tag != nil:
		return p.tag.writeAll(given, p.write == writeAlways)
	case p.identity == namespaceTag:
		return [][]string{{p.identity, f.namespace}}
	case p.group == nil:
		return [][]string{{p.identity, f.version}}
	}
	if p.group.class != nil {
		if given = fieldsOf(given[p.group.fields[0]]); given == nil {
			return nil
		}
	}
	var tags [][]string
	for _, member := range p.group.parts {
		tags = append(tags, f.writePart(member, given)...)
	}
	return tags
}

func (s *tagSpec) writeAll(given fields, always bool) [][]string {
	switch s.fills {
	case fillsParties:
		keys := mapped(s.fields, given.text)
		if s.minCount == 1 {
			keys = distinct(keys) // Where one tag is enough, a key with both roles is written once.
		}
		return mapped(keys, func(key string) []string { return s.write(nil, key) })
	case fillsList:
		return mapped(itemsOf(given[s.fields[0]]), func(item any) []string { return s.write(fieldsOf(item), "") })
	}
	// A tag whose field is absent is left out even if it is required, so that a reader names it.
	if slices.ContainsFunc(s.elements, func(e element) bool { return e.field != "" && given[e.field] == nil }) {
		return nil
	}
	if always || slices.ContainsFunc(s.fields, func(name string) bool { return isGiven(given[name]) }) {
		return [][]string{s.write(given, "")}
	}
	return nil
}

func (s *tagSpec) write(given fields, party string) []string {
	tag := mapped(s.elements, func(e element) string {
		switch {
		case e.isParty:
			return party
		case e.field != "":
			return e.value.spell(given[e.field])
		}
		return e.filler
	})
	if s.tail != nil {
		return append(tag, textsOf(given[s.tail.field])...)
	}
	return tag
}

// spell gives a field's value as its string on the wire.
func (s *valueSpec) spell(value any) string {
	switch {
	case s.json != nil:
		return s.json.dump(value)
	case s.isBoolean && value == true:
		return s.reader.choices[0]
	case s.isBoolean:
		return s.reader.choices[1]
	}
	return fmt.Sprint(value)
}

// canFill reports whether there is a template, and all its terms are there.
func canFill(template []piece, terms fields) bool {
	lacks := func(p piece) bool { return p.term != "" && terms[p.term] == nil }
	return template != nil && !slices.ContainsFunc(template, lacks)
}

func fillTemplate(template []piece, terms fields) string {
	var out strings.Builder
	for _, p := range template {
		if p.term == "" {
			out.WriteString(p.text)
		} else {
			fmt.Fprint(&out, terms[p.term])
		}
	}
	return out.String()
}
