"""Loads the entries of a message's tag list: slots, groups and rules.

The `tags` of a message is an `allOf`, and each entry constrains the whole list of tags. An entry is
one of three constructs, which are told apart by their keywords:

    slot   {"items": {"if": SELECTOR, "then": TAG}, "contains": SELECTOR, "maxContains": 1}
    group  {"if": {"contains": {"anyOf": [SELECTOR, ...]}}, "then": {"allOf": [SLOT, ...]}}
    rule   {"if": {"contains": SELECTOR}, "then": DEMANDS, "else": DEMANDS}

A selector picks tags by the constants in them, and says nothing of whether they are well formed.
In a slot, `items` says that every picked tag must fit the tag's schema, and `contains` counts the
picked tags. Tags that no selector picks are ignored, unless the message is closed. A group says
that its slots apply as soon as any of its tags is there. A rule demands or forbids other tags.

A slot must also map onto the fields of a class. `_why_no_field_fits` lists the ways in which it
can, which `generated/model.json` calls a tag's `fills`.
"""

from dataclasses import replace
from functools import lru_cache
from typing import get_args

from . import keywords
from .model import Demand, Emit, Group, Identity, Rule, Selector, Slot, Tag
from .source import Node, View
from .values import check_field, class_name, field_name, load_element

_ARRAY_KEYWORDS = ("type", "prefixItems", "items", "minItems", "maxItems", "contains")
_ANNOTATIONS = ("x-field", "x-class", "x-parties", "x-author-optional", "x-identifies")
_TAG_KEYWORDS = (*_ARRAY_KEYWORDS, *_ANNOTATIONS)


@lru_cache(maxsize=512)  # Most messages refer to the same few.
def load_part(node: Node) -> Slot | Group | Rule:
    """One entry of a tag list. Stops at any construct but the three."""
    if "x-lenient" in node:
        return _lenient(node.view(["x-lenient"])["x-lenient"])
    part = _part(node)
    if isinstance(part, Group) and part.at_most:
        node.fail("x-at-most is understood only under x-lenient, as no validator checks it")
    return part


def _lenient(node: Node) -> Slot | Group:
    """The part under `x-lenient`. A validator ignores the annotation, so its tags hold anything."""
    part = _part(node)
    if isinstance(part, Rule) or (isinstance(part, Slot) and part.min_count):
        node.fail("only an optional tag or a group can be lenient")
    return replace(part, lenient=True)


def _part(node: Node) -> Slot | Group | Rule:
    if not any("if" in link for link in node.chain()):
        return _slot(node)
    view = node.view(("if", "then", "else", "x-field", "x-class", "x-emit", "x-at-most"))
    trigger = _contained(view["if"])
    if "anyOf" in trigger:
        return _group(view, trigger)
    return _rule(node, trigger)


def _contained(node: Node) -> Node:
    """The selector of a schema that has `contains` and nothing else."""
    return node.view(["contains"])["contains"]


def _alternatives(node: Node) -> list[Node]:
    """The entries of a schema that has `anyOf` and nothing else."""
    return node.view(["anyOf"])["anyOf"].elements()


def _emit(view: View) -> Emit | None:
    return keywords.one_of(view, "x-emit", get_args(Emit), 'expected "always" or "never"')


def _identifies(view: View) -> Identity | None:
    problem = 'expected "namespace", "version" or "versions"'
    return keywords.one_of(view, "x-identifies", get_args(Identity), problem)


@lru_cache(maxsize=1024)  # Several messages share a selector.
def load_selector(node: Node) -> Selector:
    view = node.view(("type", "prefixItems", "minItems", "not", "x-identifies"))
    view.expect("type", "array")
    constants = {}
    for index, item in enumerate(view["prefixItems"].elements()):
        if item.data is not True:
            constants[index] = keywords.constant(item)
    if 0 not in constants:
        node.fail("a selector starts with the tag's name")
    min_items = view["minItems"].of(int)
    if min_items <= max(constants):
        view["minItems"].fail("a selector's minItems must reach its last constant")
    # The order of an anyOf means nothing, so it must not make two selectors differ.
    without = sorted(map(load_selector, _excluded(view)), key=lambda other: other.constants)
    return Selector(tuple(constants.items()), min_items, tuple(without))


