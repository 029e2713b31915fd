"""The resolved model: what `generated/model.json` holds, and all that a code generator reads.

The schemas say which events are valid. The model says the same, with every decision about the wire
already made, so that no generator makes one again. Things that several places share stand once,
under a name, and the places give that name. The docstrings here are the descriptions in
`generated/model.schema.json`.
"""

from typing import Literal

from msgspec import Struct

from mobee_proto._catalogue import Severity
from mobee_proto._schema.checks import Check, Term
from mobee_proto._schema.model import Carries, Format, Identity
from mobee_proto._schema.states import StateTable


class _Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class _Tagged(_Data, frozen=True, tag_field="type"):
    pass


class Constraint(_Data, frozen=True):
    """A set of strings. All of `patterns` must be found in one, and none of `forbidden`.

    Lengths count code points, and `max_bytes` counts UTF-8. `expected` says it all in words.
    """

    expected: str
    choices: tuple[str, ...] | None = None
    patterns: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    min_length: int = 0
    max_length: int | None = None
    max_bytes: int | None = None
    format: Format | None = None


ValueType = Literal["text", "integer", "boolean"]


class Value(_Data, frozen=True):
    """A string on the wire, and what it stands for. Writers also keep to `writer`.

    An integer is unsigned, of `bits` bits. A boolean is true for its first choice. With `json`,
    the string is the JSON text of that object. `classes` sorts the known values.
    """

    reader: Constraint
    writer: Constraint | None = None
    type: ValueType = "text"
    bits: int | None = None
    json: str | None = None
    classes: dict[str, tuple[str, ...]] = {}


class TextType(_Tagged, frozen=True, tag="text"):
    """A string, which is one of `choices` if there are any."""

    choices: tuple[str, ...] | None = None


class IntegerType(_Tagged, frozen=True, tag="integer"):
    """An integer of this width."""

    bits: int
    signed: bool = False


class PlainType(_Tagged, frozen=True, tag="plain"):
    """A double, a boolean, or any JSON value."""

    name: Literal["number", "boolean", "any"]


class ClassType(_Tagged, frozen=True, tag="class"):
    """An instance of one of the model's classes."""

    name: str


class ListType(_Tagged, frozen=True, tag="list"):
    """A list. One that is absent is empty."""

    items: "Type"


class MapType(_Tagged, frozen=True, tag="map"):
    """A map whose keys are strings."""

    values: "Type"


class UnionType(_Tagged, frozen=True, tag="union"):
    """A value of one of several types."""

    options: "tuple[Type, ...]"


Type = TextType | IntegerType | PlainType | ClassType | ListType | MapType | UnionType


class Field(_Data, frozen=True):
    """A field of a class. If it is not required, it has a default, is a list, or is nullable."""

    type: Type
    description: str
    required: bool = False
    nullable: bool = False
    default: str | bool | int | None = None


class Class(_Data, frozen=True):
    """A record that serves every profile: a message, or a part of one."""

    description: str
    fields: dict[str, Field]
    is_message: bool = False


class TextShape(_Tagged, frozen=True, tag="text"):
    """A JSON string that fits this value."""

    value: str


class IntegerShape(_Tagged, frozen=True, tag="integer"):
    """A JSON integer. The bounds are decimal text, as not every JSON reader keeps 64 bits."""

    minimum: str
    maximum: str


class NumberShape(_Tagged, frozen=True, tag="number"):
    """Any JSON number within these bounds."""

    minimum: float | None = None
    maximum: float | None = None


class ConstantShape(_Tagged, frozen=True, tag="constant"):
    """The one JSON value that has this text, once it is compact and its keys are sorted."""

    json: str


class PlainShape(_Tagged, frozen=True, tag="plain"):
    """A boolean, null, anything at all, or nothing: a key of the shape `never` must be absent."""

    name: Literal["boolean", "null", "any", "never"]


class ArrayShape(_Tagged, frozen=True, tag="array"):
    """A JSON array. An ascending one is in strict byte order."""

    items: "Shape"
    min_items: int = 0
    max_items: int | None = None
    ascending: bool = False


class MapShape(_Tagged, frozen=True, tag="map"):
    """A JSON object with free keys, none of them repeated."""

    values: "Shape"


class ChoiceShape(_Tagged, frozen=True, tag="choice"):
    """A value that is read by the first option that it fits. If exclusive, it fits only one."""

    options: "tuple[Shape, ...]"
    exclusive: bool = False


class NamedShape(_Tagged, frozen=True, tag="named"):
    """One of the model's objects."""

    name: str


class Property(_Data, frozen=True):
    """A key of an object. Writers emit it if it is required, is `always`, or has a value.

    In an object with a class, a property with no field is a constant.
    """

    key: str
    shape: "Shape"
    field: str | None = None
    required: bool = False
    always: bool = False


