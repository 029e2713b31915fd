"""How a reader tells apart the messages that share one kind."""

from dataclasses import replace

from .model import Message, Profile, Selector, Slot
from .source import SchemaError


def readings(profile: Profile) -> list[tuple[Message, Selector | None]]:
    """What a reader can decode, each with the tag that marks it if its kind is shared.

    Messages with the same kind and layout become one, named like "this-or-that". A further form
    of a message says for itself how it is picked.
    """
    messages = [_merge(alike) for alike in _group_alike(profile)]
    return [(message, _marker(message, _rivals(message, messages))) for message in messages]


def _group_alike(profile: Profile) -> list[list[Message]]:
    """The profile's messages, in lists of those that differ in name alone."""
    groups: list[list[Message]] = []
    for message in profile.messages.values():
        for group in groups:
            if replace(message, name=group[0].name) == group[0]:
                group.append(message)
                break
        else:
            groups.append([message])
    return groups


def _merge(alike: list[Message]) -> Message:
    if len(alike) == 1:
        return alike[0]
    names = [message.name for message in alike]
    description = f"Either {' or '.join(names)}: the profile writes both as the same bytes."
    return replace(alike[0], name="-or-".join(names), description=description)


def _rivals(message: Message, messages: list[Message]) -> list[Message]:
    """The other messages of the same kind, without the other forms of this one."""
    same_kind = (other for other in messages if other.kind == message.kind)
    return [other for other in same_kind if other.meaning != message.meaning]


def _marker(message: Message, rivals: list[Message]) -> Selector | None:
    """A selector for a constant that this message always has, and that every rival refuses."""
    if not rivals:
        return None
    for slot in _single_slots(message):
        selector = slot.selector
        for index, element in enumerate(slot.tag.elements[: slot.tag.min_items]):
            text = element.constant
            if text is None:
                continue
            if all(_refuses(rival, selector, index, text) for rival in rivals):
                constants = dict(selector.constants) | {index: text}
                min_items = max(selector.min_items, index + 1)
                return Selector(tuple(sorted(constants.items())), min_items, selector.without)
    raise SchemaError(
        f"kind {message.kind} is also {rivals[0].name}'s, "
        "and no constant in a required tag tells them apart",
        message.path,
    )


def _single_slots(message: Message) -> list[Slot]:
    """The slots outside any group whose tag stands exactly once."""
    slots = [part for part in message.parts if isinstance(part, Slot)]
    return [slot for slot in slots if slot.min_count == slot.max_count == 1]


def _refuses(message: Message, selector: Selector, index: int, text: str) -> bool:
    """Whether the message refuses this text at this index of the selector's tag."""
    for slot in _single_slots(message):
        if slot.selector == selector and index < len(slot.tag.elements):
            choices = slot.tag.elements[index].value.reader.choices
            if choices is not None and text not in choices:
                return True
    return False
