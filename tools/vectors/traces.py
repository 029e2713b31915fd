"""Whole jobs, from the offer to the result, with the verdicts that the lifecycle gives them."""

from ..drafts import RIVAL, SELLER, STRANGER
from ..trades import Trade, creq_of
from .cases import DVM, MAXPLAYER_1, MAXPLAYER_2, MOBEE_0, WRITABLE, Cases, sample_trade
from .conduct import blank_answer, conduct
from .forms import ANSWER, insert_before
from .scenarios import DEADLINE, Scenario, Scenarios, as_buyer, audit_case, with_offer
from .settlements import receipts, rejects


def states(trade: Trade) -> Scenarios:
    healthy = trade.healthy()
    awarded = trade.healthy()[:3]
    for name, state, events, now in (
        ("offered", "open", healthy[:1], 1),
        ("claimed", "open", healthy[:2], DEADLINE - 1),
        ("expired", "expired", healthy[:2], DEADLINE),
        ("awarded", "awarded", awarded, DEADLINE - 1),
        ("overdue", "overdue", awarded, DEADLINE),
        ("delivered", "delivered", healthy[:4], 500),
        ("delivered-long-ago", "delivered", healthy[:4], DEADLINE * 1000),
        ("accepted", "accepted", healthy[:5], 500),
        ("settled", "settled", healthy, 500),
    ):
        title = f"The first {len(events)} of a healthy trade's events, {now} s after the offer."
        yield Scenario(name, title, "JOB-14 OBS-2 OBS-6", events, state, now=now)

    contribution = trade.but(contribution=True)
    title = "A contribution that goes well."
    yield Scenario(
        "contribution", title, "JOB-7", contribution.healthy(), "settled", trade=contribution
    )

    title = "Each event arrives twice, and counts once."
    yield Scenario("all-twice", title, "JOB-14 OBS-2", healthy * 2, "settled")


def failures(trade: Trade) -> Scenarios:
    awarded = trade.healthy()[:3]
    rival = trade.but(seller=RIVAL)
    refusal = trade.feedback.put(["reason_code", "at_capacity"])
    unknown = trade.feedback.put(["reason_code", "out_of_coffee"])
    for name, title, more, state in (
        ("failed", "The chosen seller reports a failure.", [trade.feedback], "failed"),
        ("failed-unknown-code", "With an unknown code, the status decides.", [unknown], "failed"),
        ("refusal", "A refusal is no failure, whatever its status.", [refusal], "awarded"),
        (
            "failed-but-delivered",
            "A failure undoes no delivery.",
            [trade.feedback, trade.result],
            "delivered",
        ),
    ):
        yield Scenario(name, title, "JOB-10", [*awarded, *more], state)

    title = "Another seller reports a failure."
    events = [*awarded, rival.claim, rival.feedback]
    yield Scenario("rival-fails", title, "JOB-10", events, "awarded", remark="feedback.unawarded")


def gaps(trade: Trade) -> Scenarios:
    healthy = trade.healthy()
    title = "With no offer, nothing is counted."
    yield Scenario("orphan", title, "OBS-4", healthy[1:], "orphan", remark="job.orphan")

    for name, cites in (("claim", "JOB-2"), ("award", "OBS-2"), ("result", "JOB-12")):
        events = [event for event in healthy if event is not trade.message(name)]
        title = f"The {name} was lost, which is nobody's fault."
        yield Scenario(f"lost-{name}", title, f"OBS-4 {cites}", events, "settled", remark="job.gap")


