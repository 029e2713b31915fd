"""Turns the faults that a generated decoder recorded into findings that say what is wrong.

To stay fast, a decoder only records the rule that failed and the tags that it selected. The
functions here walk that rule again, to find the very count, element or value at fault.
"""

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
    ValueRule,
)
from mobee_wire._tables import Codec

from .._findings import MAX_ALIKE, Finding, finding
from .._text import count, printable, quote, shorten

# Stands among the faulted fields when the version tag is at fault.
UNKNOWN_PROFILE = "profile"


def tag_pointer(event: Event, tag: Tag) -> str:
    """The pointer to this very tag, not to an equal one before it."""
    index = next(index for index, candidate in enumerate(event.tags) if candidate is tag)
    return f"/tags/{index}"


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


def element_rule(rule: TagRule, position: int) -> ValueRule | None:
    """The rule for the element at this position of a tag. None if anything may stand there."""
    if position < len(rule.elements):
        return rule.elements[position]
    return rule.tail


def faulted_fields(faults: Faults) -> set[str]:
    """The fields in which the decoder left a placeholder."""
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
    """The findings for all the faults of one event."""
    findings: list[Finding] = []
    tag_faults = [fault for fault in faults if isinstance(fault, TagFault)]
    for fault in faults:
        if isinstance(fault, TagFault):
            findings += islice(_tag_findings(event, codec, fault), MAX_ALIKE)
        elif isinstance(fault, RuleFault) and not _follows_from(fault, tag_faults):
            findings.append(_rule_finding(event, codec, fault))
        elif isinstance(fault, ContentFault):
            findings.append(_content_finding(event, codec, fault))
    closed_faults = [fault for fault in faults if isinstance(fault, ClosedFault)]
    for fault in closed_faults[:MAX_ALIKE]:
        findings.append(_unknown_tag_finding(event, codec, fault))
    json_faults = [fault for fault in faults if isinstance(fault, JsonFault)]
    if json_faults:
        findings += _json_field_findings(event, codec, json_faults)
    return findings


def found_in(fault: JsonFault) -> str:
    """What the JSON holds at the fault, as a finding shows it."""
    return "nothing" if fault.actual is NOTHING else quote(fault.actual)


def json_findings(rule: str, what: str, faults: list[JsonFault]) -> list[Finding]:
    """A finding for each fault in some JSON, with the pointer into that JSON."""
    findings = []
    for fault in faults[:MAX_ALIKE]:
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


def _json_field_findings(event: Event, codec: Codec, faults: list[JsonFault]) -> list[Finding]:
    """The findings for JSON in a tag or in the content. They point into the event."""
    field = faults[0].field
    pointer = pointer_to(event, codec, field)
    findings = json_findings("content.shape", f"The {field.replace('_', ' ')}", faults)
    return [replace(found, pointer=pointer) for found in findings]


def _content_finding(event: Event, codec: Codec, fault: ContentFault) -> Finding:
    return finding(
        "content.shape",
        f"The {codec.name} has other content than its form allows",
        "/content",
        expected=fault.rule.expected,
        actual=quote(event.content),
    )


def _unknown_tag_finding(event: Event, codec: Codec, fault: ClosedFault) -> Finding:
    """The finding for a tag or an element that a closed set does not have (PRV-1)."""
    if fault.rule:
        problem = "The tag has a further element"
        expected = fault.rule.form
    else:
        problem = f"A {codec.key.replace('-', ' ', 1)} has no such tag"
        expected = "no such tag"
    pointer = tag_pointer(event, fault.tag)
    return finding("tag.unknown", problem, pointer, expected=expected, actual=quote(fault.tag))


def _follows_from(fault: RuleFault, tag_faults: list[TagFault]) -> bool:
    """Whether the failed rule reads a tag that has a fault, and so a finding, of its own."""
    for tag_fault in tag_faults:
        constants = set(tag_fault.rule.selector.constants)
        if constants.issubset(fault.selector.constants) or constants.issubset(fault.when.constants):
            return True
    return False


def _tag_findings(event: Event, codec: Codec, fault: TagFault) -> Iterator[Finding]:
    """The findings for tags that are too few (MSG-1), too many (MSG-2) or malformed (VAL-1)."""
    rule = fault.rule
    found = fault.found
    if len(found) < rule.min_count:
        yield _missing_tag_finding(codec, fault)
    elif rule.max_count is not None and len(found) > rule.max_count:
        yield finding(
            "tag.repeated",
            f"The {codec.name} repeats {rule.form}",
            tag_pointer(event, found[rule.max_count]),
            expected=count(rule.max_count, "such tag"),
            actual=str(len(found)),
        )
    elif _names_a_key_twice(fault):
        problem = f"The {codec.name} names one key twice"
        pointer = tag_pointer(event, found[1])
        yield finding("tag.repeated", problem, pointer, expected="one tag for each key", actual="2")
    for tag in found:
        yield from _malformed_tag_findings(event, rule, tag)


def _names_a_key_twice(fault: TagFault) -> bool:
    """Whether a rule that takes one tag for each of one or two parties got one twice (MSG-9)."""
    if fault.rule.min_count != 1 or fault.rule.max_count != 2:
        return False
    return len({tuple(tag[:2]) for tag in fault.found}) < len(fault.found)


def _missing_tag_finding(codec: Codec, fault: TagFault) -> Finding:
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


def _malformed_tag_findings(event: Event, rule: TagRule, tag: Tag) -> Iterator[Finding]:
    def wrong(problem: str, expected: str, actual: object, pointer_suffix: str = "") -> Finding:
        pointer = tag_pointer(event, tag) + pointer_suffix
        return finding("tag.value", problem, pointer, expected=expected, actual=quote(actual))

    if len(tag) < rule.min_items:
        yield wrong("The tag is too short", rule.form, tag)
    elif rule.max_items is not None and len(tag) > rule.max_items:
        yield wrong("The tag has a further element", rule.form, tag)
    elif rule.contains is not None and rule.contains not in tag:
        yield wrong(f"{rule.form} lacks a value", f"{quote(rule.contains)} among them", tag[1:])
    for position, text in enumerate(tag):
        value = element_rule(rule, position)
        if value and not value.accepts(text):
            yield wrong(f"{rule.form} has a wrong value", value.expected, text, f"/{position}")


def _rule_finding(event: Event, codec: Codec, fault: RuleFault) -> Finding:
    """The finding for a tag that another tag forbids, or requires in vain (MSG-3)."""
    selector = fault.selector
    problem = fault.description.rstrip(".")

    def conflict(tag: Tag, expected: str) -> Finding:
        pointer = tag_pointer(event, tag)
        return finding("tag.conflict", problem, pointer, expected=expected, actual=quote(tag))

    def missing(expected: str) -> Finding:
        return finding("tag.missing", problem, "/tags", expected=expected, actual="no such tag")

    if not fault.wanted:
        forbidden = next(filter(selector.selects, event.tags))
        return conflict(forbidden, f"no {selector.form} tag")
    for rule in codec.tags:
        if rule.selector == selector:
            return missing(rule.form)
    # What is required is a certain value, so a tag of that name has the wrong one.
    for tag in event.tags:
        if tag[0] == selector.name:
            return conflict(tag, selector.form)
    return missing(selector.form)