def _excluded(selector: View) -> list[Node]:
    """The selectors under a selector's `not`."""
    if "not" not in selector:
        return []
    if "anyOf" in selector["not"]:
        return _alternatives(selector["not"])
    return [selector["not"]]


def _tag(node: Node, slot: View) -> Tag:
    """A tag's schema. One that has no file of its own is named after the slot that holds it."""
    view = node.view(_TAG_KEYWORDS)
    view.expect("type", "array")
    parties = keywords.members(view, "x-parties")
    for role, member in parties.items():
        check_field(member, role)
    has_own_file = view.end.pointer == ""
    tag = Tag(
        elements=tuple(map(load_element, view["prefixItems"].elements())),
        min_items=view["minItems"].of(int),
        tail=keywords.optional(view, "items", load_element),
        contains=keywords.optional(view, "contains", keywords.constant),
        field=field_name(view),
        class_name=class_name(view),
        parties=tuple((role, member.of(str)) for role, member in parties.items()),
        identifies=_identifies(view),
        max_items=view.number("maxItems"),
        author_optional=view.get("x-author-optional", False),
        name=view.end.stem if has_own_file else keywords.last_step(slot.end),
        path=view.end.path,
        description=view.get("description", "") or slot.get("description", ""),
    )
    _check_elements(tag, view)
    return tag


def _check_elements(tag: Tag, view: View) -> None:
    """Stop unless a writer knows what to put in each element, and a reader finds each field."""
    if not tag.elements or tag.elements[0].constant is None or tag.elements[0].field:
        view.end.fail("a tag starts with a constant name")
    if tag.max_items is not None and (tag.tail or tag.max_items != len(tag.elements)):
        view["maxItems"].fail("maxItems is understood only as the number of prefixItems")
    if tag.tail and (not tag.tail.field or tag.tail.value.type != "string"):
        view["items"].fail("a tag's tail is a list of strings, and needs x-field")
    for index, element in enumerate(tag.elements):
        # A party's key, and no other element, has neither a field of its own nor a filler.
        is_party_key = bool(tag.parties) and index == 1
        has_neither = element.field is None and element.filler is None
        if has_neither != is_party_key:
            view["prefixItems"][index].fail("an element needs x-field, const or default")
        if (element.field or is_party_key) and index >= tag.min_items:
            view["minItems"].fail("minItems must reach every element that has a field")


def _slot(node: Node) -> Slot:
    view = node.view(("items", "contains", "minContains", "maxContains", "x-emit", "x-any-place"))
    if "items" in view:
        items = view["items"].view(("if", "then"))
        selector = load_selector(items["if"])
        tag = _tag(items["then"], view)
        if "contains" in view and load_selector(view["contains"]) != selector:
            view["contains"].fail("contains must use the selector that items uses")
    else:
        # A tag of constants alone is its own selector.
        selector = load_selector(view["contains"])
        tag = _tag(view["contains"], view)
    min_count, max_count = _counts(view)
    slot = Slot(
        tag, selector, min_count, max_count, _emit(view), any_place=view.get("x-any-place", False)
    )
    problem = _why_no_field_fits(slot)
    if problem:
        view.end.fail(problem)
    return slot


def _counts(slot: View) -> tuple[int, int | None]:
    """The minimum and the maximum number of a slot's tags."""
    for key in ("minContains", "maxContains"):
        # A validator reads these only beside their own `contains`, never across a `$ref`.
        for link in slot.start.chain():
            if key in link and "contains" not in link:
                link[key].fail(f"{key} has no effect without contains beside it")
    if "contains" not in slot:
        return 0, None
    return slot.get("minContains", 1), slot.number("maxContains")


