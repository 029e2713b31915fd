"""The award against the accept: the two have the same tags, and must never be mixed up."""

from collections.abc import Iterator

from ..drafts import RIVAL, STRANGER
from ..trades import Trade
from .cases import DEFAULT, DVM, LEGACY, WRITABLE, Case, Cases, trade
from .stories import Story, audit, by

_OTHER = {"award": "accept", "accept": "award"}


def _parsers(profile: str) -> Cases:
    for parser in _OTHER:
        for name in ("award", "accept"):
            taken = parser == name and profile != LEGACY
            yield Case(
                f"award-accept/{profile}/{name}-as-{parser}",
                f"The parser of an {parser} {'takes' if taken else 'does not take'} this {name}.",
                "PRO-6" if profile == LEGACY else "AWD-2 PRO-5",
                "parse-as",
                {"profile": profile, "message": parser, "event": trade(profile).message(name)},
                {"taken": taken},
                [profile],
            )


def _shared_kind() -> Cases:
    for parser in ("claim", "accept", "feedback"):
        for name in ("claim", "accept", "feedback"):
            verb = "takes" if parser == name else "does not take"
            yield Case(
                f"award-accept/{DVM}/{name}-as-{parser}",
                f"On kind 7000, the parser of the {parser} {verb} this {name}.",
                "PRO-5",
                "parse-as",
                {"profile": DVM, "message": parser, "event": trade(DVM).message(name)},
                {"taken": parser == name},
                [DVM],
            )


def probes(t: Trade, folder: str) -> Cases:
    profile = t.profile
    for name, other in _OTHER.items():
        missed = {
            other: t.message(other),
            f"{name} of another job": t.but(amount=22).message(name),
            f"{name} by a stranger": t.message(name).but(key=STRANGER),
        }
        yield Case(
            f"{folder}/probe-{name}",
            f"A probe for the buyer's {name} does not match its {other}.",
            "AWD-2",
            "probe",
            {"profile": profile, "message": name, "offer_id": t.offer.id, "buyer": t.buyer.pubkey},
            {"filters": {"$match": {name: t.message(name)}, "$miss": missed}},
            [profile],
        )


def split(t: Trade) -> Iterator[Story]:
    whole, rival, other = t.healthy(), t.but(seller=RIVAL), t.but(amount=30)
    counts = {"jobs": 2, "awarded": 2, "accepted": 2, "settled": 2, "settled_sats": 51}
    title, events = "Two finished jobs are two awards, not four.", whole + other.healthy()
    yield Story("two-jobs", title, "OBS-2 AWD-2", events, "settled", totals=counts)
    title, events = "An award is signed again.", [*whole, t.award.later(436)]
    yield Story("duplicate", title, "AWD-1", events, "settled", error="award.duplicate")
    title, events = "Two awards and no accept.", [*whole[:4], t.award.later(436)]
    yield Story(
        "duplicate-unaccepted", title, "AWD-1 AWD-2", events, "delivered", error="award.duplicate"
    )
    title, events = (
        "Two claims are awarded, and neither wins.",
        [*whole[:3], rival.claim, rival.award],
    )
    yield Story(
        "conflict", title, "AWD-1", events, "awarded", error="award.conflict", job={"seller": None}
    )
    title, events = "A receipt does not mend a conflict.", [*whole, rival.claim, rival.award]
    yield Story("conflict-paid", title, "AWD-1", events, "settled", error="award.conflict")
    title, events = (
        "A stranger's award is no conflict.",
        [*whole, rival.claim, by(STRANGER, rival.award)],
    )
    yield Story("strangers-conflict", title, "OBS-3 AWD-1", events, "settled", remark="job.author")
    title, events = "A second accept is no second award.", [*whole, t.accept.later(9)]
    yield Story("accept-twice", title, "AWD-3", events, "settled", remark="accept.repeated")
    title, events = "The accept is of another claim.", [*whole[:4], rival.claim, rival.accept]
    yield Story(
        "accept-mismatch",
        title,
        "AWD-3",
        events,
        "delivered",
        error="accept.mismatch",
        totals={"accepted": 0},
    )


def _legacy(t: Trade) -> Iterator[Story]:
    start, early, late = [t.offer, t.claim], t.award, t.accept
    delivered, rival = [*start, t.result], t.but(seller=RIVAL)
    note, warning = "award.ambiguous", "award.duplicate-suspected"
    same_second = early.but(created_at=t.result.created_at)
    for name, title, events, state, remark in (
        ("one", "One event, and no result.", [*start, early], "awarded", ""),
        ("one-before", "One event, before the result.", [*delivered, early], "delivered", ""),
        (
            "one-after",
            "One event after the result is no certain accept.",
            [*delivered, late],
            "delivered",
            "",
        ),
        (
            "pair",
            "Two events around the result are one award.",
            [*delivered, early, late],
            "delivered",
            note,
        ),
        ("pair-paid", "A receipt relabels nothing.", t.healthy(), "settled", note),
        (
            "pair-same-second",
            "Equal times give no order.",
            [*delivered, early, same_second],
            "delivered",
            note,
        ),
        (
            "pair-after",
            "Two events after the result.",
            [*delivered, late, late.later(9)],
            "delivered",
            note,
        ),
        (
            "pair-before",
            "Two events before the result.",
            [*delivered, early, early.later(9)],
            "delivered",
            warning,
        ),
        ("pair-no-result", "Two events, and no result.", [*start, early, late], "awarded", warning),
        (
            "three",
            "Three events for one claim.",
            [*delivered, early, late, late.later(9)],
            "delivered",
            warning,
        ),
    ):
        yield Story(name, title, "AWD-5 AWD-4", events, state, remark=remark)
    title, events = "Two claims are chosen.", [*start, early, rival.claim, rival.accept]
    yield Story(
        "conflict",
        title,
        "AWD-5 AWD-1",
        events,
        "awarded",
        error="award.conflict",
        job={"seller": None},
    )
    events = [*delivered, early, by(STRANGER, late.but(kind=3406))]
    title = "A stranger's kind 3406 does not show the split."
    yield Story("strangers-3406", title, "AWD-4", events, "delivered", remark="job.author")


def _counts() -> Cases:
    for profile in WRITABLE:
        for story in split(trade(profile)):
            yield audit("award-accept", trade(profile), story, told=profile == DEFAULT)
    old, new = trade(LEGACY), trade(DEFAULT)
    for story in _legacy(old):
        yield audit("award-accept", old, story)
    title, paid = "Told that the wire is legacy.", old.healthy()
    story = Story("told", title, "AWD-5", paid, "settled", remark="award.ambiguous")
    yield audit("award-accept", old, story, told=True)
    title, whole = "The buyer's kind 3406 shows the split.", new.healthy()
    yield audit("award-accept", new, Story("detected", title, "AWD-4", whole, "settled"))
    title, events = "Beside a kind 3406, two of 3405 are a duplicate.", [*whole, new.award.later(9)]
    story = Story(
        "detected-duplicate", title, "AWD-4 AWD-1", events, "settled", error="award.duplicate"
    )
    yield audit("award-accept", new, story)


def cases() -> Cases:
    yield from _counts()
    for profile in (*WRITABLE, LEGACY):
        yield from _parsers(profile)
    for profile in WRITABLE:
        yield from probes(trade(profile), f"award-accept/{profile}")
    yield from _shared_kind()
