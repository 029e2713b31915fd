"""`wire.ts`: the model as constants, in the types of the hand-written `tables.ts`.

Where the model refers to an entry by its name, the source refers to that entry's constant, so the
compiler checks each reference. A constant is emitted when it is first needed.
"""

from collections.abc import Callable, Iterable
from typing import Any

from .. import model
from ..names import camel
from .text import Code, constant, field_name, message_type, module, regex

Data = dict[str, Any]

_IMPORTS = """\
import type { Severity } from "../findings.js";
import type * as table from "../tables.js";
import type { FeedbackClass, ProfileName, RuleId } from "./messages.js";"""


def render_tables(wire: model.Model) -> str:
    return _Tables(wire).render()


def _fields(names: Iterable[str]) -> list[str]:
    return [field_name(name) for name in names]


def _field(name: str | None) -> str | None:
    return None if name is None else field_name(name)


def _big(number: int | str) -> Code:
    return Code(f"{number}n")


class _Tables:
    """The constants that are emitted so far. Each method gives the data of one sort of entry."""

    def __init__(self, wire: model.Model) -> None:
        self._wire = wire
        self._constants: dict[str, str] = {}

    def render(self) -> str:
        wire = self._wire
        envelope = wire.envelope
        classes = {field_name(name): values for name, values in wire.value_classes().items()}
        exports = {
            "DEFAULT_PROFILE: ProfileName": wire.default_profile,
            "IDENTITY_TAGS": wire.identity_tags,
            "JOB_TAG": wire.job_tag,
            "SEVERITIES: Record<RuleId, Severity>": wire.severities,
            "VALUE_CLASSES: Record<string, Record<string, FeedbackClass>>": classes,
            "ENVELOPE": {
                "id": self._value(envelope.id),
                "pubkey": self._value(envelope.pubkey),
                "sig": self._value(envelope.sig),
                "created_at": self._shape(envelope.created_at),
                "kind": self._shape(envelope.kind),
            },
            "REQUEST_PREFIX": wire.payment_request.prefix,
            "REQUEST": self._object(wire.payment_request.object),
            "PROFILES: Record<ProfileName, table.Profile>": {
                name: self._profile(name, profile) for name, profile in wire.profiles.items()
            },
        }
        exported = [constant(f"export const {name}", data) for name, data in exports.items()]
        return module([_IMPORTS, *self._constants.values(), *exported])

    def _refer(self, sort: str, name: str, data: Callable[[], Data]) -> Code:
        """The constant for an entry, whose type in `tables.ts` is `sort`."""
        identifier = field_name(name[0].lower() + name[1:]) + sort
        if identifier not in self._constants:
            self._constants[identifier] = constant(f"const {identifier}: table.{sort}", data())
        return Code(identifier)

    # Values, classes and JSON

    def _value(self, name: str) -> Code:
        value = self._wire.values[name]

        def data() -> Data:
            return {
                "type": value.type,
                "reader": _constraint(value.reader),
                "writer": value.writer and _constraint(value.writer),
                "json": value.json and self._object(value.json),
            }

        return self._refer("Value", name, data)

    def _class(self, name: str) -> Code:
        cls = self._wire.classes[name]

        def data() -> Data:
            return {
                "type": message_type(name) if cls.is_message else None,
                "fields": [self._class_field(key, field) for key, field in cls.fields.items()],
            }

        return self._refer("Class", name, data)

    def _class_field(self, name: str, field: model.Field) -> Data:
        default: object = field.default
        if isinstance(field.type, model.ListType) and not field.required:
            default = []
        elif type(default) is int:
            default = _big(default)
        return {
            "name": field_name(name),
            "type": self._type(field.type),
            "required": field.required,
            "default": default,
        }

    def _type(self, field_type: model.Type) -> object:
        match field_type:
            case model.TextType():
                return "string"
            case model.IntegerType():
                return "integer" if field_type.bits <= 32 else "bigint"
            case model.PlainType():
                return field_type.name
            case model.ClassType():
                return self._class(field_type.name)
            case model.ListType():
                return {"items": self._type(field_type.items)}
            case model.MapType():
                return {"values": self._type(field_type.values)}
            case model.UnionType():
                return "any"

    def _object(self, name: str) -> Code:
        return self._refer("ObjectShape", name, lambda: self._members(self._wire.objects[name]))

    def _members(self, shape: model.ObjectShape) -> Data:
        properties = [
            {
                "key": member.key,
                "shape": self._shape(member.shape),
                "field": _field(member.field),
                "required": member.required or None,
                "always": member.always or None,
            }
            for member in shape.properties
        ]
        cases = [
            {
                "description": case.description,
                "when": self._members(case.when),
                "demands": case.then and self._members(case.then),
                "otherwise": case.otherwise and self._members(case.otherwise),
            }
            for case in shape.cases
        ]
        return {
            "type": "object",
            "class": shape.class_name and self._class(shape.class_name),
            "closed": shape.closed or None,
            "maxBytes": shape.max_bytes,
            "properties": properties,
            "cases": cases or None,
        }

    def _shape(self, shape: model.Shape) -> Data | Code:
        match shape:
            case model.TextShape():
                return {"type": "text", "value": self._value(shape.value)}
            case model.IntegerShape():
                bounds = {"minimum": _big(shape.minimum), "maximum": _big(shape.maximum)}
                return {"type": "integer", **bounds}
            case model.NumberShape():
                return {"type": "number", "minimum": shape.minimum, "maximum": shape.maximum}
            case model.ConstantShape():
                return {"type": "constant", "json": shape.json}
            case model.PlainShape():
                return {"type": shape.name}
            case model.ArrayShape():
                return {
                    "type": "array",
                    "items": self._shape(shape.items),
                    "minItems": shape.min_items,
                    "maxItems": shape.max_items,
                    "ascending": shape.ascending or None,
                }
            case model.MapShape():
                return {"type": "map", "values": self._shape(shape.values)}
            case model.ChoiceShape():
                options = [self._shape(option) for option in shape.options]
                return {"type": "choice", "options": options, "exclusive": shape.exclusive or None}
            case model.NamedShape():
                return self._object(shape.name)
            case model.ObjectShape():
                return self._members(shape)

    # Tags and layouts

    def _tag(self, name: str) -> Code:
        tag = self._wire.tags[name]

        def data() -> Data:
            return {
                "form": tag.form,
                "selector": _selector(tag.selector),
                "minCount": tag.min_count,
                "maxCount": _limit(tag.max_count),
                "minItems": tag.min_items,
                "maxItems": _limit(tag.max_items),
                "elements": [self._element(element) for element in tag.elements],
                "fills": tag.fills,
                "fields": _fields(tag.fields),
                "tail": tag.tail and self._element(tag.tail),
                "contains": tag.contains,
                "authorOptional": tag.author_optional or None,
            }

        return self._refer("TagRule", name, data)

    def _element(self, element: model.Element) -> Data:
        value = element.value and self._value(element.value)
        return {"value": value, "field": _field(element.field), "filler": element.filler}

    def _group(self, name: str) -> Code:
        group = self._wire.groups[name]

        def data() -> Data:
            return {
                "name": name,
                "parts": [self._part(part) for part in group.parts],
                "fields": _fields(self._wire.fields_of_group(name)),
                "class": group.class_name and self._class(group.class_name),
                "atMost": _fields(group.at_most) or None,
            }

        return self._refer("Group", name, data)

    def _part(self, part: model.Part) -> Data:
        if isinstance(part, model.IdentityPart):
            return {"type": "identity", "write": part.write, "of": part.of}
        flags = {"expected": part.expected or None, "lenient": part.lenient or None}
        if isinstance(part, model.GroupPart):
            return {"type": "group", "write": part.write, "group": self._group(part.name), **flags}
        flags["anyPlace"] = part.any_place or None
        return {"type": "tag", "write": part.write, "tag": self._tag(part.name), **flags}

    def _rule(self, name: str) -> Code:
        rule = self._wire.rules[name]

        def data() -> Data:
            return {
                "description": rule.description,
                "when": _selector(rule.when),
                "demands": [_demand(demand) for demand in rule.then],
                "otherwise": [_demand(demand) for demand in rule.otherwise],
            }

        return self._refer("Rule", name, data)

    def _layout(self, name: str) -> Code:
        layout = self._wire.layouts[name]

        def data() -> Data:
            return {
                "class": self._class(layout.class_name),
                "parts": [self._part(part) for part in layout.parts],
                "readingOrder": layout.reading_order() or None,
                "rules": [self._rule(rule) for rule in layout.rules],
                "content": layout.content and self._content(layout.content),
                "closed": layout.closed or None,
                "flag": _field(layout.flag),
            }

        return self._refer("Layout", name, data)

    def _content(self, content: model.Content) -> Data:
        return {
            "value": self._value(content.value),
            "field": _field(content.field),
            "template": _template(content.template) or None,
        }

    # Profiles

    def _check(self, name: str) -> Code:
        check = self._wire.checks[name]

        def data() -> Data:
            return {
                "type": check.type,
                "rule": check.rule,
                "problem": check.problem,
                "field": field_name(check.field),
                "others": _fields(check.others),
                "when": [_condition(test.field, test.values) for test in check.when],
                "unless": [_condition(test.field, test.values) for test in check.unless],
                "choices": check.choices,
                "number": check.number,
                "preimage": check.preimage,
                "terms": {field_name(key): field_name(path) for key, path in check.terms.items()},
                "writers": check.writers,
            }

        return self._refer("Check", name, data)

    def _form(self, profile_name: str, key: str) -> Code:
        profile = self._wire.profiles[profile_name]
        [message] = [message for message in profile.messages if message.key == key]

        def data() -> Data:
            carries = message.carries
            return {
                "key": message.key,
                "name": message.name,
                "profile": profile_name,
                "namespace": profile.namespace,
                "version": profile.version,
                "kind": message.kind,
                "author": field_name(message.author),
                "layout": self._layout(message.layout),
                "identity": [self._tag(part.name) for part in message.identity.values()],
                "marks": [_selector(selector) for selector in message.marks],
                "without": [_selector(selector) for selector in message.without],
                "checks": [self._check(check) for check in message.checks],
                "sharesKind": message.shared_with is not None,
                "chosenBy": _field(message.chosen_by),
                "carries": carries
                and {"types": carries.types, "confirmed": not carries.unconfirmed},
            }

        return self._refer("Form", profile_name + camel(key), data)

    def _profile(self, name: str, profile: model.Profile) -> Data:
        forms = [self._form(name, message.key) for message in profile.messages]
        forms += [self._form(owner, key) for key, owner in profile.adopts.items()]
        return {
            "name": name,
            "namespace": profile.namespace,
            "version": profile.version,
            "writable": profile.writable,
            "superseded": profile.precedes is not None,
            "kinds": profile.kinds,
            "borrowedKinds": profile.borrowed,
            "forms": forms,
            "filters": {key: _filter(wanted) for key, wanted in profile.filters.items()},
            "preimages": {key: _preimage(layout) for key, layout in profile.preimages.items()},
            "files": {key: _file(file) for key, file in profile.files.items()},
            "payloads": {key: self._object(shape) for key, shape in profile.payloads.items()},
        }


