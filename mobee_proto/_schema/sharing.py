"""How a reader tells apart the messages that share one kind."""

from dataclasses import replace

from .model import Message, Profile, Selector, Slot
from .source import SchemaError


def readings(profile: Profile) -> list[tuple[Message, Selector | None]]:
    """What a reader can decode, each with the tag that marks it if its kind is shared.

    Messages with the same kind and layout become one, named like "this-or-that". A further form
    of a message says for itself how it is picked.
    """
    merged: list[Message] = []
    for message in profile.messages.values():
        for index, other in enumerate(merged):
            if replace(message, name=other.name) == other:
                name = f"{other.name}-or-{message.name}"
                meanings = name.replace("-or-", " or ")
                prose = f"Either {meanings}: the profile writes both as the same bytes."
                merged[index] = replace(other, name=name, description=prose)
                break
        else:
            merged.append(message)
    return [(message, _marker(message, _rivals(message, merged))) for message in merged]


def _rivals(message: Message, messages: list[Message]) -> list[Message]:
    same_kind = (other for other in messages if other.kind == message.kind)
    return [other for other in same_kind if other.meaning != message.meaning]


def _marker(message: Message, rivals: list[Message]) -> Selector | None:
    if not rivals:
        return None
    for slot in _singles(message):
        for index, element in enumerate(slot.tag.elements[: slot.tag.min_items]):
            text = element.constant
            if text is not None and all(_refuses(r, slot.selector, index, text) for r in rivals):
                constants = dict(slot.selector.constants) | {index: text}
                least = max(slot.selector.min_items, index + 1)
                return Selector(tuple(sorted(constants.items())), least, slot.selector.without)
    raise SchemaError(
        f"{message.path}: kind {message.kind} is also {rivals[0].name}'s, "
        "and no constant in a required tag tells them apart"
    )


def _singles(message: Message) -> list[Slot]:
    return [
        p for p in message.parts if isinstance(p, Slot) and (p.min_count, p.max_count) == (1, 1)
    ]


def _refuses(message: Message, selector: Selector, index: int, text: str) -> bool:
    for slot in _singles(message):
        if slot.selector == selector and index < len(slot.tag.elements):
            choices = slot.tag.elements[index].value.reader.choices
            if choices is not None and text not in choices:
                return True
    return False
