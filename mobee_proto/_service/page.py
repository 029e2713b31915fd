"""The page at `/`: a form, and each finding beside its tag. It runs no script."""

from collections.abc import Iterator
from html import escape
from urllib.parse import parse_qsl

import msgspec

from mobee_wire._registry import PROFILES

from .._findings import Finding
from .._input.records import check_records
from .._output.html import finding_block, stylesheet, text
from .._resources import shipped
from .._text import count, quote, shorten
from .._wire import envelope
from .._wire.checker import Checked, checker
from .workers import Problem, records_of

FORM_BYTES = 8 << 20
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'"
_MOST_EVENTS, _MOST_TAGS = 1000, 60
_EXAMPLES = {"broken": "broken events", "trade": "a healthy trade"}


def blank(example: str | None) -> str:
    if example not in _EXAMPLES:
        return _page({}, "")
    events = (shipped("examples") / f"{example}.jsonl").read_text(encoding="utf-8")
    return _answer({"events": events})


def checked(body: bytes) -> str:
    return _answer(dict(parse_qsl(body.decode(errors="replace"))))


def _answer(form: dict[str, str]) -> str:
    profile = form.get("profile")
    using = checker(profile if profile in PROFILES else None, "strict" in form)
    try:
        batches = records_of(form.get("events", "").encode(), _MOST_EVENTS)
        records = [record for batch in batches for record in batch]
    except Problem as problem:
        return _page(form, _verdict("warning", problem.detail))
    if not records:
        return _page(form, _verdict("warning", "There are no events in the text."))
    found = check_records(records, using)
    invalid = sum(not each.valid for each in found)
    words = f"{count(len(found), 'event')}: {len(found) - invalid:,} valid, {invalid:,} invalid"
    cards = [_card(r.line, r.data, each) for r, each in zip(records, found, strict=True)]
    return _page(form, _verdict("error" if invalid else "ok", words) + "".join(cards))


def _verdict(level: str, words: str) -> str:
    return f'<p class="verdict {level}" role="status">{text(words)}</p>'


def _parts(data: bytes) -> Iterator[tuple[str, str, object]]:
    """The pointer, label and value of each key and each tag."""
    try:
        event = envelope.load_json(data)
    except (ValueError, msgspec.MsgspecError):
        event = None
    if not isinstance(event, dict):
        yield "", "text", shorten(data[:400].decode(errors="replace"))
        return
    for key in filter(event.__contains__, envelope.KEYS):
        if key == "tags" and isinstance(event[key], list):
            yield from ((f"/tags/{n}", f"tag {n}", tag) for n, tag in enumerate(event[key]))
            yield "/tags", "tags", None
        else:
            yield f"/{key}", key, event[key]


def _value(value: object, findings: list[Finding]) -> str:
    if not isinstance(value, list):
        return text(quote(value))
    marked = {step for each in findings for step in (each.pointer or "").split("/")[3:4]}
    shown = [text(quote(element, 80)) for element in value[:12]] + ["…"] * (len(value) > 12)
    shown = [f"<mark>{each}</mark>" if str(n) in marked else each for n, each in enumerate(shown)]
    return f"[{', '.join(shown)}]"


def _row(label: str, value: str, findings: list[Finding]) -> str:
    level = min((each.severity for each in findings), default="")
    return f"""<div class="part {level}"><span class="quiet">{label}</span><code>{value}</code>
<div>{"".join(map(finding_block, findings))}</div></div>"""


def _card(line: int, data: bytes, found: Checked) -> str:
    places: dict[str, list[Finding]] = {}
    for each in found.findings:
        places.setdefault("/".join((each.pointer or "").split("/")[:3]), []).append(each)
    rows: list[str] = []
    for pointer, label, value in _parts(data):
        findings = places.pop(pointer, [])
        if pointer == "/tags" and value is None:
            rows += [_row(label, "", findings)] * bool(findings)
        elif findings or len(rows) < _MOST_TAGS or not pointer.startswith("/tags/"):
            rows.append(_row(label, _value(value, findings), findings))
    rows += [_row("event", "", findings) for findings in places.values()]
    name = " ".join(
        filter(None, [found.message or "event", found.profile and f"({found.profile})"])
    )
    if not found.valid:
        level, word = "error", "invalid"
    elif any(finding.rule == "kind.unchecked" for finding in found.findings):
        level, word = "warning", "unchecked"
    else:
        level, word = "ok", "valid"
    return f"""<details class="card event"{" open" * bool(found.findings)}><summary>
<span class="chip {level}">{word}</span> <b>{text(name)}</b>
<span class="quiet">line {line}</span></summary>{"".join(rows)}</details>"""


def _page(form: dict[str, str], results: str) -> str:
    options = "".join(
        f"<option{' selected' * (form.get('profile') == name)}>{name}</option>" for name in PROFILES
    )
    examples = " or ".join(f'<a href="?example={n}">{words}</a>' for n, words in _EXAMPLES.items())
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>Validate mobee events</title>
<style>{stylesheet(__file__)}</style></head><body><main><h1>Validate mobee events</h1>
<p class="quiet">Paste JSON Lines, an array or relay frames, or try {examples}. Nothing is kept.
The routes are in <a href="openapi.json">openapi.json</a>.</p>
<form method="post" action="." accept-charset="utf-8">
<textarea name="events" aria-label="Events" rows="9" spellcheck="false" required>
{escape(form.get("events", ""))}</textarea>
<div class="controls"><button>Validate</button>
<select name="profile" aria-label="Profile"><option value="">the profile that it names</option>
{options}</select>
<label><input type="checkbox" name="strict"{" checked" * ("strict" in form)}> strict</label>
</div></form>{results}</main></body></html>"""
