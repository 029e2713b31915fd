"""`zz_tables.go`: the model as variables, in the types of the hand-written `tables.go`.

Where the model refers to an entry by its name, the source refers to that entry's variable, so the
compiler checks each reference. The variables have an underscore in their names, which keeps them
apart from every hand-written name.
"""

import re
from collections.abc import Callable, Iterable

from mobee_proto._schema.checks import Condition

from .. import model
from ..names import snake
from .text import Code, Composite, exported, map_of, quoted, slice_of, source_file, struct, variable

# Go's regexp takes longer over an event's keys and ids than all other checks together.
_HEX_PATTERN = re.compile(r"\^\[0-9a-f]\{(\d+)}\$")


def render_tables(wire: model.Model) -> str:
    return _Tables(wire).render()


class _Tables:
    """The variables that are emitted so far. Each method gives the source of one sort of entry."""

    def __init__(self, wire: model.Model) -> None:
        self._wire = wire
        self._variables: dict[str, str] = {}

    def render(self) -> str:
        wire = self._wire
        texts = {f"{of}Tag": name for of, name in wire.identity_tags.items()}
        texts |= {"jobTag": wire.job_tag, "creqPrefix": wire.payment_request.prefix}
        classes = {
            field: Composite("", map_of("", "", values).members)
            for field, values in wire.value_classes().items()
        }
        roots = {
            "severities": map_of("Rule", "Severity", wire.severities),
            "valueClasses": map_of("string", "map[string]FeedbackClass", classes),
            "idShape": self._text(wire.envelope.id),
            "pubkeyShape": self._text(wire.envelope.pubkey),
            "sigShape": self._text(wire.envelope.sig),
            "createdAtShape": self._shape(wire.envelope.created_at),
            "kindShape": self._shape(wire.envelope.kind),
            "requestShape": self._object(wire.payment_request.object),
            "profileTables": slice_of("*profileTable", map(self._profile, wire.profiles)),
        }
        return source_file(
            [
                *(f"const {name} = {quoted(text)}" for name, text in texts.items()),
                *(variable(name, value) for name, value in roots.items()),
                *self._variables.values(),
            ]
        )

    def _refer(self, sort: str, name: str, literal: Callable[[], Composite]) -> Code:
        """A pointer to the variable of an entry, which is emitted when it is first needed."""
        identifier = f"{sort}_{snake(name)}"
        if identifier not in self._variables:
            self._variables[identifier] = variable(identifier, literal())
        return Code(f"&{identifier}")

    # Values and JSON

    def _value(self, name: str) -> Code:
        value = self._wire.values[name]
        return self._refer(
            "value",
            name,
            lambda: struct(
                "valueSpec",
                isInteger=value.type == "integer",
                isBoolean=value.type == "boolean",
                reader=_constraint(value.reader),
                writer=value.writer and _constraint(value.writer),
                json=value.json and self._object(value.json),
            ),
        )

    def _text(self, value: str) -> Composite:
        return struct("textShape", value=self._value(value))

    def _object(self, name: str) -> Code:
        shape = self._wire.objects[name]
        return self._refer("object", name, lambda: self._members(shape, "objectShape"))

    def _members(self, shape: model.ObjectShape, type_name: str = "&objectShape") -> Composite:
        properties = [
            struct(
                "",
                key=member.key,
                field=member.field or member.key,
                shape=self._shape(member.shape),
                required=member.required,
                always=member.always,
            )
            for member in shape.properties
        ]
        cases = [
            struct(
                "",
                description=case.description,
                when=self._members(case.when),
                then=case.then and self._members(case.then),
                otherwise=case.otherwise and self._members(case.otherwise),
            )
            for case in shape.cases
        ]
        return struct(
            type_name,
            class_=_class(shape.class_name),
            closed=shape.closed,
            maxBytes=_limit(shape.max_bytes),
            properties=slice_of("property", properties),
            cases=slice_of("objectCase", cases),
        )

    def _shape(self, shape: model.Shape) -> Composite | Code:
        match shape:
            case model.TextShape():
                return self._text(shape.value)
            case model.IntegerShape():
                return struct("integerShape", min=Code(shape.minimum), max=Code(shape.maximum))
            case model.NumberShape():
                minimum = Code("-largestNumber") if shape.minimum is None else shape.minimum
                maximum = Code("largestNumber") if shape.maximum is None else shape.maximum
                return struct("numberShape", min=minimum, max=maximum)
            case model.ConstantShape():
                return struct("constantShape", json=shape.json)
            case model.PlainShape():
                return Code(f"{shape.name}Shape")
            case model.ArrayShape():
                return struct(
                    "arrayShape",
                    items=self._shape(shape.items),
                    minItems=shape.min_items or None,
                    maxItems=_limit(shape.max_items),
                    ascending=shape.ascending,
                )
            case model.MapShape():
                return struct("mapShape", values=self._shape(shape.values))
            case model.ChoiceShape():
                options = slice_of("shape", map(self._shape, shape.options))
                return struct("choiceShape", options=options, exclusive=shape.exclusive)
            case model.NamedShape():
                return self._object(shape.name)
            case model.ObjectShape():
                return self._members(shape)

    # Tags and layouts

    def _tag(self, name: str) -> Code:
        tag = self._wire.tags[name]
        return self._refer(
            "tag",
            name,
            lambda: struct(
                "tagSpec",
                form=tag.form,
                selector=_selector(tag.selector, "selector"),
                minCount=tag.min_count,
                maxCount=_limit(tag.max_count),
                minItems=tag.min_items,
                maxItems=_limit(tag.max_items),
                elements=slice_of("element", map(self._element, tag.elements)),
                tail=tag.tail and self._element(tag.tail, "&element"),
                fills=Code(f"fills{exported(tag.fills)}"),
                fields=_texts(tag.fields),
                contains=tag.contains,
                authorOptional=tag.author_optional,
            ),
        )

    def _element(self, element: model.Element, type_name: str = "") -> Composite:
        return struct(
            type_name,
            value=element.value and self._value(element.value),
            field=element.field,
            filler=element.filler or None,
            isParty=element.field is None and element.filler is None,
        )

    def _group(self, name: str) -> Code:
        group = self._wire.groups[name]
        return self._refer(
            "group",
            name,
            lambda: struct(
                "group",
                name=name,
                class_=_class(group.class_name),
                parts=slice_of("part", map(self._part, group.parts)),
                fields=_texts(self._wire.fields_of_group(name)),
                atMost=_texts(group.at_most),
            ),
        )

    def _part(self, part: model.Part) -> Composite:
        write = Code(f"write{exported(part.write)}")
        if isinstance(part, model.IdentityPart):
            return struct("", identity=Code(f"{part.of}Tag"), write=write)
        flags = {"write": write, "expected": part.expected, "lenient": part.lenient}
        if isinstance(part, model.GroupPart):
            return struct("", group=self._group(part.name), **flags)
        return struct("", tag=self._tag(part.name), **flags, anyPlace=part.any_place)

    def _rule(self, name: str) -> Code:
        rule = self._wire.rules[name]
        return self._refer(
            "rule",
            name,
            lambda: struct(
                "tagRule",
                problem=rule.description.removesuffix("."),
                when=_selector(rule.when, "selector"),
                then=slice_of("demand", map(_demand, rule.then)),
                otherwise=slice_of("demand", map(_demand, rule.otherwise)),
            ),
        )

    def _layout(self, name: str) -> Code:
        layout = self._wire.layouts[name]
        return self._refer(
            "layout",
            name,
            lambda: struct(
                "layout",
                class_=_class(layout.class_name),
                parts=slice_of("part", map(self._part, layout.parts)),
                readingOrder=slice_of("int", layout.reading_order()),
                rules=slice_of("*tagRule", map(self._rule, layout.rules)),
                content=layout.content and self._content(layout.content),
                closed=layout.closed,
                flag=layout.flag,
            ),
        )

    def _content(self, content: model.Content) -> Composite:
        value = self._value(content.value)
        template = _template(content.template)
        return struct("&contentSpec", value=value, field=content.field, template=template)

    # Profiles

    def _check(self, name: str) -> Code:
        check = self._wire.checks[name]
        return self._refer(
            "check",
            name,
            lambda: struct(
                "check",
                test=check.type,
                rule=Code(f"Rule{exported(check.rule)}"),
                problem=check.problem,
                field=check.field,
                others=_texts(check.others),
                when=slice_of("condition", map(_condition, check.when)),
                unless=slice_of("condition", map(_condition, check.unless)),
                choices=_texts(check.choices),
                number=check.number or None,
                preimage=check.preimage,
                terms=map_of("string", "string", check.terms) if check.terms else None,
                writers=check.writers,
            ),
        )

    def _form(self, profile_name: str, key: str) -> Code:
        profile = self._wire.profiles[profile_name]
        [message] = [message for message in profile.messages if message.key == key]
        carries = message.carries
        return self._refer(
            "form",
            f"{profile_name}-{key}",
            lambda: struct(
                "form",
                key=key,
                name=message.name,
                profile=Code(exported(profile_name)),
                namespace=profile.namespace,
                version=profile.version,
                kind=message.kind,
                author=message.author,
                layout=self._layout(message.layout),
                identity=slice_of(
                    "*tagSpec", (self._tag(p.name) for p in message.identity.values())
                ),
                marks=slice_of("selector", map(_selector, message.marks)),
                without=slice_of("selector", map(_selector, message.without)),
                checks=slice_of("*check", map(self._check, message.checks)),
                sharesKind=message.shared_with is not None,
                chosenBy=message.chosen_by,
                carries=carries and _texts(carries.types),
                carriesConfirmed=carries and not carries.unconfirmed,
            ),
        )

    def _profile(self, name: str) -> Code:
        profile = self._wire.profiles[name]
        forms = [self._form(name, message.key) for message in profile.messages]
        forms += [self._form(owner, key) for key, owner in profile.adopts.items()]
        filters = {key: _filter(wanted) for key, wanted in profile.filters.items()}
        preimages = {key: _preimage(layout) for key, layout in profile.preimages.items()}
        files = {key: _file(file) for key, file in profile.files.items()}
        payloads = {key: self._object(shape) for key, shape in profile.payloads.items()}
        return self._refer(
            "profile",
            name,
            lambda: struct(
                "profileTable",
                name=Code(exported(name)),
                namespace=profile.namespace,
                version=profile.version,
                writable=profile.writable,
                superseded=profile.precedes is not None,
                kinds=map_of("MessageName", "int", profile.kinds),
                borrowedKinds=map_of("string", "int", profile.borrowed),
                forms=slice_of("*form", forms),
                filters=map_of("Subscription", "filterSpec", filters),
                preimages=map_of("string", "preimageSpec", preimages),
                files=map_of("string", "fileSpec", files),
                payloads=map_of("string", "*objectShape", payloads),
            ),
        )


