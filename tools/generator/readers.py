"""`_tags.py`: a function that reads each tag and each group, shared by all profiles."""

from dataclasses import replace

from mobee_proto._schema.model import Element, Group, Selector, Slot, Wire

from .text import builder_name, call, docstring, function, indent, literal, module, snake, tuple_of
from .values import Values, unique

IMPORTS = """\
from typing import Literal
from {dots} import _values as values
from {dots}_runtime import ANY, Codec, Event, Faults, Named, RuleFault, Selector, Tag, TagFault
from {dots}_runtime import TagRule, in_group, one_of
from {dots}_messages import {classes}"""
_PARAMETERS = "named: Named, faults: Faults"


def selector_source(selector: Selector) -> str:
    parts = [literal(selector.form), repr(selector.constants), str(selector.min_items)]
    without = [selector_source(selector.without)] if selector.without else []
    return f"Selector({', '.join(parts + without)})"


def _selects(selector: Selector) -> list[str]:
    """What `tag` must satisfy, beyond its name."""
    tests = [f"len(tag) >= {selector.min_items}"] if selector.min_items > 1 else []
    tests += [f"tag[{index}] == {literal(text)}" for index, text in selector.constants[1:]]
    if selector.without and selector.without.name == selector.name:
        tests.append(f"not ({' and '.join(_selects(selector.without)) or 'True'})")
    return tests


def present(selector: Selector) -> str:
    """An expression that is true if the selector picks any tag."""
    name, tests = literal(selector.name), " and ".join(_selects(selector))
    return f"any({tests} for tag in named.get({name}, ()))" if tests else f"{name} in named"


def _find(selector: Selector) -> list[str]:
    bucket, tests = f"named.get({literal(selector.name)}, ())", " and ".join(_selects(selector))
    if not tests:
        return [f"found = {bucket}"]
    # Before Python 3.12 a comprehension is a call, and costs more than the loop.
    return ["found = []", f"for tag in {bucket}:", f"    if {tests}:", "        found.append(tag)"]


def _cast(kind: str, expression: str) -> str:
    """A quoted type is not built on each call, but a long one could not be wrapped."""
    return f"cast({kind if len(kind) > 70 else repr(kind)}, {expression})"


def typed(element: Element, text: str) -> tuple[str, str, str]:
    """The element's type, an expression for its value, and a placeholder of that type."""
    value, choices = element.value, element.value.reader.choices
    if value.type == "integer":
        return "int", f"int({text})", "0"
    if value.type == "boolean" and choices:
        return "bool", f"{text} == {literal(choices[0])}", "False"
    if choices:
        kind = f"Literal[{', '.join(map(literal, choices))}]"
        return kind, _cast(kind, text), literal(choices[0])
    return "str", text, '""'


def typed_tail(element: Element, texts: str) -> tuple[str, str, str]:
    kind, value = f"tuple[{typed(element, '')[0]}, ...]", f"tuple({texts})"
    return kind, _cast(kind, value) if "Literal" in kind else value, "()"


def results_of(slot: Slot, optional: bool) -> list[tuple[str, str, str]]:
    """`typed` for each field that the slot's tag fills."""
    tag = slot.tag
    results = [typed(e, f"tag[{index}]") for index, e in enumerate(tag.elements) if e.field]
    if optional:
        results = [(f"{kind} | None", value, "None") for kind, value, _ in results]
    if tag.tail:
        results.append(typed_tail(tag.tail, f"tag[{len(tag.elements)}:]"))
    return results


def _together(results: list[tuple[str, str, str]]) -> tuple[str, str, str]:
    if len(results) <= 1:
        return results[0] if results else ("None", "", "")
    kinds, values, blanks = (", ".join(column) for column in zip(*results, strict=True))
    return f"tuple[{kinds}]", values, blanks


def assignment(names: tuple[str, ...], expression: str) -> str:
    return f"{', '.join(names)} = {expression}" if names else expression


