"""The entries of a message's tag list: slots, groups and rules."""

from functools import lru_cache

from .model import Demand, Group, Rule, Selector, Slot, Tag
from .source import Node, View
from .values import check_field, class_name, field_name, load_element

_SHAPE = ("type", "prefixItems", "items", "minItems", "contains")
_ANNOTATIONS = ("x-field", "x-class", "x-parties", "x-identifies")


@lru_cache(maxsize=512)  # Most messages refer to the same few.
def load_part(node: Node) -> Slot | Group | Rule:
    """Tell the three constructs apart by their shape, and stop at any other."""
    if not any("if" in link for link in node.chain()):
        return _slot(node)
    view = node.view(("if", "then", "else", "x-field", "x-class", "x-emit"))
    trigger = view["if"].view(["contains"])["contains"]
    if "anyOf" in trigger:
        return _group(view, trigger)
    node.view(("if", "then", "else"))
    return Rule(
        _selector(trigger),
        _demands(view["then"]) if "then" in view else (),
        _demands(view["else"]) if "else" in view else (),
        description=view.get("description", ""),
    )


def _emit(view: View) -> str | None:
    emit = view.text("x-emit")
    if emit not in (None, "always", "never"):
        view["x-emit"].fail('expected "always" or "never"')
    return emit


def _selector(node: Node) -> Selector:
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
    return Selector(constants, min_items, _selector(view["not"]) if "not" in view else None)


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
        name=view.end.stem if whole_file else place.end.pointer.rpartition("/")[2],
        path=view.end.path,
        description=view.get("description", "") or place.get("description", ""),
    )
    if not tag.elements or tag.elements[0].constant is None or tag.elements[0].field:
        view.end.fail("a tag starts with a constant name")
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
    view = node.view(("items", "contains", "minContains", "maxContains", "x-emit"))
    if "items" in view:
        items = view["items"].view(("if", "then"))
        selector, tag = _selector(items["if"]), _tag(items["then"], view)
        if "contains" in view and _selector(view["contains"]) != selector:
            view["contains"].fail("contains must use the selector that items uses")
    else:
        selector, tag = _selector(view["contains"]), _tag(view["contains"], view)
    least, most = 0, None
    for key in ("minContains", "maxContains"):
        # A validator reads these only beside their own `contains`, never across a `$ref`.
        for link in node.chain():
            if key in link and "contains" not in link:
                link[key].fail(f"{key} has no effect without contains beside it")
    if "contains" in view:
        least = view.get("minContains", 1)
        most = view["maxContains"].of(int) if "maxContains" in view else None
    slot = Slot(tag, selector, least, most, _emit(view))
    if problem := _misfit(slot):
        view.end.fail(problem)
    return slot


def _misfit(slot: Slot) -> str | None:
    """Why no field could hold this slot's tags, if none could."""
    tag, count = slot.tag, (slot.least, slot.most)
    if slot.selector.name != tag.elements[0].constant:
        return "the selector picks a tag of another name"
    if tag.parties:
        fits = count == (2, 2) and len(tag.parties) == 2 and not tag.bound
        return None if fits else "x-parties names two roles, and needs exactly two tags"
    if tag.class_name:
        fits = slot.most is None and slot.least <= 1 and bool(tag.field and tag.bound)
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
    selectors = {_selector(node) for node in trigger.view(["anyOf"])["anyOf"].elements()}
    if selectors != {slot.selector for slot in slots}:
        trigger.fail("a group's anyOf must list the selector of each of its tags, and no other")
    group = Group(
        slots,
        field_name(view),
        class_name(view),
        _emit(view),
        name=view.end.stem,
        description=view.get("description", ""),
    )
    if (group.field is None) != (group.class_name is None):
        view.end.fail("a group has both x-field and x-class, or neither")
    if any(slot.tag.parties or slot.emit for slot in slots):
        view.end.fail("x-parties and x-emit are not understood inside a group")
    return group


def _demands(node: Node) -> tuple[Demand, ...]:
    view = node.view(("allOf", "contains", "not"))
    demands: list[Demand] = []
    if "contains" in view:
        demands.append(Demand(_selector(view["contains"]), present=True))
    if "not" in view:
        demands.append(Demand(_selector(view["not"].view(["contains"])["contains"]), present=False))
    for entry in view["allOf"].elements() if "allOf" in view else ():
        demands += _demands(entry)
    return tuple(demands)
