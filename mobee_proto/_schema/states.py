"""The table of a job's states."""

from dataclasses import dataclass

from .checks import load_annotation
from .source import Source


@dataclass(frozen=True)
class Transition:
    """A step from one state to the next. A shortcut passes a step that was lost or is absent."""

    source: str
    fact: str
    target: str
    shortcut: bool = False


@dataclass(frozen=True)
class StateTable:
    """A job starts in the first state. `facts` says when each fact is true."""

    states: tuple[str, ...]
    facts: dict[str, str]
    transitions: tuple[Transition, ...]


def load_states(source: Source) -> StateTable:
    view = source.root("trade/states.json").view(("enum", "x-facts", "x-transitions"))
    states = view["enum"].strings()
    facts = {name: node.of(str) for name, node in view["x-facts"].members().items()}
    transitions: list[Transition] = []
    for node in view["x-transitions"].elements():
        step = load_annotation(node, Transition)
        if not {step.source, step.target} <= set(states) or step.fact not in facts:
            node.fail("a transition names two states and a fact of this table")
        # In this order, one pass over the table finds a job's state.
        if any(earlier.source == step.target for earlier in transitions):
            node.fail("a transition into a state stands before those out of it")
        transitions.append(step)
    return StateTable(states, facts, tuple(transitions))
