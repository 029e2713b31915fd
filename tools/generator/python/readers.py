"""`_tags.py`: a function that reads each tag, each group and each rule, shared by all layouts.

A reader takes `named`, which holds the event's tags by name, and a list of faults. It never raises,
and always returns a value of its type, so that one pass finds every fault of an event. Where it
records a fault, the value that it returns is a placeholder. An emitter for another language needs
the same three kinds of reader.

A tag (`model.tags`) is read in three steps:

1. Find the tags that its `selector` picks. If there are none and `min_count` is 0, it is absent.
2. Test their number against `min_count` and `max_count`. Test each against `min_items`, `max_items`
   and `contains`, and each of its strings against the value of its element or of the tail.
3. Return its `fields`, in the way that `fills` names.

The code says only whether the tags are good. A fault carries the tag's `TagRule`, which holds the
same limits as data, and from which `mobee_proto` works out what to tell the user.

A group (`model.groups`) is absent if none of its selectors picks a tag. Otherwise each of its tags
is read, and a fault in any of them leaves the whole group blank.

A rule (`model.rules`) returns nothing. It tests the demands of `then` if `when` picks a tag, and
those of `otherwise` if it does not.
"""

from ..model import Demand, Group, Model, Rule, Selector, Tag
from ..names import snake, upper
from .results import group_results, tag_results, together
from .selectors import absent, find, finder, present, selector_source, selector_test, tag_name
from .text import (
    assignment,
    block,
    call,
    docstring,
    from_import,
    function,
    literal,
    module,
    optional,
    strings,
    tuple_of,
)
from .values import element_rule, element_test

_IMPORTS = (
    "from typing import Literal, cast",
    "from . import _drafts as drafts",
    "from . import _objects as objects",
    "from . import _values as values",
    "from ._runtime import Faults, Named, RuleFault, Selector, TagFault, TagRule",
    "from ._runtime import exactly, freeze, in_group",
)
_PARAMETERS = "named: Named, faults: Faults"


def render_readers(model: Model) -> str:
    blocks = _finders(model)
    for name, tag in model.tags.items():
        blocks += [_tag_rule(name, tag), _tag_reader(model, name, tag)]
    blocks += [_group_reader(model, name, group) for name, group in model.groups.items()]
    blocks += [_rule_checker(name, rule) for name, rule in model.rules.items()]
    imports = [*_IMPORTS, from_import("._messages", _returned_classes(model))]
    return module("How each tag, each group of tags and each rule is read.", imports, blocks)


def read_tag(model: Model, name: str, arguments: str, prefix: str = "") -> str:
    """An expression that calls a tag's reader, which `prefix` qualifies in another module."""
    tag = model.tags[name]
    read = f"{prefix}read_{snake(name)}({arguments})"
    if tag.min_count or len(tag.fields) != 1:
        return read
    # Most optional tags are absent, and the test costs less than the call.
    [result] = tag_results(model, tag, nullable=True)
    return f"{read} if {tag_name(tag.selector)} in named else {result.blank}"


def _returned_classes(model: Model) -> list[str | None]:
    names = [group.class_name for group in model.groups.values()]
    for tag in model.tags.values():
        names.append(tag.item_class)
        for element in tag.elements:
            if element.field and element.value:
                object_name = model.values[element.value].json
                if object_name:
                    names.append(model.objects[object_name].class_name)
    return names


def _finders(model: Model) -> list[str]:
    """The functions with which the readers of groups and rules test whether a tag is there."""
    selectors: list[Selector] = []
    for group in model.groups.values():
        selectors += [model.tags[part.name].selector for part in group.parts]
    for rule in model.rules.values():
        selectors.append(rule.when)
        selectors += [demand.selector for demand in rule.then + rule.otherwise]
    finders = [finder(selector) for selector in selectors if selector_test(selector)]
    return list(dict.fromkeys(finders))


# Tags


def _tag_rule(name: str, tag: Tag) -> str:
    contains = None if tag.contains is None else literal(tag.contains)
    source = call(
        "TagRule",
        form=literal(tag.form),
        description=literal(tag.description),
        selector=selector_source(tag.selector),
        min_count=tag.min_count,
        max_count=repr(tag.max_count),  # It has no default, so None is written too.
        min_items=tag.min_items,
        max_items=tag.max_items,
        elements=tuple_of(map(element_rule, tag.elements)),
        tail=optional(element_rule, tag.tail),
        contains=contains,
        fields=optional(strings, tag.fields),
    )
    return f"{upper(name)} = {source}"


def _tag_reader(model: Model, name: str, tag: Tag) -> str:
    is_optional = tag.min_count == 0
    result = together(tag_results(model, tag, nullable=is_optional))
    parameters = _PARAMETERS
    body = find(tag.selector)
    if is_optional:
        body += block("if not found", [f"return {result.blank}"])
    if tag.fills == "parties":
        parameters += ", author: str"
        body += _return_parties(model, tag)
    elif tag.max_count is None:
        body += _return_repeated(model, tag, result.value)
    else:
        body += _return_single(model, tag, result.value)
    body.append(f"faults.append(TagFault({upper(name)}, found))")
    if result.blank:
        body.append(f"return {result.blank}")
    return function(f"read_{snake(name)}({parameters}) -> {result.type}", body)


