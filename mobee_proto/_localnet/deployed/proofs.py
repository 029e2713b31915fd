"""How a client proves its key: NIP-42 at the relay, and NIP-98 at the git host."""

import base64
import time

from mobee_wire import Event

from ..._findings import InvalidEvent
from ..._text import quote
from ..._wire import envelope
from ..._wire.profiles import get_profile

_KINDS = get_profile(None).borrowed
_PROOF_SECONDS = 60


class Refused(Exception):
    """A client broke a rule. The text is what it is told."""


def authentic_event(given: object) -> Event:
    """The event in JSON or in a mapping, if its author signed exactly that."""
    try:
        event = envelope.read(given)
    except InvalidEvent as error:
        raise Refused(error.findings[0].message) from None
    if findings := envelope.authenticate(event):
        raise Refused(findings[0].message)
    return event


def first_value(event: Event, name: str) -> str | None:
    """The value of the event's first tag of this name."""
    return next((tag[1] for tag in event.tags if tag[0] == name and len(tag) > 1), None)


def check_clock(event: Event, seconds: int) -> None:
    distance = abs(event.created_at - int(time.time()))
    if distance > seconds:
        raise Refused(f"created_at is {distance} s from this clock, and the limit is {seconds} s")


def relay_key(given: object, url: str, challenge: str) -> str:
    """The key that the event of an AUTH message proves."""
    proof = _proof(given, _KINDS["relay-auth"])
    _check_tag(proof, "challenge", challenge)
    _check_tag(proof, "relay", url, f"{url}/")
    return proof.pubkey


def http_key(header: str, url: str) -> str:
    """The key that an Authorization header proves. One token serves for any method."""
    scheme, _, token = header.partition(" ")
    if scheme != "Nostr":
        raise Refused("every request needs the header Authorization: Nostr TOKEN (NIP-98)")
    try:
        data = base64.b64decode(token, validate=True)
    except ValueError:
        raise Refused("the token is not in base64") from None
    proof = _proof(data, _KINDS["http-auth"])
    _check_tag(proof, "u", url)
    if first_value(proof, "method") is None:
        raise Refused('the proof has no "method" tag')
    return proof.pubkey


def _proof(given: object, kind: int) -> Event:
    proof = authentic_event(given)
    if proof.kind != kind:
        raise Refused(f"the proof has kind {proof.kind}, and needs {kind}")
    check_clock(proof, _PROOF_SECONDS)
    return proof


def _check_tag(proof: Event, name: str, expected: str, *other_spellings: str) -> None:
    actual = first_value(proof, name)
    if actual != expected and actual not in other_spellings:
        raise Refused(f'the proof\'s "{name}" tag is {quote(actual, 300)}, and needs "{expected}"')
