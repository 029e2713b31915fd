"""Turns what a generated decoder refused into findings that say why."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from mobee_wire._registry import VERSION_TAG
from mobee_wire._runtime import (
    NOTHING,
    ClosedFault,
    ContentFault,
    Event,
    Faults,
    JsonFault,
    RuleFault,
    Tag,
    TagFault,
    TagRule,
)
from mobee_wire._tables import Codec

from .._findings import MOST_ALIKE, Finding, finding
from .._text import count, printable, quote, shorten

# Stands among the faulted fields when the version tag is at fault.
UNKNOWN_PROFILE = "profile"


def place(event: Event, tag: Tag) -> str:
    """The pointer to this very tag, not to an equal one before it."""
    return f"/tags/{next(index for index, each in enumerate(event.tags) if each is tag)}"


def pointer_to(event: Event, codec: Codec, path: str) -> str:
    """The pointer to the content, or to the first tag, that fills the field at this path."""
    steps = path.split(".")
    if steps[0] == codec.layout.content_field:
        return "/content"
    rules = [rule for rule in codec.tags if not set(steps).isdisjoint(rule.fields)]
    for index, tag in enumerate(event.tags):
        if any(rule.selector.selects(tag) for rule in rules):
            return f"/tags/{index}"
    return "/tags"


def faulted_fields(faults: Faults) -> set[str]:
    fields: set[str] = set()
    for fault in faults:
        if isinstance(fault, JsonFault):
            fields.add(fault.field)
        elif isinstance(fault, TagFault):
            fields.update(fault.rule.fields, fault.group_fields)
            if fault.rule.selector.name == VERSION_TAG:
                fields.add(UNKNOWN_PROFILE)
    return fields


def explain(event: Event, codec: Codec, faults: Faults) -> list[Finding]:
    findings: list[Finding] = []
    reported = [set(f.rule.selector.constants) for f in faults if isinstance(f, TagFault)]
    for fault in faults:
        if isinstance(fault, TagFault):
            findings += islice(_tag_fault(event, codec, fault), MOST_ALIKE)
        elif isinstance(fault, RuleFault) and not any(_concerns(fault, r) for r in reported):
            findings.append(_rule_fault(event, codec, fault))
        elif isinstance(fault, ContentFault):
            problem = f"The {codec.name} has other content than its form allows"
            expected, actual = fault.rule.expected, quote(event.content)
            findings.append(
                finding("content.shape", problem, "/content", expected=expected, actual=actual)
            )
    strays = [fault for fault in faults if isinstance(fault, ClosedFault)]
    findings += [_stray(event, codec, fault) for fault in strays[:MOST_ALIKE]]
    if in_json := [fault for fault in faults if isinstance(fault, JsonFault)]:
        field = in_json[0].field
        pointer = pointer_to(event, codec, field)
        what = f"The {field.replace('_', ' ')}"
        findings += [
            replace(each, pointer=pointer) for each in json_findings("content.shape", what, in_json)
        ]
    return findings


def found_in(fault: JsonFault) -> str:
    return "nothing" if fault.actual is NOTHING else quote(fault.actual)


def json_findings(rule: str, what: str, faults: list[JsonFault]) -> list[Finding]:
    """A finding for each fault in some JSON, with the pointer into that JSON."""
    findings = []
    for fault in faults[:MOST_ALIKE]:
        pointer = printable(shorten(fault.pointer))
        problem = f"{what} is wrong at {pointer or 'its root'}"
        findings.append(
            finding(
                rule,
                problem,
                pointer,
                expected=fault.expected,
                actual=found_in(fault),
                remedy=fault.reason,
            )
        )
    return findings


def _stray(event: Event, codec: Codec, fault: ClosedFault) -> Finding:
    pointer = place(event, fault.tag)
    if fault.rule:
        problem, expected = "The tag has a further element", fault.rule.form
    else:
        problem, expected = f"A {codec.key.replace('-', ' ', 1)} has no such tag", "no such tag"
    return finding("tag.unknown", problem, pointer, expected=expected, actual=quote(fault.tag))


def _concerns(fault: RuleFault, constants: set[tuple[int, str]]) -> bool:
    """Whether the rule reads a tag with these constants, so that its fault follows from that's."""
    return any(constants.issubset(each.constants) for each in (fault.selector, fault.when))


def _tag_fault(event: Event, codec: Codec, fault: TagFault) -> Iterator[Finding]:
    rule, found = fault.rule, fault.found
    if len(found) < rule.min_count:
        yield _missing(codec, fault)
    elif rule.max_count is not None and len(found) > rule.max_count:
        yield finding(
            "tag.repeated",
            f"The {codec.name} repeats {rule.form}",
            place(event, found[rule.max_count]),
            expected=count(rule.max_count, "such tag"),
            actual=str(len(found)),
        )
    elif (
        rule.max_count == 2
        and rule.min_count == 1
        and len({tuple(tag[:2]) for tag in found}) < len(found)
    ):
        problem = f"The {codec.name} names one key twice"
        pointer = place(event, found[1])
        yield finding("tag.repeated", problem, pointer, expected="one tag for each key", actual="2")
    for tag in found:
        yield from _malformed(event, rule, tag)


def _missing(codec: Codec, fault: TagFault) -> Finding:
    rule = fault.rule
    if fault.group:
        problem = f"The {codec.name} has only part of the {fault.group} group"
        remedy = "Add the tag, or remove the whole group."
    else:
        problem = f"The {codec.name} lacks a tag"
        remedy = f"Add it. {rule.description}".strip()
    expected = rule.form if rule.min_count == 1 else f"{rule.min_count} of {rule.form}"
    actual = str(len(fault.found)) if fault.found else "no such tag"
    return finding("tag.missing", problem, "/tags", expected=expected, actual=actual, remedy=remedy)


def _malformed(event: Event, rule: TagRule, tag: Tag) -> Iterator[Finding]:
    def wrong(problem: str, step: str, expected: str, actual: object) -> Finding:
        pointer = place(event, tag) + step
        return finding("tag.value", problem, pointer, expected=expected, actual=quote(actual))

    if len(tag) < rule.min_items:
        yield wrong("The tag is too short", "", rule.form, tag)
    elif rule.max_items is not None and len(tag) > rule.max_items:
        yield wrong("The tag has a further element", "", rule.form, tag)
    elif rule.contains is not None and rule.contains not in tag:
        yield wrong(f"{rule.form} lacks a value", "", f"{quote(rule.contains)} among them", tag[1:])
    for index, text in enumerate(tag):
        value = rule.elements[index] if index < len(rule.elements) else rule.tail
        if value and not value.accepts(text):
            yield wrong(f"{rule.form} has a wrong value", f"/{index}", value.expected, text)


def _rule_fault(event: Event, codec: Codec, fault: RuleFault) -> Finding:
    selector, problem = fault.selector, fault.description.rstrip(".")
    if not fault.wanted:
        tag = next(filter(selector.selects, event.tags))
        expected = f"no {selector.form} tag"
    else:
        namesakes = [tag for tag in event.tags if tag[0] == selector.constants[0][1]]
        forms = [rule.form for rule in codec.tags if rule.selector == selector]
        if forms or not namesakes:
            expected = forms[0] if forms else selector.form
            return finding("tag.missing", problem, "/tags", expected=expected, actual="no such tag")
        tag, expected = namesakes[0], selector.form
    return finding("tag.conflict", problem, place(event, tag), expected=expected, actual=quote(tag))
