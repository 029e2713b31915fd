"""The text of a version 2 job: a body, in an envelope, tied to the event that carries it.

The **body** is the text with the ids of its job. The **envelope** holds the body's bytes and a
nonce, and the hash of both is the **commitment**. The **carrier** is the public event that states
that commitment. The envelope itself travels in one gift wrap to each recipient or, for a public
answer, as the carrier's content.
"""

import base64
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from mobee_wire import ContentBody, Event
from mobee_wire._json import Reading
from mobee_wire._objects import CONTENT_BODY, CONTENT_ENVELOPE
from mobee_wire._registry import PROFILES
from mobee_wire._tables import Codec
from mobee_wire._values import is_written_text

from .._findings import Finding, InvalidEvent, finding
from .._text import either, quote
from . import envelope as nostr
from . import giftwrap, keys
from .faults import json_findings
from .keys import PrivateKey
from .preimages import preimage

_PROFILE = next(name for name, profile in PROFILES.items() if "commitment" in profile.preimages)
# The types of body whose spelling upstream confirms.
_CONFIRMED_TYPES = frozenset(
    name
    for codec in PROFILES[_PROFILE].codecs
    if codec.carries and not codec.carries.unconfirmed
    for name in codec.carries.types
)


@dataclass(frozen=True, slots=True)
class ContentEnvelope:
    """A body as it travels. `text` is the JSON that is sent, and `commitment` the carrier's tag."""

    body: ContentBody
    text: str
    commitment: str


class MalformedContent(InvalidEvent):
    """An envelope that holds no valid body. `commitment` is set if it could be worked out."""

    def __init__(self, findings: Iterable[Finding], commitment: str | None = None) -> None:
        super().__init__(findings)
        self.commitment = commitment


def _malformed(what: str, reading: Reading, commitment: str | None = None) -> MalformedContent:
    return MalformedContent(json_findings("content.shape", what, reading.faults), commitment)


def commitment_of(nonce: str, body: bytes) -> str:
    """The commitment to these bytes of a body (CON-3)."""
    terms = {"nonce": nonce, "size": len(body), "body": body}
    return sha256(preimage(_PROFILE, "commitment", terms)).hexdigest()


def pack_content(body: ContentBody, *, nonce: str | None = None) -> ContentEnvelope:
    """The body in an envelope. Raises `InvalidEvent` for a body that a reader would refuse.

    `nonce` is 64 hex digits, and defaults to random ones. Give it only to reproduce an envelope.
    """
    try:
        encoded = base64.b64encode(CONTENT_BODY.dump(body).encode()).decode()
    except (TypeError, ValueError) as error:
        problem = f"A field of the body has the wrong type ({error})"
        raise InvalidEvent([finding("content.shape", problem)]) from None
    if nonce is None:
        nonce = secrets.token_hex(32)
    # Reading it back applies every rule that a reader will.
    return unpack_content(CONTENT_ENVELOPE.dump({"nonce": nonce, "body_b64": encoded}))


def unpack_content(text: str) -> ContentEnvelope:
    """Reads an envelope's JSON, such as a public result's `envelope`. Raises `InvalidEvent`."""
    reading = Reading()
    fields = CONTENT_ENVELOPE.load(text, reading)
    if fields is None:
        raise _malformed("The content envelope", reading)
    encoded = fields["body_b64"]
    data = _exact_base64(encoded)
    if data is None:
        reading.refuse("/body_b64", "padded base64 with no spare bits", encoded)
        raise _malformed("The content envelope", reading)
    commitment = commitment_of(fields["nonce"], data)
    try:
        body = CONTENT_BODY.load(data.decode(), reading)
    except UnicodeDecodeError:
        body = None
        reading.refuse("", "UTF-8", encoded)
    if body is not None:
        _check_body(body, reading)
    if reading.faults:
        raise _malformed("The body", reading, commitment)
    return ContentEnvelope(body, text, commitment)


def _exact_base64(encoded: str) -> bytes | None:
    """The decoded bytes, or None unless this text is their one padded spelling (CON-1)."""
    if len(encoded) % 4 != 0:
        return None
    data = base64.b64decode(encoded)
    if base64.b64encode(data).decode() != encoded:
        return None
    return data


def _check_body(body: ContentBody, reading: Reading) -> None:
    """Records each fault of the body that its schema cannot express (CON-2)."""
    if body.author not in body.recipients:
        reading.refuse("/recipients", "the author among them", body.recipients)
    if body.supersedes == body.message_id:
        reading.refuse("/supersedes", "another body's message id", body.supersedes)
    places = {(file.commit_oid, file.path) for file in body.attachments}
    if len(places) < len(body.attachments):
        paths = [file.path for file in body.attachments]
        reading.refuse("/attachments", "each file once", paths)
    files = {f"/attachments/{index}": file for index, file in enumerate(body.attachments)}
    if body.contribution and body.contribution.input:
        files["/contribution/input"] = body.contribution.input
    for pointer, file in files.items():
        if file.repo_id != body.job:
            reading.refuse(f"{pointer}/repo_id", "the job's own repository", file.repo_id)