def _why_no_field_fits(slot: Slot) -> str | None:
    """The reason why no field could hold this slot's tags, or None if one can."""
    tag = slot.tag
    counts = (slot.min_count, slot.max_count)
    if slot.selector.name != tag.elements[0].constant:
        return "the selector picks a tag of another name"
    if tag.parties:
        # Each role has a field, which holds its key.
        if tag.author_optional:
            fits = counts == (1, 2) and len(tag.parties) in (1, 2)
        else:
            fits = counts in ((1, 2), (2, 2)) and len(tag.parties) == 2
        if not fits or tag.bound:
            return "x-parties names two roles, in one or two tags"
    elif tag.class_name:
        # One field holds a list, with an instance of the class for each tag.
        repeated = slot.max_count is None and slot.min_count <= 1
        if not (repeated and tag.field and tag.bound):
            return "x-class is for a repeated tag that has x-field and fields"
    elif tag.field:
        # One field says whether the tag is there.
        if counts != (0, 1) or tag.bound:
            return "x-field alone is for an optional tag of constants"
    else:
        # Each element fills its own field, so only a tag that fills none can be repeated.
        single = counts in ((0, 1), (1, 1))
        repeated_constants = counts == (1, None) and not tag.bound
        if not (single or repeated_constants):
            return "this count is not understood: a repeated tag needs x-field and x-class"
    return None


def _group(view: View, trigger: Node) -> Group:
    if "else" in view:
        view["else"].fail("a group has no else")
    slots = tuple(map(_slot, view["then"].view(["allOf"])["allOf"].elements()))
    selectors = set(map(load_selector, _alternatives(trigger)))
    if selectors != {slot.selector for slot in slots}:
        trigger.fail("a group's anyOf must list the selector of each of its tags, and no other")
    group = Group(
        slots=slots,
        field=field_name(view),
        class_name=class_name(view),
        emit=_emit(view),
        at_most=keywords.strings(view, "x-at-most"),
        name=view.end.stem,
        description=view.get("description", ""),
    )
    if (group.field is None) != (group.class_name is None):
        view.end.fail("a group has both x-field and x-class, or neither")
    if any(slot.tag.parties or slot.emit for slot in slots):
        view.end.fail("x-parties and x-emit are not understood inside a group")
    return group


def _rule(node: Node, trigger: Node) -> Rule:
    view = node.view(("if", "then", "else"))
    return Rule(
        when=load_selector(trigger),
        then=keywords.optional(view, "then", _demands) or (),
        otherwise=keywords.optional(view, "else", _demands) or (),
        name=view.end.stem,
        description=view.get("description", ""),
    )


def _demands(node: Node) -> tuple[Demand, ...]:
    view = node.view(("allOf", "contains", "not"))
    demands: list[Demand] = []
    if "contains" in view:
        demands.append(Demand(load_selector(view["contains"]), present=True))
    if "not" in view:
        demands.append(Demand(load_selector(_contained(view["not"])), present=False))
    for entry in keywords.elements(view, "allOf"):
        demands += _demands(entry)
    return tuple(demands)


def check_closed(node: Node, slots: list[Slot]) -> None:
    """Stop unless `items` lists exactly these slots' tags, each with no further element."""
    listed = {_tag(entry, entry.view(_TAG_KEYWORDS)) for entry in _alternatives(node)}
    if listed != {_without_further_elements(slot.tag) for slot in slots}:
        node.fail("a closed set lists each tag of allOf with its maxItems, and no other tag")
    if any(slot.lenient or slot.max_count is None for slot in slots):
        node.fail("a closed set has no tag that is lenient, or that may be repeated")


def _without_further_elements(tag: Tag) -> Tag:
    if tag.tail:
        return tag
    return replace(tag, max_items=len(tag.elements))
