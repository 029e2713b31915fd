"""The rules of a message, which make one tag depend on another."""

from collections.abc import Iterator
from itertools import islice

from ..._schema.model import Demand, Message, Rule, Selector
from .changes import ADDITIVE, READERS, WRITERS, Change, essence
from .examples import Tags, tags_for
from .places import Place, covers
from .witness import Probe


def compare_rules(old: Message, new: Message) -> Iterator[Change]:
    before, after = ({str(essence(rule)): rule for rule in each.rules} for each in (old, new))
    for gone, rules, others, side in ((True, before, after, new), (False, after, before, old)):
        places = [Place(*each) for each in side.slots()]
        for rule in (rule for key, rule in rules.items() if key not in others):
            what = f"rule {'removed' if gone else 'added'} ({_text(rule)})"
            breaks = ADDITIVE if _kept_anyway(rule, places) else READERS if gone else WRITERS
            yield Change(new.name, what, breaks, probes=_probes(rule, places, gone), exactly=rule)


def _text(rule: Rule) -> str:
    said = []
    for start, demands in (("with", rule.then), ("without", rule.otherwise)):
        forms = sorted(f"{'' if each.present else 'no '}{each.selector.form}" for each in demands)
        said += [f"{start} {rule.when.form}: {', '.join(forms)}"] * bool(forms)
    return "; ".join(said)


def _kept_anyway(rule: Rule, places: list[Place]) -> bool:
    """Whether the writers of the side that lacks a rule keep it all the same."""

    def written(selector: Selector) -> bool:
        return any(each.may_hold(selector) for each in places)

    def met(demand: Demand) -> bool:
        if not demand.present:
            return not written(demand.selector)
        return any(
            p.slot.min_count and not p.group and covers(demand.selector, p.slot) for p in places
        )

    return all(map(met, (*rule.otherwise, *(rule.then if written(rule.when) else ()))))


def _probes(rule: Rule, places: list[Place], new: bool) -> tuple[Probe, ...]:
    """Events of the side that lacks a rule, each of which breaks it."""

    def example(selector: Selector) -> Tags:
        shapes = [each.slot.tag for each in places if each.may_hold(selector)][:1]
        return tuple(islice(tags_for(selector, shapes), 1))

    cases = (rule.then, example(rule.when), ()), (rule.otherwise, (), (rule.when,))
    return tuple(
        Probe(new, tags, (*absent, each.selector))
        if each.present
        else Probe(new, tags + example(each.selector), absent)
        for demands, tags, absent in cases
        for each in demands
    )
