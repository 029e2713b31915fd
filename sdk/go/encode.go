package mobeewire

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"
)

// WriteOptions say how messages are written.
type WriteOptions struct {
	// Profile is by default the one that the message was decoded under, or else [DefaultProfile].
	Profile Profile
	// CreatedAt is by default now. It is cut to whole seconds.
	CreatedAt time.Time
}

// Sign gives the signed event of a message, ready to publish. The error is a *[ValidationError] for
// a message that a strict reader would refuse, or would not read back whole.
func Sign(message Message, key SecretKey) (Event, error) {
	return WriteOptions{}.Sign(message, key)
}

// Encode gives the unsigned event of a message, for a signer of your own. It refuses what [Sign]
// does, as far as that can be told without the author's key.
func Encode(message Message) (Event, error) {
	return WriteOptions{}.Encode(message)
}

// Sign is [Sign] with these options.
func (o WriteOptions) Sign(message Message, key SecretKey) (Event, error) {
	event, err := o.draft(message, key.PublicKey())
	if err != nil {
		return Event{}, err
	}
	if err := event.Sign(key); err != nil {
		return Event{}, err
	}
	return event, nil
}

// Encode is [Encode] with these options.
func (o WriteOptions) Encode(message Message) (Event, error) {
	return o.draft(message, "")
}

// draft takes an empty signer for one who is not known.
func (o WriteOptions) draft(message Message, signer string) (Event, error) {
	f, given, err := o.formOf(message)
	if err != nil {
		return Event{}, err
	}
	named := given.text(f.author)
	if signer != "" && named != "" && named != signer {
		problem := fmt.Sprintf("The %s signs the %s, and this key is another's", f.author, f.name)
		return Event{}, errorOf([]Finding{mismatch(RuleTagAuthor, "", problem, quote(named), signer)})
	}
	if o.CreatedAt.IsZero() {
		o.CreatedAt = time.Now()
	}
	event := Event{CreatedAt: o.CreatedAt.Unix(), Kind: f.kind}
	event.Tags, event.Content = f.write(given)
	if err := errorOf(f.readBack(event, cmp.Or(signer, named), given)); err != nil {
		return Event{}, err
	}
	return event, nil
}

// formOf gives the form in which a message is written, and the message's fields.
func (o WriteOptions) formOf(message Message) (*form, fields, error) {
	if !isMessage(message) {
		return nil, nil, errors.New("mobeewire: the message is nil, or is not of this package")
	}
	table, err := cmp.Or(o.Profile, message.Source().Profile).table()
	if err != nil {
		return nil, nil, err
	}
	if !table.writable {
		writable := profileNames(filtered(profileTables, func(other *profileTable) bool { return other.writable }))
		return nil, nil, fmt.Errorf("mobeewire: the profile %s is only read: write %s", table.name, writable)
	}
	class, given := reflect.TypeOf(message).Elem(), fromStruct(message)
	for _, f := range table.forms {
		if f.layout.class == class && (f.chosenBy == "" || isGiven(given[f.chosenBy])) {
			return f, given, nil
		}
	}
	return nil, nil, table.lacks("message of the type", class.Name())
}

// readBack gives what a strict reader would find in the event.
func (f *form) readBack(event Event, author string, given fields) []Finding {
	if findings := event.unsignedFindings(); findings != nil {
		return findings
	}
	event.PubKey = author
	read := readLayout(f, &event)
	if author == "" {
		read.faulted = append(read.faulted, unknownAuthor)
	}
	read.check(true)
	if slices.ContainsFunc(read.findings, isError) {
		return read.findings
	}
	return f.losses(given, fromStruct(read.message()), "")
}

// losses has a finding for each field that is not read back, as the profile has no tag for it.
func (f *form) losses(given, read fields, prefix string) []Finding {
	var findings []Finding
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if inner, innerRead := fieldsOf(given[name]), fieldsOf(read[name]); inner != nil && innerRead != nil {
			findings = append(findings, f.losses(inner, innerRead, prefix+name+".")...)
		} else if !isSame(given[name], read[name]) {
			problem := fmt.Sprintf("The %s's %s%s would not be read back under %s", f.name, prefix, name, f.profile)
			findings = append(findings, mismatch(RuleTagValue, "", problem, quote(read[name]), quote(given[name])))
		}
	}
	return findings
}
