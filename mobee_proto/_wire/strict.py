"""The writer level: is this exactly what a writer emits for the message that it holds?"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from mobee_wire._runtime import Event, Message, Tag
from mobee_wire._tables import Codec

from .._findings import MOST_ALIKE, Finding, finding
from .._text import printable, quote, shorten
from .content import as_written
from .envelope import KEYS
from .faults import pointer_to
from .requests import written_request_findings

_RULE = "canonical.form"


def _off(problem: str, pointer: str, expected: str, actual: str, remedy: str = "") -> Finding:
    return finding(_RULE, problem, pointer, expected=expected, actual=actual, remedy=remedy)


def key_findings(keys: Iterable[object]) -> Iterator[Finding]:
    odd = (
        (key, times) for key, times in Counter(iter(keys)).items() if key not in KEYS or times > 1
    )
    for key, times in islice(odd, MOST_ALIKE):
        pointer = "/" + printable(shorten(str(key))).replace("~", "~0").replace("/", "~1")
        if key not in KEYS:
            yield _off(
                "The event has an unknown key", pointer, "NIP-01's keys", quote(key), "Drop it."
            )
        else:
            yield _off(
                f"The key {quote(key)} is repeated", pointer, "1", str(times), "Send it once."
            )


def message_findings(message: Message, event: Event, codec: Codec) -> Iterator[Finding]:
    """For a message that is valid at the reader level."""
    tags, content = codec.encode(message)
    if tags != event.tags:
        yield from islice(_tag_differences(event, codec, tags), MOST_ALIKE)
    writer = codec.layout.content.writer if codec.layout.content else None
    if content != event.content:
        yield _off("Writers emit other content", "/content", quote(content), quote(event.content))
    elif writer and not writer.accepts(content):
        yield _off("Writers emit other content", "/content", writer.expected, quote(content))
    for rule in codec.layout.always:
        if not any(map(rule.selector.selects, event.tags + tags)):
            problem = f"Writers of {codec.profile} always emit this tag"
            yield _off(problem, "/tags", rule.form, "no such tag", "Add it.")
    yield from islice(_written_values(event, codec), MOST_ALIKE)
    for check in codec.checks:
        if check.type in ("request", "exact-request") and (creq := getattr(message, check.field)):
            pointer = pointer_to(event, codec, check.field)
            yield from written_request_findings(creq, event.pubkey, pointer)
        elif check.type == "envelope" and getattr(message, check.field):
            yield from _envelope_findings(event.content)


def _envelope_findings(text: str) -> Iterator[Finding]:
    written = as_written(text)
    if written not in (None, text):
        remedy = "Write the envelope and its body as compact JSON, with the keys in order."
        problem = "Writers encode this envelope differently"
        yield _off(problem, "/content", quote(written), quote(text), remedy)


def _tag_differences(event: Event, codec: Codec, emitted: list[Tag]) -> Iterator[Finding]:
    unused = Counter(map(tuple, emitted))
    strays, kept = [], []
    for index, tag in enumerate(event.tags):
        if unused[tuple(tag)] > 0:
            unused[tuple(tag)] -= 1
            kept.append((index, tag))
        else:
            strays.append((index, tag))
    absent = [list(tag) for tag in unused.elements()]
    for index, tag in strays:
        rules = [rule for rule in codec.tags if rule.selector.selects(tag)]
        twin = next((t for t in absent if any(r.selector.selects(t) for r in rules)), None)
        if twin is None:
            problem = f"Writers of {codec.profile} do not emit this tag"
            yield _off(problem, f"/tags/{index}", "no such tag", quote(tag), "Drop it.")
        else:
            absent.remove(twin)
            kept.append((index, twin))
            problem = "Writers emit this tag in another form"
            yield _off(problem, f"/tags/{index}", quote(twin), quote(tag))
    for tag in absent:
        yield _off(
            "Writers emit a tag that is not here", "/tags", quote(tag), "no such tag", "Add it."
        )

    def is_placed(tag: Tag) -> bool:
        return not any(rule.selector.selects(tag) for rule in codec.layout.any_place)

    order = [tag for tag in emitted if tag not in absent and is_placed(tag)]
    kept = [(index, tag) for index, tag in kept if is_placed(tag)]
    for (index, tag), wanted in zip(sorted(kept), order, strict=False):
        if tag != wanted:
            remedy = f"Use the order that `mobee-proto explain {codec.name}` shows."
            yield _off(
                "The tags are out of order", f"/tags/{index}", quote(wanted), quote(tag), remedy
            )
            break


def _written_values(event: Event, codec: Codec) -> Iterator[Finding]:
    for rule in codec.tags:
        if not any(value and value.writer for value in (*rule.elements, rule.tail)):
            continue
        for index, tag in enumerate(event.tags):
            for place, text in enumerate(tag if rule.selector.selects(tag) else ()):
                value = rule.elements[place] if place < len(rule.elements) else rule.tail
                if value and value.writer and not value.writer.accepts(text):
                    problem = f"Writers do not put this in {rule.form}"
                    yield _off(
                        problem, f"/tags/{index}/{place}", value.writer.expected, quote(text)
                    )