def _texts(texts: Iterable[str] | None) -> Composite | None:
    return slice_of("string", texts or ())


def _limit(maximum: int | None) -> int | Code:
    return Code("unlimited") if maximum is None else maximum


def _class(name: str | None) -> Code | None:
    return Code(f"reflect.TypeFor[{name}]()") if name else None


def _pattern(pattern: str) -> Code:
    digits = _HEX_PATTERN.fullmatch(pattern)
    return Code(f"hexDigits({digits[1]})" if digits else f"search({quoted(pattern)})")


def _constraint(constraint: model.Constraint) -> Composite:
    # The test of hex digits also counts them.
    is_counted = f"^[0-9a-f]{{{constraint.min_length}}}$" in constraint.patterns
    return struct(
        "&constraint",
        expected=constraint.expected,
        choices=_texts(constraint.choices),
        minLength=None if is_counted else constraint.min_length or None,
        maxLength=_limit(constraint.max_length),
        maxBytes=_limit(constraint.max_bytes),
        patterns=slice_of("pattern", map(_pattern, constraint.patterns)),
        forbidden=slice_of("pattern", map(_pattern, constraint.forbidden)),
        format=constraint.format and Code(f"is{exported(constraint.format)}"),
    )


def _selector(selector: model.Selector, type_name: str = "") -> Composite:
    constants = [
        struct("", position=position, text=text)
        for position, text in selector.constants.items()
        if position > 0
    ]
    return struct(
        type_name,
        form=selector.form,
        name=selector.constants[0],
        constants=slice_of("constant", constants),
        minItems=selector.min_items,
        without=slice_of("selector", map(_selector, selector.without)),
    )


