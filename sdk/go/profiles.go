package mobeewire

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// A Profile is one of the market's wires. The methods of the empty profile are [DefaultProfile]'s.
// Those of an unknown profile give an error, and so does one for something that a profile lacks.
type Profile string

// Profiles gives every profile that this package reads.
func Profiles() []Profile {
	return mapped(profileTables, func(table *profileTable) Profile { return table.name })
}

// A Registry has the numbers and names of one profile.
type Registry struct {
	Namespace string `json:"namespace"`
	Version   string `json:"version"`
	// Writable is false for an earlier wire, which is only read.
	Writable bool                `json:"writable"`
	Kinds    map[MessageName]int `json:"kinds"`
	// BorrowedKinds are the kinds of other NIPs that its traders use, such as "gift-wrap".
	BorrowedKinds map[string]int `json:"borrowed_kinds"`
}

// Registry gives a copy of the profile's registry.
func (p Profile) Registry() (Registry, error) {
	table, err := p.table()
	if err != nil {
		return Registry{}, err
	}
	kinds, borrowed := maps.Clone(table.kinds), maps.Clone(table.borrowedKinds)
	return Registry{table.namespace, table.version, table.writable, kinds, borrowed}, nil
}

// NewMessage gives a message of the type that a form has, such as an *[Offer] for "offer". It has
// only its defaults and this profile. It is for programs that get the form's name as data, as a
// [Verdict] gives it.
func (p Profile) NewMessage(formName string) (Message, error) {
	table, err := p.table()
	if err != nil {
		return nil, err
	}
	for _, f := range table.forms {
		if f.key == formName {
			return newMessage(f.layout.class, withDefaults(f.layout.class, fields{}), Origin{Profile: table.name}), nil
		}
	}
	return nil, table.lacks("form", formName)
}

func (p Profile) table() (*profileTable, error) {
	for _, table := range profileTables {
		if table.name == cmp.Or(p, DefaultProfile) {
			return table, nil
		}
	}
	return nil, fmt.Errorf("mobeewire: there is no profile %s: expected %s", quote(p), profileNames(profileTables))
}

func profileNames(tables []*profileTable) string {
	return either(mapped(tables, func(table *profileTable) string { return string(table.name) }))
}

func (t *profileTable) lacks(sort, name string) error {
	return fmt.Errorf("mobeewire: the profile %s has no %s %s", t.name, sort, quote(name))
}

// entryOf looks a name up in the one of a profile's maps that pick gives. The sort says what that
// map holds.
func entryOf[Name ~string, Entry any](
	p Profile, sort string, name Name, pick func(*profileTable) map[Name]Entry,
) (entry Entry, err error) {
	table, err := p.table()
	if err != nil {
		return entry, err
	}
	entry, isThere := pick(table)[name]
	if !isThere {
		return entry, table.lacks(sort, string(name))
	}
	return entry, nil
}

// filtered gives a new slice of the items that are wanted.
func filtered[T any](items []T, isWanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !isWanted(item) })
}
