package mobeewire

// The types of the tables in zz_tables.go, by which every other file reads and writes. They follow
// generated/model.json in the repository, whose schema describes each member.

import (
	"math"
	"reflect"
)

const unlimited = math.MaxInt

// A valueSpec is a string on the wire, and what it stands for. Writers also keep to writer, if
// there is one. A boolean is true for its first choice.
type valueSpec struct {
	isInteger, isBoolean bool
	reader, writer       *constraint
	json                 *objectShape
}

// A selector picks the tags of a name that have these constants, and that without leaves.
type selector struct {
	form      string
	name      string
	constants []constant
	minItems  int
	without   []selector
}

type constant struct {
	position int
	text     string
}

// An element is a string in a tag. It fits value or, with no value, is filler. Writers emit its
// field, a party's key, or else its filler.
type element struct {
	value   *valueSpec
	field   string
	filler  string
	isParty bool
}

// A filling says how a tag becomes fields.
type filling int

const (
	fillsElements filling = iota // Each element and the tail fill their own field.
	fillsFlag                    // The field is true if the tag is there.
	fillsList                    // The field has an item for each tag.
	fillsParties                 // One tag stands for each role.
)

// A tagSpec says how a tag is found, how often it stands, and what it holds.
type tagSpec struct {
	form               string
	selector           selector
	minCount, maxCount int
	minItems, maxItems int
	elements           []element
	tail               *element
	fills              filling
	fields             []string
	contains           string
	authorOptional     bool
}

// A group is tags of which the required ones are there as soon as any is. With a class, they fill
// one field. Of the two fields in atMost, the first must not exceed the second.
type group struct {
	name   string
	class  reflect.Type
	parts  []part
	fields []string
	atMost []string
}

type writing int

const (
	writeAlways writing = iota
	writeGiven
	writeNever
)

// A part is a place in a layout. It has a tag, a group, or the name of an identity tag. Writers
// must emit an expected part, and a lenient one has no faults.
type part struct {
	tag      *tagSpec
	group    *group
	identity string
	write    writing
	expected bool
	lenient  bool
	anyPlace bool
}

// A demand is a tag that must be there, or must not.
type demand struct {
	selector selector
	present  bool
}

// A tagRule is what a message must also meet, depending on whether when picks one of its tags.
type tagRule struct {
	problem         string
	when            selector
	then, otherwise []demand
}

// A piece of a template is the value of a term or, with no term, its text.
type piece struct {
	text     string
	term     string
	optional bool
	isHex    bool
}

// A contentSpec says that the content is template if all its terms are given, and else field, or
// else empty.
type contentSpec struct {
	value    *valueSpec
	field    string
	template []piece
}

// A layout says how a class stands as tags and content. Its parts are in emitted order. Where two
// of them fill one field, readingOrder has the places of all, with the one that wins last.
type layout struct {
	class        reflect.Type
	parts        []part
	readingOrder []int
	rules        []*tagRule
	content      *contentSpec
	closed       bool
	flag         string
}

// A condition holds if a field has one of values or, if there are none, has any value.
type condition struct {
	field  string
	values []any
}

// A check is a test that no schema can state. It is made if all of when hold, and none of unless.
type check struct {
	test         string
	rule         Rule
	problem      string
	field        string
	others       []string
	when, unless []condition
	choices      []string
	number       int
	preimage     string
	terms        map[string]string
	writers      bool
}

// A form is one form of one message of one profile. An event is in this form if each of marks picks
// one of its tags, and none of without does. A message is written in it if its chosenBy is given.
type form struct {
	key                string
	name               MessageName
	profile            Profile
	namespace, version string
	kind               int
	author             string
	layout             *layout
	identity           []*tagSpec
	marks, without     []selector
	checks             []*check
	sharesKind         bool // Other uses of Nostr have this kind too.
	chosenBy           string
	carries            []string // The types of body that it carries.
	carriesConfirmed   bool
}

type preimageEncoding int

const (
	asText preimageEncoding = iota
	asArray
	asBytes
)

type preimageSpec struct {
	encoding preimageEncoding
	pieces   []piece
}

// A fileSpec is a file in a delivery. Writers use the first marker, and readers take any.
type fileSpec struct {
	path    string
	markers []string
	lines   []lineSpec
}

type lineSpec struct {
	template []piece
	repeats  bool
}

// A filterSpec asks for kinds. Its tag, if any, has the namespace or else the subscriber's key.
type filterSpec struct {
	kinds     []int
	tag       string
	addressed bool
}

// A profileTable is one wire. Its forms end with those that it adopts from another profile.
type profileTable struct {
	name               Profile
	namespace, version string
	writable           bool
	superseded         bool // A later profile has the same namespace and version.
	kinds              map[MessageName]int
	borrowedKinds      map[string]int
	forms              []*form
	filters            map[Subscription]filterSpec
	preimages          map[string]preimageSpec
	files              map[string]fileSpec
	payloads           map[string]*objectShape
}