def outsiders(trade: Trade) -> Scenarios:
    healthy = trade.healthy()
    forged = trade.award.signed() | {"tags": trade.but(seller=RIVAL).award.tags}
    title = "A forgery that borrows the award's id comes first."
    yield Scenario(
        "forged-first",
        title,
        "OBS-1 ENV-7",
        healthy,
        "settled",
        remark="event.id",
        invalid=[forged],
    )

    title = "The only award is forged."
    unsigned = [trade.award.signed() | {"sig": STRANGER.sign(trade.award.id)}]
    yield Scenario(
        "forged-award",
        title,
        "OBS-1",
        healthy[:2],
        "open",
        remark="event.signature",
        invalid=unsigned,
    )

    for name, events, state in (
        ("award", healthy[:2], "open"),
        ("accept", healthy[:4], "delivered"),
    ):
        title = f"A stranger's {name} is void."
        events = [*events, as_buyer(STRANGER, trade.message(name))]
        yield Scenario(
            f"strangers-{name}", title, "JOB-1 OBS-3", events, state, remark="job.author"
        )

    title = "The seller accepts its own work."
    events = [*healthy[:4], trade.accept.but(key=SELLER)]
    yield Scenario("sellers-accept", title, "JOB-1 OBS-3", events, "delivered", error="job.author")

    title = "An outsider's invalid claim."
    broken = [trade.but(seller=RIVAL).claim.without("status")]
    yield Scenario(
        "outsider-invalid", title, "OBS-3", healthy, "settled", remark="tag.missing", invalid=broken
    )

    title = "The buyer's accept is invalid."
    broken = [trade.accept.without("status")]
    yield Scenario(
        "buyer-invalid",
        title,
        "OBS-3",
        healthy[:4],
        "delivered",
        error="tag.missing",
        invalid=broken,
    )

    events = [*healthy[:3], trade.result.put(["p", STRANGER.pubkey])]
    title = "A result that names another buyer still counts."
    yield Scenario("wrong-buyer", title, "JOB-2", events, "delivered", error="job.party")


def claims(trade: Trade) -> Scenarios:
    targeted = trade.but(target=RIVAL)
    title = "The offer is for another seller."
    events = [targeted.offer, targeted.claim]
    yield Scenario(
        "claim-target", title, "JOB-4", events, "open", remark="claim.target", trade=targeted
    )

    title = "The buyer awards a seller that it had ruled out."
    events = [*events, targeted.award]
    yield Scenario(
        "award-target",
        title,
        "JOB-4",
        events,
        "awarded",
        error="award.claim claim.target",
        trade=targeted,
    )

    overpriced = trade.claim.put(["creq", creq_of(trade.request(a=22))])
    title = "A claim asks for more than the offer's amount."
    events = [trade.offer, overpriced]
    yield Scenario("claim-terms", title, "JOB-4", events, "open", remark="claim.terms")

    events = [*events, trade.award.put(["e", overpriced.id], "e", trade.claim.id)]
    title = "The buyer awards a claim that asks for more."
    yield Scenario(
        "award-terms", title, "JOB-4", events, "awarded", error="award.claim claim.terms"
    )

    events = [trade.offer, trade.claim, trade.award.put(["e", trade.offer.id], "e", trade.claim.id)]
    title = "The award names an event that is no claim."
    yield Scenario("award-no-claim", title, "JOB-4", events, "awarded", error="award.claim")

    demanding = with_offer(trade, insert_before(trade.offer, "t", ["param", "agent", "codex"]))
    title = "A claim lists no agent, and the offer asks for one."
    events = demanding.healthy()[:2]
    yield Scenario(
        "claim-agent", title, "JOB-5", events, "open", remark="claim.agent", trade=demanding
    )


def lateness(trade: Trade) -> Scenarios:
    for count, name, state in (
        (1, "claim", "expired"),
        (2, "award", "overdue"),
        (3, "result", "delivered"),
    ):
        events = [*trade.healthy()[:count], trade.message(name).later(DEADLINE)]
        title = f"The {name} is dated after the deadline, which is never an error."
        yield Scenario(
            f"late-{name}",
            title,
            "JOB-5 OBS-5",
            events,
            state,
            remark=f"{name}.late",
            now=DEADLINE * 2,
        )

    events = [
        trade.offer,
        trade.claim,
        trade.award,
        trade.result.later(-399),
        trade.accept.later(-445),
    ]
    title = "Clocks differ: the result and the accept are dated before the award."
    yield Scenario("skewed-clocks", title, "OBS-5", events, "accepted")