class Readers:
    def __init__(self, wire: Wire, values: Values) -> None:
        self._values = values
        self._blocks: list[str] = []
        self._names: dict[Slot | Group, str] = {}
        self._taken: set[str] = set()
        # A tag that is required in one place and optional in another has two readers.
        self._required = {
            slot.tag
            for profile in wire.profiles.values()
            for message in profile.messages.values()
            for slot, _ in message.slots()
            if slot.least
        }

    def name(self, part: Slot | Group) -> str:
        """`read_<name>` reads the part, and for a slot, `<NAME>` is its rule."""
        part = replace(part, emit=None)
        if part not in self._names:
            if isinstance(part, Group):
                name = unique(f"{snake(part.name)}_group", self._taken)
                self._blocks.append(self._group(part, name))
            else:
                name = unique(self._wanted(part), self._taken)
                self._blocks += [self._rule(part, name), self._slot(part, name)]
            self._names[part] = name
        return self._names[part]

    def _wanted(self, slot: Slot) -> str:
        path = slot.tag.path.split("/")
        words = [path[1]] if path[0] == "profiles" else []
        if not slot.least and slot.tag in self._required and "optional" not in slot.tag.name:
            words.append("optional")
        name = snake("-".join([*words, slot.tag.name]))
        return name if name.isidentifier() and name != "any" else "tag"

    def _rule(self, slot: Slot, name: str) -> str:
        tag = slot.tag
        source = call(
            "TagRule",
            form=literal(tag.form),
            description=literal(tag.description),
            selector=selector_source(slot.selector),
            least=slot.least,
            most=str(slot.most),
            min_items=tag.min_items,
            elements=tuple_of(self._values.rule(element.value) for element in tag.elements),
            tail=self._values.rule(tag.tail.value) if tag.tail else None,
            contains=None if tag.contains is None else literal(tag.contains),
            fields=tuple_of(map(literal, tag.fields)) if tag.fields else None,
        )
        return f"{name.upper()} = {source}"

    def _well_formed(self, slot: Slot) -> str:
        """What `tag` must satisfy, beyond being selected."""
        tag, selector = slot.tag, slot.selector
        tests = [f"len(tag) >= {tag.min_items}"] if tag.min_items > selector.min_items else []
        for index, element in enumerate(tag.elements):
            test = self._values.test(element.value, f"tag[{index}]")
            if test and (index, element.constant) not in selector.constants:
                tests.append(test if index < tag.min_items else f"(len(tag) <= {index} or {test})")
        if tag.tail and (test := self._values.test(tag.tail.value, "text")):
            tests.append(f"all({test} for text in tag[{len(tag.elements)}:])")
        if tag.contains is not None:
            tests.append(f"{literal(tag.contains)} in tag")
        return " and ".join(tests) or "True"

    def _slot(self, slot: Slot, name: str) -> str:
        tag, good = slot.tag, self._well_formed(slot)
        each_good = "" if good == "True" else f" and all({good} for tag in found)"
        parameters, body = _PARAMETERS, _find(slot.selector)
        if tag.parties:
            parameters, kind, blank = f"{parameters}, author: str", "tuple[str, str]", '"", ""'
            body = self._parties(slot, body, good)
        elif tag.class_name:
            fields = zip(tag.bound, results_of(slot, optional=False), strict=True)
            item = call(
                builder_name(tag.class_name), **{str(e.field): value for e, (_, value, _) in fields}
            )
            kind, blank = f"tuple[{tag.class_name}, ...]", "()"
            body += [] if slot.least else ["if not found:", "    return ()"]
            body += [f"if found{each_good}:", f"    return tuple({item} for tag in found)"]
        elif slot.most is None:
            kind, blank = "None", ""
            body += [f"if found{each_good}:", "    return"]
        else:
            results = results_of(slot, optional=not slot.least)
            kind, value, blank = ("bool", "True", "False") if tag.field else _together(results)
            body += [] if slot.least else ["if not found:", f"    return {blank}"]
            body += ["if len(found) == 1:"]
            if good != "True" or tag.bound:
                body += ["    tag = found[0]"]
            done = [f"return {value}"]
            body += indent(done if good == "True" else [f"if {good}:", *indent(done)])
        body.append(f"faults.append(TagFault({name.upper()}, found))")
        body += [f"return {blank}"] if blank else []
        return function(f"read_{name}({parameters}) -> {kind}", body)

    def _parties(self, slot: Slot, body: list[str], good: str) -> list[str]:
        both = " and ".join(good.replace("tag", each) for each in ("first", "second"))
        return [
            docstring("The author's key, then the other party's: the tags' order is free."),
            *body,
            "if len(found) == 2:",
            "    first, second = found",
            f"    if {both}:",
            "        if second[1] == author:",
            "            return second[1], first[1]",
            "        return first[1], second[1]",
        ]

    def _group(self, group: Group, name: str) -> str:
        fields = tuple(field for slot in group.slots for field in slot.tag.fields)
        if group.class_name:
            kind, blank = f"{group.class_name} | None", "None"
            value = call(builder_name(group.class_name), **{field: field for field in fields})
        else:
            results = [result for slot in group.slots for result in results_of(slot, optional=True)]
            (kind, _, blank), value = _together(results), ", ".join(fields)
        wanted = " or ".join(dict.fromkeys(self._trigger(slot.selector) for slot in group.slots))
        reads = [assignment(s.tag.fields, f"read_{self.name(s)}(named, own)") for s in group.slots]
        body = [
            docstring(group.description or group.name),
            *(f"if not ({wanted}):", f"    return {blank}", "own: Faults = []", *reads),
            *("if own:", f"    faults += in_group({literal(group.name)}, own)"),
            *([f"    return {blank}"] if blank else []),
            *([f"return {value}"] if value else []),
        ]
        return function(f"read_{name}({_PARAMETERS}) -> {kind}", body)

    @staticmethod
    def _trigger(selector: Selector) -> str:
        # Most events lack the group, and a lookup by name is much cheaper than a scan.
        quick = f"{literal(selector.name)} in named"
        return quick if present(selector) == quick else f"({quick} and {present(selector)})"

    def render(self, classes: str) -> str:
        imports = "from typing import cast\n" + IMPORTS.format(dots=".", classes=classes)
        return module("How each tag and each group of tags is read.", imports, self._blocks)
