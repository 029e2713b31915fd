"""Cuts a pasted event into its keys and tags, so that each finding can stand beside its own."""

from collections import defaultdict
from typing import Any, NamedTuple

from .._catalogue import SEVERITIES
from .._findings import Finding
from .._text import count, quote, shorten
from .._wire import envelope

_MAX_PARTS = 60  # Past this many parts of an event, a tag is shown only if it has a finding.
_MAX_ELEMENTS = 12
_MAX_ELEMENT_LENGTH = 80


class _Element(NamedTuple):
    """One element of a tag, which is marked if a finding points at it."""

    text: str
    marked: bool = False


class Part(NamedTuple):
    """One line of an event's card: a key or a tag, with the findings about it."""

    label: str
    findings: list[Finding]
    text: str = ""
    elements: list[_Element] | None = None  # in place of `text`, if the value is a list

    @property
    def severity(self) -> str:
        """The worst severity among the findings, or "" if there is none."""
        severities = [finding.severity for finding in self.findings]
        return min(severities, key=SEVERITIES.index, default="")


def parts_of(data: bytes, findings: list[Finding]) -> list[Part]:
    """Each key and tag of the event with its findings, and then the findings that are left."""
    unplaced = _by_part(findings)
    event = _json_object(data)
    if event is None:
        start = shorten(data[:400].decode(errors="replace"))
        parts = [_part("text", start, unplaced.pop("", []))]
    else:
        parts = _event_parts(event, unplaced)
    return parts + [Part("event", left) for left in unplaced.values()]


def _by_part(findings: list[Finding]) -> dict[str, list[Finding]]:
    """The findings by the pointer to their key or tag: one at /tags/2/1 is under /tags/2."""
    grouped = defaultdict(list)
    for finding in findings:
        steps = (finding.pointer or "").split("/")
        grouped["/".join(steps[:3])].append(finding)
    return grouped


def _json_object(data: bytes) -> dict[str, Any] | None:
    try:
        value = envelope.load_json(data)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _event_parts(event: dict[str, Any], unplaced: dict[str, list[Finding]]) -> list[Part]:
    """The parts in NIP-01's order. Each takes its findings out of `unplaced`."""
    parts: list[Part] = []
    for key in envelope.KEYS:
        if key not in event:
            continue
        if key != "tags" or not isinstance(event[key], list):
            parts.append(_part(key, event[key], unplaced.pop(f"/{key}", [])))
            continue
        left_out = 0
        for index, tag in enumerate(event["tags"]):
            findings = unplaced.pop(f"/tags/{index}", [])
            if findings or len(parts) < _MAX_PARTS:
                parts.append(_part(f"tag {index}", tag, findings))
            else:
                left_out += 1
        if left_out:
            parts.append(Part("tags", [], f"and {count(left_out, 'more tag')}, with no finding"))
        if "/tags" in unplaced:
            parts.append(Part("tags", unplaced.pop("/tags")))
    return parts


def _part(label: str, value: object, findings: list[Finding]) -> Part:
    if not isinstance(value, list):
        return Part(label, findings, text=quote(value))
    marked = set()
    for finding in findings:
        match (finding.pointer or "").split("/"):
            case ["", "tags", _, element_index, *_]:
                marked.add(int(element_index))
    elements = [
        _Element(quote(element, _MAX_ELEMENT_LENGTH), index in marked)
        for index, element in enumerate(value[:_MAX_ELEMENTS])
    ]
    if len(value) > _MAX_ELEMENTS:
        elements.append(_Element("…", _MAX_ELEMENTS in marked))
    return Part(label, findings, elements=elements)
