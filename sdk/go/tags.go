package mobeewire

// Finds an event's tags by their selectors, and says where they are. Every tag that gets here has
// passed the envelope's checks, and so has a name.

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// selects is small enough to be inlined, and most tags fail at their name.
func (s *selector) selects(tag []string) bool {
	return tag[0] == s.name && s.fitsRest(tag)
}

func (s *selector) fitsRest(tag []string) bool {
	if len(tag) < s.minItems {
		return false
	}
	for _, c := range s.constants {
		if c.position >= len(tag) || tag[c.position] != c.text {
			return false
		}
	}
	for i := range s.without {
		if s.without[i].selects(tag) {
			return false
		}
	}
	return true
}

// first gives the index of the first tag that is selected, or -1.
func (s *selector) first(tags [][]string) int {
	for index, tag := range tags {
		if s.selects(tag) {
			return index
		}
	}
	return -1
}

func (s *selector) selectsAny(tags [][]string) bool {
	return s.first(tags) >= 0
}

// isWithin reports whether the selector has each constant of a wider one.
func (s *selector) isWithin(wide *selector) bool {
	for _, c := range wide.constants {
		if !slices.Contains(s.constants, c) {
			return false
		}
	}
	return s.name == wide.name
}

// firstNamed gives the index of the first tag of a name, or -1.
func firstNamed(tags [][]string, name string) int {
	return slices.IndexFunc(tags, func(tag []string) bool { return tag[0] == name })
}

func tagPointer(index int) string {
	return "/tags/" + strconv.Itoa(index)
}

func elementPointer(index, position int) string {
	return tagPointer(index) + "/" + strconv.Itoa(position)
}

// elementAt gives what may stand at this position of a tag, or nil if anything may.
func (s *tagSpec) elementAt(position int) *element {
	if position < len(s.elements) {
		return &s.elements[position]
	}
	return s.tail
}

// tagParts yields each tag of a layout, those in groups included.
func (l *layout) tagParts(yield func(part) bool) {
	for i, p := range l.parts {
		members := l.parts[i : i+1]
		if p.group != nil {
			members = p.group.parts
		}
		for _, member := range members {
			if member.tag != nil && !yield(member) {
				return
			}
		}
	}
}

type tagSpecs []*tagSpec

// tagSpecs gives every tag that a form has.
func (f *form) tagSpecs() tagSpecs {
	specs := make(tagSpecs, 0, 32)
	for p := range f.layout.tagParts {
		specs = append(specs, p.tag)
	}
	return append(specs, f.identity...)
}

// selecting gives the first of the specs that selects a tag, or nil.
func (specs tagSpecs) selecting(tag []string) *tagSpec {
	for _, spec := range specs {
		if spec.selector.selects(tag) {
			return spec
		}
	}
	return nil
}

// withSelector gives the first of the specs that has this very selector, or nil.
func (specs tagSpecs) withSelector(wanted selector) *tagSpec {
	for _, spec := range specs {
		if reflect.DeepEqual(spec.selector, wanted) {
			return spec
		}
	}
	return nil
}

// fieldPointer points to the content, or to the first tag, that fills the field at a dotted path.
func (f *form) fieldPointer(tags [][]string, path string) string {
	steps := strings.Split(path, ".")
	if content := f.layout.content; content != nil && content.field == steps[0] {
		return "/content"
	}
	filling := slices.DeleteFunc(f.tagSpecs(), func(spec *tagSpec) bool {
		return !slices.ContainsFunc(steps, func(name string) bool { return slices.Contains(spec.fields, name) })
	})
	for index, tag := range tags {
		if filling.selecting(tag) != nil {
			return tagPointer(index)
		}
	}
	return "/tags"
}
