"""A scenario is some events and what becomes of their job. This turns one into an audit case."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TypeVar

from ..drafts import Draft, Key
from ..trades import KINDS, Trade
from .cases import LEGACY, MAXPLAYER_1, MAXPLAYER_2, MOBEE_0, CaseDraft, Data

_T = TypeVar("_T", bound=Trade)
# Seconds from an offer to its deadline.
DEADLINE = 3600
_STATES_WITH_NO_SELLER = ("open", "expired", "orphan")


@dataclass(frozen=True)
class Scenario:
    """The events of one job, and what an audit of them must find.

    The expected job and totals follow from `state`, as they do in a trade that has gone well so
    far. `job` and `totals` hold only the exceptions. Rule ids have spaces between them, and the
    main one comes first.
    """

    name: str
    title: str
    cites: str
    events: Sequence[Draft]
    state: str
    _: KW_ONLY
    error: str = ""  # the rules that are tripped, if they make the audit fail
    remark: str = ""  # the rules that are tripped, if the audit passes all the same
    now: int = 500  # the time of the audit, in seconds after the offer
    trade: Trade | None = None  # the job's trade, if it is not the usual one
    invalid: Sequence[Draft | Data] = ()  # events that fail validation, which come first
    void: Sequence[Draft] = ()  # valid events that do not count for the job
    job: Data = field(default_factory=dict)
    totals: Data = field(default_factory=dict)
    needs: Sequence[str] = ()  # further profiles that an adapter must declare


Scenarios = Iterator[Scenario]


def having(trade: _T, **parts: object) -> _T:
    """A copy of the trade with some of its events or terms given, and the rest built on those."""
    copy = trade.but()
    # The parts are cached properties, so a value in the instance's dictionary takes their place.
    vars(copy).update(parts)
    return copy


def with_offer(trade: _T, offer: Draft) -> _T:
    return having(trade, offer=offer)


def as_buyer(key: Key, draft: Draft) -> Draft:
    """A buyer's event, from another key that names itself as the buyer."""
    return draft.put(["p", key.pubkey], "p", draft.key.pubkey).but(key=key)


def _buyers_ids(scenario: Scenario, trade: Trade, message: str) -> list[str] | None:
    """The ids of the buyer's awards or accepts for the job, or None if there are none."""
    if scenario.state == "orphan":
        return None
    # Version 2 has the kinds of version 1.
    kinds = KINDS[MAXPLAYER_1 if trade.profile == MAXPLAYER_2 else trade.profile]
    root = ["e", trade.offer.id, "", "root"]
    ids = {
        event.id
        for event in scenario.events
        if event.key == trade.buyer and event.kind == kinds.get(message) and root in event.tags
    }
    return sorted(ids) or None


def _expected_job(scenario: Scenario, trade: Trade) -> Data:
    has_offer = scenario.state != "orphan"
    job: Data = {
        "profile": trade.profile,
        "state": scenario.state,
        "buyer": trade.buyer.pubkey if has_offer else None,
        "seller": None if scenario.state in _STATES_WITH_NO_SELLER else trade.seller.pubkey,
        "amount": trade.amount if has_offer else None,
        "awards": None,
        "accepts": None,
        "ambiguous": None,
    }
    if trade.profile == LEGACY:
        # A legacy award cannot be told from an accept (AWD-5).
        job["ambiguous"] = _buyers_ids(scenario, trade, "award")
    else:
        job["awards"] = _buyers_ids(scenario, trade, "award")
        job["accepts"] = _buyers_ids(scenario, trade, "accept")
    return job | scenario.job


def _expected_totals(scenario: Scenario, trade: Trade, job: Data) -> Data:
    totals = {
        "events": len({event.id for event in [*scenario.events, *scenario.void]}),
        "rejected": len(scenario.invalid),
        "jobs": 1,
        "awarded": 0,
        "accepted": 0,
        "settled": 0,
        "settled_sats": 0,
    }
    if job["awards"] or job["accepts"] or job["ambiguous"]:
        totals["awarded"] = 1
    if job["accepts"]:
        totals["accepted"] = 1
    if scenario.state == "settled":
        totals["settled"] = 1
        totals["settled_sats"] = trade.amount
    return totals | scenario.totals


def audit_case(group: str, usual: Trade, scenario: Scenario, told: bool = False) -> CaseDraft:
    """The case that audits the scenario. If `told`, its input names the profile."""
    trade = scenario.trade or usual
    job = _expected_job(scenario, trade)
    totals = _expected_totals(scenario, trade, job)
    given: Data = {}
    profiles = [trade.profile]
    if told:
        given["profile"] = trade.profile
        del job["profile"]
    elif trade.profile in (MOBEE_0, LEGACY):
        # The reader must know both wires of mobee version 0 to tell them apart.
        profiles = [MOBEE_0, LEGACY]

    # Sorting by id shuffles the events, and does so in the same way each time.
    shuffled = sorted([*scenario.events, *scenario.void], key=lambda event: event.id)
    rules = (scenario.error or scenario.remark).split()
    return CaseDraft(
        f"{group}/{usual.profile}/{scenario.name}",
        scenario.title,
        scenario.cites,
        "audit",
        given | {"now": trade.start + scenario.now, "events": [*scenario.invalid, *shuffled]},
        {"valid": not scenario.error, "totals": totals, "jobs": {trade.offer.id: job}},
        [*profiles, *scenario.needs],
        rule=rules[0] if rules else None,
        also=rules[1:],
    )
