"""Jobs of several turns: what each turn costs, and which of its events count."""

from collections.abc import Sequence
from dataclasses import replace

from ...drafts import RIVAL, STRANGER, Draft
from ...sessions import PrivateTurn, Turn
from ...trades import creq_of
from ..cases import MAXPLAYER_2, Cases, Data
from ..forms import ANSWER
from ..scenarios import DEADLINE, Scenario, Scenarios, audit_case, having
from .jobs import OPEN, PUBLIC, VERSION_1


def _events(turns: Sequence[Turn]) -> list[Draft]:
    return [event for turn in turns for event in turn.healthy()]


def _paid(first: Turn, turns: int) -> Data:
    """The totals of a job in which this many turns are paid."""
    return {"settled_sats": first.amount * turns}


def _money(first: Turn) -> Scenarios:
    turns = first.turns(3)
    _, second, third = turns
    three_turns = _events(turns)
    two_turns = _events(turns[:2])
    for name, title, events, paid in (
        ("three-turns", "Three paid turns are one award, and one settled job.", three_turns, 3),
        ("all-twice", "Each event of two turns arrives twice.", two_turns * 2, 2),
        (
            "receipt-twice",
            "A turn's second receipt adds nothing.",
            [*two_turns, second.receipt.later(9)],
            2,
        ),
        ("asked", "A turn that is only asked for costs nothing.", [*two_turns, third.follow_up], 2),
        ("unpaid", "A turn with no receipt is not counted.", three_turns[:-1], 2),
        ("closed", "A close costs nothing.", [*two_turns, second.close], 2),
    ):
        yield Scenario(name, title, "SES-4 OBS-2", events, "settled", totals=_paid(first, paid))

    for name, title, job, state, paid in (
        ("inline", "Two turns are answered inline.", first.but(answer=ANSWER), "settled", 2),
        ("free", "Two free turns.", first.but(free=True, amount=0), "accepted", 0),
    ):
        events = _events(job.turns(2))
        yield Scenario(
            name, title, "SES-3 SES-4", events, state, trade=job, totals=_paid(job, paid)
        )

    again = second.but(commit="ab" * 20)
    title = "Two deliveries of one turn are paid."
    events = [*two_turns, again.result, again.receipt]
    error = "receipt.conflict result.repeated"
    yield Scenario(
        "paid-twice", title, "JOB-13 SES-4", events, "settled", error=error, totals=_paid(first, 2)
    )

    title = "A turn is accepted twice."
    events = [*two_turns, second.accept.later(9)]
    remark = "accept.repeated"
    yield Scenario(
        "accept-twice", title, "AWD-3", events, "settled", remark=remark, totals=_paid(first, 2)
    )

    title = "A later turn does not excuse a second award."
    events = [*two_turns, first.award.later(1000)]
    error = "award.duplicate"
    yield Scenario(
        "award-twice", title, "AWD-1", events, "settled", error=error, totals=_paid(first, 2)
    )


def _gaps(first: Turn) -> Scenarios:
    second = first.next()
    whole = _events(first.turns(3))
    for name, lost, paid, remark in (
        ("follow-up", second.follow_up, 3, "job.gap"),
        ("result", second.result, 3, "job.gap"),
        ("receipt", second.receipt, 2, ""),
    ):
        events = [event for event in whole if event.id != lost.id]
        title = f"The {name} of turn 2 was lost."
        totals = _paid(first, paid)
        yield Scenario(
            f"lost-{name}", title, "SES-4 OBS-4", events, "settled", remark=remark, totals=totals
        )


def _times(first: Turn) -> Scenarios:
    second = first.next()
    paid = _paid(first, 2)
    asked = [*first.healthy(), second.follow_up]
    refusal = second.feedback.put(["status", "refusal"]).put(["reason_code", "turn_too_large"])
    for name, title, between, wait in (
        ("refused", "A refused turn is asked for again.", [refusal.later(-290)], 20),
        ("overdue", "A turn that passed its deadline is asked for again.", [], DEADLINE),
    ):
        deadline = ["param", "deadline", str(second.turn_start + wait + DEADLINE)]
        follow_up = second.follow_up.later(wait).put(deadline)
        result = having(second, follow_up=follow_up).result.later(wait)
        again = having(second, follow_up=follow_up, result=result)
        ending = [again.accept.later(wait), again.receipt.later(wait)]
        events = [*asked, *between, follow_up, result, *ending]
        yield Scenario(f"asked-again-{name}", title, "SES-2 SES-4", events, "settled", totals=paid)

    for name, words, wait, remark in (
        ("timely", "the offer's deadline, and not its own", DEADLINE - 1000, ""),
        ("late", "its own deadline", DEADLINE, "result.late"),
    ):
        title = f"A result passes {words}."
        events = [*asked, second.result.later(wait)]
        yield Scenario(f"result-{name}", title, "SES-4 OBS-5", events, "settled", remark=remark)

    title = "A turn is asked for after the close."
    events = [*asked, first.close]
    yield Scenario("after-close", title, "SES-5 OBS-5", events, "settled", remark="turn.closed")

    title = "A close counts before any delivery."
    events = [*first.healthy()[:3], first.close]
    yield Scenario("early-close", title, "SES-5", events, "awarded")

    title = "A later turn fails, and the job stays settled."
    events = [*asked, second.feedback]
    yield Scenario("turn-fails", title, "SES-4 SES-3", events, "settled")


