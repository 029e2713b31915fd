//! The types of the tables in `generated/wire.rs`, by which every other module reads and writes.
//! They follow `generated/model.json` in the repository, whose schema describes each member.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use regex::Regex;

use crate::{MessageName, Profile, Rule, Subscription};

pub type Text = &'static str;
pub type List<T> = &'static [T];

/// A search in a string.
pub enum Pattern {
    /// The whole string is this many hex digits in lower case. Most values of an event are.
    Hex(usize),
    Regex(Text, OnceLock<Regex>),
}

/// What a pattern cannot test.
#[derive(Clone, Copy)]
pub enum Format {
    Fraction,
    Mint,
}

/// A set of strings. `length` counts code points, and `expected` says it all in words.
pub struct Constraint {
    pub expected: Text,
    pub choices: Option<List<Text>>,
    pub length: RangeInclusive<usize>,
    pub max_bytes: usize,
    pub patterns: List<&'static Pattern>,
    pub forbidden: List<&'static Pattern>,
    pub format: Option<Format>,
}

/// What a string on the wire stands for. A boolean is true for its first choice.
pub enum Meaning {
    Text,
    Integer,
    Boolean,
    Json(&'static ObjectShape),
}

/// The strings that readers take for a value. Writers also keep to `writer`.
pub struct Grammar {
    pub meaning: Meaning,
    pub reader: Constraint,
    pub writer: Option<Constraint>,
}

/// A field's default, or a value that a check compares a field with.
#[derive(Clone, Copy)]
pub enum Constant {
    Text(Text),
    Integer(u64),
    Boolean(bool),
    EmptyList,
}

/// A struct of `generated/types.rs`.
pub struct Class {
    pub name: Text,
    pub fields: List<Text>,
    pub defaults: List<(Text, Constant)>,
}

/// What a JSON value must be.
#[allow(dead_code, reason = "today's schemas do not use every shape")]
pub enum Shape {
    Text(&'static Grammar),
    Integer(RangeInclusive<u64>),
    Number(RangeInclusive<f64>),
    /// The one value that has this text, once it is compact and its keys are sorted.
    Constant(Text),
    Boolean,
    Null,
    Any,
    /// A key of this shape must be absent.
    Never,
    Array(&'static ArrayShape),
    Map(&'static MapShape),
    /// The first option that fits reads the value. If the choice is exclusive, only one may fit.
    Choice {
        options: List<Shape>,
        exclusive: bool,
    },
    Object(&'static ObjectShape),
}

pub struct ArrayShape {
    pub items: Shape,
    pub count: RangeInclusive<usize>,
    pub ascending: bool,
}

/// An object with free keys, none of them repeated.
pub struct MapShape {
    pub values: Shape,
}

/// An object with its keys in emitted order. A closed one has no other key, and none twice.
pub struct ObjectShape {
    pub class: Option<&'static Class>,
    pub closed: bool,
    pub max_bytes: usize,
    pub properties: List<Property>,
    pub cases: List<Case>,
}

/// A key of an object. Writers emit it if it is required, is `always`, or has a value.
pub struct Property {
    pub key: Text,
    pub field: Text,
    pub shape: Shape,
    pub required: bool,
    pub always: bool,
}

/// What an object must also fit, depending on whether it fits `when`.
pub struct Case {
    pub description: Text,
    pub when: Shape,
    pub then: Option<Shape>,
    pub otherwise: Option<Shape>,
}

/// Picks the tags of a name that have these constants at these places, and that `without` leaves.
#[derive(PartialEq)]
pub struct Selector {
    pub form: Text,
    pub name: Text,
    /// The name's number, as `wire::slot` gives it.
    pub slot: usize,
    pub constants: List<(usize, Text)>,
    pub min_items: usize,
    pub without: List<Selector>,
}

/// A string in a tag. It fits `value` or, with no value, is `filler`.
pub struct Element {
    pub value: Option<&'static Grammar>,
    pub field: Option<Text>,
    pub filler: Option<Text>,
}

/// How a tag becomes fields.
#[derive(PartialEq)]
pub enum Fills {
    /// Each element, and the tail, fills its own field.
    Elements,
    /// The field is true if the tag is there.
    Flag,
    /// The field has an item for each tag.
    List,
    /// One tag stands for each role, and the author's key tells which is whose.
    Parties,
}

/// How a tag is found, how often it stands, and what it holds.
pub struct TagRule {
    pub form: Text,
    pub selector: Selector,
    pub count: RangeInclusive<usize>,
    pub items: RangeInclusive<usize>,
    pub elements: List<Element>,
    pub tail: Option<Element>,
    pub contains: Option<Text>,
    pub fills: Fills,
    pub fields: List<Text>,
    pub author_optional: bool,
}

/// When a part is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Write {
    Always,
    Given,
    Never,
}

/// A tag at its place. Readers take a malformed `lenient` tag for an absent one.
pub struct TagPart {
    pub rule: &'static TagRule,
    pub write: Write,
    pub lenient: bool,
}

/// Tags of which the required ones are there as soon as any is. With a class, they fill one field.
pub struct Group {
    pub name: Text,
    pub parts: List<TagPart>,
    pub fields: List<Text>,
    pub class: Option<&'static Class>,
    /// Two fields, of which the first must not exceed the second.
    pub at_most: Option<(Text, Text)>,
}

/// What a tag says of its event's profile.
pub enum Identity {
    Namespace,
    Version,
    Versions,
}

pub enum Part {
    Tag(TagPart),
    Group {
        group: &'static Group,
        write: Write,
        lenient: bool,
    },
    Identity {
        of: Identity,
        write: Write,
    },
}

/// A tag that must be there, or must not.
pub struct Demand {
    pub selector: Selector,
    pub present: bool,
}

/// What a message must also meet, depending on whether `when` picks one of its tags.
pub struct Dependency {
    pub description: Text,
    pub when: Selector,
    pub then: List<Demand>,
    pub otherwise: List<Demand>,
}

/// A piece of a template. An optional term is left out if it has no value.
pub enum Piece {
    Text(Text),
    Term { name: Text, optional: bool },
}

/// The content is `template` if it has one and all its terms are given, and else `field`.
pub struct Content {
    pub value: &'static Grammar,
    pub field: Option<Text>,
    pub template: List<Piece>,
}

/// How a class stands as tags and content.
pub struct Layout {
    pub class: &'static Class,
    /// In emitted order.
    pub parts: List<Part>,
    /// The places of the parts. Of those that fill one field, the one that wins comes last.
    pub reading_order: List<usize>,
    /// The tag of each part, those in groups included.
    pub tags: List<&'static TagRule>,
    /// The tags that readers do without, and writers must emit.
    pub expected: List<&'static TagRule>,
    /// The tags whose place in the emitted order is not confirmed.
    pub movable: List<&'static TagRule>,
    pub dependencies: List<&'static Dependency>,
    pub content: Option<Content>,
    /// Whether readers refuse any other tag, and any further element.
    pub closed: bool,
    /// A field that is true for every message of this layout.
    pub flag: Option<Text>,
}

/// A field has one of `values` or, if there are none, has any value.
pub struct Condition {
    pub field: Text,
    pub values: List<Constant>,
}

/// The types of check. `spec/schemas.md` says what each means.
#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    After,
    Ascending,
    Author,
    Differ,
    ElementSize,
    Envelope,
    ExactRequest,
    Length,
    OneOf,
    Only,
    Present,
    Repository,
    Request,
    Same,
    Scores,
    Signature,
    Sum,
    TagCount,
    Together,
}

/// A test that no schema can state. It is made if all of `when` hold, and none of `unless`.
pub struct Check {
    pub test: Test,
    pub rule: Rule,
    pub problem: Text,
    pub field: Text,
    pub others: List<Text>,
    pub when: List<Condition>,
    pub unless: List<Condition>,
    pub choices: List<Text>,
    pub number: u64,
    pub preimage: Option<Text>,
    /// Each term of the preimage, with the field that gives it.
    pub terms: List<(Text, Text)>,
    /// Whether it binds only writers.
    pub writers: bool,
}

/// The types of body that a message may name, and whether upstream confirms their spelling.
pub struct Carries {
    pub types: List<Text>,
    pub confirmed: bool,
}

/// One form of one message of one profile.
pub struct Form {
    pub key: Text,
    pub name: MessageName,
    pub profile: Profile,
    pub kind: u16,
    /// Whether other uses of Nostr have this kind too.
    pub shares_kind: bool,
    pub author: Text,
    pub layout: &'static Layout,
    pub identity: List<&'static TagRule>,
    /// An event is in this form if each of `marks` picks a tag, and none of `without` does.
    pub marks: List<Selector>,
    pub without: List<Selector>,
    /// A message is written in this form only if this field is given.
    pub chosen_by: Option<Text>,
    pub checks: List<&'static Check>,
    pub carries: Option<Carries>,
}

/// How the parts of a preimage are joined.
pub enum Encoding {
    Text,
    /// As the items of a compact JSON array.
    Array,
    /// An integer is eight bytes, big-endian, and a hex term stands for its bytes.
    Bytes,
}

pub struct Preimage {
    pub encoding: Encoding,
    pub parts: List<Piece>,
    pub hex_terms: List<Text>,
}

/// A line of a file. One that repeats is written for each check.
pub struct Line {
    pub parts: List<Piece>,
    pub repeats: bool,
}

/// A file at the root of a delivery. Writers use `marker`, and readers take earlier ones too.
pub struct FileLayout {
    pub path: Text,
    pub marker: Text,
    pub earlier_markers: List<Text>,
    pub lines: List<Line>,
}

/// `tag` has the profile's namespace or, if the filter is `addressed`, the subscriber's key.
pub struct FilterLayout {
    pub kinds: List<u16>,
    pub tag: Option<Text>,
    pub addressed: bool,
}

pub struct ProfileTable {
    pub namespace: Text,
    pub version: Text,
    pub writable: bool,
    /// Whether a later profile has the same namespace and version, and so is the one picked.
    pub superseded: bool,
    pub kinds: List<(MessageName, u16)>,
    pub borrowed_kinds: List<(Text, u16)>,
    /// Its own forms, and then those that it adopts from another profile.
    pub forms: List<&'static Form>,
    pub filters: List<(Subscription, FilterLayout)>,
    pub preimages: List<(Text, Preimage)>,
    pub files: List<(Text, FileLayout)>,
    pub payloads: List<(Text, &'static ObjectShape)>,
}

/// The values and ranges of a Nostr event's own keys.
pub struct Envelope {
    pub id: &'static Grammar,
    pub pubkey: &'static Grammar,
    pub sig: &'static Grammar,
    pub created_at: RangeInclusive<u64>,
    pub kind: RangeInclusive<u64>,
}

/// The entry under a key, in a table of pairs.
pub fn entry<K: PartialEq, V>(table: &[(K, V)], key: K) -> Option<&V> {
    let (_, value) = table.iter().find(|(other, _)| *other == key)?;
    Some(value)
}
