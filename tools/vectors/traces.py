"""Whole jobs, from the offer to the result, with the verdicts that the lifecycle gives them."""

from collections.abc import Iterator

from ..drafts import RIVAL, SELLER, STRANGER
from ..trades import Trade, creq_of
from .cases import DEFAULT, DVM, RENAMED, SECOND, WRITABLE, Cases, trade
from .forms import ANSWER, before
from .settlements import receipts, rejects
from .stories import DEADLINE, Story, audit, by, with_offer

Stories = Iterator[Story]


def states(t: Trade) -> Stories:
    whole, awarded = t.healthy(), t.healthy()[:3]
    for name, state, events, now in (
        ("offered", "open", whole[:1], 1),
        ("claimed", "open", whole[:2], DEADLINE - 1),
        ("expired", "expired", whole[:2], DEADLINE),
        ("awarded", "awarded", awarded, DEADLINE - 1),
        ("overdue", "overdue", awarded, DEADLINE),
        ("delivered", "delivered", whole[:4], 500),
        ("delivered-long-ago", "delivered", whole[:4], DEADLINE * 1000),
        ("accepted", "accepted", whole[:5], 500),
        ("settled", "settled", whole, 500),
    ):
        title = f"The first {len(events)} of a healthy trade's events, {now} s after the offer."
        yield Story(name, title, "JOB-14 OBS-2 OBS-6", events, state, now=now)
    built = t.but(contribution=True)
    title = "A contribution that goes well."
    yield Story("contribution", title, "JOB-7", built.healthy(), "settled", trade=built)
    title = "Each event arrives twice, and counts once."
    yield Story("all-twice", title, "JOB-14 OBS-2", whole * 2, "settled")


def failures(t: Trade) -> Stories:
    awarded, rival = t.healthy()[:3], t.but(seller=RIVAL)
    refusal = t.feedback.put(["reason_code", "at_capacity"])
    unknown = t.feedback.put(["reason_code", "out_of_coffee"])
    for name, title, more, state in (
        ("failed", "The chosen seller reports a failure.", [t.feedback], "failed"),
        ("failed-unknown-code", "With an unknown code, the status decides.", [unknown], "failed"),
        ("refusal", "A refusal is no failure, whatever its status.", [refusal], "awarded"),
        (
            "failed-but-delivered",
            "A failure undoes no delivery.",
            [t.feedback, t.result],
            "delivered",
        ),
    ):
        yield Story(name, title, "JOB-10", [*awarded, *more], state)
    events, title = [*awarded, rival.claim, rival.feedback], "Another seller reports a failure."
    yield Story("rival-fails", title, "JOB-10", events, "awarded", remark="feedback.unawarded")


def gaps(t: Trade) -> Stories:
    whole = t.healthy()
    title = "With no offer, nothing is counted."
    yield Story("orphan", title, "OBS-4", whole[1:], "orphan", remark="job.orphan")
    for name, cites in (("claim", "JOB-2"), ("award", "OBS-2"), ("result", "JOB-12")):
        events = [each for each in whole if each is not t.message(name)]
        title = f"The {name} was lost, which is nobody's fault."
        yield Story(f"lost-{name}", title, f"OBS-4 {cites}", events, "settled", remark="job.gap")


