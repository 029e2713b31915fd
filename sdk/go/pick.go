package mobeewire

// How a reader picks an event's profile (PRO-2) and its form (PRO-5).

import (
	"fmt"
	"slices"
	"strconv"
)

// markets is what all profiles together know.
var markets = func() (all struct {
	namespaces   []string
	currentForms []*form
	kinds        map[int]bool // A kind is true if no other use of Nostr has it.
}) {
	all.kinds = map[int]bool{}
	for _, table := range profileTables {
		all.namespaces = distinct(append(all.namespaces, table.namespace))
		for _, f := range table.forms {
			all.kinds[f.kind] = all.kinds[f.kind] || !f.sharesKind
			if !table.superseded && f.profile == table.name {
				all.currentForms = append(all.currentForms, f)
			}
		}
	}
	return all
}()

// A pick has an event's form, or findings that say why it has none, or neither if the event is not
// the market's. Its profile is there if that much is known.
type pick struct {
	form     *form
	profile  Profile
	findings []Finding
}

func refused(found Finding) pick {
	return pick{findings: []Finding{found}}
}

func unsupported(pointer, problem, expected, actual string) pick {
	return refused(mismatch(RuleProfileUnsupported, pointer, problem, expected, actual))
}

// A statement is a namespace or a version, and the index of a tag that states it.
type statement struct {
	text  string
	index int
}

type statements []statement

func (all statements) texts() []string {
	return distinct(mapped(all, func(s statement) string { return s.text }))
}

// newest gives the last statement of the text that was the last to come up.
func (all statements) newest() statement {
	texts := all.texts()
	alike := filtered(all, func(s statement) bool { return s.text == texts[len(texts)-1] })
	return alike[len(alike)-1]
}

func (s statement) pointer() string {
	return elementPointer(s.index, 1)
}

// pickForm picks among the current profiles, or holds the event to the one that is named.
func pickForm(event *Event, named *profileTable) pick {
	var stated statements
	for index, tag := range event.Tags {
		if tag[0] == namespaceTag && len(tag) > 1 && slices.Contains(markets.namespaces, tag[1]) {
			stated = append(stated, statement{tag[1], index})
		}
	}
	isOwnKind, isMarketKind := markets.kinds[event.Kind]
	if len(stated) == 0 && isOwnKind {
		problem := fmt.Sprintf("Kind %d is a market kind, but the event names no market", event.Kind)
		tags := mapped(markets.namespaces, func(name string) string { return quote([]string{namespaceTag, name}) })
		return refused(mismatch(RuleProfileMissing, "/tags", problem, either(tags), noSuchTag))
	}
	if len(stated) == 0 {
		return pick{}
	}
	namespace := stated[0].text
	switch {
	case !isMarketKind:
		problem := fmt.Sprintf("No profile of %s has kind %d, so its tags were not checked", namespace, event.Kind)
		return refused(finding(RuleKindUnchecked, "/kind", problem))
	case slices.ContainsFunc(stated, func(s statement) bool { return s.text != namespace }):
		const problem = "The event names two markets"
		return unsupported(stated.newest().pointer(), problem, "one namespace", quote(stated.texts()))
	case named == nil:
		return pickVersion(event, markets.currentForms, namespace)
	case named.namespace != namespace:
		problem := fmt.Sprintf("The event is not of %s", named.name)
		return unsupported(stated.newest().pointer(), problem, quote(named.namespace), quote(namespace))
	}
	return pickVersion(event, named.forms, namespace)
}

func pickVersion(event *Event, forms []*form, namespace string) pick {
	stated := statedVersions(event.Tags)
	// An event with no version at all is read by its kind, and its form then asks for the tag.
	hasVersion := func(f *form) bool {
		isStated := func(s statement) bool { return s.text == f.version }
		return f.namespace == namespace && (len(stated) == 0 || slices.ContainsFunc(stated, isStated))
	}
	var candidates []*form
	for _, f := range forms {
		if f.kind != event.Kind || !hasVersion(f) || (candidates != nil && f.version != candidates[0].version) {
			continue
		}
		if f.isMarked(event.Tags) {
			return pick{form: f, profile: f.profile}
		}
		candidates = append(candidates, f)
	}
	if candidates != nil {
		return pick{profile: candidates[0].profile, findings: []Finding{unmarked(event, candidates)}}
	}
	ofMarket := filtered(forms, func(f *form) bool { return f.namespace == namespace })
	index := slices.IndexFunc(ofMarket, hasVersion)
	if index < 0 {
		known := mapped(ofMarket, func(f *form) string { return quote(f.version) })
		slices.Sort(known)
		newest := stated.newest()
		problem := "No profile in use has this version of " + namespace
		return unsupported(newest.pointer(), problem, either(known), quote(newest.text))
	}
	version := ofMarket[index].version
	ofVersion := filtered(ofMarket, func(f *form) bool { return f.version == version })
	kinds := mapped(ofVersion, func(f *form) int { return f.kind })
	slices.Sort(kinds)
	problem := fmt.Sprintf("No profile in use has this kind in version %s of %s", version, namespace)
	return unsupported("/kind", problem, either(mapped(kinds, strconv.Itoa)), strconv.Itoa(event.Kind))
}

// statedVersions gives each version that an event states. A heartbeat may only list them (PRO-3).
func statedVersions(tags [][]string) statements {
	var stated statements
	hasVersionTag := firstNamed(tags, versionTag) >= 0
	for index, tag := range tags {
		if tag[0] == versionTag && len(tag) > 1 {
			stated = append(stated, statement{tag[1], index})
		} else if tag[0] == versionsTag && !hasVersionTag {
			for _, version := range tag[1:] {
				stated = append(stated, statement{version, index})
			}
		}
	}
	return stated
}

func (f *form) isMarked(tags [][]string) bool {
	isThere := func(s selector) bool { return s.selectsAny(tags) }
	isAbsent := func(s selector) bool { return !isThere(s) }
	return !slices.ContainsFunc(f.marks, isAbsent) && !slices.ContainsFunc(f.without, isThere)
}

// unmarked is the finding for an event that has the marks of none of its kind's forms.
func unmarked(event *Event, forms []*form) Finding {
	marked := filtered(forms, func(f *form) bool { return f.marks != nil })
	expected := either(mapped(marked, func(f *form) string { return f.marks[0].form }))
	problem := fmt.Sprintf("Kind %d carries several messages, and no tag says which this is", event.Kind)
	if len(marked) > 0 {
		if index := firstNamed(event.Tags, marked[0].marks[0].name); index >= 0 {
			return mismatch(RuleTagValue, tagPointer(index), problem, expected, quote(event.Tags[index]))
		}
	}
	return mismatch(RuleTagMissing, "/tags", problem, expected, noSuchTag)
}
