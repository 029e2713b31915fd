package mobeewire

// The whole check of one event: its envelope, its form, its tags, its checks and, at the writer
// level, its exact form. A stage that finds a fault does not stop those that can still run.

import (
	"errors"
	"fmt"
	"slices"
)

// ErrNotMarket is the error of decoding a valid event that is none of the market's messages.
var ErrNotMarket = errors.New("mobeewire: the event is valid, but is not a message of the market")

// ReadOptions say how events are read. The zero value verifies each event, picks its profile from
// its tags, and reads at the reader level.
type ReadOptions struct {
	// Profile, if it is set, refuses a market event of any other profile.
	Profile Profile
	// Strict holds the event to the exact form that writers emit.
	Strict bool
	// SkipVerify leaves the id and the signature unchecked, for an event that you have verified.
	SkipVerify bool
}

// A Verdict is what validating an event found.
type Verdict struct {
	// Valid is true if no finding is an error.
	Valid    bool
	Findings []Finding
	// Profile is the event's, if that much is known.
	Profile Profile
	// Name is the specification's name for the message, even if it is invalid.
	Name MessageName
	// Form is the name of the message's form and schema, such as "private-claim".
	Form string
	// Message is nil unless the event is valid and is the market's.
	Message Message
}

// Validate checks an event's JSON, and reports every fault.
func Validate(data []byte) Verdict {
	return ReadOptions{}.Validate(data)
}

// Decode gives the verified message in an event's JSON. The error is a *[ValidationError] wherever
// [Validate] finds one, and otherwise may be [ErrNotMarket].
func Decode(data []byte) (Message, error) {
	return ReadOptions{}.Decode(data)
}

// DecodeEvent is [Decode] for an event that is already parsed.
func DecodeEvent(event Event) (Message, error) {
	return ReadOptions{}.DecodeEvent(event)
}

// DecodeAs is [Decode] for an event that must be one certain message:
//
//	award, err := mobeewire.DecodeAs[*mobeewire.Award](data)
func DecodeAs[M Message](data []byte) (M, error) {
	message, err := Decode(data)
	wanted, isWanted := message.(M)
	if err == nil && !isWanted {
		err = fmt.Errorf("mobeewire: expected a %T, found a %T", wanted, message)
	}
	return wanted, err
}

// Validate is [Validate] with these options.
func (o ReadOptions) Validate(data []byte) Verdict {
	return o.judge(o.readJSON(data))
}

// ValidateEvent is [ReadOptions.Validate] for an event that is already parsed.
func (o ReadOptions) ValidateEvent(event Event) Verdict {
	return o.judge(o.readEvent(event))
}

// Decode is [Decode] with these options.
func (o ReadOptions) Decode(data []byte) (Message, error) {
	return o.Validate(data).result()
}

// DecodeEvent is [DecodeEvent] with these options.
func (o ReadOptions) DecodeEvent(event Event) (Message, error) {
	return o.ValidateEvent(event).result()
}

func (v Verdict) result() (Message, error) {
	if v.Valid && v.Message == nil {
		return nil, ErrNotMarket
	}
	return v.Message, errorOf(v.Findings)
}

// judge takes an event and the findings of its envelope.
func (o ReadOptions) judge(event *Event, findings []Finding) Verdict {
	if event == nil {
		return Verdict{Findings: findings}
	}
	picked := o.pickForm(event)
	verdict := Verdict{Findings: append(findings, picked.findings...), Profile: picked.profile}
	var read *reading
	if picked.form != nil {
		read = readLayout(picked.form, event)
		read.check(o.Strict)
		verdict.Findings = append(verdict.Findings, read.findings...)
		verdict.Name, verdict.Form = picked.form.name, picked.form.key
	}
	verdict.Valid = !slices.ContainsFunc(verdict.Findings, isError)
	if verdict.Valid && read != nil {
		verdict.Message = read.message()
	}
	return verdict
}

func (o ReadOptions) pickForm(event *Event) pick {
	if o.Profile == "" {
		return pickForm(event, nil)
	}
	named, err := o.Profile.table()
	if err != nil {
		return unsupported("", "There is no such profile to read under", profileNames(profileTables), quote(o.Profile))
	}
	return pickForm(event, named)
}

// check adds the findings of the form's checks and, if strict is set, those of the writer level.
func (r *reading) check(strict bool) {
	isWellFormed := len(r.findings) == 0
	r.runChecks(strict)
	if strict && isWellFormed {
		r.holdToWriters()
	}
}

func (r *reading) message() Message {
	origin := Origin{r.event.ID, r.event.PubKey, r.event.CreatedAt, r.form.profile, r.event}
	return newMessage(r.form.layout.class, r.fields, origin)
}
