"""The writer level (MSG-5): whether an event is exactly what a writer emits for its message.

The decoded message is encoded again, and each difference from the event is a finding.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from mobee_wire._runtime import Event, Message, Tag
from mobee_wire._tables import Codec

from .._findings import MAX_ALIKE, Finding, finding
from .._text import printable, quote, shorten
from .content import as_written
from .envelope import KEYS
from .faults import element_rule, pointer_to
from .requests import written_request_findings

# A tag, with its index in the event.
_IndexedTag = tuple[int, Tag]


def _difference(
    problem: str, pointer: str, expected: str, actual: str, remedy: str | None = None
) -> Finding:
    rule = "canonical.form"
    return finding(rule, problem, pointer, expected=expected, actual=actual, remedy=remedy)


def key_findings(keys: Iterable[object]) -> Iterator[Finding]:
    """A finding for each of an event's JSON keys that is unknown or repeated."""
    counts = Counter(iter(keys))  # Given a mapping, a Counter would take its values for counts.
    wrong_keys = (key for key, times in counts.items() if key not in KEYS or times > 1)
    for key in islice(wrong_keys, MAX_ALIKE):
        pointer = "/" + printable(shorten(str(key))).replace("~", "~0").replace("/", "~1")
        if key in KEYS:
            problem = f"The key {quote(key)} is repeated"
            yield _difference(problem, pointer, "1", str(counts[key]), "Send it once.")
        else:
            problem = "The event has an unknown key"
            yield _difference(problem, pointer, "NIP-01's keys", quote(key), "Drop it.")


def message_findings(message: Message, event: Event, codec: Codec) -> Iterator[Finding]:
    """The writer-level findings of a message that is valid at the reader level."""
    tags, content = codec.encode(message)
    if tags != event.tags:
        yield from islice(_tag_differences(event, codec, tags), MAX_ALIKE)
    writer_rule = codec.layout.content.writer if codec.layout.content else None
    problem = "Writers emit other content"
    if content != event.content:
        yield _difference(problem, "/content", quote(content), quote(event.content))
    elif writer_rule and not writer_rule.accepts(content):
        yield _difference(problem, "/content", writer_rule.expected, quote(content))
    for rule in codec.layout.always:
        if not any(map(rule.selector.selects, event.tags + tags)):
            problem = f"Writers of {codec.profile} always emit this tag"
            yield _difference(problem, "/tags", rule.form, "no such tag", "Add it.")
    yield from islice(_value_findings(event, codec), MAX_ALIKE)
    for check in codec.checks:
        if check.type in ("request", "exact-request"):
            creq = getattr(message, check.field)
            if creq:
                pointer = pointer_to(event, codec, check.field)
                yield from written_request_findings(creq, event.pubkey, pointer)
        elif check.type == "envelope" and getattr(message, check.field):
            yield from _envelope_findings(event.content)


def _envelope_findings(text: str) -> Iterator[Finding]:
    written = as_written(text)
    if written is not None and written != text:
        problem = "Writers encode this envelope differently"
        remedy = "Write the envelope and its body as compact JSON, with the keys in order."
        yield _difference(problem, "/content", quote(written), quote(text), remedy)


def _tag_differences(event: Event, codec: Codec, emitted: list[Tag]) -> Iterator[Finding]:
    """How the event's tags differ from the emitted ones: in form, in presence and in order."""
    unmatched = Counter(map(tuple, emitted))
    matched: list[_IndexedTag] = []
    unexpected: list[_IndexedTag] = []
    for index, tag in enumerate(event.tags):
        if unmatched[tuple(tag)] > 0:
            unmatched[tuple(tag)] -= 1
            matched.append((index, tag))
        else:
            unexpected.append((index, tag))
    absent = [list(tag) for tag in unmatched.elements()]
    for index, tag in unexpected:
        counterpart = _counterpart(tag, absent, codec)
        if counterpart is None:
            problem = f"Writers of {codec.profile} do not emit this tag"
            yield _difference(problem, f"/tags/{index}", "no such tag", quote(tag), "Drop it.")
        else:
            absent.remove(counterpart)
            matched.append((index, counterpart))
            problem = "Writers emit this tag in another form"
            yield _difference(problem, f"/tags/{index}", quote(counterpart), quote(tag))
    for tag in absent:
        problem = "Writers emit a tag that is not here"
        yield _difference(problem, "/tags", quote(tag), "no such tag", "Add it.")
    present = [tag for tag in emitted if tag not in absent]
    yield from _order_findings(sorted(matched), present, codec)


def _counterpart(tag: Tag, candidates: list[Tag], codec: Codec) -> Tag | None:
    """The first candidate that is another form of this tag, as one rule selects them both."""
    selectors = [rule.selector for rule in codec.tags if rule.selector.selects(tag)]
    for candidate in candidates:
        if any(selector.selects(candidate) for selector in selectors):
            return candidate
    return None


def _order_findings(
    found: list[_IndexedTag], emitted: list[Tag], codec: Codec
) -> Iterator[Finding]:
    """A finding for the first tag that is out of its place, if there is one."""

    def has_fixed_place(tag: Tag) -> bool:
        return not any(rule.selector.selects(tag) for rule in codec.layout.any_place)

    found_order = [(index, tag) for index, tag in found if has_fixed_place(tag)]
    emitted_order = filter(has_fixed_place, emitted)
    for (index, tag), wanted in zip(found_order, emitted_order, strict=False):
        if tag != wanted:
            problem = "The tags are out of order"
            remedy = f"Use the order that `mobee-proto explain {codec.name}` shows."
            yield _difference(problem, f"/tags/{index}", quote(wanted), quote(tag), remedy)
            return


def _value_findings(event: Event, codec: Codec) -> Iterator[Finding]:
    """A finding for each element of a tag that readers accept and writers never emit."""
    for rule in codec.tags:
        if not any(value and value.writer for value in (*rule.elements, rule.tail)):
            continue
        for index, tag in enumerate(event.tags):
            if not rule.selector.selects(tag):
                continue
            for position, text in enumerate(tag):
                value = element_rule(rule, position)
                if value and value.writer and not value.writer.accepts(text):
                    problem = f"Writers do not put this in {rule.form}"
                    pointer = f"/tags/{index}/{position}"
                    yield _difference(problem, pointer, value.writer.expected, quote(text))
