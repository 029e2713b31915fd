"""The entries of a message's tag list: slots, groups and rules."""

from dataclasses import replace
from functools import lru_cache

from .model import Demand, Group, Rule, Selector, Slot, Tag
from .source import Node, View
from .values import check_field, class_name, field_name, load_element

_SHAPE = ("type", "prefixItems", "items", "minItems", "maxItems", "contains")
_ANNOTATIONS = ("x-field", "x-class", "x-parties", "x-author-optional", "x-identifies")


@lru_cache(maxsize=512)  # Most messages refer to the same few.
def load_part(node: Node) -> Slot | Group | Rule:
    """Tell the three constructs apart by their shape, and stop at any other."""
    if "x-lenient" in node:
        return _lenient(node.view(["x-lenient"])["x-lenient"])
    part = _part(node)
    if isinstance(part, Group) and part.at_most:
        node.fail("x-at-most is understood only under x-lenient, as no validator checks it")
    return part


def _lenient(node: Node) -> Slot | Group:
    """A validator ignores the annotation, and so lets such tags hold anything."""
    part = _part(node)
    if isinstance(part, Rule) or (isinstance(part, Slot) and part.min_count):
        node.fail("only an optional tag or a group can be lenient")
    return replace(part, lenient=True)


def _part(node: Node) -> Slot | Group | Rule:
    if not any("if" in link for link in node.chain()):
        return _slot(node)
    view = node.view(("if", "then", "else", "x-field", "x-class", "x-emit", "x-at-most"))
    trigger = view["if"].view(["contains"])["contains"]
    if "anyOf" in trigger:
        return _group(view, trigger)
    node.view(("if", "then", "else"))
    return Rule(
        load_selector(trigger),
        _demands(view["then"]) if "then" in view else (),
        _demands(view["else"]) if "else" in view else (),
        name=view.end.stem,
        description=view.get("description", ""),
    )


def _emit(view: View) -> str | None:
    emit = view.text("x-emit")
    if emit not in (None, "always", "never"):
        view["x-emit"].fail('expected "always" or "never"')
    return emit


def load_selector(node: Node) -> Selector:
    view = node.view(("type", "prefixItems", "minItems", "not", "x-identifies"))
    view.expect("type", "array")
    constants = tuple(
        (index, item.view(["const"])["const"].of(str))
        for index, item in enumerate(view["prefixItems"].elements())
        if item.data is not True
    )
    if not constants or constants[0][0] != 0:
        node.fail("a selector starts with the tag's name")
    min_items = view["minItems"].of(int)
    if min_items <= constants[-1][0]:
        view["minItems"].fail("a selector's minItems must reach its last constant")
    excluded = []
    if "not" in view and "anyOf" in view["not"]:
        excluded = view["not"].view(["anyOf"])["anyOf"].elements()
    elif "not" in view:
        excluded = [view["not"]]
    # The order of an anyOf means nothing, so it must not make two selectors differ.
    without = sorted(map(load_selector, excluded), key=lambda each: each.constants)
    return Selector(constants, min_items, tuple(without))


def _tag(node: Node, place: View) -> Tag:
    view = node.view((*_SHAPE, *_ANNOTATIONS))
    view.expect("type", "array")
    parties = view["x-parties"].members() if "x-parties" in view else {}
    for role, member in parties.items():
        check_field(member, role)
    whole_file = view.end.pointer == ""
    tag = Tag(
        tuple(load_element(item) for item in view["prefixItems"].elements()),
        view["minItems"].of(int),
        load_element(view["items"]) if "items" in view else None,
        view["contains"].view(["const"])["const"].of(str) if "contains" in view else None,
        field_name(view),
        class_name(view),
        tuple((role, member.of(str)) for role, member in parties.items()),
        view.text("x-identifies"),
        view.number("maxItems"),
        author_optional=view.get("x-author-optional", False),
        name=view.end.stem if whole_file else place.end.pointer.rpartition("/")[2],
        path=view.end.path,
        description=view.get("description", "") or place.get("description", ""),
    )
    if not tag.elements or tag.elements[0].constant is None or tag.elements[0].field:
        view.end.fail("a tag starts with a constant name")
    if tag.max_items is not None and (tag.tail or tag.max_items != len(tag.elements)):
        view["maxItems"].fail("maxItems is understood only as the number of prefixItems")
    if tag.tail and (not tag.tail.field or tag.tail.value.type != "string"):
        view["items"].fail("a tag's tail is a list of strings, and needs x-field")
    for index, element in enumerate(tag.elements):
        free = element.field is None and element.filler is None
        if free != bool(parties and index == 1):
            view["prefixItems"][index].fail("an element needs x-field, const or default")
        if (element.field or free) and index >= tag.min_items:
            view["minItems"].fail("minItems must reach every element that has a field")
    return tag


