"""Finds a state from facts, by the table in schemas/trade/states.json.

Events come in any order, so a state is never kept and advanced. The fold gathers facts from all
that it holds, and walks the table from the start: at each state, the first row whose fact holds.
"""

from collections.abc import Mapping

from mobee_wire._states import START, TRANSITIONS, Fact, State


def state_of(facts: Mapping[Fact, object]) -> State:
    """One pass is enough, as every row into a state stands before the rows out of it."""
    state = START
    for source, fact, target in TRANSITIONS:
        if source == state and facts[fact]:
            state = target
    return state