def _limit(maximum: int | None) -> int | Code:
    return Code("Infinity") if maximum is None else maximum


def _constraint(constraint: model.Constraint) -> Data:
    return {
        "expected": constraint.expected,
        "minLength": constraint.min_length,
        "maxLength": _limit(constraint.max_length),
        "maxBytes": _limit(constraint.max_bytes),
        "patterns": [regex(pattern) for pattern in constraint.patterns],
        "forbidden": [regex(pattern) for pattern in constraint.forbidden],
        "choices": constraint.choices,
        "format": constraint.format,
    }


def _selector(selector: model.Selector) -> Data:
    constants = [(index, text) for index, text in selector.constants.items() if index > 0]
    return {
        "form": selector.form,
        "name": selector.constants[0],
        "constants": constants,
        "minItems": selector.min_items,
        "without": [_selector(other) for other in selector.without],
    }


def _demand(demand: model.Demand) -> Data:
    return {"selector": _selector(demand.selector), "present": demand.present}


def _condition(field: str, values: Iterable[str | int]) -> Data:
    return {"field": field_name(field), "values": list(values)}


def _template(template: model.Template) -> list[str | Data]:
    return [
        part.text if isinstance(part, model.LiteralText) else {"term": field_name(part.name)}
        for part in template
    ]


def _preimage(preimage: model.Preimage) -> Data:
    parts: list[str | Data] = []
    for part in preimage.parts:
        if isinstance(part, model.LiteralText):
            parts.append(part.text)
        else:
            parts.append(_term(part, preimage))
    return {"encoding": preimage.encoding, "parts": parts}


def _term(part: model.Placeholder, preimage: model.Preimage) -> Data:
    term = preimage.terms[part.name]
    spelled = {value: spelling for feed in term.feeds for value, spelling in feed.spelled.items()}
    return {
        "term": field_name(part.name),
        "type": term.type,
        "optional": part.optional or None,
        "spelled": spelled or None,
    }


def _filter(wanted: model.Filter) -> Data:
    return {"kinds": wanted.kinds, "tag": wanted.tag, "addressed": wanted.addressed or None}


def _file(file: model.File) -> Data:
    lines = [
        {"parts": _template(line.parts), "repeats": line.repeats or None} for line in file.lines
    ]
    markers = {"marker": file.marker, "earlierMarkers": file.earlier_markers}
    return {"path": file.path, **markers, "lines": lines}
