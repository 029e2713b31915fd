"""`_skims/<name>.py`: a shortcut past each decoder, for tags that stand as writers emit them.

A skim may decline any event, as the decoder then reads it. But what it returns must be what the
decoder returns, with no fault. So each tag that it takes is held to its own slot and kept out of
every other, and no tag may be left over.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice

from mobee_proto._schema.model import Group, Message, Profile, Selector, Slot, Value
from mobee_proto._schema.sharing import readings

from .codecs import Part, construction, variables
from .patterns import ALWAYS, NEVER, Pattern, all_of, any_of, negated
from .readers import results_of, typed, typed_tail
from .text import builder_name, call, camel, function, indent, literal, module, snake
from .values import Values, unique

_IMPORTS = """\
from typing import Literal, cast
from .. import _values as values
from .._runtime import Event
from .._messages import {classes}"""


def render_skims(profile: Profile, values: Values, classes: str) -> str:
    return module(
        f"The messages of {profile.name}, read in one pass if their tags stand as writers emit "
        "them. None leaves the event to the decoder, which takes any order and explains faults.",
        _IMPORTS.format(classes=classes),
        [_Skim(message, values).render() for message, _ in readings(profile)],
    )


@dataclass
class _Case:
    """Tags that are taken together, what they must satisfy, and what is then assigned."""

    patterns: list[Pattern] = field(default_factory=list)
    texts: list[tuple[Value, str]] = field(default_factory=list)
    guards: list[str] = field(default_factory=list)
    then: list[str] = field(default_factory=list)


def _is_fixed(part: Slot | Group) -> bool:
    """Whether every writer puts this one tag here."""
    if isinstance(part, Group) or part.tag.class_name:
        return False
    return bool(part.least) or (part.emit == "always" and not part.tag.fields)


def _is_optional(part: Slot | Group) -> bool:
    """Whether a writer may put it here, and the next tag alone tells if it did."""
    if part.emit == "never":
        return False
    if isinstance(part, Group):
        return _is_fixed(part.slots[0])
    return bool(part.tag.fields) and not part.tag.class_name


def _absent(part: Slot | Group, names: tuple[str, ...]) -> Iterator[tuple[str, str, str]]:
    """Each variable of a part, its type, and its value when the part is not there."""
    if isinstance(part, Group) and part.class_name:
        yield names[0], f"{part.class_name} | None", "None"
    elif isinstance(part, Group):
        for slot, own in _members(part, names):
            yield from _absent(slot, own)
    elif part.tag.class_name:
        yield names[0], f"tuple[{part.tag.class_name}, ...]", "()"
    elif part.tag.field:
        yield names[0], "bool", "False"
    else:
        for name, (kind, _, blank) in zip(names, results_of(part, optional=True), strict=True):
            yield name, kind, blank


def _members(group: Group, names: Iterable[str]) -> list[Part]:
    """The slots of a group, each with its share of the variables."""
    rest = iter(names)
    return [(slot, tuple(islice(rest, len(slot.tag.fields)))) for slot in group.slots]


class _Skim:
    def __init__(self, message: Message, values: Values) -> None:
        self._message, self._values = message, values
        self._parts = variables(message)
        self._names = {name for _, names in self._parts for name in names}
        self._taken: list[tuple[Pattern, str]] = []  # each with the condition that it is there

    def render(self) -> str:
        message, parts = self._message, self._parts
        signature = f"skim_{snake(message.name)}(event: Event) -> {camel(message.name)} | None"
        if any(slot.least and slot.tag.class_name for slot, _ in message.slots()):
            return function(signature, ["return None"])
        done = f"return {construction(message, parts)}"
        if all(_is_fixed(part) for part, _ in parts) and not message.rules:
            case = self._case(parts, ALWAYS)
            return function(signature, [*self._match("event.tags", case, [done]), "return None"])
        body = ["tags, at = [*event.tags, []], 0", *self._walk(parts, ALWAYS)]
        for reason in ("at != len(event.tags)", *self._broken_rules()):
            body += [f"if {reason}:", "    return None"] * (reason != NEVER)
        return function(signature, [*body, done])

    def _walk(self, parts: list[Part], there: str) -> Iterator[str]:
        for fixed, run in groupby(parts, lambda each: _is_fixed(each[0])):
            if fixed:
                yield from self._take(self._case(list(run), there), [], ["return None"])
            else:
                for part, names in run:
                    yield from self._optional(part, names, there)

    def _optional(self, part: Slot | Group, names: tuple[str, ...], there: str) -> Iterator[str]:
        absent = list(_absent(part, names))
        if not _is_optional(part):
            yield from (f"{name}: {kind} = {blank}" for name, kind, blank in absent)
            return
        # The formatter drops a flag that no rule asks for.
        flag = unique(f"has_{names[0] if names else 'group'}", self._names)
        there, then = all_of(there, flag), [f"{flag} = True"]
        if isinstance(part, Group):
            fields = [name for slot in part.slots for name in slot.tag.fields]
            own = {name: unique(name, self._names) for name in fields if part.class_name}
            members = _members(part, own.values() or names)
            first = list(next(groupby(members, lambda each: _is_fixed(each[0])))[1])
            case = self._case(first, there)
            then += self._walk(members[len(first) :], there)
            if part.class_name:
                then.append(f"{names[0]} = {call(builder_name(part.class_name), **own)}")
        else:
            case = self._case([(part, names)], there)
        yield from (f"{name}: {kind}" for name, kind, _ in absent)
        otherwise = [f"{flag} = False", *(f"{name} = {blank}" for name, _, blank in absent)]
        yield from self._take(case, then, otherwise)

    def _take(self, case: _Case, then: list[str], otherwise: list[str]) -> list[str]:
        count = len(case.patterns)
        subject = f"tags[at : at + {count}]" if count > 1 else "tags[at]"
        match = self._match(subject, case, [f"at += {count}", *then])
        return [*match, *indent(["case _:", *indent(otherwise)])]

    def _match(self, subject: str, case: _Case, then: list[str]) -> list[str]:
        pattern = ", ".join(each.source() for each in case.patterns)
        pattern = pattern if subject == "tags[at]" else f"[{pattern}]"
        guard = all_of(*case.guards, *self._values.tests(case.texts))
        head = f"case {pattern}:" if guard == ALWAYS else f"case {pattern} if {guard}:"
        return [f"match {subject}:", *indent([head, *indent([*case.then, *then])])]

    def _case(self, slots: list[Part], there: str) -> _Case:
        case = _Case()
        for slot, names in slots:
            assert isinstance(slot, Slot)
            if slot.tag.parties:
                # The decoder tells the two apart by the author, whatever their order.
                case.guards.append(f"{names[0]} == event.pubkey")
                for role in slot.tag.fields:
                    self._add(case, slot, {1: role}, None, there)
                continue
            places = [index for index, element in enumerate(slot.tag.elements) if element.field]
            texts: dict[int, str] = {}
            for index, name in zip(places, names, strict=False):
                element = slot.tag.elements[index]
                texts[index] = name
                if typed(element, name)[1] != name:
                    texts[index] = unique(f"{name}_text", self._names)
                    case.then.append(f"{name} = {typed(element, texts[index])[1]}")
            tail = unique(f"{names[-1]}_list", self._names) if slot.tag.tail else None
            if slot.tag.tail and tail:
                case.then.append(f"{names[-1]} = {typed_tail(slot.tag.tail, tail)[1]}")
            if slot.tag.field:
                case.then.append(f"{names[0]} = True")
            self._add(case, slot, texts, tail, there)
        return case

    def _add(
        self, case: _Case, slot: Slot, texts: dict[int, str], tail: str | None, there: str
    ) -> None:
        tag = slot.tag
        constants = {i: str(e.filler) for i, e in enumerate(tag.elements) if i not in texts}
        pattern = Pattern(constants, texts, tail)
        case.patterns.append(pattern)
        self._taken.append((pattern, there))
        case.texts += [(tag.elements[index].value, text) for index, text in texts.items()]
        for index, filler in constants.items():
            if tag.elements[index].constant is None:
                test = self._values.test(tag.elements[index].value, literal(filler))
                case.guards.append(test or ALWAYS)
        case.guards += [pattern.selected_by(slot.selector), pattern.reaches(tag.min_items)]
        for other, _ in self._message.slots():
            if other is not slot:
                case.guards.append(negated(pattern.selected_by(other.selector)))
        if tag.contains is not None:
            case.guards.append(pattern.holds(tag.contains))
        if tag.tail and (test := self._values.test(tag.tail.value, "text")):
            case.guards.append(f"all({test} for text in {tail})")

    def _broken_rules(self) -> Iterator[str]:
        for rule in self._message.rules:
            when = self._present(rule.when)
            for applies, demands in ((when, rule.then), (negated(when), rule.otherwise)):
                for demand in demands:
                    present = self._present(demand.selector)
                    yield all_of(applies, negated(present) if demand.present else present)

    def _present(self, selector: Selector) -> str:
        return any_of(*(all_of(there, each.selected_by(selector)) for each, there in self._taken))
