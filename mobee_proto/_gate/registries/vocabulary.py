"""The words and the numbers by which a constant is recognised."""

from collections import defaultdict

from ..._schema.model import Profile, Wire
from .sources.declarations import Name, words


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


IDENTITIES = ("namespace", "version")
# What a list of every message means, such as `ALL_KINDS`. It stands beside the subscriptions.
ALL_MESSAGES = "all"

KIND_WORDS = word_set("kind kinds")
VERSION_WORDS = word_set("version ver")
# Words that may stand in any name, and say nothing of what it means.
NEUTRAL_WORDS = word_set(
    """default exports event events nostr market marketplace protocol proto wire message messages
    msg const consts constants registry defs profile profiles v k"""
)
# Names for the field that holds a row's number, as in `OFFER.kind`.
FIELD_WORDS = KIND_WORDS | word_set("value number num const id")


def wire_values(profile: Profile) -> dict[str, int | str]:
    """A profile's kinds by their messages, with its namespace and its version."""
    return {**profile.kinds, "namespace": profile.namespace, "version": profile.version}


class Vocabulary:
    """All that the schemas say of names and numbers, seen from one profile."""

    def __init__(self, wire: Wire, profile: Profile) -> None:
        self.profile = profile
        profiles = wire.profiles.values()
        everywhere = [message for other in profiles for message in other.messages.values()]
        # A registry need not have an optional kind, so the name of one marks no constant as ours.
        optional = {message.meaning for message in everywhere if message.optional}
        optional -= set(profile.required_kinds)
        required = [message for message in everywhere if message.meaning not in optional]

        # The names of all profiles' required messages, the longest first.
        self.messages = sorted(
            {message.meaning for message in required}, key=lambda name: (-len(name), name)
        )
        self.optional_kinds = {
            name: kind for name, kind in profile.kinds.items() if name in optional
        }
        # A profile that adopts another's messages is a later one, unknown to older files.
        self.versions = {
            other.version for other in profiles if other is profile or not other.owners
        }
        self.profile_names = sorted(map(words, wire.profiles), key=len, reverse=True)
        # The names that the market has had, such as "mobee".
        self.brands = frozenset(word for other in profiles for word in words(other.namespace))
        self.roles = frozenset(message.author for message in required)
        # The name of the tag that carries each identity.
        self.identity_tags: dict[str, str] = {
            slot.tag.identifies: slot.selector.name
            for message in profile.messages.values()
            for slot, _ in message.slots()
            if slot.tag.identifies
        }
        # The values that each message and each identity has in some profile.
        self.known_values: dict[str, set[int | str]] = defaultdict(set)
        for other in profiles:
            for name, value in wire_values(other).items():
                self.known_values[name].add(value)
        # The messages that each list must hold.
        self.lists = {
            name: [message for message in members if message in profile.required_kinds]
            for name, members in profile.subscriptions.items()
        }
        self.lists[ALL_MESSAGES] = list(profile.required_kinds)

    def words(self, text: str) -> Name:
        """The words of a name. A message is one word, even if it is written as in `HeartBeat`."""
        found: list[str] = []
        for word in words(text):
            if found and found[-1] + word in self.messages:
                found[-1] += word
            else:
                found.append(word)
        return tuple(found)
