"""Two forms of a message's rules, which make one tag depend on another."""

from collections.abc import Iterator
from itertools import islice

from ..._schema.model import Demand, Message, Rule, Selector
from .changes import Change, who_breaks
from .examples import Tags, tags_for
from .ids import essence
from .places import Place, covers, places_of
from .witness import Probe, Side


def compare_rules(old: Message, new: Message) -> Iterator[Change]:
    for rule in _rules_only_in(old, new):
        places = places_of(new)
        yield Change(
            new.name,
            f"rule removed ({_in_words(rule)})",
            who_breaks(readers=not _kept_anyway(rule, places)),
            probes=_probes(rule, places, "new"),
            exactly=rule,
        )
    for rule in _rules_only_in(new, old):
        places = places_of(old)
        yield Change(
            new.name,
            f"rule added ({_in_words(rule)})",
            who_breaks(writers=not _kept_anyway(rule, places)),
            probes=_probes(rule, places, "old"),
            exactly=rule,
        )


def _rules_only_in(one: Message, other: Message) -> Iterator[Rule]:
    """The rules of `one` that `other` lacks. A rule that is stated twice counts once."""
    seen = [essence(rule) for rule in other.rules]
    for rule in one.rules:
        if essence(rule) not in seen:
            seen.append(essence(rule))
            yield rule


def _in_words(rule: Rule) -> str:
    clauses = []
    if rule.then:
        clauses.append(f"with {rule.when.form}: {_demands_in_words(rule.then)}")
    if rule.otherwise:
        clauses.append(f"without {rule.when.form}: {_demands_in_words(rule.otherwise)}")
    return "; ".join(clauses)


def _demands_in_words(demands: tuple[Demand, ...]) -> str:
    required = [demand.selector.form for demand in demands if demand.present]
    forbidden = [f"no {demand.selector.form}" for demand in demands if not demand.present]
    return ", ".join(sorted(required + forbidden))


def _kept_anyway(rule: Rule, places: list[Place]) -> bool:
    """Whether the writers of the side that lacks a rule keep it all the same."""

    def may_be_written(selector: Selector) -> bool:
        return any(place.may_hold(selector) for place in places)

    def is_always_met(demand: Demand) -> bool:
        if not demand.present:
            return not may_be_written(demand.selector)
        return any(place.is_required and covers(demand.selector, place.slot) for place in places)

    demands = rule.otherwise
    if may_be_written(rule.when):
        demands += rule.then
    return all(is_always_met(demand) for demand in demands)


def _probes(rule: Rule, places: list[Place], side: Side) -> tuple[Probe, ...]:
    """Probes for the side that lacks a rule, each of which breaks one demand of it."""

    def example(selector: Selector) -> Tags:
        shapes = [place.slot.tag for place in places if place.may_hold(selector)]
        return tuple(islice(tags_for(selector, shapes[:1]), 1))

    def breaking(demand: Demand, tags: Tags, absent: tuple[Selector, ...]) -> Probe:
        if demand.present:
            return Probe(side, tags, (*absent, demand.selector))
        return Probe(side, tags + example(demand.selector), absent)

    return (
        *(breaking(demand, example(rule.when), ()) for demand in rule.then),
        *(breaking(demand, (), (rule.when,)) for demand in rule.otherwise),
    )
