package mobeewire

// Reads an event's tags and content by the layout of its form, and finds every fault in them.

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Two names that stand among a reading's faulted fields, though no message has such a field.
const (
	unknownProfile = "profile" // The version tag is at fault.
	unknownAuthor  = "author"  // The event is being encoded for a signer who is not known.
)

// A reading is an event as its form reads it. Its fields lack each one that is faulted.
type reading struct {
	form       *form
	event      *Event
	fields     fields
	faulted    []string
	faultyTags []*selector
	findings   []Finding
}

func readLayout(f *form, event *Event) *reading {
	r := &reading{form: f, event: event, fields: fields{}}
	layout := f.layout
	for place := range layout.parts {
		if layout.readingOrder != nil {
			place = layout.readingOrder[place]
		}
		if p := &layout.parts[place]; p.tag != nil {
			r.readTag(p.tag, r.fields, p.lenient, nil)
		} else if p.group != nil {
			r.readGroup(p.group, p.lenient)
		}
	}
	for _, spec := range f.identity {
		r.readTag(spec, r.fields, false, nil)
	}
	for _, rule := range layout.rules {
		r.applyRule(rule)
	}
	if layout.flag != "" {
		r.fields[layout.flag] = true
	}
	if layout.content != nil {
		r.readContent(layout.content)
	}
	if layout.closed {
		r.refuseOtherTags()
	}
	withDefaults(layout.class, r.fields)
	return r
}

func (r *reading) report(findings ...Finding) {
	r.findings = append(r.findings, findings...)
}

// readTag puts a tag's fields in found, or returns false. A lenient tag's faults are not recorded.
func (r *reading) readTag(spec *tagSpec, found fields, lenient bool, in *group) bool {
	indexes := make([]int, 0, 2)
	for index, tag := range r.event.Tags {
		if spec.selector.selects(tag) {
			indexes = append(indexes, index)
		}
	}
	if len(indexes) == 0 && spec.minCount == 0 {
		return true
	}
	findings := r.countFindings(spec, indexes, in)
	for _, index := range indexes {
		if len(findings) < maxAlike {
			findings = append(findings, elementFindings(spec, r.event.Tags[index], index)...)
		}
	}
	if len(findings) == 0 {
		r.fill(spec, indexes, found)
		return true
	}
	if lenient {
		return false
	}
	r.report(firstFew(findings)...)
	r.faultyTags = append(r.faultyTags, &spec.selector)
	r.faulted = append(r.faulted, spec.fields...)
	if in != nil {
		r.faulted = append(r.faulted, in.fields...)
	}
	if spec.selector.name == versionTag {
		r.faulted = append(r.faulted, unknownProfile)
	}
	return false
}

// countFindings says if the tags are too few (MSG-1) or too many (MSG-2), or name a party twice
// (MSG-9).
func (r *reading) countFindings(spec *tagSpec, indexes []int, in *group) []Finding {
	name, tags, count := r.form.name, r.event.Tags, len(indexes)
	switch {
	case count < spec.minCount:
		problem := fmt.Sprintf("The %s lacks a tag", name)
		if in != nil {
			problem = fmt.Sprintf("The %s has only part of the %s group", name, in.name)
		}
		expected := fmt.Sprintf("%d of %s", spec.minCount, spec.form)
		return []Finding{mismatch(RuleTagMissing, "/tags", problem, expected, strconv.Itoa(count))}
	case count > spec.maxCount:
		problem := fmt.Sprintf("The %s repeats %s", name, spec.form)
		expected := fmt.Sprintf("at most %d", spec.maxCount)
		pointer := tagPointer(indexes[spec.maxCount])
		return []Finding{mismatch(RuleTagRepeated, pointer, problem, expected, strconv.Itoa(count))}
	case spec.fills == fillsParties && spec.minCount == 1 && count > 1:
		if slices.Equal(partyOf(tags[indexes[0]]), partyOf(tags[indexes[1]])) {
			problem := fmt.Sprintf("The %s names one key twice", name)
			return []Finding{finding(RuleTagRepeated, tagPointer(indexes[1]), problem)}
		}
	}
	return nil
}

