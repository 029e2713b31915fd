"""Turns what a generated decoder refused into findings that say why."""

from collections.abc import Iterator
from itertools import islice

from mobee_wire._runtime import Codec, Event, Faults, RuleFault, Tag, TagFault, TagRule

from .findings import MOST_ALIKE, Finding, count, finding, quote


def place(event: Event, tag: Tag) -> str:
    """The pointer to this very tag, not to an equal one before it."""
    return f"/tags/{next(index for index, each in enumerate(event.tags) if each is tag)}"


def locate(event: Event, codec: Codec, field: str) -> tuple[str, Tag]:
    """The pointer to the first tag that fills a field, and that tag."""
    rules = [rule for rule in codec.layout if field in rule.fields]
    for index, tag in enumerate(event.tags):
        if any(rule.selector.selects(tag) for rule in rules):
            return f"/tags/{index}", tag
    return "/tags", []


def faulted_fields(faults: Faults) -> set[str]:
    return {field for f in faults if isinstance(f, TagFault) for field in f.rule.fields}


def explain(event: Event, codec: Codec, faults: Faults) -> list[Finding]:
    findings: list[Finding] = []
    reported = [set(f.rule.selector.constants) for f in faults if isinstance(f, TagFault)]
    for fault in faults:
        if isinstance(fault, TagFault):
            findings += islice(_tag_fault(event, codec, fault), MOST_ALIKE)
        elif not any(_concerns(fault, each) for each in reported):
            findings.append(_rule_fault(event, codec, fault))
    return findings


def _concerns(fault: RuleFault, constants: set[tuple[int, str]]) -> bool:
    """Whether the rule reads a tag with these constants, so that its fault follows from that's."""
    return any(constants.issubset(each.constants) for each in (fault.selector, fault.when))


def _tag_fault(event: Event, codec: Codec, fault: TagFault) -> Iterator[Finding]:
    rule, found = fault.rule, fault.found
    if len(found) < rule.least:
        yield _missing(codec, fault)
    elif rule.most is not None and len(found) > rule.most:
        yield finding(
            "tag.repeated",
            f"The {codec.name} repeats {rule.form}",
            place(event, found[rule.most]),
            expected=count(rule.most, "such tag"),
            actual=str(len(found)),
        )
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
    expected = rule.form if rule.least == 1 else f"{rule.least} of {rule.form}"
    actual = str(len(fault.found)) if fault.found else "no such tag"
    return finding("tag.missing", problem, "/tags", expected=expected, actual=actual, remedy=remedy)


def _malformed(event: Event, rule: TagRule, tag: Tag) -> Iterator[Finding]:
    def wrong(problem: str, step: str, expected: str, actual: object) -> Finding:
        pointer = place(event, tag) + step
        return finding("tag.value", problem, pointer, expected=expected, actual=quote(actual))

    if len(tag) < rule.min_items:
        yield wrong("The tag is too short", "", rule.form, tag)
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
        forms = [rule.form for rule in codec.layout if rule.selector == selector]
        if forms or not namesakes:
            expected = forms[0] if forms else selector.form
            return finding("tag.missing", problem, "/tags", expected=expected, actual="no such tag")
        tag, expected = namesakes[0], selector.form
    return finding("tag.conflict", problem, place(event, tag), expected=expected, actual=quote(tag))
