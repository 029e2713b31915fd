"""The page at `/`: a form to paste events into, and each finding beside its tag.

This module checks the events and cuts each into parts, and `page.html` lays them out. The page
runs no script.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple
from urllib.parse import parse_qsl

from mobee_wire._registry import PROFILES

from .._catalogue import SEVERITIES
from .._findings import Finding
from .._input.records import Record, check_records
from .._output.html import render
from .._resources import shipped
from .._text import count, quote, shorten
from .._wire import envelope
from .._wire.checker import Checked, checker
from .workers import HttpProblem, record_batches

FORM_BYTES = 8 << 20
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'"
_MAX_EVENTS = 1000
_MAX_PARTS = 60  # Past this many parts of an event, a tag is shown only if it has a finding.
_MAX_ELEMENTS = 12
_MAX_ELEMENT_LENGTH = 80
_EXAMPLES = {"broken": "broken events", "trade": "a healthy trade"}

_Level = Literal["ok", "warning", "error"]


class _Form(NamedTuple):
    """What was filled in, which the answer shows again."""

    events: str = ""
    profile: str | None = None
    strict: bool = False


class _Banner(NamedTuple):
    """The line that sums up the answer."""

    level: _Level
    text: str


class _Element(NamedTuple):
    """One element of a tag, which is marked if a finding points at it."""

    text: str
    marked: bool = False


class _Part(NamedTuple):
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


class _Card(NamedTuple):
    """One event on the page."""

    line: int
    checked: Checked
    level: _Level
    status: Literal["valid", "unchecked", "invalid"]
    parts: list[_Part]


def initial(example: str | None) -> str:
    """The page for a GET: the empty form, or the answer for one of the examples."""
    if example not in _EXAMPLES:
        return _page(_Form())
    events = (shipped("examples") / f"{example}.jsonl").read_text(encoding="utf-8")
    return _answer(_Form(events))


def submitted(body: bytes) -> str:
    """The page for a POST of the form."""
    fields = dict(parse_qsl(body.decode(errors="replace")))
    profile = fields.get("profile")
    if profile not in PROFILES:
        profile = None
    return _answer(_Form(fields.get("events", ""), profile, "strict" in fields))


def _page(form: _Form, banner: _Banner | None = None, cards: Sequence[_Card] = ()) -> str:
    return render(
        "_service/page.html",
        form=form,
        banner=banner,
        cards=cards,
        profiles=list(PROFILES),
        examples=_EXAMPLES,
    )


def _answer(form: _Form) -> str:
    try:
        batches = record_batches(form.events.encode(), _MAX_EVENTS)
        records = [record for batch in batches for record in batch]
    except HttpProblem as problem:
        return _page(form, _Banner("warning", problem.detail))
    if not records:
        return _page(form, _Banner("warning", "There are no events in the text."))
    verdicts = check_records(records, checker(form.profile, form.strict))
    cards = [_card(record, checked) for record, checked in zip(records, verdicts, strict=True)]
    invalid = sum(1 for checked in verdicts if not checked.valid)
    summary = f"{count(len(cards), 'event')}: {len(cards) - invalid:,} valid, {invalid:,} invalid"
    return _page(form, _Banner("error" if invalid else "ok", summary), cards)


def _card(record: Record, checked: Checked) -> _Card:
    parts = _parts(record.data, checked.findings)
    if not checked.valid:
        return _Card(record.line, checked, "error", "invalid", parts)
    if any(finding.rule == "kind.unchecked" for finding in checked.findings):
        return _Card(record.line, checked, "warning", "unchecked", parts)
    return _Card(record.line, checked, "ok", "valid", parts)


def _parts(data: bytes, findings: list[Finding]) -> list[_Part]:
    """Each key and tag of the event with its findings, and then the findings that are left."""
    unplaced = _by_part(findings)
    event = _json_object(data)
    if event is None:
        start = shorten(data[:400].decode(errors="replace"))
        parts = [_part("text", start, unplaced.pop("", []))]
    else:
        parts = _event_parts(event, unplaced)
    return parts + [_Part("event", left) for left in unplaced.values()]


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


def _event_parts(event: dict[str, Any], unplaced: dict[str, list[Finding]]) -> list[_Part]:
    """The parts in NIP-01's order. Each takes its findings out of `unplaced`."""
    parts: list[_Part] = []
    for key in envelope.KEYS:
        if key not in event:
            continue
        if key != "tags" or not isinstance(event[key], list):
            parts.append(_part(key, event[key], unplaced.pop(f"/{key}", [])))
            continue
        for index, tag in enumerate(event["tags"]):
            findings = unplaced.pop(f"/tags/{index}", [])
            if findings or len(parts) < _MAX_PARTS:
                parts.append(_part(f"tag {index}", tag, findings))
        if "/tags" in unplaced:
            parts.append(_Part("tags", unplaced.pop("/tags")))
    return parts


def _part(label: str, value: object, findings: list[Finding]) -> _Part:
    if not isinstance(value, list):
        return _Part(label, findings, text=quote(value))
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
    return _Part(label, findings, elements=elements)