// partyOf gives a party's tag up to its key, which a malformed one may lack.
func partyOf(tag []string) []string {
	return tag[:min(len(tag), 2)]
}

// elementFindings says if one tag is not well formed (VAL-1).
func elementFindings(spec *tagSpec, tag []string, index int) []Finding {
	var findings []Finding
	refuse := func(pointer, problem, expected string, actual any) {
		findings = append(findings, mismatch(RuleTagValue, pointer, problem, expected, quote(actual)))
	}
	switch {
	case len(tag) < spec.minItems:
		refuse(tagPointer(index), "The tag is too short", spec.form, tag)
	case len(tag) > spec.maxItems:
		refuse(tagPointer(index), "The tag has a further element", spec.form, tag)
	case spec.contains != "" && !slices.Contains(tag, spec.contains):
		refuse(tagPointer(index), spec.form+" lacks a value", quote(spec.contains)+" among them", tag[1:])
	}
	// The selector has tested the name.
	for position := 1; position < len(tag) && len(findings) < maxAlike; position++ {
		element := spec.elementAt(position)
		if element == nil {
			break
		}
		if expected := element.unmet(tag[position]); expected != "" {
			refuse(elementPointer(index, position), spec.form+" has a wrong value", expected, tag[position])
		}
	}
	return findings
}

// unmet gives what readers expect, if the text is not that.
func (e *element) unmet(text string) string {
	if e.value != nil && !e.value.reader.accepts(text) {
		return e.value.reader.expected
	}
	if e.value == nil && text != e.filler {
		return quote(e.filler)
	}
	return ""
}

func (r *reading) fill(spec *tagSpec, indexes []int, found fields) {
	switch spec.fills {
	case fillsElements:
		r.fillElements(spec, r.event.Tags[indexes[0]], found)
	case fillsFlag:
		found[spec.fields[0]] = true
	case fillsList:
		found[spec.fields[0]] = mapped(indexes, func(index int) any {
			return r.fillElements(spec, r.event.Tags[index], fields{})
		})
	case fillsParties:
		r.fillParties(spec, indexes, found)
	}
}

func (r *reading) fillElements(spec *tagSpec, tag []string, found fields) fields {
	for position, element := range spec.elements {
		if element.field != "" && element.value != nil && position < len(tag) {
			found[element.field] = r.valueOf(element.value, tag[position], element.field)
		}
	}
	if spec.tail != nil && spec.tail.field != "" && len(tag) > len(spec.elements) {
		found[spec.tail.field] = listOf(tag[len(spec.elements):])
	}
	return found
}

// fillParties tells by the author's key which tag is whose (MSG-4). If neither key is the author's,
// the first is taken for it, and the form's author check reports that.
func (r *reading) fillParties(spec *tagSpec, indexes []int, found fields) {
	author := r.event.Tags[indexes[0]][1]
	other := r.event.Tags[indexes[len(indexes)-1]][1]
	if len(indexes) == 1 && spec.authorOptional {
		author = r.event.PubKey
	} else if other == r.event.PubKey {
		author, other = other, author
	}
	for _, role := range spec.fields {
		if role == r.form.author {
			found[role] = author
		} else {
			found[role] = other
		}
	}
}

func (r *reading) valueOf(spec *valueSpec, text, field string) any {
	switch {
	case spec.isInteger:
		return parseDigits(text)
	case spec.isBoolean:
		return text == spec.reader.choices[0]
	case spec.json == nil:
		return text
	}
	var reader shapeReader
	if found := reader.load(spec.json, text); found != nil {
		return found
	}
	r.faulted = append(r.faulted, field)
	pointer := r.form.fieldPointer(r.event.Tags, field)
	r.report(placed(reader.findings(RuleContentShape, "The "+field), pointer)...)
	return nil
}