def wrap_content(
    envelope: ContentEnvelope, key: keys.SecretKey, *, created_at: int | None = None
) -> list[dict[str, Any]]:
    """One signed gift wrap for each of the body's recipients, its author included."""
    secret = keys.private_key(key)
    author = envelope.body.author
    pubkey = keys.public_hex(secret)
    if pubkey != author:
        problem = "The body's author wraps it, and this key is another's"
        raise InvalidEvent([finding("content.binding", problem, expected=author, actual=pubkey)])
    return [
        nostr.as_dict(giftwrap.wrap(envelope.text, secret, recipient, created_at))
        for recipient in envelope.body.recipients
    ]


def unwrap_content(wrap: object, key: keys.SecretKey) -> ContentEnvelope | None:
    """The envelope in a gift wrap, or None if the wrap holds something else, such as a payment.

    `wrap` is anything that `decode` takes. Raises `InvalidEvent` for a wrap that does not open with
    this key, and for an envelope that is malformed or is not its sender's.
    """
    secret = keys.private_key(key)
    return open_rumor(open_wrap(nostr.read(wrap), secret), keys.public_hex(secret))


def open_wrap(wrap: Event, secret: PrivateKey) -> giftwrap.Rumor:
    """The rumor in a gift wrap. Raises `InvalidEvent` if the wrap does not open."""
    try:
        return giftwrap.unwrap(wrap, secret)
    except ValueError as error:
        raise _refused_wrap(str(error)) from None


def _refused_wrap(reason: str) -> InvalidEvent:
    return InvalidEvent([finding("content.wrap", f"The wrap is refused, as {reason}")])


def open_rumor(rumor: giftwrap.Rumor, reader: str) -> ContentEnvelope | None:
    """The envelope in a rumor that was sent to the key `reader`, or None if it holds none.

    Raises `InvalidEvent` for an envelope that is malformed or was not sent as CON-5 says.
    """
    if not _claims_to_be_an_envelope(rumor.content):
        return None
    envelope = unpack_content(rumor.content)
    if envelope.body.author != rumor.pubkey:
        raise _refused_wrap("its body names another author than the one who sealed it")
    if reader not in envelope.body.recipients:
        raise _refused_wrap("its body does not list the reader as a recipient")
    if rumor.flaw:
        raise _refused_wrap(rumor.flaw)
    return envelope


def _claims_to_be_an_envelope(text: str) -> bool:
    """Whether a rumor names the envelope's schema. Payments and reviews come in like wraps."""
    try:
        value = nostr.load_json(text.encode())
    except ValueError:
        return False
    return isinstance(value, dict) and CONTENT_ENVELOPE.shapes["schema"].fits(value.get("schema"))


def body_mismatch(name: str, expected: object, actual: object) -> Iterator[Finding]:
    """A finding if the body has `actual` where its carrier or its job has `expected`."""
    if expected != actual:
        problem = f"The body's {name} is not that of the event which carries it"
        yield finding("content.binding", problem, expected=quote(expected), actual=quote(actual))


def carrier_findings(carrier: Any, codec: Codec, envelope: ContentEnvelope) -> Iterator[Finding]:
    """How the body differs from the one that its carrier names (CON-4). It needs no other event."""
    body = envelope.body
    if envelope.commitment != carrier.content_commitment:
        yield finding(
            "content.commitment",
            "The body that was sent is not the one that the event commits to",
            expected=envelope.commitment,
            actual=carrier.content_commitment,
        )
        return
    yield from body_mismatch("message id", carrier.content_id, body.message_id)
    yield from body_mismatch("job", carrier.job, body.job)
    yield from body_mismatch("offer", getattr(carrier, "offer_id", None), body.offer_id)
    if carrier.author:  # A result that is only being encoded has none yet.
        yield from body_mismatch("author", carrier.author, body.author)
    if hasattr(carrier, "award_id"):
        yield from body_mismatch("award", carrier.award_id, body.award_id)
    assert codec.carries
    # Where the type's spelling is only inferred, any type passes that is not another message's.
    is_plausible = codec.carries.unconfirmed and body.type not in _CONFIRMED_TYPES
    if body.type not in codec.carries.types and not is_plausible:
        problem = f"A {codec.name} does not carry this type of body"
        expected = either(map(quote, codec.carries.types))
        yield finding("content.binding", problem, expected=expected, actual=quote(body.type))
    is_inline = getattr(carrier, "delivery", None) == "inline"
    if is_inline and (body.attachments or not is_written_text(body.text)):
        yield finding("content.binding", "An inline answer is blank, or has an attachment")


def clear_answer_findings(result: Any, codec: Codec) -> list[Finding]:
    """The findings of a public inline result, whose content is its envelope (PUB-3)."""
    if result.content_id is None or result.envelope is None or not result.job:
        return []  # The decoder has said that a tag is missing, or is one too many.
    try:
        envelope = unpack_content(result.envelope)
    except MalformedContent as error:
        findings = list(error.findings)
    else:
        findings = list(carrier_findings(result, codec, envelope))
        parties = sorted({result.buyer, result.author or envelope.body.author})
        findings += body_mismatch("list of recipients", parties, list(envelope.body.recipients))
    return [replace(found, pointer="/content") for found in findings]


def as_written(text: str) -> str | None:
    """The envelope as a writer emits it (CON-1). None if a reader refuses it."""
    try:
        body = unpack_content(text).body
    except MalformedContent:
        return None
    nonce = CONTENT_ENVELOPE.load(text, Reading())["nonce"]
    return pack_content(body, nonce=nonce).text