def _slot(node: Node) -> Slot:
    view = node.view(("items", "contains", "minContains", "maxContains", "x-emit", "x-any-place"))
    if "items" in view:
        items = view["items"].view(("if", "then"))
        selector, tag = load_selector(items["if"]), _tag(items["then"], view)
        if "contains" in view and load_selector(view["contains"]) != selector:
            view["contains"].fail("contains must use the selector that items uses")
    else:
        selector, tag = load_selector(view["contains"]), _tag(view["contains"], view)
    least, most = 0, None
    for key in ("minContains", "maxContains"):
        # A validator reads these only beside their own `contains`, never across a `$ref`.
        for link in node.chain():
            if key in link and "contains" not in link:
                link[key].fail(f"{key} has no effect without contains beside it")
    if "contains" in view:
        least = view.get("minContains", 1)
        most = view["maxContains"].of(int) if "maxContains" in view else None
    slot = Slot(tag, selector, least, most, _emit(view), any_place=view.get("x-any-place", False))
    if problem := _misfit(slot):
        view.end.fail(problem)
    return slot


def _misfit(slot: Slot) -> str | None:
    """Why no field could hold this slot's tags, if none could."""
    tag, count = slot.tag, (slot.min_count, slot.max_count)
    if slot.selector.name != tag.elements[0].constant:
        return "the selector picks a tag of another name"
    if tag.parties:
        if tag.author_optional:
            fits = count == (1, 2) and len(tag.parties) in (1, 2)
        else:
            fits = count in ((1, 2), (2, 2)) and len(tag.parties) == 2
        return None if fits and not tag.bound else "x-parties names two roles, in one or two tags"
    if tag.class_name:
        fits = slot.max_count is None and slot.min_count <= 1 and bool(tag.field and tag.bound)
        return None if fits else "x-class is for a repeated tag that has x-field and fields"
    if tag.field:
        fits = count == (0, 1) and not tag.bound
        return None if fits else "x-field alone is for an optional tag of constants"
    if count in ((0, 1), (1, 1)) or (count == (1, None) and not tag.bound):
        return None
    return "this count is not understood: a repeated tag needs x-field and x-class"


def _group(view: View, trigger: Node) -> Group:
    if "else" in view:
        view["else"].fail("a group has no else")
    slots = tuple(_slot(node) for node in view["then"].view(["allOf"])["allOf"].elements())
    selectors = {load_selector(node) for node in trigger.view(["anyOf"])["anyOf"].elements()}
    if selectors != {slot.selector for slot in slots}:
        trigger.fail("a group's anyOf must list the selector of each of its tags, and no other")
    group = Group(
        slots,
        field_name(view),
        class_name(view),
        _emit(view),
        view["x-at-most"].strings() if "x-at-most" in view else (),
        name=view.end.stem,
        description=view.get("description", ""),
    )
    if (group.field is None) != (group.class_name is None):
        view.end.fail("a group has both x-field and x-class, or neither")
    if any(slot.tag.parties or slot.emit for slot in slots):
        view.end.fail("x-parties and x-emit are not understood inside a group")
    return group


def check_closed(node: Node, slots: list[Slot]) -> None:
    """Stop unless `items` lists exactly these slots' tags, each with no further element."""
    entries = node.view(["anyOf"])["anyOf"].elements()
    listed = [_tag(entry, entry.view((*_SHAPE, *_ANNOTATIONS))) for entry in entries]
    wanted = [
        slot.tag if slot.tag.tail else replace(slot.tag, max_items=len(slot.tag.elements))
        for slot in slots
    ]
    if set(listed) != set(wanted):
        node.fail("a closed set lists each tag of allOf with its maxItems, and no other tag")
    if any(slot.lenient or slot.max_count is None for slot in slots):
        node.fail("a closed set has no tag that is lenient, or that may be repeated")


def _demands(node: Node) -> tuple[Demand, ...]:
    view = node.view(("allOf", "contains", "not"))
    demands: list[Demand] = []
    if "contains" in view:
        demands.append(Demand(load_selector(view["contains"]), present=True))
    if "not" in view:
        demands.append(
            Demand(load_selector(view["not"].view(["contains"])["contains"]), present=False)
        )
    for entry in view["allOf"].elements() if "allOf" in view else ():
        demands += _demands(entry)
    return tuple(demands)