// readGroup takes a group for absent if none of its tags is there. A fault in any of them leaves
// all its fields out.
func (r *reading) readGroup(g *group, lenient bool) {
	if !slices.ContainsFunc(g.parts, func(p part) bool { return p.tag.selector.selectsAny(r.event.Tags) }) {
		return
	}
	members := fields{}
	isSound := true
	for _, p := range g.parts {
		isSound = r.readTag(p.tag, members, lenient, g) && isSound
	}
	if !isSound || (g.atMost != nil && numberOf(members[g.atMost[0]]) > numberOf(members[g.atMost[1]])) {
		return
	}
	if g.class != nil {
		r.fields[g.fields[0]] = withDefaults(g.class, members)
	} else {
		maps.Copy(r.fields, members)
	}
}

// numberOf gives 0 for an absent number.
func numberOf(value any) uint64 {
	number, _ := value.(uint64)
	return number
}

func (r *reading) applyRule(rule *tagRule) {
	demands := rule.otherwise
	if rule.when.selectsAny(r.event.Tags) {
		demands = rule.then
	}
	for i := range demands {
		d := &demands[i]
		if d.selector.selectsAny(r.event.Tags) == d.present {
			continue
		}
		// A rule that reads a faulty tag would only repeat that tag's finding.
		isRead := func(faulty *selector) bool { return d.selector.isWithin(faulty) || rule.when.isWithin(faulty) }
		if !slices.ContainsFunc(r.faultyTags, isRead) {
			r.report(r.unmetDemand(rule.problem, d))
		}
	}
}

// unmetDemand is the finding for a tag that another tag forbids, or requires in vain (MSG-3).
func (r *reading) unmetDemand(problem string, d *demand) Finding {
	tags, wanted := r.event.Tags, d.selector
	conflict := func(index int, expected string) Finding {
		return mismatch(RuleTagConflict, tagPointer(index), problem, expected, quote(tags[index]))
	}
	if !d.present {
		return conflict(wanted.first(tags), "no "+wanted.form+" tag")
	}
	if own := r.form.tagSpecs().withSelector(wanted); own != nil {
		return mismatch(RuleTagMissing, "/tags", problem, own.form, noSuchTag)
	}
	// Where no tag has this very selector, what is required is a certain value of a tag.
	if other := firstNamed(tags, wanted.name); other >= 0 {
		return conflict(other, wanted.form)
	}
	return mismatch(RuleTagMissing, "/tags", problem, wanted.form, noSuchTag)
}

const noSuchTag = "no such tag"

func (r *reading) readContent(spec *contentSpec) {
	content := r.event.Content
	if !spec.value.reader.accepts(content) {
		problem := fmt.Sprintf("The %s has other content than its form allows", r.form.name)
		r.report(mismatch(RuleContentShape, "/content", problem, spec.value.reader.expected, quote(content)))
	}
	if spec.field != "" && !canFill(spec.template, r.fields) {
		r.fields[spec.field] = r.valueOf(spec.value, content, spec.field)
	}
}

// refuseOtherTags holds a closed set to having no tag that no spec selects, and none that is longer
// than its spec (PRV-1).
func (r *reading) refuseOtherTags() {
	specs := r.form.tagSpecs()
	limit := len(r.findings) + maxAlike
	for index, tag := range r.event.Tags {
		if spec := specs.selecting(tag); spec == nil {
			r.report(mismatch(RuleTagUnknown, tagPointer(index), "This form has no such tag", noSuchTag, quote(tag)))
		} else if spec.tail == nil && len(tag) > len(spec.elements) {
			const problem = "The tag has a further element"
			r.report(mismatch(RuleTagUnknown, tagPointer(index), problem, spec.form, quote(tag)))
		}
		if len(r.findings) == limit {
			return
		}
	}
}
