"""A job's states, and the one table that leads through them.

Events come in any order, so a state is never kept and advanced. The fold gathers facts from all
that it holds, and walks this table from the start: at each state, the first row whose fact holds.
"""

from collections.abc import Set as AbstractSet
from typing import Literal, NamedTuple

State = Literal[
    "orphan",
    "open",
    "expired",
    "awarded",
    "overdue",
    "failed",
    "delivered",
    "rejected",
    "accepted",
    "settled",
]
Fact = Literal["offer", "choice", "delivery", "reject", "accept", "receipt", "failure", "deadline"]

FACTS: dict[Fact, str] = {
    "offer": "The offer is held.",
    "choice": "The buyer has chosen a claim, by an award, an accept or what may be either.",
    "delivery": "The chosen seller has a result that fits the offer.",
    "reject": "The buyer has rejected a result, and no delivery is left that it has not rejected.",
    "accept": "The buyer has accepted the chosen claim, by an event that is certainly an accept.",
    "receipt": "The buyer has published a receipt that fits the offer, the claim and the result.",
    "failure": "The chosen seller has reported a failure.",
    "deadline": "The offer's deadline has come.",
}


class Transition(NamedTuple):
    source: State
    fact: Fact
    target: State
    shortcut: bool = False  # it passes a step that was lost, or that the profile does not have


START: State = "orphan"
TRANSITIONS = (
    Transition("orphan", "offer", "open"),
    Transition("open", "choice", "awarded"),
    Transition("open", "delivery", "delivered", shortcut=True),
    Transition("open", "receipt", "settled", shortcut=True),
    Transition("open", "deadline", "expired"),
    Transition("awarded", "delivery", "delivered"),
    Transition("awarded", "reject", "rejected", shortcut=True),
    Transition("awarded", "accept", "accepted", shortcut=True),
    Transition("awarded", "receipt", "settled", shortcut=True),
    Transition("awarded", "failure", "failed"),
    Transition("awarded", "deadline", "overdue"),
    # Upstream accepts before it verifies, so a reject outweighs an accept.
    Transition("delivered", "reject", "rejected"),
    Transition("delivered", "accept", "accepted"),
    Transition("delivered", "receipt", "settled", shortcut=True),
    Transition("rejected", "receipt", "settled", shortcut=True),
    Transition("accepted", "receipt", "settled"),
)


def state_of(facts: AbstractSet[Fact]) -> State:
    """One pass is enough, as every row into a state stands before the rows out of it."""
    state = START
    for source, fact, target, _ in TRANSITIONS:
        if source == state and fact in facts:
            state = target
    return state