def outsiders(t: Trade) -> Stories:
    whole = t.healthy()
    forged = t.award.signed() | {"tags": t.but(seller=RIVAL).award.tags}
    title = "A forgery that borrows the award's id comes first."
    yield Story(
        "forged-first", title, "OBS-1 ENV-7", whole, "settled", remark="event.id", invalid=[forged]
    )
    unsigned, title = (
        [t.award.signed() | {"sig": STRANGER.sign(t.award.id)}],
        "The only award is forged.",
    )
    yield Story(
        "forged-award",
        title,
        "OBS-1",
        whole[:2],
        "open",
        remark="event.signature",
        invalid=unsigned,
    )
    for name, events, state in (("award", whole[:2], "open"), ("accept", whole[:4], "delivered")):
        events, title = [*events, by(STRANGER, t.message(name))], f"A stranger's {name} is void."
        yield Story(f"strangers-{name}", title, "JOB-1 OBS-3", events, state, remark="job.author")
    events, title = [*whole[:4], t.accept.but(key=SELLER)], "The seller accepts its own work."
    yield Story("sellers-accept", title, "JOB-1 OBS-3", events, "delivered", error="job.author")
    broken, title = [t.but(seller=RIVAL).claim.without("status")], "An outsider's invalid claim."
    yield Story(
        "outsider-invalid", title, "OBS-3", whole, "settled", remark="tag.missing", invalid=broken
    )
    broken, title = [t.accept.without("status")], "The buyer's accept is invalid."
    yield Story(
        "buyer-invalid", title, "OBS-3", whole[:4], "delivered", error="tag.missing", invalid=broken
    )
    events = [*whole[:3], t.result.put(["p", STRANGER.pubkey])]
    title = "A result that names another buyer still counts."
    yield Story("wrong-buyer", title, "JOB-2", events, "delivered", error="job.party")


def claims(t: Trade) -> Stories:
    aimed = t.but(target=RIVAL)
    title, events = "The offer is for another seller.", [aimed.offer, aimed.claim]
    yield Story("claim-target", title, "JOB-4", events, "open", remark="claim.target", trade=aimed)
    title, events = "The buyer awards a seller that it had ruled out.", [*events, aimed.award]
    yield Story(
        "award-target",
        title,
        "JOB-4",
        events,
        "awarded",
        error="award.claim claim.target",
        trade=aimed,
    )
    dear = t.claim.put(["creq", creq_of(t.request(a=22))])
    title, events = "A claim asks for more than the offer's amount.", [t.offer, dear]
    yield Story("claim-terms", title, "JOB-4", events, "open", remark="claim.terms")
    events = [*events, t.award.put(["e", dear.id], "e", t.claim.id)]
    title = "The buyer awards a claim that asks for more."
    yield Story("award-terms", title, "JOB-4", events, "awarded", error="award.claim claim.terms")
    events = [t.offer, t.claim, t.award.put(["e", t.offer.id], "e", t.claim.id)]
    title = "The award names an event that is no claim."
    yield Story("award-no-claim", title, "JOB-4", events, "awarded", error="award.claim")
    picky = with_offer(t, before(t.offer, "t", ["param", "agent", "codex"]))
    title, events = "A claim lists no agent, and the offer asks for one.", picky.healthy()[:2]
    yield Story("claim-agent", title, "JOB-5", events, "open", remark="claim.agent", trade=picky)


def lateness(t: Trade) -> Stories:
    for count, name, state in (
        (1, "claim", "expired"),
        (2, "award", "overdue"),
        (3, "result", "delivered"),
    ):
        events = [*t.healthy()[:count], t.message(name).later(DEADLINE)]
        title = f"The {name} is dated after the deadline, which is never an error."
        yield Story(
            f"late-{name}",
            title,
            "JOB-5 OBS-5",
            events,
            state,
            remark=f"{name}.late",
            now=DEADLINE * 2,
        )
    events = [t.offer, t.claim, t.award, t.result.later(-399), t.accept.later(-445)]
    title = "Clocks differ: the result and the accept are dated before the award."
    yield Story("skewed-clocks", title, "OBS-5", events, "accepted")


