"""NIP-01: from JSON to an `Event`, and whether its id and signature are its own.

Each of the two steps has a fast way that only says yes or no: msgspec's typed decoder, and one
hash with one signature check. Only an event that fails there is gone through key by key, to find
all that is wrong with it.
"""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import islice
from typing import Any, TypeGuard

import msgspec

from mobee_wire._registry import ENVELOPE
from mobee_wire._runtime import CREATED_AT, KINDS, Event

from .._findings import MAX_ALIKE, Finding, InvalidEvent, finding
from .._text import printable, quote
from . import keys
from .keys import PrivateKey

# The limits of ENV-6.
MAX_BYTES = 1 << 20
MAX_DEPTH = 64
# Placeholders that have the shape of the real values.
NO_ID = "0" * 64
NO_SIGNATURE = "0" * 128
KEYS: tuple[str, ...] = Event.__struct_fields__

# msgspec escapes exactly as deployed Nostr libraries do when they hash an event (ENV-3).
compact = msgspec.json.Encoder().encode
parse_plain = msgspec.json.Decoder(Event).decode
# Without the hook, 1e999 would not count as JSON.
parse_any = msgspec.json.Decoder(float_hook=float).decode
# Matches a whole string, or a bracket outside one.
# The choice that never matches works round possessive groups in Python before 3.11.5.
STRUCTURE = re.compile(rb'"(?:[^"\\]++|\\.|(?!))*+"?|[\[\]{}]', re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")
# The standard parser's reasons that are written to be followed by a position.
_JSON_REASONS = {
    "Invalid control character at": "invalid control character",
    "Unterminated string starting at": "unterminated string",
}


class MalformedEvent(InvalidEvent):
    """JSON that is no event. `id` is what it says its id is, if that could be one.

    `draft` is set if only the id or the signature is at fault, as the rest can still be checked.
    """

    def __init__(
        self, findings: list[Finding], stated: object = None, draft: Event | None = None
    ) -> None:
        super().__init__(findings)
        self.draft = draft
        self.id: str | None = None
        if isinstance(stated, str) and ENVELOPE["id"].accepts(stated):
            self.id = stated


def serialise(event: Event) -> bytes:
    """The bytes whose SHA-256 is the event's id (ENV-4)."""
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
    problem = "The event is too long"
    limit = f"at most {MAX_BYTES:,} bytes"
    return finding("event.too-large", problem, "", expected=limit, actual="more", remedy=remedy)


def too_deep() -> Finding:
    problem = "The JSON nests too deeply"
    limit = f"at most {MAX_DEPTH} levels"
    return finding("event.too-large", problem, "", expected=limit, actual="more")


def plain(given: object) -> object:
    """JSON text as bytes, and an object with an event's attributes as a mapping."""
    if isinstance(given, str):
        given = given.encode(errors="surrogatepass")
    if isinstance(given, bytes | bytearray | memoryview):
        return bytes(given).removeprefix(BOM_UTF8)
    if not isinstance(given, Mapping) and all(hasattr(given, key) for key in KEYS):
        return {key: getattr(given, key) for key in KEYS}
    return given


def read(given: object) -> Event:
    """The event in anything that `plain` takes, not yet authenticated. Raises `MalformedEvent`."""
    given = plain(given)
    if isinstance(given, bytes):
        return parse(given)
    return from_object(given)


def parse(data: bytes) -> Event:
    """The event in this JSON. Raises `MalformedEvent`.

    The hex of the id, the key and the signature is left to `authenticate`.
    """
    if len(data) > MAX_BYTES:
        raise MalformedEvent([too_large()])
    try:
        return parse_plain(data)
    except ValueError:
        return from_object(load_json(data))


def load_json(data: bytes) -> Any:
    """Any JSON value that is within the limit of depth. Raises `MalformedEvent`."""
    depth = 0
    for token in STRUCTURE.finditer(data):
        if token[0] in (b"[", b"{"):
            depth += 1
            if depth > MAX_DEPTH:
                raise MalformedEvent([too_deep()])
        elif token[0] in (b"]", b"}"):
            depth -= 1
    try:
        return parse_any(data)
    except ValueError as error:
        raise MalformedEvent([not_json(data, str(error))]) from None


def not_json(data: bytes, fallback: str = "the text ends early") -> Finding:
    """The finding for bytes that are not JSON (ENV-1). `fallback` serves if no cause is found."""
    actual = _why_not_json(data) or printable(fallback)
    return finding("event.json", "This is not JSON", "", expected="a JSON object", actual=actual)


def _why_not_json(data: bytes) -> str | None:
    """The cause as the standard parser finds it, which is slower than msgspec but more exact."""
    try:
        # The standard parser takes an escaped lone surrogate, and this spelling shows it.
        unescaped = json.dumps(json.loads(data.decode()), ensure_ascii=False)
    except UnicodeDecodeError as error:
        return f"the byte 0x{data[error.start]:02x} at offset {error.start}, which is not UTF-8"
    except json.JSONDecodeError as error:
        return _syntax_error(error)
    except (ValueError, RecursionError):
        return None
    surrogate = _SURROGATE.search(unescaped)
    if surrogate:
        return f"the lone surrogate {printable(surrogate[0])}"
    return None


def _syntax_error(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :]
    excerpt = quote(rest[:24]) if rest.strip() else "the end"
    position = f"column {error.colno}"
    if error.lineno > 1:
        position = f"its line {error.lineno}, {position}"
    reason = _JSON_REASONS.get(error.msg, error.msg.lower())
    return f"{excerpt} at {position} ({reason})"


def from_object(value: object) -> Event:
    """The event in a mapping, less its unknown keys. Raises `MalformedEvent` with every fault."""
    if not isinstance(value, Mapping):
        raise MalformedEvent([_shape("This is not an event", "", "a JSON object", quote(value))])
    problems = list(_shape_findings(value))
    if problems:
        raise malformed(value, problems)
    return _event(value)


def _event(value: Mapping[str, Any]) -> Event:
    fields: dict[str, Any] = {key: value[key] for key in KEYS}
    fields["tags"] = [list(tag) for tag in value["tags"]]
    return Event(**fields)


def malformed(value: Mapping[str, Any], problems: list[Finding]) -> MalformedEvent:
    """The error for these faults of shape, with a draft if only the id or signature has one."""
    pointers = {problem.pointer for problem in problems}
    if not pointers <= {"/id", "/sig"}:
        return MalformedEvent(problems, value.get("id"))
    draft = _event({**value, "id": "", "sig": ""})
    if "/id" not in pointers:
        right_id = digest_of(draft).hex()
        if right_id != value["id"]:
            problems = [*problems, _wrong_id(right_id, value["id"])]
    return MalformedEvent(problems, value.get("id"), draft)


def _shape(problem: str, pointer: str, expected: str, actual: str) -> Finding:
    return finding("event.shape", problem, pointer, expected=expected, actual=actual)


def is_text(value: object) -> TypeGuard[str]:
    """Whether this is a string of Unicode scalar values (ENV-1)."""
    return type(value) is str and (value.isascii() or not _SURROGATE.search(value))


def _expectation(key: str, value: object) -> tuple[str, bool]:
    """What ENV-2 expects under this key, and whether the value is that."""
    if key in ENVELOPE:
        return ENVELOPE[key].expected, type(value) is str and ENVELOPE[key].accepts(value)
    if key == "tags":
        return "an array of tags", isinstance(value, list | tuple)
    if key == "content":
        return "a string of Unicode text", is_text(value)
    bounds = KINDS if key == "kind" else CREATED_AT
    fits = isinstance(value, int) and not isinstance(value, bool) and int(value) in bounds
    return f"an integer from {bounds[0]} to {bounds[-1]}", fits


def _shape_findings(event: Mapping[str, Any]) -> Iterator[Finding]:
    absent = [key for key in KEYS if key not in event]
    if len(absent) == len(KEYS):
        yield _shape("This is not an event", "", f"the keys {quote(KEYS)}", "none of them")
        return
    for key in KEYS:
        expected, fits = _expectation(key, event.get(key))
        if key in absent:
            yield _shape(f'The key "{key}" is missing', f"/{key}", expected, "nothing")
        elif not fits:
            yield _shape(f'The value of "{key}" is wrong', f"/{key}", expected, quote(event[key]))
        elif key == "tags":
            yield from islice(_tag_shapes(event[key]), MAX_ALIKE)


def _tag_shapes(tags: list[object]) -> Iterator[Finding]:
    for index, tag in enumerate(tags):
        if not isinstance(tag, list | tuple) or not tag:
            yield _shape("This is not a tag", f"/tags/{index}", "one or more strings", quote(tag))
            continue
        for position, element in enumerate(tag):
            if not is_text(element):
                pointer = f"/tags/{index}/{position}"
                yield _shape("A tag holds only text", pointer, "a string", quote(element))


def are_authentic(events: list[Event]) -> list[bool]:
    """Whether each event's author signed exactly that event (ENV-4, ENV-5)."""
    digests = [digest_of(event) for event in events]
    return [
        digest.hex() == event.id and keys.verify(event.pubkey, digest, event.sig)
        for event, digest in zip(events, digests, strict=True)
    ]


def authenticate(event: Event) -> list[Finding]:
    """What is wrong with the id and the signature. Nothing, if the author signed exactly this."""
    if are_authentic([event]) == [True]:
        return []
    problems = list(_shape_findings(as_dict(event)))
    if problems:
        return problems
    return _forgery_findings(event)


def _wrong_id(right: str, stated: str, cause: str = "") -> Finding:
    problem = f"The id is not the hash of the event{cause}"
    return finding("event.id", problem, "/id", expected=right, actual=stated)


def _forgery_findings(event: Event) -> list[Finding]:
    """The findings of a well-formed event whose id or signature is not its own.

    A signature of either the stated id or the right one is not blamed, as the id explains it.
    """
    digest = digest_of(event)
    if digest.hex() == event.id:
        return [_wrong_signature(event)]
    if keys.verify(event.pubkey, bytes.fromhex(event.id), event.sig):
        cause = ", so it was changed after signing or serialised wrongly"
        return [_wrong_id(digest.hex(), event.id, cause)]
    findings = [_wrong_id(digest.hex(), event.id)]
    if not keys.verify(event.pubkey, digest, event.sig):
        findings.append(_wrong_signature(event))
    return findings


def _wrong_signature(event: Event) -> Finding:
    if keys.is_on_curve(event.pubkey):
        problem = "The signature does not verify"
        pointer = "/sig"
    else:
        problem = "The key is not on the curve"
        pointer = "/pubkey"
    expected = f"a signature of the id by {event.pubkey}"
    actual = quote(event.sig, 36)
    return finding("event.signature", problem, pointer, expected=expected, actual=actual)
