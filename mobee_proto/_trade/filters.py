"""Every filter that the buyer and the seller send. The conformance adapter reports these too.

Each takes the job's profile. A filter that used another profile's kinds would find nothing, and a
buyer would take that for "not awarded yet".
"""

from collections.abc import Iterable, Sequence

from mobee_wire._registry import NAMESPACE_TAG

from .._wire.giftwrap import KINDS, RECIPIENT
from .._wire.matching import Filter
from .._wire.profiles import get_profile

_REFERENCE = "#e"  # NIP-01's tag for another event.


def _kinds(profile: str, messages: Iterable[str]) -> list[int]:
    kinds = get_profile(profile).kinds
    return [kinds[message] for message in messages if message in kinds]


def _kinds_in_any(profiles: Iterable[str], messages: Sequence[str]) -> list[int]:
    return sorted({kind for profile in profiles for kind in _kinds(profile, messages)})


def subscription(profile: str, name: str, pubkey: str) -> Filter:
    """The filter by which a key's owner follows one of the profile's subscriptions (PRO-7)."""
    wire = get_profile(profile)
    kinds = list(wire.subscriptions[name])
    if kinds == [wire.borrowed["gift-wrap"]]:
        return inbox(pubkey)
    if set(kinds) <= set(wire.kinds.values()):
        return {"kinds": kinds, f"#{NAMESPACE_TAG}": [wire.namespace]}
    return {"kinds": kinds}


def in_any(
    profiles: Iterable[str], messages: Sequence[str], authors: Iterable[str] | None
) -> Filter:
    """The filter for these messages in any of the profiles, by these keys or else by anyone."""
    wanted: Filter = {"kinds": _kinds_in_any(profiles, messages)}
    if authors is None:
        return wanted
    return {**wanted, "authors": sorted(set(authors))}


def inbox(pubkey: str) -> Filter:
    """The filter for the gift wraps to a key, which hold its payments and its private content."""
    return {"kinds": [KINDS["gift-wrap"]], f"#{RECIPIENT}": [pubkey]}


def about_job(
    profile: str, messages: Iterable[str], job_id: str, authors: Iterable[str] | None = None
) -> Filter:
    """The filter for these messages of one job, by these authors or else by anyone.

    It does not ask for the namespace, so that an event which lacks that tag is seen too.
    """
    wanted: Filter = {"kinds": _kinds(profile, messages), _REFERENCE: [job_id]}
    if authors is None:
        return wanted
    return {**wanted, "authors": sorted(set(authors))}


def about_jobs(
    profile: str, messages: Iterable[str], job_ids: Iterable[str], authors: Iterable[str]
) -> Filter:
    """The filter for these messages of several jobs, by these authors."""
    return {**in_any([profile], list(messages), authors), _REFERENCE: sorted(job_ids)}


def probe(profile: str, message: str, job_id: str, buyer: str) -> Filter:
    """The filter that asks whether the buyer has published this message (BUY-3, AWD-2)."""
    return about_job(profile, [message], job_id, [buyer])


def buyer_updates(profile: str, job_id: str, buyer: str) -> Filter:
    """The filter for what a buyer waits for on one job."""
    return {**subscription(profile, "buyer-updates", buyer), _REFERENCE: [job_id]}


def buyer_history(profiles: Iterable[str], buyer: str) -> Filter:
    """The filter for all that a key has offered, chosen and paid for."""
    return in_any(profiles, ("offer", "award", "accept", "receipt"), [buyer])


def sellers_answers(profiles: Iterable[str], job_ids: list[str], sellers: Iterable[str]) -> Filter:
    """The filter for what these sellers have published about these jobs."""
    kinds = _kinds_in_any(profiles, ("claim", "result", "feedback"))
    return {"kinds": kinds, _REFERENCE: job_ids, "authors": sorted(sellers)}


def by_id(profiles: Iterable[str], message: str, event_id: str) -> Filter:
    """The filter for one event. It names kinds too (REL-9)."""
    return {"kinds": _kinds_in_any(profiles, [message]), "ids": [event_id]}
