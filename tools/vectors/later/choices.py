"""The award against the accept in version 2, where each of them has two forms."""

from dataclasses import replace

from ...sessions import Turn
from ..cases import RENAMED, SECOND, Case, Cases, needs
from ..choices import probes, split
from ..stories import Story, audit
from .subjects import EARLIER, OPEN, PRIVATE, PUBLIC, subject


def _parsed(profile: str, folder: str, parser: str, name: str, t: Turn, message: str) -> Case:
    taken = parser == name
    return Case(
        f"award-accept/{folder}/{name}-as-{parser}",
        f"The parser of the {parser} {'takes' if taken else 'does not take'} this {name}.",
        "AWD-2 PRO-5" + " PRO-8" * (profile == SECOND),
        "parse-as",
        {"profile": profile, "message": parser, "event": t.message(message)},
        {"taken": taken},
        needs(profile),
    )


def _parsers() -> Cases:
    events = {
        subject(t, message).key: (t, message)
        for t in (PUBLIC, PRIVATE)
        for message in ("award", "accept")
    }
    for parser in events:
        for name, (t, message) in events.items():
            yield _parsed(SECOND, SECOND, parser, name, t, message)
    second = EARLIER.but(session=True).next()
    for parser in ("award", "turn-accept"):
        yield _parsed(RENAMED, RENAMED, parser, "turn-accept", second, "accept")


def _two_jobs(story: Story, t: Turn) -> Story:
    """The second job needs a tag of its own, which it gets from its time."""
    other = t.but(amount=30, start=t.start + 1)
    return replace(story, events=t.healthy() + other.healthy())


def cases() -> Cases:
    yield from _parsers()
    for form, t in (("public", PUBLIC), ("private", OPEN)):
        yield from probes(t, f"award-accept/{SECOND}/{form}")
        for story in split(t):
            told = _two_jobs(story, t) if story.name == "two-jobs" else story
            yield audit("award-accept", t, replace(told, name=f"{form}/{story.name}"))
