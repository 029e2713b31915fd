"""The table of a job's states at the reference seller, made by asking the seller's own rules."""

from mobee_proto import decode
from mobee_proto._roles.seller import steps
from mobee_proto._trade import fold
from mobee_wire import Claim

from .drafts import RIVAL, Draft
from .markdown import code, table
from .trades import Trade

_TRADE = Trade(profile="maxplayer-1")
_RIVAL = _TRADE.but(seller=RIVAL)
_HOUR = 3600  # The trade's deadline is this long after its start.
_STATES: tuple[steps.State, ...] = ("claimed", "lapsed", "awarded", "executing", "committed")
_MEANINGS: dict[steps.State, str] = {
    "declined": "The seller will not do the job. This is final.",
    "claimed": "The seller has claimed the job, which takes up a slot.",
    "lapsed": "No award came in time, or another buyer needed the slot. A late award still counts.",
    "released": "The seller has given up its claim. This is final.",
    "bound": "The buyer accepted or paid before the seller delivered. This is final.",
    "awarded": "The job waits for its run.",
    "executing": "The run has begun. It ends as committed, as failed, or with an inline answer.",
    "committed": "The work is a commit that waits for its push. It ends as delivered or as failed.",
    "delivered": "The result is signed, and the seller waits for its payment.",
    "given": "The result of a free job is signed. This is final.",
    "failed": "The seller has published a failure. This is final.",
    "paid": "The payment is redeemed. This is final.",
}
# What the seller sees: the events beside the offer and its claim, the seconds since the offer, and
# the seconds for which the job has been in its state.
_SIGHTS: dict[str, tuple[list[Draft], int, int]] = {
    "Its award": ([_TRADE.award], 20, 0),
    "Its award, at the deadline": ([_TRADE.award], _HOUR, 0),
    "An award of another claim": ([_RIVAL.claim, _RIVAL.award], 20, 0),
    "Awards that disagree": ([_TRADE.award, _RIVAL.claim, _RIVAL.award], 20, 0),
    "An accept of its claim": ([_TRADE.accept], 500, 0),
    "Its own result": ([_TRADE.award, _TRADE.result], 500, 0),
    "No award, at the deadline": ([], _HOUR, 0),
    f"No award for {steps.CLAIM_LASTS} s": ([], 500, steps.CLAIM_LASTS),
    f"No award for {steps.LAPSE_LASTS:,} s": ([], 500, steps.LAPSE_LASTS),
}


def _row(sight: str) -> list[str]:
    drafts, age, time_in_state = _SIGHTS[sight]
    decoded = [decode(each.signed()) for each in (_TRADE.offer, _TRADE.claim, *drafts)]
    offer, claim, *more = filter(None, decoded)
    assert isinstance(claim, Claim)
    now = _TRADE.start + age
    job = fold(offer.id, [offer, claim, *more], now=now, profile=_TRADE.profile)
    row = [sight]
    for state in _STATES:
        following, _ = steps.next_state(state, now - time_in_state, job, claim, now)
        row.append("" if following == state else following)
    return row


def seller_states() -> list[str]:
    return [
        "## A job at the seller",
        "These are the states that `seller ledger` shows. Another seller need not have the same.",
        table(["State", "Meaning"], [[code(state), text] for state, text in _MEANINGS.items()]),
        "This table gives the next state for each thing that the seller may see on the relay. "
        "An empty cell means that the state stays as it is.",
        table(["The seller sees", *(f"From {state}" for state in _STATES)], map(_row, _SIGHTS)),
    ]
