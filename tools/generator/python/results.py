"""What the reader of a tag or a group returns, as Python source."""

from typing import NamedTuple

from ..model import Element, Group, Model, Tag
from ..names import upper
from .text import call, literal, literal_type

_LONGEST_QUOTED_TYPE = 70


class Returned(NamedTuple):
    """The source of a returned value: its type, and two expressions.

    `value` is what a well-formed `tag` holds. `blank` stands in for it where the tag is absent or
    malformed.
    """

    type: str
    value: str
    blank: str


def together(results: list[Returned]) -> Returned:
    """What one function returns for all of these: nothing, the one value, or a tuple."""
    if not results:
        return Returned("None", "", "")
    if len(results) == 1:
        return results[0]
    return Returned(
        type=f"tuple[{', '.join(result.type for result in results)}]",
        value=", ".join(result.value for result in results),
        blank=", ".join(result.blank for result in results),
    )


def tag_results(model: Model, tag: Tag, nullable: bool) -> list[Returned]:
    """One result for each of the tag's fields. With `nullable`, an absent element gives None."""
    match tag.fills:
        case "flag":
            return [Returned("bool", "True", "False")]
        case "parties":
            # Which key is whose is decided by statements, so there is no one expression for it.
            return [Returned("str", "", '""') for _ in tag.fields]
        case "list":
            fields = _element_results(model, tag, nullable=False)
            item = call(str(tag.item_class), **{name: fields[name].value for name in fields})
            items = f"tuple({item} for tag in found)"
            return [Returned(f"tuple[{tag.item_class}, ...]", items, "()")]
        case "elements":
            return list(_element_results(model, tag, nullable).values())


def group_results(model: Model, group: Group) -> list[Returned]:
    """One result for each field that the group fills. Its value is a variable of the reader."""
    if group.class_name:
        value = f"freeze(draft, {group.class_name})"
        return [Returned(f"{group.class_name} | None", value, "None")]
    results = []
    for part in group.parts:
        tag = model.tags[part.name]
        for field, result in zip(tag.fields, tag_results(model, tag, nullable=True), strict=True):
            results.append(Returned(result.type, field, result.blank))
    return results


def _element_results(model: Model, tag: Tag, nullable: bool) -> dict[str, Returned]:
    """The result for each field that the tag's elements and its tail fill."""
    results = {}
    for index, element in enumerate(tag.elements):
        if element.field:
            result = _element(model, element, f"tag[{index}]")
            if nullable:
                result = Returned(f"{result.type} | None", result.value, "None")
            results[element.field] = result
    if tag.tail:
        results[str(tag.tail.field)] = _tail(model, tag.tail, start=len(tag.elements))
    return results


def _element(model: Model, element: Element, text: str) -> Returned:
    """The result for one element, whose string is the expression `text`."""
    value = model.values[str(element.value)]
    choices = value.reader.choices
    if value.json:
        cls = str(model.objects[value.json].class_name)
        parsed = f"objects.{upper(value.json)}.read_field({literal(element.field)}, {text}, faults)"
        return Returned(cls, _cast(cls, parsed), _cast(cls, "None"))
    if value.type == "integer":
        return Returned("int", f"int({text})", "0")
    if value.type == "boolean" and choices:
        return Returned("bool", f"{text} == {literal(choices[0])}", "False")
    if choices:
        annotation = literal_type(choices)
        return Returned(annotation, _cast(annotation, text), literal(choices[0]))
    return Returned("str", text, '""')


def _tail(model: Model, tail: Element, start: int) -> Returned:
    choices = model.values[str(tail.value)].reader.choices
    rest = f"tuple(tag[{start}:])"
    if not choices:
        return Returned("tuple[str, ...]", rest, "()")
    annotation = f"tuple[{literal_type(choices)}, ...]"
    return Returned(annotation, _cast(annotation, rest), "()")


def _cast(annotation: str, expression: str) -> str:
    # A quoted type is not built on each call, but ruff could not wrap a long one.
    if len(annotation) <= _LONGEST_QUOTED_TYPE:
        annotation = repr(annotation)
    return f"cast({annotation}, {expression})"
