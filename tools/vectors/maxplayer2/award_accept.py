"""The award against the accept in version 2, where each of them has two forms."""

from dataclasses import replace

from ...drafts import Draft
from ...sessions import Turn
from ..award_accept import probes, split_kind_scenarios
from ..cases import MAXPLAYER_1, MAXPLAYER_2, CaseDraft, Cases, with_version_2
from ..scenarios import Scenario, audit_case
from .jobs import OPEN, PRIVATE, PUBLIC, VERSION_1, cases_for


def _parsed(profile: str, parser: str, name: str, event: Draft) -> CaseDraft:
    """A case that gives the event, whose form is `name`, to the parser of the form `parser`."""
    taken = parser == name
    verb = "takes" if taken else "does not take"
    cites = "AWD-2 PRO-5 PRO-8" if profile == MAXPLAYER_2 else "AWD-2 PRO-5"
    return CaseDraft(
        f"award-accept/{profile}/{name}-as-{parser}",
        f"The parser of the {parser} {verb} this {name}.",
        cites,
        "parse-as",
        {"profile": profile, "message": parser, "event": event},
        {"taken": taken},
        with_version_2(profile),
    )


def _parsers() -> Cases:
    events = {
        cases_for(trade, message).key: trade.message(message)
        for trade in (PUBLIC, PRIVATE)
        for message in ("award", "accept")
    }
    for parser in events:
        for name, event in events.items():
            yield _parsed(MAXPLAYER_2, parser, name, event)

    second = VERSION_1.but(session=True).next()
    for parser in ("award", "turn-accept"):
        yield _parsed(MAXPLAYER_1, parser, "turn-accept", second.accept)


def _two_jobs(scenario: Scenario, trade: Turn) -> Scenario:
    """The scenario with a second job that starts later, and so has a job tag of its own."""
    other = trade.but(amount=30, start=trade.start + 1)
    return replace(scenario, events=trade.healthy() + other.healthy())


def cases() -> Cases:
    yield from _parsers()

    for form, trade in (("public", PUBLIC), ("private", OPEN)):
        yield from probes(trade, f"award-accept/{MAXPLAYER_2}/{form}")

        for scenario in split_kind_scenarios(trade):
            if scenario.name == "two-jobs":
                scenario = _two_jobs(scenario, trade)
            yield audit_case(
                "award-accept", trade, replace(scenario, name=f"{form}/{scenario.name}")
            )