def _demand(demand: model.Demand) -> Composite:
    return struct("", selector=_selector(demand.selector, "selector"), present=demand.present)


def _condition(condition: Condition) -> Composite:
    values = [v if isinstance(v, str) else Code(f"uint64({v})") for v in condition.values]
    return struct("", field=condition.field, values=slice_of("any", values))


def _template(template: model.Template, hex_terms: Iterable[str] = ()) -> Composite | None:
    pieces = [
        struct("", text=part.text)
        if isinstance(part, model.LiteralText)
        else struct("", term=part.name, optional=part.optional, isHex=part.name in hex_terms)
        for part in template
    ]
    return slice_of("piece", pieces)


def _preimage(preimage: model.Preimage) -> Composite:
    hex_terms = [name for name, term in preimage.terms.items() if term.type == "hex"]
    encoding = Code(f"as{exported(preimage.encoding)}")
    return struct("", encoding=encoding, pieces=_template(preimage.parts, hex_terms))


def _filter(wanted: model.Filter) -> Composite:
    kinds = slice_of("int", wanted.kinds)
    return struct("", kinds=kinds, tag=wanted.tag, addressed=wanted.addressed)


def _file(file: model.File) -> Composite:
    lines = [
        struct("", template=_template(line.parts), repeats=line.repeats) for line in file.lines
    ]
    markers = _texts([file.marker, *file.earlier_markers])
    return struct("", path=file.path, markers=markers, lines=slice_of("lineSpec", lines))
