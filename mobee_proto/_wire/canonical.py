"""The writer level: is this exactly what a writer emits for the message that it holds?"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import msgspec

from mobee_wire import Claim, Result
from mobee_wire._runtime import Codec, Event, Message, Tag

from .creq import claim_transport, decode_recent, encode_creq, normalise_mint
from .envelope import KEYS
from .faults import locate
from .findings import MOST_ALIKE, Finding, finding, printable, quote, shorten

_RULE = "canonical.form"


def _off(problem: str, pointer: str, expected: str, actual: str, remedy: str = "") -> Finding:
    return finding(_RULE, problem, pointer, expected=expected, actual=actual, remedy=remedy)


def json_keys(data: bytes) -> list[str]:
    """The top-level keys of an object, repeats included, which msgspec hides."""
    pairs = json.loads(data, object_pairs_hook=list, parse_int=str, parse_float=str)
    return [key for key, _ in pairs]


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
    if content != event.content:
        yield _off("Writers emit other content", "/content", quote(content), quote(event.content))
    elif (writer := codec.content.writer) and not writer.accepts(content):
        yield _off("Writers emit other content", "/content", writer.expected, quote(content))
    for rule in codec.always:
        if not any(map(rule.selector.selects, event.tags + tags)):
            problem = f"Writers of {codec.profile} always emit this tag"
            yield _off(problem, "/tags", rule.form, "no such tag", "Add it.")
    yield from islice(_written_values(event, codec), MOST_ALIKE)
    if isinstance(message, Claim) and message.creq:
        yield from _written_request(message.creq, message.seller, locate(event, codec, "creq")[0])
    if isinstance(message, Result) and message.contribution:
        pointer, tag = locate(event, codec, "accepts")
        only = [rule.contains for rule in codec.layout if "accepts" in rule.fields]
        if tag[1:] != only:
            yield _off("A result echoes one form only", pointer, quote(only), quote(tag[1:]))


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
        rules = [rule for rule in codec.layout if rule.selector.selects(tag)]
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
    order = [tag for tag in emitted if tag not in absent]
    for (index, tag), wanted in zip(sorted(kept), order, strict=False):
        if tag != wanted:
            remedy = f"Use the order that `mobee-proto explain {codec.name}` shows."
            yield _off(
                "The tags are out of order", f"/tags/{index}", quote(wanted), quote(tag), remedy
            )
            break


def _written_values(event: Event, codec: Codec) -> Iterator[Finding]:
    for rule in codec.layout:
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


def _written_request(creq: str, seller: str, pointer: str) -> Iterator[Finding]:
    try:
        request = decode_recent(creq)
        mints = tuple(map(normalise_mint, request.mints or ()))
    except ValueError:
        return  # The reader level has said so.
    plain = msgspec.structs.replace(
        request, mints=mints, single_use=True, description=None, nut10=None
    )
    if (emitted := encode_creq(plain)) != creq:
        remedy = "Write creqA in padded URL-safe base64, with the keys and values of PAY-2."
        problem = "Writers encode this payment request differently"
        yield _off(problem, f"{pointer}/1", quote(emitted, 600), quote(creq, 600), remedy)
    if request.transports != (wanted := claim_transport(seller),):
        yield finding(
            "creq.transport",
            "The payment request does not lead to its seller",
            f"{pointer}/1",
            expected=quote(msgspec.to_builtins([wanted])),
            actual=quote(msgspec.to_builtins(request.transports)),
        )
