"""Jobs of several turns: what each turn costs, and which of its events count."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...drafts import RIVAL, STRANGER, Draft
from ...sessions import PrivateTurn, Turn
from ...trades import creq_of
from ..cases import SECOND, Cases, Data
from ..forms import ANSWER
from ..stories import DEADLINE, Story, audit, having
from .subjects import EARLIER, OPEN, PUBLIC

Stories = Iterator[Story]


def _events(turns: Sequence[Turn]) -> list[Draft]:
    return [event for turn in turns for event in turn.healthy()]


def _paid(t: Turn, turns: int) -> Data:
    return {"settled_sats": t.amount * turns}


def _money(t: Turn) -> Stories:
    _, second, third = turns = t.turns(3)
    whole, two = _events(turns), _events(turns[:2])
    for name, title, events, paid in (
        ("three-turns", "Three paid turns are one award, and one settled job.", whole, 3),
        ("all-twice", "Each event of two turns arrives twice.", two * 2, 2),
        (
            "receipt-twice",
            "A turn's second receipt adds nothing.",
            [*two, second.receipt.later(9)],
            2,
        ),
        ("asked", "A turn that is only asked for costs nothing.", [*two, third.follow_up], 2),
        ("unpaid", "A turn with no receipt is not counted.", whole[:-1], 2),
        ("closed", "A close costs nothing.", [*two, second.close], 2),
    ):
        yield Story(name, title, "SES-4 OBS-2", events, "settled", totals=_paid(t, paid))
    for name, title, job, state, paid in (
        ("inline", "Two turns are answered inline.", t.but(answer=ANSWER), "settled", 2),
        ("free", "Two free turns.", t.but(free=True, amount=0), "accepted", 0),
    ):
        events = _events(job.turns(2))
        yield Story(name, title, "SES-3 SES-4", events, state, trade=job, totals=_paid(job, paid))
    again = second.but(commit="ab" * 20)
    events, title = [*two, again.result, again.receipt], "Two deliveries of one turn are paid."
    error = "receipt.conflict result.repeated"
    yield Story("paid-twice", title, "JOB-13 SES-4", events, "settled", error, totals=_paid(t, 2))
    title, events = "A turn is accepted twice.", [*two, second.accept.later(9)]
    remark = "accept.repeated"
    yield Story("accept-twice", title, "AWD-3", events, "settled", "", remark, totals=_paid(t, 2))
    title, events = "A later turn does not excuse a second award.", [*two, t.award.later(1000)]
    error = "award.duplicate"
    yield Story("award-twice", title, "AWD-1", events, "settled", error, totals=_paid(t, 2))


def _gaps(t: Turn) -> Stories:
    second, whole = t.next(), _events(t.turns(3))
    for name, lost, paid, remark in (
        ("follow-up", second.follow_up, 3, "job.gap"),
        ("result", second.result, 3, "job.gap"),
        ("receipt", second.receipt, 2, ""),
    ):
        events = [each for each in whole if each.id != lost.id]
        title, totals = f"The {name} of turn 2 was lost.", _paid(t, paid)
        yield Story(
            f"lost-{name}", title, "SES-4 OBS-4", events, "settled", "", remark, totals=totals
        )


def _times(t: Turn) -> Stories:
    second, paid = t.next(), _paid(t, 2)
    asked = [*t.healthy(), second.follow_up]
    refusal = second.feedback.put(["status", "refusal"]).put(["reason_code", "turn_too_large"])
    for name, title, between, wait in (
        ("refused", "A refused turn is asked for again.", [refusal.later(-290)], 20),
        ("overdue", "A turn that passed its deadline is asked for again.", [], DEADLINE),
    ):
        deadline = ["param", "deadline", str(second.turn_start + wait + DEADLINE)]
        again = having(second, follow_up=second.follow_up.later(wait).put(deadline))
        again = having(again, follow_up=again.follow_up, result=again.result.later(wait))
        ending = [again.accept.later(wait), again.receipt.later(wait)]
        events = [*asked, *between, again.follow_up, again.result, *ending]
        yield Story(f"asked-again-{name}", title, "SES-2 SES-4", events, "settled", totals=paid)
    for name, words, wait, remark in (
        ("timely", "the offer's deadline, and not its own", DEADLINE - 1000, ""),
        ("late", "its own deadline", DEADLINE, "result.late"),
    ):
        title, events = f"A result passes {words}.", [*asked, second.result.later(wait)]
        yield Story(f"result-{name}", title, "SES-4 OBS-5", events, "settled", remark=remark)
    title, events = "A turn is asked for after the close.", [*asked, t.close]
    yield Story("after-close", title, "SES-5 OBS-5", events, "settled", remark="turn.closed")
    title, events = "A close counts before any delivery.", [*t.healthy()[:3], t.close]
    yield Story("early-close", title, "SES-5", events, "awarded")
    title, events = "A later turn fails, and the job stays settled.", [*asked, second.feedback]
    yield Story("turn-fails", title, "SES-4 SES-3", events, "settled")


def _follow_ups(t: Turn) -> Stories:
    first, asking = t.healthy(), t.next().follow_up
    claimed = asking.put(["e", t.claim.id, "", "reply"], "e", t.result.id)
    for name, words, draft, error in (
        ("seller", "names another seller", asking.put(["p", RIVAL.pubkey]), "turn.binding"),
        ("result", "names the claim as the last result", claimed, "turn.binding"),
        ("number", "skips a number", asking.put(["turn", "3"]), "turn.number"),
    ):
        title = f"A follow-up {words}."
        yield Story(f"follow-up-{name}", title, "SES-2", [*first, draft], "settled", error)
    title, events = "A stranger's follow-up is void.", [*first, asking.but(key=STRANGER)]
    yield Story("strangers-follow-up", title, "SES-2 JOB-1", events, "settled", remark="job.author")
    single = t.but(session=False)
    title, events = "The claim offers no session.", [*single.healthy(), single.next().follow_up]
    yield Story("no-session", title, "SES-1", events, "settled", "turn.session", trade=single)
    if isinstance(t, PrivateTurn):
        clear = having(PUBLIC, offer=t.offer, result=t.result).next().follow_up
        title = "A follow-up of version 1 is void in a private job."
        yield Story(
            "public-follow-up", title, "JOB-15", first, "settled", "job.profile", void=[clear]
        )


def _results(t: Turn) -> Stories:
    second = t.next()
    asked, paid_for = [*t.healthy(), second.follow_up], second.follow_up.id
    for name, words, creq in (
        ("amount", "asks for more", creq_of(t.request(i=paid_for, a=22))),
        ("mint", "names a new mint", creq_of(t.request(i=paid_for, m=["https://other.example"]))),
    ):
        title, events = f"The result of turn 2 {words}.", [*asked, having(second, creq=creq).result]
        yield Story(f"result-{name}", title, "SES-3", events, "settled", error="turn.terms")
    free = t.but(free=True, amount=0)
    unpaid = free.next()
    priced = having(unpaid, creq=creq_of(t.request(i=unpaid.follow_up.id)))
    title = "The result of a free job's turn 2 asks for payment."
    events = [*free.healthy(), unpaid.follow_up, priced.result]
    yield Story("result-priced", title, "SES-3", events, "accepted", "turn.terms", trade=free)
    stale = having(second, creq=t.creq)
    signed = stale.result.tag("sig", "seller")
    title = "The co-signature of turn 2 covers the claim's request."
    events = [*asked, second.result.put(signed, "sig", "seller")]
    yield Story("result-cosignature", title, "SES-3", events, "settled", error="result.cosignature")
    title = "The receipt of turn 2 is for the claim's request, and is not counted."
    events = [*asked, second.result, having(second, creq=t.creq, result=second.result).receipt]
    yield Story("receipt-request", title, "SES-3 JOB-12", events, "settled", error="receipt.terms")
    title, events = "A result answers a close.", [*t.healthy(), t.close]
    events.append(having(second, follow_up=t.close).result)
    yield Story("result-of-close", title, "SES-3 SES-2", events, "settled", error="turn.binding")


def cases() -> Cases:
    for folder, job in (
        ("public-session", PUBLIC),
        ("private-session", OPEN),
        ("session", EARLIER),
    ):
        t = job.but(session=True)
        for part in (_money, _gaps, _times, _follow_ups, _results):
            for story in part(t):
                name, also = f"{folder}/{story.name}", [] if t.is_v2 else [SECOND]
                now = max(each.created_at for each in story.events) - t.start + 1
                yield audit("trace", t, replace(story, name=name, now=now, needs=also))