class ObjectCase(_Data, frozen=True):
    """What an object must also fit, depending on whether it fits `when`."""

    description: str
    when: "ObjectShape"
    then: "ObjectShape | None" = None
    otherwise: "ObjectShape | None" = None


class ObjectShape(_Tagged, frozen=True, tag="object"):
    """A JSON object, with its keys in emitted order. A closed one has no other or repeated key."""

    properties: tuple[Property, ...]
    class_name: str | None = None
    closed: bool = False
    cases: tuple[ObjectCase, ...] = ()
    max_bytes: int | None = None


Shape = (
    TextShape
    | IntegerShape
    | NumberShape
    | ConstantShape
    | PlainShape
    | ArrayShape
    | MapShape
    | ChoiceShape
    | NamedShape
    | ObjectShape
)


class Selector(_Data, frozen=True):
    """Picks the tags that have these constants at these places, and that `without` leaves."""

    form: str
    constants: dict[int, str]
    min_items: int
    without: "tuple[Selector, ...]" = ()


class Element(_Data, frozen=True):
    """A string in a tag. It fits `value` or, with no value, is `filler`.

    Writers emit its field or, with no field, its filler. A party's key has neither.
    """

    value: str | None = None
    field: str | None = None
    filler: str | None = None


Fills = Literal["elements", "flag", "list", "parties"]


class Tag(_Data, frozen=True):
    """How a tag is found, how often it stands, and what it holds.

    `fills` says how it becomes `fields`. With `elements`, each element and the tail fill their own.
    A `flag` is true if the tag is there. A `list` has an `item_class` for each tag. With `parties`,
    one tag stands for each role, and the author's key tells which is whose; where `min_count` is 1,
    no key is repeated.
    """

    form: str
    description: str
    selector: Selector
    min_count: int
    max_count: int | None
    min_items: int
    elements: tuple[Element, ...]
    fills: Fills
    fields: tuple[str, ...] = ()
    tail: Element | None = None
    max_items: int | None = None
    contains: str | None = None
    item_class: str | None = None
    author_optional: bool = False


Write = Literal["always", "given", "never"]


class TagPart(_Tagged, frozen=True, tag="tag"):
    """A tag at its place. It is written always, never, or if its fields are given.

    A field is given unless it is null, false or an empty list. `expected` marks a tag that readers
    do without and writers must emit. Readers take a malformed `lenient` tag for an absent one. With
    `any_place`, its place in the emitted order is not confirmed.
    """

    name: str
    write: Write
    expected: bool = False
    lenient: bool = False
    any_place: bool = False


class GroupPart(_Tagged, frozen=True, tag="group"):
    """A group at its place. `write`, `expected` and `lenient` mean what they do for a tag."""

    name: str
    write: Write
    expected: bool = False
    lenient: bool = False


class IdentityPart(_Tagged, frozen=True, tag="identity"):
    """The place of a tag that holds the profile's namespace or version. The message names it."""

    of: Identity
    write: Write


Part = TagPart | GroupPart | IdentityPart


class Group(_Data, frozen=True):
    """Tags of which the required ones are there as soon as any is.

    With a class, the group fills one field. Of the two fields in `at_most`, the first must not
    exceed the second.
    """

    description: str
    parts: tuple[TagPart, ...]
    field: str | None = None
    class_name: str | None = None
    at_most: tuple[str, ...] = ()


class Demand(_Data, frozen=True):
    """A tag that must be there, or must not."""

    selector: Selector
    present: bool


class Rule(_Data, frozen=True):
    """What a message must also meet, depending on whether `when` picks one of its tags."""

    description: str
    when: Selector
    then: tuple[Demand, ...] = ()
    otherwise: tuple[Demand, ...] = ()


class LiteralText(_Tagged, frozen=True, tag="literal"):
    """Text that stands as it is."""

    text: str


class Placeholder(_Tagged, frozen=True, tag="term"):
    """The value of a term or a field. An optional one is left out if it has none."""

    name: str
    optional: bool = False


Template = tuple[LiteralText | Placeholder, ...]


def placeholders(template: Template) -> tuple[str, ...]:
    """The names of a template's terms or fields."""
    return tuple(part.name for part in template if isinstance(part, Placeholder))


class Content(_Data, frozen=True):
    """An event's content. It is `template` if all of that template's fields are given.

    Otherwise it is `field`, or else empty.
    """

    value: str
    field: str | None = None
    template: Template = ()


