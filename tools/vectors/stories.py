"""Turns a story, which is some events and what became of their job, into a case for the audit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ..drafts import Draft, Key
from ..trades import KINDS, Trade
from .cases import DEFAULT, LEGACY, RENAMED, SECOND, Case, Data

_T = TypeVar("_T", bound=Trade)
DEADLINE = 3600
_UNCHOSEN = ("open", "expired", "orphan")


@dataclass(frozen=True)
class Story:
    """`error`, or else `remark`, holds the ids of the rules that are tripped, the main one first.

    What is not given follows from `state`, as it does in a trade that has gone well so far.
    """

    name: str
    title: str
    cites: str
    events: Sequence[Draft]
    state: str
    error: str = ""
    remark: str = ""
    now: int = 500  # seconds after the offer
    trade: Trade | None = None  # if it is not the usual one
    invalid: Sequence[Draft | Data] = ()  # these come first
    void: Sequence[Draft] = ()
    job: Data = field(default_factory=dict)
    totals: Data = field(default_factory=dict)
    needs: Sequence[str] = ()


def having(t: _T, **parts: object) -> _T:
    """A trade that goes on from events or terms which it would not have made."""
    answering = t.but()
    vars(answering).update(parts)
    return answering


def with_offer(t: _T, offer: Draft) -> _T:
    return having(t, offer=offer)


def by(key: Key, draft: Draft) -> Draft:
    """A buyer's event, from another key that names itself as the buyer."""
    return draft.put(["p", key.pubkey], "p", draft.key.pubkey).but(key=key)


def _ids(story: Story, t: Trade, message: str) -> list[str]:
    ours = [each for each in story.events if each.key == t.buyer and story.state != "orphan"]
    kinds = KINDS[RENAMED if t.profile == SECOND else t.profile]
    ours = [each for each in ours if each.kind == kinds.get(message)]
    return sorted({each.id for each in ours if ["e", t.offer.id, "", "root"] in each.tags})


def _job(story: Story, t: Trade) -> Data:
    seen, shared = story.state != "orphan", t.profile == LEGACY
    return {
        "profile": t.profile,
        "state": story.state,
        "buyer": t.buyer.pubkey if seen else None,
        "seller": None if story.state in _UNCHOSEN else t.seller.pubkey,
        "amount": t.amount if seen else None,
        "awards": (not shared and _ids(story, t, "award")) or None,
        "accepts": (not shared and _ids(story, t, "accept")) or None,
        "ambiguous": (shared and _ids(story, t, "award")) or None,
    } | story.job


def _totals(story: Story, t: Trade, job: Data) -> Data:
    settled = story.state == "settled"
    return {
        "events": len({each.id for each in [*story.events, *story.void]}),
        "rejected": len(story.invalid),
        "jobs": 1,
        "awarded": int(any(job[key] for key in ("awards", "accepts", "ambiguous"))),
        "accepted": int(bool(job["accepts"])),
        "settled": int(settled),
        "settled_sats": t.amount * settled,
    } | story.totals


def audit(group: str, usual: Trade, story: Story, told: bool = False) -> Case:
    t = story.trade or usual
    job, rules = _job(story, t), (story.error or story.remark).split()
    # By id, which is no order at all.
    events = [*story.invalid, *sorted([*story.events, *story.void], key=lambda each: each.id)]
    given = {"profile": t.profile} if told else {}
    if told:
        del job["profile"]
    # Unless it is told, a reader must know both wires of mobee version 0 to tell them apart.
    needs = [DEFAULT, LEGACY] if t.profile in (DEFAULT, LEGACY) and not told else [t.profile]
    return Case(
        f"{group}/{usual.profile}/{story.name}",
        story.title,
        story.cites,
        "audit",
        given | {"now": t.start + story.now, "events": events},
        {"valid": not story.error, "totals": _totals(story, t, job), "jobs": {t.offer.id: job}},
        [*needs, *story.needs],
        rules[0] if rules else None,
        rules[1:],
    )
