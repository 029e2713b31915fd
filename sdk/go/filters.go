package mobeewire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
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

// UnmarshalJSON reads a filter back. It refuses any condition that a Filter cannot hold, as the filter
// would match more without it.
func (f *Filter) UnmarshalJSON(data []byte) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	for key, member := range members {
		var err error
		switch name, isTag := strings.CutPrefix(key, "#"); {
		case key == "kinds":
			err = json.Unmarshal(member, &f.Kinds)
		case key == "authors":
			err = json.Unmarshal(member, &f.Authors)
		case isTag:
			var values []string
			err = json.Unmarshal(member, &values)
			if f.Tags == nil {
				f.Tags = map[string][]string{}
			}
			f.Tags[name] = values
		default:
			err = fmt.Errorf("mobeewire: a Filter has no condition %s", quote(key))
		}
		if err != nil {
			return err
		}
	}
	return nil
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
		if err := requireHex("public key", pubkey); err != nil {
			return Filter{}, err
		}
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
	// A malformed term would find nothing, which reads as "never published".
	if err := cmp.Or(err, requireHex("offer's id", offerID), requireHex("author", author)); err != nil {
		return Filter{}, err
	}
	return Filter{[]int{kind}, []string{author}, map[string][]string{jobTag: {offerID}}}, nil
}
