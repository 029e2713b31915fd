package mobeewire

import (
	"encoding/json"
	"slices"
)

// A Subscription names a list of kinds that a party follows.
type Subscription string

// A Filter is a NIP-01 filter. [Convert] makes another library's of it.
type Filter struct {
	Kinds   []int
	Authors []string
	// Tags has the wanted values of each tag, by the tag's name without a "#".
	Tags map[string][]string
}

// MarshalJSON gives the filter as a relay takes it.
func (f Filter) MarshalJSON() ([]byte, error) {
	members := map[string]any{}
	if f.Kinds != nil {
		members["kinds"] = f.Kinds
	}
	if f.Authors != nil {
		members["authors"] = f.Authors
	}
	for name, values := range f.Tags {
		members["#"+name] = values
	}
	return json.Marshal(members)
}

// Subscription gives the filter by which a key's owner follows one of the profile's lists (PRO-7).
func (p Profile) Subscription(name Subscription, pubkey string) (Filter, error) {
	table, err := p.table()
	if err != nil {
		return Filter{}, err
	}
	spec, isThere := table.filters[name]
	if !isThere {
		return Filter{}, table.lacks("subscription", string(name))
	}
	filter := Filter{Kinds: slices.Clone(spec.kinds)}
	if spec.addressed {
		filter.Tags = map[string][]string{spec.tag: {pubkey}}
	} else if spec.tag != "" {
		filter.Tags = map[string][]string{spec.tag: {table.namespace}}
	}
	return filter, nil
}

// Probe gives the filter that asks whether a key has published this message for a job, such as a
// buyer its award (BUY-3). It does not ask for the namespace, so an event that lacks it is seen too.
func (p Profile) Probe(message MessageName, offerID, author string) (Filter, error) {
	kind, err := entryOf(p, "message", message, func(t *profileTable) map[MessageName]int { return t.kinds })
	if err != nil {
		return Filter{}, err
	}
	return Filter{[]int{kind}, []string{author}, map[string][]string{jobTag: {offerID}}}, nil
}