def results(t: Trade) -> Stories:
    awarded, rival = t.healthy()[:3], t.but(seller=RIVAL)
    title, events = "A seller that was not chosen delivers.", [*awarded, rival.claim, rival.result]
    yield Story("rivals-result", title, "JOB-6", events, "awarded", remark="result.unawarded")
    title, events = "A seller delivers with no award.", [t.offer, t.claim, t.result]
    yield Story("unawarded-result", title, "JOB-6", events, "open", remark="result.unawarded")
    replayed = t.result.put(["job-hash", t.but(amount=22).job_hash])
    title, events = "The result has another job's hash.", [*awarded, replayed]
    yield Story("result-job-hash", title, "JOB-7", events, "awarded", error="result.job-hash")
    unsigned = t.result.put(["sig", "seller", SELLER.sign(t.job_hash)]).later(-1)
    title, events = "The result's co-signature is over something else.", [*awarded, unsigned]
    yield Story("result-cosignature", title, "JOB-7", events, "awarded", error="result.cosignature")
    title, events = "A sound result follows a faulty one.", [*events, t.result]
    yield Story("result-mended", title, "JOB-7", events, "delivered", error="result.cosignature")
    title, events = "The result states more.", [*awarded, t.result.put(["amount", "22", "sat"])]
    yield Story("result-amount", title, "JOB-8", events, "delivered", error="result.amount")
    title, events = "The seller delivers twice.", [*awarded, t.result, t.result.later(60)]
    yield Story("result-twice", title, "JOB-9", events, "delivered", remark="result.repeated")
    for name, title, odd in (
        (
            "result-no-echo",
            "A contribution is answered as a plain job.",
            with_offer(t, t.but(contribution=True).offer),
        ),
        (
            "result-unasked-echo",
            "A plain job is answered as a contribution.",
            with_offer(t.but(contribution=True), t.offer),
        ),
    ):
        yield Story(
            name,
            title,
            "JOB-7",
            odd.healthy()[:4],
            "awarded",
            error="result.contribution",
            trade=odd,
        )


def _renamed(t: Trade) -> Stories:
    inline, free = t.but(answer=ANSWER), t.but(answer=ANSWER, free=True, amount=0)
    yield Story(
        "inline", "An inline answer is paid.", "JOB-7", inline.healthy(), "settled", trade=inline
    )
    yield Story(
        "free", "A free job ends at the accept.", "JOB-4", free.healthy(), "accepted", trade=free
    )
    title, events = (
        "An inline answer that was not asked for.",
        with_offer(inline, t.offer).healthy()[:4],
    )
    yield Story("inline-unasked", title, "JOB-7", events, "awarded", error="result.delivery")
    title, events = "A free claim on a paid job.", with_offer(free, t.offer).healthy()[:2]
    yield Story("free-claim", title, "JOB-4", events, "open", remark="claim.terms")
    old = t.award.put(["t", "mobee"]).put(["v", "0"])
    title, events = "The buyer's award is of another market.", [t.offer, t.claim]
    yield Story(
        "other-market",
        title,
        "JOB-3",
        events,
        "open",
        error="job.profile",
        void=[old],
        needs=[DEFAULT],
    )


def _dvm(t: Trade) -> Stories:
    whole = t.healthy()
    yield Story("settled", "A healthy trade, which has no award.", "JOB-14", whole, "settled")
    title, nobody = "A claimant may deliver before anyone is chosen.", {"seller": None}
    yield Story("delivered", title, "JOB-6", whole[:3], "delivered", job=nobody)
    yield Story("accepted", "The accept chooses the seller.", "OBS-2", whole[:4], "accepted")


def _unread(t: Trade) -> Story:
    unknown = t.offer.put(["v", "9"])
    return Story(
        "unread",
        "A job of an unknown version is counted as unread.",
        "OBS-7",
        t.healthy(),
        "settled",
        remark="job.unread profile.unsupported",
        invalid=[unknown],
        totals={"unread": 1},
        needs=[SECOND],
    )


def cases() -> Cases:
    yield audit("trace", trade(RENAMED), _unread(trade(RENAMED)))
    for profile in WRITABLE:
        t = trade(profile)
        parts = [states, failures, gaps, outsiders, claims, lateness, results, receipts]
        for part in parts + [_renamed, rejects] * (profile == RENAMED):
            for story in part(t):
                yield audit("trace", t, story, told=profile == DEFAULT)
    for story in _dvm(trade(DVM)):
        yield audit("trace", trade(DVM), story)
