"""`_tags.py`: a function that reads each tag, each group and each rule, shared by all layouts.

A reader takes the event's tags by name, and a list of faults. It always returns a value of its
type. Where it records a fault, that value is a placeholder.
"""

from typing import NamedTuple

from ..model import Demand, Element, Group, Model, Rule, Tag
from ..names import snake, upper
from .selectors import find, finder, present, selector_source, selects, tag_name
from .text import (
    call,
    docstring,
    function,
    indent,
    literal,
    module,
    strings,
    tuple_of,
)
from .values import element_rule, element_test

_IMPORTS = """\
from typing import Literal, cast
from . import _drafts as drafts
from . import _objects as objects
from . import _values as values
from ._runtime import Faults, Named, RuleFault, Selector, TagFault, TagRule, exactly
from ._runtime import freeze, in_group
from ._messages import {classes}"""
_PARAMETERS = "named: Named, faults: Faults"


class Read(NamedTuple):
    """What a reader returns, as source: its type, its value, and its value with no good tag."""

    type: str
    value: str
    blank: str


def _cast(kind: str, expression: str) -> str:
    """A quoted type is not built on each call, but a long one could not be wrapped."""
    return f"cast({kind if len(kind) > 70 else repr(kind)}, {expression})"


def _element(model: Model, element: Element, text: str) -> Read:
    value = model.values[str(element.value)]
    choices = value.reader.choices
    if value.json:
        kind = str(model.objects[value.json].class_name)
        parsed = f"objects.{upper(value.json)}.read_field({literal(element.field)}, {text}, faults)"
        return Read(kind, _cast(kind, parsed), _cast(kind, "None"))
    if value.type == "integer":
        return Read("int", f"int({text})", "0")
    if value.type == "boolean" and choices:
        return Read("bool", f"{text} == {literal(choices[0])}", "False")
    if choices:
        kind = f"Literal[{', '.join(map(literal, choices))}]"
        return Read(kind, _cast(kind, text), literal(choices[0]))
    return Read("str", text, '""')


def _elements(model: Model, tag: Tag, optional: bool) -> list[Read]:
    """One for each field that the tag's elements fill."""
    reads = [_element(model, e, f"tag[{index}]") for index, e in enumerate(tag.elements) if e.field]
    if optional:
        reads = [Read(f"{read.type} | None", read.value, "None") for read in reads]
    if tag.tail:
        kind = f"tuple[{_element(model, tag.tail, '').type}, ...]"
        rest = f"tuple(tag[{len(tag.elements)}:])"
        reads.append(Read(kind, _cast(kind, rest) if "Literal" in kind else rest, "()"))
    return reads


def _together(reads: list[Read]) -> Read:
    if not reads:
        return Read("None", "", "")
    if len(reads) == 1:
        return reads[0]
    kinds, values, blanks = (", ".join(column) for column in zip(*reads, strict=True))
    return Read(f"tuple[{kinds}]", values, blanks)


def tag_reads(model: Model, tag: Tag, optional: bool) -> list[Read]:
    """One for each of the tag's fields."""
    if tag.fills == "flag":
        return [Read("bool", "True", "False")]
    if tag.fills == "parties":
        return [Read("str", "", '""') for _ in tag.fields]
    if tag.fills == "list":
        names = [
            element.field for element in (*tag.elements, tag.tail) if element and element.field
        ]
        values = [read.value for read in _elements(model, tag, optional=False)]
        item = call(str(tag.item_class), **dict(zip(names, values, strict=True)))
        return [Read(f"tuple[{tag.item_class}, ...]", f"tuple({item} for tag in found)", "()")]
    return _elements(model, tag, optional)


def group_reads(model: Model, group: Group) -> list[Read]:
    """One for each field that the group fills. Their values are the variables of its reader."""
    tags = [model.tags[part.name] for part in group.parts]
    fields = [field for tag in tags for field in tag.fields]
    if group.class_name:
        value = f"freeze(draft, {group.class_name})"
        return [Read(f"{group.class_name} | None", value, "None")]
    reads = [read for tag in tags for read in tag_reads(model, tag, optional=True)]
    return [read._replace(value=field) for read, field in zip(reads, fields, strict=True)]


def assignment(names: list[str] | tuple[str, ...], expression: str) -> str:
    return f"{', '.join(names)} = {expression}" if names else expression


def guarded_read(model: Model, name: str, arguments: str) -> str:
    """An expression that reads a tag. Most optional tags are absent, and then it makes no call."""
    tag = model.tags[name]
    read = f"read_{snake(name)}({arguments})"
    if tag.min_count or len(tag.fields) != 1:
        return read
    [absent] = tag_reads(model, tag, optional=True)
    return f"{read} if {tag_name(tag.selector)} in named else {absent.blank}"


def render_readers(model: Model) -> str:
    sought = [model.tags[part.name].selector for g in model.groups.values() for part in g.parts]
    for rule in model.rules.values():
        sought += [rule.when, *(demand.selector for demand in rule.then + rule.otherwise)]
    blocks = list(dict.fromkeys(finder(selector) for selector in sought if selects(selector)))
    for name, tag in model.tags.items():
        blocks += [_tag_rule(name, tag), _tag_reader(model, name, tag)]
    blocks += [_group_reader(model, name, group) for name, group in model.groups.items()]
    blocks += [_rule_checker(name, rule) for name, rule in model.rules.items()]
    imports = _IMPORTS.format(classes=", ".join(model.classes))
    return module("How each tag, each group of tags and each rule is read.", imports, blocks)