class Layout(_Data, frozen=True):
    """How a message's class stands as tags and content. `parts` is in emitted order.

    Where several parts fill one field, `precedence` lists their places, and the first with a value
    wins. A closed layout has no other tag and no further element. `flag` is a field that is true
    for every message of this layout.
    """

    class_name: str
    author: str
    parts: tuple[Part, ...]
    precedence: dict[str, tuple[int, ...]] = {}
    rules: tuple[str, ...] = ()
    content: Content | None = None
    closed: bool = False
    flag: str | None = None

    def reading_order(self) -> list[int]:
        """The places of the parts, so that of those which fill one field, the winner is read last.

        It is empty if the emitted order will do.
        """
        if not self.precedence:
            return []
        order = list(range(len(self.parts)))
        for places in self.precedence.values():
            for slot, place in zip(sorted(places), reversed(places), strict=True):
                order[slot] = place
        return order


class Message(_Data, frozen=True):
    """One form of a message of a profile. All its forms have one `name`, and each its own `key`.

    Of the messages of an event's kind, a reader picks the first for which each of `marks` selects a
    tag and none of `without` does. Of those of a class, a writer picks the first whose `chosen_by`
    field is given, or that names none. A registry may leave an `optional` message's kind out.
    """

    key: str
    name: str
    kind: int
    author: str
    layout: str
    identity: dict[Identity, TagPart]
    marks: tuple[Selector, ...] = ()
    without: tuple[Selector, ...] = ()
    chosen_by: str | None = None
    checks: tuple[str, ...] = ()
    carries: Carries | None = None
    shared_with: str | None = None
    optional: bool = False


class Preimage(_Data, frozen=True):
    """What a hash covers: its parts as text, as the items of a compact JSON array, or as bytes.

    A u64 is decimal in text, a number in an array, and eight bytes, big-endian, among bytes. There
    a hex term stands for its bytes.
    """

    encoding: Literal["text", "array", "bytes"]
    parts: Template
    terms: dict[str, Term]


class Line(_Data, frozen=True):
    """A line of a file, without its line feed. One that repeats is written for each check."""

    parts: Template
    repeats: bool = False


class File(_Data, frozen=True):
    """A file at the root of a delivery. Writers use `marker`, and readers take earlier ones too.

    A reader does without a file that is `optional`.
    """

    path: str
    marker: str
    earlier_markers: tuple[str, ...]
    lines: tuple[Line, ...]
    optional: bool = False


class Filter(_Data, frozen=True):
    """The relay filter of a subscription: its kinds, and at most one condition on a tag.

    That tag has the profile's namespace or, if the filter is `addressed`, the subscriber's key.
    """

    kinds: tuple[int, ...]
    tag: str | None = None
    addressed: bool = False


class Profile(_Data, frozen=True):
    """A form of the wire. Its traders also write the messages in `adopts`, as their owners do."""

    description: str
    namespace: str
    version: str
    writable: bool
    precedes: str | None
    kinds: dict[str, int]
    messages: tuple[Message, ...]
    adopts: dict[str, str]
    borrowed: dict[str, int]
    subscriptions: dict[str, tuple[str, ...]]
    filters: dict[str, Filter]
    preimages: dict[str, Preimage]
    files: dict[str, File]
    payloads: dict[str, str]


class Envelope(_Data, frozen=True):
    """The values and ranges of a Nostr event's own keys."""

    id: str
    pubkey: str
    sig: str
    created_at: IntegerShape
    kind: IntegerShape


class PaymentRequest(_Data, frozen=True):
    """The emitted form of a payment request: a prefix, and the base64 of an object as CBOR."""

    prefix: str
    object: str


class Model(_Data, frozen=True):
    """The wire of the mobee market, resolved from its schemas for code generators.

    `job_tag` is the tag by which a filter asks for one job's messages. `severities` has the id of
    each rule that one event, payment or content envelope can trip.
    """

    format: Literal[1]
    default_profile: str
    identity_tags: dict[Identity, str]
    job_tag: str
    severities: dict[str, Severity]
    envelope: Envelope
    values: dict[str, Value]
    objects: dict[str, ObjectShape]
    classes: dict[str, Class]
    tags: dict[str, Tag]
    groups: dict[str, Group]
    rules: dict[str, Rule]
    layouts: dict[str, Layout]
    checks: dict[str, Check]
    profiles: dict[str, Profile]
    payment_request: PaymentRequest
    states: StateTable

    def value_classes(self) -> dict[str, dict[str, str]]:
        """For each field whose known values are sorted into classes, the class of each value."""
        by_field: dict[str, dict[str, str]] = {}
        for tag in self.tags.values():
            for element in tag.elements:
                if not (element.field and element.value):
                    continue
                for name, members in self.values[element.value].classes.items():
                    by_field.setdefault(element.field, {}).update(dict.fromkeys(members, name))
        return by_field

    def fields_of_group(self, name: str) -> list[str]:
        """The fields of a message that a group fills: its own one, or else those of its tags."""
        group = self.groups[name]
        if group.field:
            return [group.field]
        return [field for part in group.parts for field in self.tags[part.name].fields]