def _follow_ups(first: Turn) -> Scenarios:
    first_turn = first.healthy()
    asking = first.next().follow_up
    claimed = asking.put(["e", first.claim.id, "", "reply"], "e", first.result.id)
    for name, words, draft, error in (
        ("seller", "names another seller", asking.put(["p", RIVAL.pubkey]), "turn.binding"),
        ("result", "names the claim as the last result", claimed, "turn.binding"),
        ("number", "skips a number", asking.put(["turn", "3"]), "turn.number"),
    ):
        title = f"A follow-up {words}."
        yield Scenario(
            f"follow-up-{name}", title, "SES-2", [*first_turn, draft], "settled", error=error
        )

    title = "A stranger's follow-up is void."
    events = [*first_turn, asking.but(key=STRANGER)]
    yield Scenario(
        "strangers-follow-up", title, "SES-2 JOB-1", events, "settled", remark="job.author"
    )

    single = first.but(session=False)
    title = "The claim offers no session."
    events = [*single.healthy(), single.next().follow_up]
    yield Scenario(
        "no-session", title, "SES-1", events, "settled", error="turn.session", trade=single
    )
    if isinstance(first, PrivateTurn):
        clear = having(PUBLIC, offer=first.offer, result=first.result).next().follow_up
        title = "A follow-up of version 1 is void in a private job."
        yield Scenario(
            "public-follow-up",
            title,
            "JOB-15",
            first_turn,
            "settled",
            error="job.profile",
            void=[clear],
        )


def _results(first: Turn) -> Scenarios:
    second = first.next()
    asked = [*first.healthy(), second.follow_up]
    paid_for = second.follow_up.id
    for name, words, creq in (
        ("amount", "asks for more", creq_of(first.request(i=paid_for, a=22))),
        (
            "mint",
            "names a new mint",
            creq_of(first.request(i=paid_for, m=["https://other.example"])),
        ),
    ):
        title = f"The result of turn 2 {words}."
        events = [*asked, having(second, creq=creq).result]
        yield Scenario(f"result-{name}", title, "SES-3", events, "settled", error="turn.terms")

    free = first.but(free=True, amount=0)
    unpaid = free.next()
    priced = having(unpaid, creq=creq_of(first.request(i=unpaid.follow_up.id)))
    title = "The result of a free job's turn 2 asks for payment."
    events = [*free.healthy(), unpaid.follow_up, priced.result]
    yield Scenario(
        "result-priced", title, "SES-3", events, "accepted", error="turn.terms", trade=free
    )

    stale = having(second, creq=first.creq)
    signed = stale.result.tag("sig", "seller")
    title = "The co-signature of turn 2 covers the claim's request."
    events = [*asked, second.result.put(signed, "sig", "seller")]
    yield Scenario(
        "result-cosignature", title, "SES-3", events, "settled", error="result.cosignature"
    )

    title = "The receipt of turn 2 is for the claim's request, and is not counted."
    events = [*asked, second.result, having(second, creq=first.creq, result=second.result).receipt]
    yield Scenario(
        "receipt-request", title, "SES-3 JOB-12", events, "settled", error="receipt.terms"
    )

    title = "A result answers a close."
    events = [*first.healthy(), first.close]
    events.append(having(second, follow_up=first.close).result)
    yield Scenario("result-of-close", title, "SES-3 SES-2", events, "settled", error="turn.binding")


def cases() -> Cases:
    for folder, job in (
        ("public-session", PUBLIC),
        ("private-session", OPEN),
        ("session", VERSION_1),
    ):
        first = job.but(session=True)
        # An adapter takes on the sessions of version 1 by declaring version 2.
        also = [] if first.is_v2 else [MAXPLAYER_2]
        for part in (_money, _gaps, _times, _follow_ups, _results):
            for scenario in part(first):
                name = f"{folder}/{scenario.name}"
                now = max(event.created_at for event in scenario.events) - first.start + 1
                yield audit_case("trace", first, replace(scenario, name=name, now=now, needs=also))