def _tag_rule(name: str, tag: Tag) -> str:
    source = call(
        "TagRule",
        form=literal(tag.form),
        description=literal(tag.description),
        selector=selector_source(tag.selector),
        min_count=tag.min_count,
        max_count=str(tag.max_count),
        min_items=tag.min_items,
        max_items=tag.max_items,
        elements=tuple_of(map(element_rule, tag.elements)),
        tail=element_rule(tag.tail) if tag.tail else None,
        contains=None if tag.contains is None else literal(tag.contains),
        fields=strings(tag.fields) if tag.fields else None,
    )
    return f"{upper(name)} = {source}"


def _well_formed(model: Model, tag: Tag, variable: str = "tag") -> str:
    """What the variable must satisfy, beyond being selected. It is empty if that is enough."""
    tests = []
    if tag.max_items == tag.min_items:
        tests.append(f"len({variable}) == {tag.min_items}")
    else:
        if tag.min_items > tag.selector.min_items:
            tests.append(f"len({variable}) >= {tag.min_items}")
        if tag.max_items is not None:
            tests.append(f"len({variable}) <= {tag.max_items}")
    for index, element in enumerate(tag.elements):
        test = element_test(model, element, f"{variable}[{index}]")
        if test is None or (element.value is None and index in tag.selector.constants):
            continue
        tests.append(test if index < tag.min_items else f"(len({variable}) <= {index} or {test})")
    if tag.tail and (test := element_test(model, tag.tail, "text")):
        tests.append(f"all({test} for text in {variable}[{len(tag.elements)}:])")
    if tag.contains is not None:
        tests.append(f"{literal(tag.contains)} in {variable}")
    return " and ".join(tests)


def _tag_reader(model: Model, name: str, tag: Tag) -> str:
    read = _together(tag_reads(model, tag, optional=not tag.min_count))
    good = _well_formed(model, tag)
    parameters = _PARAMETERS
    body = find(tag.selector)
    if not tag.min_count:
        body += ["if not found:", f"    return {read.blank}"]
    if tag.fills == "parties":
        parameters += ", author: str"
        body += _parties(model, tag)
    elif tag.max_count is None:
        each_good = f" and all({good} for tag in found)" if good else ""
        body += [f"if found{each_good}:", f"    return {read.value}"]
    else:
        done = [f"return {read.value}"]
        if good:
            done = [f"if {good}:", *indent(done)]
        if good or (tag.fields and tag.fills == "elements"):
            done = ["tag = found[0]", *done]
        body += ["if len(found) == 1:", *indent(done)]
    body.append(f"faults.append(TagFault({upper(name)}, found))")
    if read.blank:
        body.append(f"return {read.blank}")
    return function(f"read_{snake(name)}({parameters}) -> {read.type}", body)


def _parties(model: Model, tag: Tag) -> list[str]:
    """Returns the author's key, if its role has a field, and then the other party's."""

    def returning(author: str, other: str) -> str:
        return f"return {author}, {other}" if len(tag.fields) == 2 else f"return {other}"

    both = [_well_formed(model, tag, "first"), _well_formed(model, tag, "second")]
    if tag.min_count == 1:
        both.append("first[1] != second[1]")
    lines = [
        "if len(found) == 2:",
        "    first, second = found",
        f"    if {' and '.join(both)}:",
        "        if second[1] == author:",
        f"            {returning('author', 'first[1]')}",
        f"        {returning('first[1]', 'second[1]')}",
    ]
    if tag.min_count == 1:
        lines += [
            f"if len(found) == 1 and {_well_formed(model, tag, 'found[0]')}:",
            f"    {returning('author' if tag.author_optional else 'found[0][1]', 'found[0][1]')}",
        ]
    return lines


def _group_reader(model: Model, name: str, group: Group) -> str:
    read = _together(group_reads(model, group))
    tags = {part.name: model.tags[part.name] for part in group.parts}
    filled = [group.field] if group.field else [f for tag in tags.values() for f in tag.fields]
    triggers = [present(tag.selector) for tag in tags.values()]
    holder = "draft." if group.class_name else ""
    body = [
        docstring(group.description or name),
        f"if not ({' or '.join(dict.fromkeys(triggers))}):",
        f"    return {read.blank}",
        "own: Faults = []",
    ]
    if group.class_name:
        body.append(f"draft = drafts.{group.class_name}()")
    for key, tag in tags.items():
        targets = [holder + field for field in tag.fields]
        body.append(assignment(targets, guarded_read(model, key, "named, own")))
    body += [
        "if own:",
        f"    faults += in_group({literal(name)}, {strings(filled)}, own)",
        f"    return {read.blank}",
    ]
    if group.at_most:
        exceeds = " > ".join(holder + field for field in group.at_most)
        body += [f"if {exceeds}:", f"    return {read.blank}"]
    body.append(f"return {read.value}")
    return function(f"read_{snake(name)}_group({_PARAMETERS}) -> {read.type}", body)


def _rule_checker(name: str, rule: Rule) -> str:
    def enforced(demands: tuple[Demand, ...]) -> list[str]:
        lines = []
        for demand in demands:
            fault = call(
                "RuleFault",
                constant,
                selector_source(demand.selector),
                wanted=demand.present,
                when=f"{constant}_TRIGGER",
            )
            lines.append(f"if {present(demand.selector, wanted=not demand.present)}:")
            lines.append(f"    faults.append({fault})")
        return lines

    constant = f"_{upper(name)}_RULE"
    body = [f"if {present(rule.when)}:", *indent([*enforced(rule.then), "return"])]
    body += enforced(rule.otherwise)
    if not rule.otherwise:
        body = [f"if {present(rule.when, wanted=False)}:", "    return", *enforced(rule.then)]
    return "\n".join(
        [
            f"{constant} = ({literal(rule.description)})",
            f"{constant}_TRIGGER = {selector_source(rule.when)}",
            function(f"check_{snake(name)}({_PARAMETERS}) -> None", body),
        ]
    )
