"""NIP-01: from JSON to an `Event`, and whether its id and signature are its own."""

import json
import re
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import islice
from typing import Any, TypeGuard

import msgspec

from mobee_wire._registry import ENVELOPE
from mobee_wire._runtime import CREATED_AT, KINDS, Event

from .._findings import MOST_ALIKE, Finding, InvalidEvent, finding
from .._text import printable, quote
from . import keys
from .keys import PrivateKey

MAX_BYTES = 1 << 20
MAX_DEPTH = 64
NO_ID, NO_SIGNATURE = "0" * 64, "0" * 128
KEYS: tuple[str, ...] = Event.__struct_fields__

# msgspec escapes exactly as deployed Nostr libraries do when they hash an event.
compact = msgspec.json.Encoder().encode
parse_plain = msgspec.json.Decoder(Event).decode
# Without the hook, 1e999 would not count as JSON.
parse_any = msgspec.json.Decoder(float_hook=float).decode
# The choice that never matches works round possessive groups in Python before 3.11.5.
STRUCTURE = re.compile(rb'"(?:[^"\\]++|\\.|(?!))*+"?|[\[\]{}]', re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


class MalformedEvent(InvalidEvent):
    """JSON that is no event. `id` is what it says its id is, if that could be one.

    `draft` is set if only the id or the signature is at fault, as the rest can still be checked.
    """

    def __init__(
        self, findings: list[Finding], stated: object = None, draft: Event | None = None
    ) -> None:
        super().__init__(findings)
        self.draft = draft
        self.id = stated if isinstance(stated, str) and ENVELOPE["id"].accepts(stated) else None


def serialise(event: Event) -> bytes:
    """The bytes whose SHA-256 is the event's id."""
    return compact((0, event.pubkey, event.created_at, event.kind, event.tags, event.content))


def digest_of(event: Event) -> bytes:
    """What the event's id must spell, and what its author signs."""
    return sha256(serialise(event)).digest()


def as_dict(event: Event) -> dict[str, Any]:
    return msgspec.structs.asdict(event)


def signed_event(draft: Event, secret: PrivateKey) -> Event:
    """The draft with its id and signature filled in."""
    digest = digest_of(draft)
    return msgspec.structs.replace(draft, id=digest.hex(), sig=keys.signature(secret, digest))


def json_keys(data: bytes) -> list[str]:
    """The top-level keys of an object, repeats included, which msgspec hides."""
    pairs = json.loads(data, object_pairs_hook=list, parse_int=str, parse_float=str)
    return [key for key, _ in pairs]


def too_large(remedy: str | None = None) -> Finding:
    problem, limit = "The event is too long", f"at most {MAX_BYTES:,} bytes"
    return finding("event.too-large", problem, "", expected=limit, actual="more", remedy=remedy)


def too_deep() -> Finding:
    limit = f"at most {MAX_DEPTH} levels"
    return finding(
        "event.too-large", "The JSON nests too deeply", "", expected=limit, actual="more"
    )


def plain(given: object) -> object:
    """JSON text as bytes, and an object with an event's attributes as a mapping."""
    if isinstance(given, str):
        given = given.encode(errors="surrogatepass")
    if isinstance(given, bytes | bytearray | memoryview):
        return bytes(given).removeprefix(b"\xef\xbb\xbf")
    if not isinstance(given, Mapping) and all(hasattr(given, key) for key in KEYS):
        return {key: getattr(given, key) for key in KEYS}
    return given


def read(given: object) -> Event:
    """The event in anything that `plain` takes, not yet authenticated. Raises `MalformedEvent`."""
    given = plain(given)
    return parse(given) if isinstance(given, bytes) else from_object(given)


def parse(data: bytes) -> Event:
    """Raises `MalformedEvent`. The hex of the id, key and signature is left to `authenticate`."""
    if len(data) > MAX_BYTES:
        raise MalformedEvent([too_large()])
    try:
        return parse_plain(data)
    except ValueError:
        return from_object(load_json(data))


def load_json(data: bytes) -> Any:
    depth = 0
    for token in STRUCTURE.finditer(data):
        depth += (token[0] in b"[{") - (token[0] in b"]}")
        if depth > MAX_DEPTH:
            raise MalformedEvent([too_deep()])
    try:
        return parse_any(data)
    except ValueError as error:
        raise MalformedEvent([not_json(data, str(error))]) from None


def not_json(data: bytes, fallback: str = "the text ends early") -> Finding:
    """The standard parser is slower than msgspec, but says better what is wrong."""
    try:
        text = data.decode()
        lone = _SURROGATE.search(json.dumps(json.loads(text), ensure_ascii=False))
        actual = f"the lone surrogate {printable(lone[0])}" if lone else printable(fallback)
    except UnicodeDecodeError as error:
        actual = f"the byte 0x{data[error.start]:02x} at offset {error.start}, which is not UTF-8"
    except json.JSONDecodeError as error:
        line = f"its line {error.lineno}, " if error.lineno > 1 else ""
        there = quote(text[error.pos : error.pos + 24]) if text[error.pos :].strip() else "the end"
        reason = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        actual = f"{there} at {line}column {error.colno} ({reason})"
    except (ValueError, RecursionError):
        actual = printable(fallback)
    return finding("event.json", "This is not JSON", "", expected="a JSON object", actual=actual)


def from_object(value: object) -> Event:
    """Raises `MalformedEvent` with every fault of shape. Unknown keys are dropped."""
    if not isinstance(value, Mapping):
        raise MalformedEvent([_shape("This is not an event", "", "a JSON object", quote(value))])
    if problems := list(_shape_findings(value)):
        raise malformed(value, problems)
    return _event(value)


def _event(value: Mapping[str, Any]) -> Event:
    fields: dict[str, Any] = {key: value[key] for key in KEYS}
    fields["tags"] = [list(tag) for tag in value["tags"]]
    return Event(**fields)


def malformed(value: Mapping[str, Any], problems: list[Finding]) -> MalformedEvent:
    pointers = {each.pointer for each in problems}
    if not pointers <= {"/id", "/sig"}:
        return MalformedEvent(problems, value.get("id"))
    draft = _event({**value, "id": "", "sig": ""})
    if "/id" not in pointers and (right := digest_of(draft).hex()) != value["id"]:
        problems = [*problems, _wrong_id(right, value["id"])]
    return MalformedEvent(problems, value.get("id"), draft)


def _shape(problem: str, pointer: str, expected: str, actual: str) -> Finding:
    return finding("event.shape", problem, pointer, expected=expected, actual=actual)


def is_text(value: object) -> TypeGuard[str]:
    return type(value) is str and (value.isascii() or not _SURROGATE.search(value))


def _expectation(key: str, value: object) -> tuple[str, bool]:
    if key in ENVELOPE:
        return ENVELOPE[key].expected, type(value) is str and ENVELOPE[key].accepts(value)
    if key == "tags":
        return "an array of tags", isinstance(value, list | tuple)
    if key == "content":
        return "a string of Unicode text", is_text(value)
    bounds = KINDS if key == "kind" else CREATED_AT
    good = isinstance(value, int) and not isinstance(value, bool) and int(value) in bounds
    return f"an integer from {bounds[0]} to {bounds[-1]}", good


def _shape_findings(event: Mapping[str, Any]) -> Iterator[Finding]:
    absent = [key for key in KEYS if key not in event]
    if len(absent) == len(KEYS):
        yield _shape("This is not an event", "", f"the keys {quote(KEYS)}", "none of them")
        return
    for key in KEYS:
        expected, good = _expectation(key, event.get(key))
        if key in absent:
            yield _shape(f'The key "{key}" is missing', f"/{key}", expected, "nothing")
        elif not good:
            yield _shape(f'The value of "{key}" is wrong', f"/{key}", expected, quote(event[key]))
        elif key == "tags":
            yield from islice(_tag_shapes(event[key]), MOST_ALIKE)


def _tag_shapes(tags: list[object]) -> Iterator[Finding]:
    for index, tag in enumerate(tags):
        if not isinstance(tag, list | tuple) or not tag:
            yield _shape("This is not a tag", f"/tags/{index}", "one or more strings", quote(tag))
            continue
        for place, element in enumerate(tag):
            if not is_text(element):
                pointer = f"/tags/{index}/{place}"
                yield _shape("A tag holds only text", pointer, "a string", quote(element))


def are_authentic(events: list[Event]) -> list[bool]:
    """Whether each event's author signed exactly that event."""
    digests = [digest_of(event) for event in events]
    return [
        digest.hex() == event.id and keys.verify(event.pubkey, digest, event.sig)
        for event, digest in zip(events, digests, strict=True)
    ]


def authenticate(event: Event) -> list[Finding]:
    """No findings means that its author signed exactly this."""
    if are_authentic([event]) == [True]:
        return []
    return list(_shape_findings(msgspec.structs.asdict(event))) or _forgery(event, digest_of(event))


def _wrong_id(right: str, stated: str, cause: str = "") -> Finding:
    problem = f"The id is not the hash of the event{cause}"
    return finding("event.id", problem, "/id", expected=right, actual=stated)


def _forgery(event: Event, digest: bytes) -> list[Finding]:
    findings, signed = [], False
    if digest.hex() != event.id:
        signed = keys.verify(event.pubkey, bytes.fromhex(event.id), event.sig)
        cause = ", so it was changed after signing or serialised wrongly" if signed else ""
        findings.append(_wrong_id(digest.hex(), event.id, cause))
        signed = signed or keys.verify(event.pubkey, digest, event.sig)
    if not signed:
        on_curve = keys.is_on_curve(event.pubkey)
        findings.append(
            finding(
                "event.signature",
                "The signature does not verify" if on_curve else "The key is not on the curve",
                "/sig" if on_curve else "/pubkey",
                expected=f"a signature of the id by {event.pubkey}",
                actual=quote(event.sig, 36),
            )
        )
    return findings
