package mobeewire

// The writer level (MSG-5): whether an event is exactly what a writer emits for its message. The
// message is written again, and each difference from the event is a finding.

import (
	"fmt"
	"slices"
)

func difference(pointer, problem, expected, actual string) Finding {
	return mismatch(RuleCanonicalForm, pointer, problem, expected, actual)
}

// holdToWriters takes a message whose tags and content have no fault.
func (r *reading) holdToWriters() {
	f, event := r.form, r.event
	tags, content := f.write(r.fields)
	if !slices.EqualFunc(tags, event.Tags, slices.Equal) {
		r.report(firstFew(f.tagDifferences(event.Tags, tags))...)
	}
	const otherContent = "Writers emit other content"
	if content != event.Content {
		r.report(difference("/content", otherContent, quote(content), quote(event.Content)))
	} else if spec := f.layout.content; spec != nil && spec.value.isUnwritten(content) {
		r.report(difference("/content", otherContent, spec.value.writer.expected, quote(content)))
	}
	for _, spec := range f.layout.expectedTags() {
		if !spec.selector.selectsAny(event.Tags) && !spec.selector.selectsAny(tags) {
			problem := fmt.Sprintf("Writers of %s always emit this tag", f.profile)
			r.report(difference("/tags", problem, spec.form, noSuchTag))
		}
	}
	r.report(f.unwrittenValues(event.Tags)...)
	r.holdEmbeddedToWriters()
}

// isUnwritten reports whether a text that readers accept is one that writers never emit.
func (s *valueSpec) isUnwritten(text string) bool {
	return s != nil && s.writer != nil && !s.writer.accepts(text)
}

// expectedTags gives the tags that readers do without, and writers must emit.
func (l *layout) expectedTags() tagSpecs {
	var specs tagSpecs
	for _, p := range l.parts {
		if p.expected && p.tag != nil {
			specs = append(specs, p.tag)
		} else if p.expected && p.group != nil {
			for _, member := range p.group.parts {
				if member.tag.minCount > 0 {
					specs = append(specs, member.tag)
				}
			}
		}
	}
	return specs
}

// tagDifferences says how an event's tags differ from the emitted ones: in form, in presence and in
// order.
func (f *form) tagDifferences(tags, emitted [][]string) []Finding {
	counterparts, isPresent := pairEqualTags(tags, emitted)
	specs := f.tagSpecs()
	var findings []Finding
	for index, tag := range tags {
		if counterparts[index] != nil {
			continue
		}
		if len(findings) == maxAlike {
			return findings
		}
		if place := specs.firstAbsentLike(tag, emitted, isPresent); place >= 0 {
			counterparts[index], isPresent[place] = emitted[place], true
			const problem = "Writers emit this tag in another form"
			findings = append(findings, difference(tagPointer(index), problem, quote(emitted[place]), quote(tag)))
		} else {
			problem := fmt.Sprintf("Writers of %s do not emit this tag", f.profile)
			findings = append(findings, difference(tagPointer(index), problem, noSuchTag, quote(tag)))
		}
	}
	var present [][]string
	for place, tag := range emitted {
		if isPresent[place] {
			present = append(present, tag)
		} else {
			const problem = "Writers emit a tag that is not here"
			findings = append(findings, difference("/tags", problem, quote(tag), noSuchTag))
		}
	}
	return append(findings, f.orderFindings(counterparts, present)...)
}

// pairEqualTags gives the emitted tag that each of an event's tags stands for, or nil, and whether
// each emitted tag is so paired.
func pairEqualTags(tags, emitted [][]string) (counterparts [][]string, isPresent []bool) {
	waiting := map[string][]int{}
	for place, tag := range emitted {
		key := compactJSON(tag)
		waiting[key] = append(waiting[key], place)
	}
	counterparts, isPresent = make([][]string, len(tags)), make([]bool, len(emitted))
	for index, tag := range tags {
		key := compactJSON(tag)
		if places := waiting[key]; len(places) > 0 {
			counterparts[index], isPresent[places[0]] = tag, true
			waiting[key] = places[1:]
		}
	}
	return counterparts, isPresent
}

// firstAbsentLike gives the place of the first absent tag that shares a spec with this one, or -1.
func (specs tagSpecs) firstAbsentLike(tag []string, emitted [][]string, isPresent []bool) int {
	for place, other := range emitted {
		selectsBoth := func(s *tagSpec) bool { return s.selector.selects(tag) && s.selector.selects(other) }
		if !isPresent[place] && slices.ContainsFunc(specs, selectsBoth) {
			return place
		}
	}
	return -1
}

// orderFindings has one for the first tag that is out of its place, if there is such a tag.
func (f *form) orderFindings(counterparts, present [][]string) []Finding {
	var movable tagSpecs
	for p := range f.layout.tagParts {
		if p.anyPlace {
			movable = append(movable, p.tag)
		}
	}
	isMovable := func(tag []string) bool { return movable.selecting(tag) != nil }
	order := slices.DeleteFunc(present, isMovable)
	for index, tag := range counterparts {
		if tag == nil || isMovable(tag) {
			continue
		}
		if !slices.Equal(tag, order[0]) {
			return []Finding{difference(tagPointer(index), "The tags are out of order", quote(order[0]), quote(tag))}
		}
		order = order[1:]
	}
	return nil
}

// unwrittenValues has a finding for each element that readers accept and writers never emit.
func (f *form) unwrittenValues(tags [][]string) []Finding {
	var findings []Finding
	for _, spec := range f.tagSpecs() {
		for index, tag := range tags {
			if !spec.selector.selects(tag) {
				continue
			}
			for position, text := range tag {
				element := spec.elementAt(position)
				if element != nil && element.value.isUnwritten(text) && len(findings) < maxAlike {
					findings = append(findings, difference(elementPointer(index, position),
						"Writers do not put this in "+spec.form, element.value.writer.expected, quote(text)))
				}
			}
		}
	}
	return findings
}

// holdEmbeddedToWriters finds a payment request or a content envelope that is not as it is written.
func (r *reading) holdEmbeddedToWriters() {
	for _, c := range r.form.checks {
		text := r.fields.text(c.field)
		if text != "" && c.isRequest() {
			r.reportOnRequest(c, writtenRequestFindings(text, r.event.PubKey))
		} else if text != "" && c.test == "envelope" {
			if written := writtenEnvelope(text); written != text {
				const problem = "Writers encode this envelope differently"
				r.report(difference("/content", problem, quote(written), quote(text)))
			}
		}
	}
}
