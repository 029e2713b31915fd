"""What version 2 adds to a role's messages: the job tag, the form, and a body that goes apart."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from mobee_wire import ContentBody, Event, Message

from .._findings import InvalidEvent
from .._trade.job import AnyOffer, is_private
from .._wire import keys
from .._wire.content import ContentEnvelope, carrier_findings, open_rumor, open_wrap, pack_content
from .._wire.keys import PrivateKey
from .._wire.profiles import codec_of


class Draft(NamedTuple):
    """A message that is not signed yet, and the body that goes with it in gift wraps, if any."""

    message: Message
    wrapped: ContentEnvelope | None = None


def in_form_of(offer: AnyOffer, draft: Any) -> Message:
    """The draft with the offer's job tag and form (JOB-15)."""
    # A private event has no content, so its reason code alone says why (PRV-1).
    if is_private(offer) and hasattr(draft, "content"):
        draft = replace(draft, content="")
    message: Message = replace(draft, job=offer.job, private=is_private(offer))
    return message


def packed(*, recipients: Iterable[str], **fields: Any) -> ContentEnvelope:
    """A new body in its envelope. Raises `InvalidEvent` if it is too long, for instance."""
    in_order = tuple(sorted(set(recipients)))
    return pack_content(
        ContentBody(message_id=secrets.token_hex(32), recipients=in_order, **fields)
    )


def carrying(draft: Any, envelope: ContentEnvelope) -> Any:
    """The draft as the carrier of this body."""
    body_id = envelope.body.message_id
    return replace(draft, content_id=body_id, content_commitment=envelope.commitment)


def opened(carrier: Message, wraps: Iterable[Event], key: PrivateKey) -> ContentBody | None:
    """The carrier's body, if one of the wraps holds it for this key (CON-4, CON-5)."""
    reader = keys.public_hex(key)
    for wrap in wraps:
        with suppress(InvalidEvent):  # Anyone can send a wrap, so a bad one proves nothing.
            envelope = open_rumor(open_wrap(wrap, key), reader)
            if envelope and not any(carrier_findings(carrier, codec_of(carrier), envelope)):
                return envelope.body
    return None
