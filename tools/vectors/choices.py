"""The award against the accept: the two have the same tags, and must never be mixed up."""

from ..drafts import STRANGER
from .cases import DVM, LEGACY, WRITABLE, Case, Cases, trade

_OTHER = {"award": "accept", "accept": "award"}


def _parsers(profile: str) -> Cases:
    for parser in _OTHER:
        for name in ("award", "accept"):
            taken = parser == name and profile != LEGACY
            yield Case(
                f"award-accept/{profile}/{name}-as-{parser}",
                f"The parser of an {parser} {'takes' if taken else 'does not take'} this {name}.",
                "PRO-6" if profile == LEGACY else "PRO-5",
                "parse-as",
                {"profile": profile, "message": parser, "event": trade(profile).message(name)},
                {"taken": taken},
                [profile],
            )


def _shared_kind() -> Cases:
    for parser in ("claim", "accept", "feedback"):
        for name in ("claim", "accept", "feedback"):
            verb = "takes" if parser == name else "does not take"
            yield Case(
                f"award-accept/{DVM}/{name}-as-{parser}",
                f"On kind 7000, the parser of the {parser} {verb} this {name}.",
                "PRO-5",
                "parse-as",
                {"profile": DVM, "message": parser, "event": trade(DVM).message(name)},
                {"taken": parser == name},
                [DVM],
            )


def _probes(profile: str) -> Cases:
    t = trade(profile)
    for name, other in _OTHER.items():
        missed = {
            other: t.message(other),
            f"{name} of another job": t.but(amount=22).message(name),
            f"{name} by a stranger": t.message(name).but(key=STRANGER),
        }
        yield Case(
            f"award-accept/{profile}/probe-{name}",
            f"A probe for the buyer's {name} does not match its {other}.",
            "PRO-5",
            "probe",
            {"profile": profile, "message": name, "offer_id": t.offer.id, "buyer": t.buyer.pubkey},
            {"filters": {"$match": {name: t.message(name)}, "$miss": missed}},
            [profile],
        )


def cases() -> Cases:
    for profile in (*WRITABLE, LEGACY):
        yield from _parsers(profile)
    for profile in WRITABLE:
        yield from _probes(profile)
    yield from _shared_kind()