def results(trade: Trade) -> Scenarios:
    awarded = trade.healthy()[:3]
    rival = trade.but(seller=RIVAL)
    title = "A seller that was not chosen delivers."
    events = [*awarded, rival.claim, rival.result]
    yield Scenario("rivals-result", title, "JOB-6", events, "awarded", remark="result.unawarded")

    title = "A seller delivers with no award."
    events = [trade.offer, trade.claim, trade.result]
    yield Scenario("unawarded-result", title, "JOB-6", events, "open", remark="result.unawarded")

    replayed = trade.result.put(["job-hash", trade.but(amount=22).job_hash])
    title = "The result has another job's hash."
    events = [*awarded, replayed]
    yield Scenario("result-job-hash", title, "JOB-7", events, "awarded", error="result.job-hash")

    unsigned = trade.result.put(["sig", "seller", SELLER.sign(trade.job_hash)]).later(-1)
    title = "The result's co-signature is over something else."
    events = [*awarded, unsigned]
    yield Scenario(
        "result-cosignature", title, "JOB-7", events, "awarded", error="result.cosignature"
    )

    title = "A sound result follows a faulty one."
    events = [*events, trade.result]
    yield Scenario("result-mended", title, "JOB-7", events, "delivered", error="result.cosignature")

    title = "The result states more."
    events = [*awarded, trade.result.put(["amount", "22", "sat"])]
    yield Scenario("result-amount", title, "JOB-8", events, "delivered", error="result.amount")

    title = "The seller delivers twice."
    events = [*awarded, trade.result, trade.result.later(60)]
    yield Scenario("result-twice", title, "JOB-9", events, "delivered", remark="result.repeated")

    for name, title, mismatched in (
        (
            "result-no-echo",
            "A contribution is answered as a plain job.",
            with_offer(trade, trade.but(contribution=True).offer),
        ),
        (
            "result-unasked-echo",
            "A plain job is answered as a contribution.",
            with_offer(trade.but(contribution=True), trade.offer),
        ),
    ):
        yield Scenario(
            name,
            title,
            "JOB-7",
            mismatched.healthy()[:4],
            "awarded",
            error="result.contribution",
            trade=mismatched,
        )


def _maxplayer_only(trade: Trade) -> Scenarios:
    inline = trade.but(answer=ANSWER)
    free = trade.but(answer=ANSWER, free=True, amount=0)
    yield Scenario(
        "inline", "An inline answer is paid.", "JOB-7", inline.healthy(), "settled", trade=inline
    )
    yield Scenario(
        "free", "A free job ends at the accept.", "JOB-4", free.healthy(), "accepted", trade=free
    )

    title = "An inline answer that was not asked for."
    events = with_offer(inline, trade.offer).healthy()[:4]
    yield Scenario("inline-unasked", title, "JOB-7", events, "awarded", error="result.delivery")

    title = "A free claim on a paid job."
    events = with_offer(free, trade.offer).healthy()[:2]
    yield Scenario("free-claim", title, "JOB-4", events, "open", remark="claim.terms")

    old = trade.award.put(["t", "mobee"]).put(["v", "0"])
    title = "The buyer's award is of another market."
    events = [trade.offer, trade.claim]
    yield Scenario(
        "other-market",
        title,
        "JOB-3",
        events,
        "open",
        error="job.profile",
        void=[old],
        needs=[MOBEE_0],
    )


def _dvm(trade: Trade) -> Scenarios:
    healthy = trade.healthy()
    yield Scenario("settled", "A healthy trade, which has no award.", "JOB-14", healthy, "settled")

    title = "A claimant may deliver before anyone is chosen."
    nobody = {"seller": None}
    yield Scenario("delivered", title, "JOB-6", healthy[:3], "delivered", job=nobody)
    yield Scenario("accepted", "The accept chooses the seller.", "OBS-2", healthy[:4], "accepted")


def _unread(trade: Trade) -> Scenario:
    unknown = trade.offer.put(["v", "9"])
    return Scenario(
        "unread",
        "A job of an unknown version is counted as unread.",
        "OBS-7",
        trade.healthy(),
        "settled",
        remark="job.unread profile.unsupported",
        invalid=[unknown],
        totals={"unread": 1},
        needs=[MAXPLAYER_2],
    )


def cases() -> Cases:
    yield audit_case("trace", sample_trade(MAXPLAYER_1), _unread(sample_trade(MAXPLAYER_1)))

    for profile in WRITABLE:
        trade = sample_trade(profile)
        parts = [states, failures, gaps, outsiders, claims, lateness, results, receipts, conduct]
        if profile == MAXPLAYER_1:
            parts += [_maxplayer_only, rejects, blank_answer]
        for part in parts:
            for scenario in part(trade):
                yield audit_case("trace", trade, scenario, told=profile == MOBEE_0)

    for scenario in _dvm(sample_trade(DVM)):
        yield audit_case("trace", sample_trade(DVM), scenario)
