"""`wire.rs`: the model as statics, in the types of the hand-written `tables.rs`.

Where the model names an entry, the source borrows that entry's static. A static is emitted when it
is first borrowed, so none is dead code.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import TypeVar

from mobee_proto._schema.checks import Condition
from mobee_proto._schema.source import SchemaError

from .. import model
from .text import Name, Nested, block, call, member, module, option, static, string, struct

_T = TypeVar("_T")
_IMPORTS = """\
use super::types::{FeedbackClass, MessageName, Profile, Rule, Subscription};
use crate::error::Severity;
use crate::tables::*;"""
_HEX = re.compile(r"\^\[0-9a-f\]\{(\d+)\}\$")
_CHARACTER_CLASS = re.compile(r"\\.|\[((?:\\.|[^]])*)]")


def render_tables(wire: model.Model) -> str:
    return _Statics(wire).render()


def _borrowed(
    type_name: str, suffix: str
) -> Callable[[Callable[["_Statics", str], Nested]], Callable[["_Statics", str], Name]]:
    """Turns a method that builds a named entry into one that emits it once, and borrows it."""

    def decorate(build: Callable[["_Statics", str], Nested]) -> Callable[["_Statics", str], Name]:
        @wraps(build)
        def borrow(statics: "_Statics", name: str) -> Name:
            words = re.sub("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]", "_", name)
            constant = f"{words.upper()}_{suffix}"
            if constant not in statics.emitted:
                value = build(statics, name)
                statics.emitted[constant] = static(f"static {constant}: {type_name}", value)
            return Name(f"&{constant}")

        return borrow

    return decorate


class _Statics:
    def __init__(self, wire: model.Model) -> None:
        self.wire = wire
        self.emitted: dict[str, str] = {}
        # The patterns and the names of tags that have come up. Each is known by its number.
        self.patterns: dict[str, int] = {}
        self.slots: dict[str, int] = {}

    def render(self) -> str:
        wire = self.wire
        envelope = struct(
            "Envelope",
            id=self.value(wire.envelope.id),
            pubkey=self.value(wire.envelope.pubkey),
            sig=self.value(wire.envelope.sig),
            created_at=_bounds(wire.envelope.created_at),
            kind=_bounds(wire.envelope.kind),
        )
        classes = [
            call("", field, text, member("FeedbackClass", name))
            for field, by_text in wire.value_classes().items()
            for text, name in by_text.items()
        ]
        exports: dict[str, object] = {
            f"{of.upper()}_TAG: &str": name for of, name in wire.identity_tags.items()
        }
        exports |= {
            "JOB_TAG: &str": wire.job_tag,
            "SEVERITIES: &[Severity]": [member("Severity", of) for of in wire.severities.values()],
            "VALUE_CLASSES: &[(&str, &str, FeedbackClass)]": classes,
            "ENVELOPE: Envelope": envelope,
            "REQUEST_PREFIX: &str": wire.payment_request.prefix,
            "REQUEST: &ObjectShape": self.named_object(wire.payment_request.object),
            "PROFILES: &[&ProfileTable]": [self.profile(name) for name in wire.profiles],
        }
        exported = [static(f"pub static {name}", value) for name, value in exports.items()]
        patterns = [Name(f"&PATTERN_{number}") for number in self.patterns.values()]
        exported.append("#[cfg(test)]\n" + static("pub static PATTERNS: &[&Pattern]", patterns))
        functions = [self.forms_of_kind(), *self.slot_items()]
        return module([_IMPORTS, *exported, *functions, *self.emitted.values()])

    def forms_of_kind(self) -> str:
        by_kind: dict[int, list[Name]] = {}
        for name, profile in self.wire.profiles.items():
            for message in profile.messages:
                by_kind.setdefault(message.kind, []).append(self.form(f"{name}/{message.key}"))
        for kind, forms in by_kind.items():
            self.emitted[f"KIND_{kind}"] = static(f"static KIND_{kind}: List<&Form>", forms)
        arms = [f"{kind} => KIND_{kind}," for kind in sorted(by_kind)]
        body = block("match kind", [*arms, "_ => &[],"])
        return "\n".join(block("pub fn forms_of_kind(kind: u16) -> List<&'static Form>", body))

    def slot_items(self) -> list[str]:
        arms = [f"{string(name)} => Some({slot})," for name, slot in self.slots.items()]
        body = block("match name", [*arms, "_ => None,"])
        function = "\n".join(block("pub fn slot(name: &str) -> Option<usize>", body))
        return [f"pub const SLOTS: usize = {len(self.slots)};", function]

    # Values and JSON

    def pattern(self, source: str) -> Name:
        number = self.patterns.setdefault(source, len(self.patterns))
        digits = _HEX.fullmatch(source)
        if digits:
            value = call("Pattern::Hex", int(digits[1]))
        else:
            value = call("Pattern::regex", _regex(source))
        self.emitted[f"PATTERN_{number}"] = static(f"static PATTERN_{number}: Pattern", value)
        return Name(f"&PATTERN_{number}")

    def constraint(self, constraint: model.Constraint) -> Nested:
        return struct(
            "Constraint",
            expected=constraint.expected,
            choices=option(constraint.choices),
            length=_counts(constraint.min_length, constraint.max_length),
            max_bytes=_limit(constraint.max_bytes),
            patterns=[self.pattern(source) for source in constraint.patterns],
            forbidden=[self.pattern(source) for source in constraint.forbidden],
            format=option(constraint.format and member("Format", constraint.format)),
        )

    @_borrowed("Grammar", "VALUE")
    def value(self, name: str) -> Nested:
        value = self.wire.values[name]
        meaning: object = member("Meaning", value.type)
        if value.json:
            meaning = call("Meaning::Json", self.named_object(value.json))
        writer = _maybe(self.constraint, value.writer)
        return struct(
            "Grammar", meaning=meaning, reader=self.constraint(value.reader), writer=writer
        )

    @_borrowed("Class", "CLASS")
    def cls(self, name: str) -> Nested:
        fields = self.wire.classes[name].fields
        defaults = []
        for key, field in fields.items():
            if field.default is not None:
                defaults.append(call("", key, _constant(field.default)))
            elif isinstance(field.type, model.ListType):
                defaults.append(call("", key, Name("Constant::EmptyList")))
        return struct("Class", name=name, fields=list(fields), defaults=defaults)

    @_borrowed("ObjectShape", "OBJECT")
    def named_object(self, name: str) -> Nested:
        return self.members(self.wire.objects[name])

    def members(self, shape: model.ObjectShape) -> Nested:
        properties = [
            struct(
                "Property",
                key=entry.key,
                field=entry.field or entry.key,
                shape=self.shape(entry.shape),
                required=entry.required,
                always=entry.always,
            )
            for entry in shape.properties
        ]
        cases = [
            struct(
                "Case",
                description=case.description,
                when=self.shape(case.when),
                then=_maybe(self.shape, case.then),
                otherwise=_maybe(self.shape, case.otherwise),
            )
            for case in shape.cases
        ]
        return struct(
            "ObjectShape",
            **{"class": _maybe(self.cls, shape.class_name)},
            closed=shape.closed,
            max_bytes=_limit(shape.max_bytes),
            properties=properties,
            cases=cases,
        )

    def shape(self, shape: model.Shape) -> Nested | Name:
        match shape:
            case model.TextShape():
                return call("Shape::Text", self.value(shape.value))
            case model.IntegerShape():
                return call("Shape::Integer", _bounds(shape))
            case model.NumberShape():
                minimum = "f64::MIN" if shape.minimum is None else float(shape.minimum)
                maximum = "f64::MAX" if shape.maximum is None else float(shape.maximum)
                return call("Shape::Number", Name(f"{minimum}..={maximum}"))
            case model.ConstantShape():
                return call("Shape::Constant", shape.json)
            case model.PlainShape():
                return member("Shape", shape.name)
            case model.ArrayShape():
                items = self.shape(shape.items)
                count = _counts(shape.min_items, shape.max_items)
                array = struct("&ArrayShape", items=items, count=count, ascending=shape.ascending)
                return call("Shape::Array", array)
            case model.MapShape():
                return call("Shape::Map", struct("&MapShape", values=self.shape(shape.values)))
            case model.ChoiceShape():
                options = [self.shape(choice) for choice in shape.options]
                return struct("Shape::Choice", options=options, exclusive=shape.exclusive)
            case model.NamedShape():
                return call("Shape::Object", self.named_object(shape.name))
            case model.ObjectShape():
                members = self.members(shape)
                return call("Shape::Object", Nested(f"&{members.opening}", members.items, " }"))

    # Tags and layouts

    def selector(self, selector: model.Selector) -> Nested:
        name = selector.constants[0]
        return struct(
            "Selector",
            form=selector.form,
            name=name,
            slot=self.slots.setdefault(name, len(self.slots)),
            constants=[call("", *pair) for pair in selector.constants.items() if pair[0] > 0],
            min_items=selector.min_items,
            without=[self.selector(other) for other in selector.without],
        )

    def element(self, element: model.Element) -> Nested:
        return struct(
            "Element",
            value=_maybe(self.value, element.value),
            field=option(element.field),
            filler=option(element.filler),
        )

    @_borrowed("TagRule", "RULE")
    def tag(self, name: str) -> Nested:
        tag = self.wire.tags[name]
        return struct(
            "TagRule",
            form=tag.form,
            selector=self.selector(tag.selector),
            count=_counts(tag.min_count, tag.max_count),
            items=_counts(tag.min_items, tag.max_items),
            elements=[self.element(element) for element in tag.elements],
            tail=_maybe(self.element, tag.tail),
            contains=option(tag.contains),
            fills=member("Fills", tag.fills),
            fields=tag.fields,
            author_optional=tag.author_optional,
        )

    def tag_part(self, part: model.TagPart) -> Nested:
        write = member("Write", part.write)
        return struct("TagPart", rule=self.tag(part.name), write=write, lenient=part.lenient)

    @_borrowed("Group", "GROUP")
    def group(self, name: str) -> Nested:
        group = self.wire.groups[name]
        return struct(
            "Group",
            name=name,
            parts=[self.tag_part(part) for part in group.parts],
            fields=self.wire.fields_of_group(name),
            **{"class": _maybe(self.cls, group.class_name)},
            at_most=option(call("", *group.at_most) if group.at_most else None),
        )

    def part(self, part: model.Part) -> Nested:
        write = member("Write", part.write)
        match part:
            case model.TagPart():
                return call("Part::Tag", self.tag_part(part))
            case model.GroupPart():
                group = self.group(part.name)
                return struct("Part::Group", group=group, write=write, lenient=part.lenient)
            case model.IdentityPart():
                return struct("Part::Identity", of=member("Identity", part.of), write=write)

    def demands(self, demands: Iterable[model.Demand]) -> list[Nested]:
        return [
            struct("Demand", selector=self.selector(demand.selector), present=demand.present)
            for demand in demands
        ]

    @_borrowed("Dependency", "DEPENDENCY")
    def dependency(self, name: str) -> Nested:
        rule = self.wire.rules[name]
        return struct(
            "Dependency",
            description=rule.description.removesuffix("."),
            when=self.selector(rule.when),
            then=self.demands(rule.then),
            otherwise=self.demands(rule.otherwise),
        )

    def content(self, content: model.Content) -> Nested:
        return struct(
            "Content",
            value=self.value(content.value),
            field=option(content.field),
            template=_template(content.template),
        )

    @_borrowed("Layout", "LAYOUT")
    def layout(self, name: str) -> Nested:
        layout = self.wire.layouts[name]
        tags: list[model.TagPart] = []
        expected = []
        for part in layout.parts:
            if isinstance(part, model.TagPart):
                tags.append(part)
                if part.expected:
                    expected.append(part)
            elif isinstance(part, model.GroupPart):
                members = self.wire.groups[part.name].parts
                tags += members
                if part.expected:
                    expected += [tag for tag in members if self.wire.tags[tag.name].min_count]
        return struct(
            "Layout",
            **{"class": self.cls(layout.class_name)},
            parts=[self.part(part) for part in layout.parts],
            reading_order=Name(f"&{layout.reading_order() or list(range(len(layout.parts)))}"),
            tags=[self.tag(part.name) for part in tags],
            expected=[self.tag(part.name) for part in expected],
            movable=[self.tag(part.name) for part in tags if part.any_place],
            dependencies=[self.dependency(rule) for rule in layout.rules],
            content=_maybe(self.content, layout.content),
            closed=layout.closed,
            flag=option(layout.flag),
        )

    # Profiles

    @_borrowed("Check", "CHECK")
    def check(self, name: str) -> Nested:
        check = self.wire.checks[name]
        return struct(
            "Check",
            test=member("Test", check.type),
            rule=member("Rule", check.rule),
            problem=check.problem,
            field=check.field,
            others=check.others,
            when=[_condition(condition) for condition in check.when],
            unless=[_condition(condition) for condition in check.unless],
            choices=check.choices,
            number=check.number,
            preimage=option(check.preimage),
            terms=_pairs(check.terms, str),
            writers=check.writers,
        )

    @_borrowed("Form", "FORM")
    def form(self, path: str) -> Nested:
        """The form at a path such as "PROFILE/KEY"."""
        owner, key = path.split("/")
        profile = self.wire.profiles[owner]
        message = next(message for message in profile.messages if message.key == key)
        carries = None
        if message.carries:
            confirmed = not message.carries.unconfirmed
            carries = struct("Carries", types=message.carries.types, confirmed=confirmed)
        return struct(
            "Form",
            key=key,
            name=member("MessageName", message.name),
            profile=member("Profile", owner),
            kind=message.kind,
            shares_kind=message.shared_with is not None,
            author=message.author,
            layout=self.layout(message.layout),
            identity=[self.tag(part.name) for part in message.identity.values()],
            marks=[self.selector(mark) for mark in message.marks],
            without=[self.selector(mark) for mark in message.without],
            chosen_by=option(message.chosen_by),
            checks=[self.check(check) for check in message.checks],
            carries=option(carries),
        )

    @_borrowed("ProfileTable", "PROFILE")
    def profile(self, name: str) -> Nested:
        profile = self.wire.profiles[name]
        owners = {message.key: name for message in profile.messages} | profile.adopts
        return struct(
            "ProfileTable",
            namespace=profile.namespace,
            version=profile.version,
            writable=profile.writable,
            superseded=profile.precedes is not None,
            kinds=_pairs(profile.kinds, int, enum="MessageName"),
            borrowed_kinds=_pairs(profile.borrowed, int),
            forms=[self.form(f"{owner}/{key}") for key, owner in owners.items()],
            filters=_pairs(profile.filters, _filter, enum="Subscription"),
            preimages=_pairs(profile.preimages, _preimage),
            files=_pairs(profile.files, _file),
            payloads=_pairs(profile.payloads, self.named_object),
        )


def _maybe(build: Callable[[_T], object], value: _T | None) -> Nested | Name:
    return option(None if value is None else build(value))


def _pairs(
    entries: Mapping[str, _T], build: Callable[[_T], object], enum: str | None = None
) -> list[Nested]:
    """A mapping as pairs. Its keys stay text, unless they are the variants of `enum`."""
    return [
        call("", member(enum, key) if enum else key, build(entry)) for key, entry in entries.items()
    ]


def _limit(maximum: int | None) -> Name:
    return Name("usize::MAX" if maximum is None else maximum)


def _counts(minimum: int, maximum: int | None) -> Name:
    return Name(f"{minimum}..={_limit(maximum)}")


def _bounds(shape: model.IntegerShape) -> Name:
    if int(shape.minimum) < 0:
        raise SchemaError("the Rust SDK reads no negative integer")
    return Name(f"{shape.minimum}..={shape.maximum}")


def _regex(pattern: str) -> str:
    """A pattern for the regex crate, in whose character classes `[`, `&` and `~` are operators."""

    def escaped(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        return "[" + re.sub(r"(\\.)|[\[&~]", lambda at: at[1] or f"\\{at[0]}", found[1]) + "]"

    ascii_only = re.sub("[^ -~]", lambda found: f"\\x{{{ord(found[0]):x}}}", pattern)
    return _CHARACTER_CLASS.sub(escaped, ascii_only)


def _constant(value: str | int) -> Nested:
    variants = {str: "Text", int: "Integer", bool: "Boolean"}
    return call(f"Constant::{variants[type(value)]}", value)


def _condition(condition: Condition) -> Nested:
    return struct("Condition", field=condition.field, values=list(map(_constant, condition.values)))


def _template(template: model.Template) -> list[Nested]:
    return [
        call("Piece::Text", part.text)
        if isinstance(part, model.LiteralText)
        else struct("Piece::Term", name=part.name, optional=part.optional)
        for part in template
    ]


def _preimage(preimage: model.Preimage) -> Nested:
    return struct(
        "Preimage",
        encoding=member("Encoding", preimage.encoding),
        parts=_template(preimage.parts),
        hex_terms=[name for name, term in preimage.terms.items() if term.type == "hex"],
    )


def _filter(wanted: model.Filter) -> Nested:
    tag = option(wanted.tag)
    return struct("FilterLayout", kinds=wanted.kinds, tag=tag, addressed=wanted.addressed)


def _file(file: model.File) -> Nested:
    return struct(
        "FileLayout",
        path=file.path,
        marker=file.marker,
        earlier_markers=file.earlier_markers,
        lines=[struct("Line", parts=_template(at.parts), repeats=at.repeats) for at in file.lines],
    )