def _return_single(model: Model, tag: Tag, value: str) -> list[str]:
    """Statements that return `value` if `found` is one well-formed tag."""
    test = _well_formed(model, tag, "tag")
    body = []
    if test or (tag.fields and tag.fills == "elements"):
        body.append("tag = found[0]")
    if test:
        body += block(f"if {test}", [f"return {value}"])
    else:
        body.append(f"return {value}")
    return block("if len(found) == 1", body)


def _return_repeated(model: Model, tag: Tag, value: str) -> list[str]:
    """Statements that return `value` if `found` is one or more well-formed tags."""
    condition = "found"
    test = _well_formed(model, tag, "tag")
    if test:
        condition += f" and all({test} for tag in found)"
    return block(f"if {condition}", [f"return {value}"])


def _return_parties(model: Model, tag: Tag) -> list[str]:
    """Statements that return the author's key, if its role has a field, and then the other's.

    If neither of two keys is the author's, the first is taken for it, and the `author` check of the
    message reports that. A single tag stands for both parties, unless the author's is optional.
    """

    def return_keys(author: str, other: str) -> str:
        if len(tag.fields) == 2:
            return f"return {author}, {other}"
        return f"return {other}"

    may_be_single = tag.min_count == 1
    tests = [_well_formed(model, tag, "first"), _well_formed(model, tag, "second")]
    if may_be_single:
        tests.append("first[1] != second[1]")
    lines = [
        "if len(found) == 2:",
        "    first, second = found",
        f"    if {' and '.join(tests)}:",
        "        if second[1] == author:",
        f"            {return_keys('author', 'first[1]')}",
        f"        {return_keys('first[1]', 'second[1]')}",
    ]
    if may_be_single:
        author = "author" if tag.author_optional else "found[0][1]"
        test = _well_formed(model, tag, "found[0]")
        lines += block(f"if len(found) == 1 and {test}", [return_keys(author, "found[0][1]")])
    return lines


def _well_formed(model: Model, tag: Tag, variable: str) -> str:
    """An expression for what a selected tag must also satisfy, or "" if there is nothing more."""
    tests = _length_tests(tag, variable)
    for index, element in enumerate(tag.elements):
        test = element_test(model, element, f"{variable}[{index}]")
        tested_by_selector = element.value is None and index in tag.selector.constants
        if test is None or tested_by_selector:
            continue
        if index >= tag.min_items:
            test = f"(len({variable}) <= {index} or {test})"
        tests.append(test)
    if tag.tail:
        test = element_test(model, tag.tail, "text")
        if test:
            tests.append(f"all({test} for text in {variable}[{len(tag.elements)}:])")
    if tag.contains is not None:
        tests.append(f"{literal(tag.contains)} in {variable}")
    return " and ".join(tests)


def _length_tests(tag: Tag, variable: str) -> list[str]:
    if tag.max_items == tag.min_items:
        return [f"len({variable}) == {tag.min_items}"]
    tests = []
    if tag.min_items > tag.selector.min_items:
        tests.append(f"len({variable}) >= {tag.min_items}")
    if tag.max_items is not None:
        tests.append(f"len({variable}) <= {tag.max_items}")
    return tests


# Groups and rules


def _group_reader(model: Model, name: str, group: Group) -> str:
    result = together(group_results(model, group))
    return_blank = f"return {result.blank}"
    tags = {part.name: model.tags[part.name] for part in group.parts}
    any_present = " or ".join(dict.fromkeys(present(tag.selector) for tag in tags.values()))

    body = [docstring(group.description or name)]
    body += block(f"if not ({any_present})", [return_blank])
    body.append("group_faults: Faults = []")
    # A group with a class is read into a draft of it, and any other into local variables.
    prefix = ""
    if group.class_name:
        prefix = "draft."
        body.append(f"draft = drafts.{group.class_name}()")
    for key, tag in tags.items():
        targets = [prefix + field for field in tag.fields]
        body.append(assignment(targets, read_tag(model, key, "named, group_faults")))
    fields = strings(model.fields_of_group(name))
    record = f"faults += in_group({literal(name)}, {fields}, group_faults)"
    body += block("if group_faults", [record, return_blank])
    if group.at_most:
        exceeds = " > ".join(prefix + field for field in group.at_most)
        body += block(f"if {exceeds}", [return_blank])
    body.append(f"return {result.value}")
    return function(f"read_{snake(name)}_group({_PARAMETERS}) -> {result.type}", body)


def _rule_checker(name: str, rule: Rule) -> str:
    description = f"_{upper(name)}_RULE"
    trigger = f"_{upper(name)}_RULE_TRIGGER"

    def enforce(demands: tuple[Demand, ...]) -> list[str]:
        lines = []
        for demand in demands:
            selector = selector_source(demand.selector)
            fault = call("RuleFault", description, selector, wanted=demand.present, when=trigger)
            unmet = absent(demand.selector) if demand.present else present(demand.selector)
            lines += block(f"if {unmet}", [f"faults.append({fault})"])
        return lines

    if rule.otherwise:
        body = block(f"if {present(rule.when)}", [*enforce(rule.then), "return"])
        body += enforce(rule.otherwise)
    else:
        body = block(f"if {absent(rule.when)}", ["return"])
        body += enforce(rule.then)
    return "\n".join(
        [
            f"{description} = ({literal(rule.description)})",
            f"{trigger} = {selector_source(rule.when)}",
            function(f"check_{snake(name)}({_PARAMETERS}) -> None", body),
        ]
    )
