"""The award against the accept: the two have the same tags, and must never be mixed up."""

from ..drafts import RIVAL, STRANGER
from ..trades import Trade
from .cases import DVM, LEGACY, MOBEE_0, WRITABLE, CaseDraft, Cases, sample_trade
from .scenarios import DEADLINE, Scenario, Scenarios, as_buyer, audit_case

_OTHER = {"award": "accept", "accept": "award"}


def _parsers(profile: str) -> Cases:
    cites = "PRO-6" if profile == LEGACY else "AWD-2 PRO-5"
    for parser in ("award", "accept"):
        for name in ("award", "accept"):
            taken = parser == name and profile != LEGACY
            verb = "takes" if taken else "does not take"
            yield CaseDraft(
                f"award-accept/{profile}/{name}-as-{parser}",
                f"The parser of an {parser} {verb} this {name}.",
                cites,
                "parse-as",
                {
                    "profile": profile,
                    "message": parser,
                    "event": sample_trade(profile).message(name),
                },
                {"taken": taken},
                [profile],
            )


def _shared_kind() -> Cases:
    """In mobee-dvm three messages share kind 7000, and their status tells them apart."""
    for parser in ("claim", "accept", "feedback"):
        for name in ("claim", "accept", "feedback"):
            verb = "takes" if parser == name else "does not take"
            yield CaseDraft(
                f"award-accept/{DVM}/{name}-as-{parser}",
                f"On kind 7000, the parser of the {parser} {verb} this {name}.",
                "PRO-5",
                "parse-as",
                {"profile": DVM, "message": parser, "event": sample_trade(DVM).message(name)},
                {"taken": parser == name},
                [DVM],
            )


def probes(trade: Trade, folder: str) -> Cases:
    """The filters that look for a buyer's award or accept must find that event and no other."""
    profile = trade.profile
    for name, other in _OTHER.items():
        missed = {
            other: trade.message(other),
            f"{name} of another job": trade.but(amount=22).message(name),
            f"{name} by a stranger": trade.message(name).but(key=STRANGER),
        }
        yield CaseDraft(
            f"{folder}/probe-{name}",
            f"A probe for the buyer's {name} does not match its {other}.",
            "AWD-2",
            "probe",
            {
                "profile": profile,
                "message": name,
                "offer_id": trade.offer.id,
                "buyer": trade.buyer.pubkey,
            },
            {"filters": {"$match": {name: trade.message(name)}, "$miss": missed}},
            [profile],
        )


def split_kind_scenarios(trade: Trade) -> Scenarios:
    """Scenarios for a profile in which the award and the accept have a kind each."""
    healthy = trade.healthy()
    rival = trade.but(seller=RIVAL)
    other = trade.but(amount=30)
    counts = {"jobs": 2, "awarded": 2, "accepted": 2, "settled": 2, "settled_sats": 51}
    title = "Two finished jobs are two awards, not four."
    events = healthy + other.healthy()
    yield Scenario("two-jobs", title, "OBS-2 AWD-2", events, "settled", totals=counts)

    title = "An award is signed again."
    events = [*healthy, trade.award.later(436)]
    yield Scenario("duplicate", title, "AWD-1", events, "settled", error="award.duplicate")

    title = "Two awards and no accept."
    events = [*healthy[:4], trade.award.later(436)]
    yield Scenario(
        "duplicate-unaccepted", title, "AWD-1 AWD-2", events, "delivered", error="award.duplicate"
    )

    title = "Two claims are awarded, and neither wins."
    events = [*healthy[:3], rival.claim, rival.award]
    yield Scenario(
        "conflict", title, "AWD-1", events, "awarded", error="award.conflict", job={"seller": None}
    )

    title = "A receipt does not mend a conflict."
    events = [*healthy, rival.claim, rival.award]
    yield Scenario("conflict-paid", title, "AWD-1", events, "settled", error="award.conflict")

    title = "A stranger's award is no conflict."
    events = [*healthy, rival.claim, as_buyer(STRANGER, rival.award)]
    yield Scenario(
        "strangers-conflict", title, "OBS-3 AWD-1", events, "settled", remark="job.author"
    )

    title = "A second accept is no second award."
    events = [*healthy, trade.accept.later(9)]
    yield Scenario("accept-twice", title, "AWD-3", events, "settled", remark="accept.repeated")

    title = "The accept is of another claim."
    events = [*healthy[:4], rival.claim, rival.accept]
    yield Scenario(
        "accept-mismatch",
        title,
        "AWD-3",
        events,
        "delivered",
        error="accept.mismatch",
        totals={"accepted": 0},
    )


def _legacy_scenarios(trade: Trade) -> Scenarios:
    """Scenarios for mobee-0-legacy, in which the award and the accept share kind 3405."""
    start = [trade.offer, trade.claim]
    early = trade.award
    late = trade.accept
    delivered = [*start, trade.result]
    rival = trade.but(seller=RIVAL)
    note = "award.ambiguous"
    warning = "award.duplicate-suspected"
    same_second = early.but(created_at=trade.result.created_at)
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
        ("pair-paid", "A receipt relabels nothing.", trade.healthy(), "settled", note),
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
        yield Scenario(name, title, "AWD-5 AWD-4", events, state, remark=remark)

    title = "Two claims are chosen."
    events = [*start, early, rival.claim, rival.accept]
    yield Scenario(
        "conflict",
        title,
        "AWD-5 AWD-1",
        events,
        "awarded",
        error="award.conflict",
        job={"seller": None},
    )

    outsider = trade.but(seller=STRANGER)
    events = [*start, early.later(DEADLINE), outsider.result]
    yield Scenario(
        "late-beside-strangers-result",
        "A stranger's earlier result does not make a late award a possible accept.",
        "OBS-3 JOB-5",
        events,
        "overdue",
        remark="award.late result.unawarded",
        now=DEADLINE * 2,
    )

    events = [*delivered, early, as_buyer(STRANGER, late.but(kind=3406))]
    title = "A stranger's kind 3406 does not show the split."
    yield Scenario("strangers-3406", title, "AWD-4", events, "delivered", remark="job.author")


def _audits() -> Cases:
    """The audit of each scenario, and how it tells mobee-0 from mobee-0-legacy."""
    for profile in WRITABLE:
        for scenario in split_kind_scenarios(sample_trade(profile)):
            yield audit_case(
                "award-accept", sample_trade(profile), scenario, told=profile == MOBEE_0
            )

    legacy = sample_trade(LEGACY)
    split = sample_trade(MOBEE_0)
    for scenario in _legacy_scenarios(legacy):
        yield audit_case("award-accept", legacy, scenario)

    title = "Told that the wire is legacy."
    paid = legacy.healthy()
    scenario = Scenario("told", title, "AWD-5", paid, "settled", remark="award.ambiguous")
    yield audit_case("award-accept", legacy, scenario, told=True)

    title = "The buyer's kind 3406 shows the split."
    healthy = split.healthy()
    yield audit_case(
        "award-accept", split, Scenario("detected", title, "AWD-4", healthy, "settled")
    )

    title = "Beside a kind 3406, two of 3405 are a duplicate."
    events = [*healthy, split.award.later(9)]
    scenario = Scenario(
        "detected-duplicate", title, "AWD-4 AWD-1", events, "settled", error="award.duplicate"
    )
    yield audit_case("award-accept", split, scenario)


def cases() -> Cases:
    yield from _audits()

    for profile in (*WRITABLE, LEGACY):
        yield from _parsers(profile)

    for profile in WRITABLE:
        yield from probes(sample_trade(profile), f"award-accept/{profile}")
    yield from _shared_kind()
