"""Whole jobs of version 2: the lifecycle in both forms, and the rules that only it has."""

from dataclasses import replace

from ...drafts import RIVAL, SELLER, STRANGER, digest
from ...later import later_examples, review, review_request
from ...sessions import PrivateTurn, Turn
from .. import settlements, traces
from ..cases import MAXPLAYER_1, Cases
from ..forms import ANSWER, insert_before
from ..scenarios import Scenario, Scenarios, audit_case, having, with_offer
from .jobs import OPEN, OTHER_HASH, PRIVATE, PUBLIC, VERSION_1
from .trade_forms import demanding_open_offer

# The scenarios of version 1, which are run again on version 2.
_LIFECYCLE = (
    traces.states,
    traces.failures,
    traces.gaps,
    traces.outsiders,
    traces.claims,
    traces.lateness,
    traces.results,
    settlements.receipts,
    settlements.rejects,
)
# The scenarios to which JOB-17 gives another ending than they have in version 1.
_CHANGED = {"wrong-buyer", "result-amount"}
# The scenarios whose events would have a second fault in the private form.
_PUBLIC_ONLY = {
    "failed-unknown-code",
    "rival-fails",
    "claim-agent",
    "receipt-no-delivery",
    "receipt-unverified",
}


def _inherited(trade: Turn) -> Scenarios:
    left_out = set(_CHANGED)
    if isinstance(trade, PrivateTurn):
        left_out |= _PUBLIC_ONLY
    for part in _LIFECYCLE:
        for scenario in part(trade):
            if scenario.name not in left_out:
                yield scenario


def _endings(trade: Turn) -> Scenarios:
    targeted = trade.but(target=SELLER)
    inline = trade.but(answer=ANSWER)
    free = inline.but(free=True, amount=0)
    self_trade = trade.but(seller=trade.buyer)
    for name, title, cites, job, state in (
        ("targeted", "A job for one seller is paid.", "JOB-4 SIG-6", targeted, "settled"),
        ("inline", "An answer is paid, by its commitment.", "JOB-7 SIG-3", inline, "settled"),
        ("free", "A free job ends at the accept.", "JOB-4", free, "accepted"),
        ("self-trade", "One key is buyer and seller.", "MSG-9", self_trade, "settled"),
    ):
        yield Scenario(name, title, cites, job.healthy(), state, trade=job)

    title = "An answer that was not asked for."
    events = with_offer(inline, trade.offer).healthy()[:4]
    yield Scenario("inline-unasked", title, "JOB-7", events, "awarded", error="result.delivery")

    title = "A free claim on a paid job."
    events = with_offer(free, trade.offer).healthy()[:2]
    yield Scenario("free-claim", title, "JOB-4", events, "open", remark="claim.terms")

    earlier = trade.result.put(
        ["job-hash", digest(f"{trade.offer.id}|{trade.task}|{trade.amount}")]
    )
    title = "The result has the job hash of version 1."
    events = [*trade.healthy()[:3], earlier]
    yield Scenario(
        "result-old-hash", title, "SIG-6 JOB-7", events, "awarded", error="result.job-hash"
    )


def _belonging(trade: Turn) -> Scenarios:
    """Events that name the offer, and do not belong to its job."""
    healthy = trade.healthy()
    for count, name, state in (
        (2, "award", "open"),
        (3, "result", "awarded"),
        (4, "accept", "delivered"),
        (5, "receipt", "accepted"),
    ):
        title = f"The {name} has another job tag."
        mistagged = healthy[count].put(["job", OTHER_HASH])
        yield Scenario(
            f"{name}-job-tag",
            title,
            "JOB-15",
            healthy[:count],
            state,
            error="job.tag",
            void=[mistagged],
        )

    mistagged = trade.but(seller=RIVAL).claim.put(["job", OTHER_HASH])
    title = "An outsider's claim has another job tag."
    yield Scenario(
        "rivals-job-tag",
        title,
        "JOB-15 OBS-3",
        healthy,
        "settled",
        remark="job.tag",
        void=[mistagged],
    )

    other = PUBLIC if isinstance(trade, PrivateTurn) else OPEN
    for name, title, cites, job, also in (
        ("other-form", "The award is in the other form.", "JOB-15", other, []),
        ("other-version", "The award is of version 1.", "JOB-3", VERSION_1, [MAXPLAYER_1]),
    ):
        void = [having(job, offer=trade.offer, claim=trade.claim).award]
        yield Scenario(
            name, title, cites, healthy[:2], "open", error="job.profile", void=void, needs=also
        )


def _job_tags(trade: Turn) -> Scenarios:
    if isinstance(trade, PrivateTurn):
        title = "One job tag is on two offers."
        events = [trade.offer, trade.but(amount=22).offer]
        yield Scenario(
            "tag-reused", title, "JOB-16", events, "open", error="job.reused", totals={"jobs": 2}
        )

    events = [trade.offer, trade.offer.but(key=STRANGER)]
    title = "A stranger copies the job tag, which is no fault of the buyer's."
    yield Scenario("tag-copied", title, "JOB-16 OBS-3", events, "open", totals={"jobs": 2})


def _deliveries(trade: Turn) -> Scenarios:
    awarded = trade.healthy()[:3]
    for name, words, tag, rule in (
        ("award", "names the claim as its award", ["award", trade.claim.id], "job.award"),
        ("buyer", "names another buyer", ["p", STRANGER.pubkey], "job.party"),
        ("amount", "states another amount", ["amount", "22", "sat"], "result.amount"),
        ("output", "states another output", ["output", "code"], "result.output"),
    ):
        title = f"A result that {words} is no delivery."
        events = [*awarded, trade.result.put(tag)]
        yield Scenario(f"result-other-{name}", title, "JOB-17", events, "awarded", error=rule)


def _demands(trade: Turn) -> Scenarios:
    offer = demanding_open_offer()
    if not isinstance(trade, PrivateTurn):
        demands = [tag for tag in offer.tags if tag[0] == "param" and tag[1] != "deadline"]
        offer = insert_before(trade.offer, "t", *demands)
    demanding = with_offer(trade, offer)
    able = demanding.claim.plus(
        ["agents", "codex"], ["harness_family", "codex"], ["capabilities", "node", "python", "rust"]
    )
    title = "A claim advertises all that the offer asks for."
    yield Scenario("claim-able", title, "JOB-5", [demanding.offer, able], "open", trade=demanding)

    for name, tag in (("family", ["harness_family", "goose"]), ("tool", ["capabilities", "node"])):
        title = f"A claim lacks a {name} that is asked for."
        events = [demanding.offer, able.put(tag)]
        remark = "claim.capability"
        yield Scenario(
            f"claim-{name}", title, "JOB-5", events, "open", remark=remark, trade=demanding
        )


def _private(trade: PrivateTurn) -> Scenarios:
    awarded = trade.healthy()[:3]
    for name, old, new in (
        ("buyer", trade.buyer.pubkey, RIVAL.pubkey),
        ("job", trade.job, OTHER_HASH),
    ):
        events = [*awarded, trade.result.put(["repo", trade.repo.replace(old, new)])]
        title = f"A delivery is in the repository of another {name}."
        yield Scenario(
            f"repo-other-{name}", title, "PRV-5", events, "awarded", error="result.place"
        )

    branch = ["branch", f"refs/heads/delivery/{OTHER_HASH}"]
    placed = with_offer(trade, trade.offer.plus(["delivery", "git"], ["repo", trade.repo], branch))
    title = "The offer names another branch."
    events = placed.healthy()[:4]
    yield Scenario(
        "branch-other", title, "PRV-5", events, "awarded", error="result.place", trade=placed
    )

    title = "The result has the offer's branch."
    events = [*events[:3], placed.result.put(branch)]
    yield Scenario("branch-same", title, "PRV-5", events, "delivered", trade=placed)

    contribution = PRIVATE.but(contribution=True)
    title = "With no key, a targeted job's contribution signature is taken as it is."
    yield Scenario(
        "targeted-contribution",
        title,
        "PRV-5",
        contribution.healthy(),
        "settled",
        trade=contribution,
    )

    contribution = trade.but(contribution=True)
    signed = ["sig", "seller-contribution", SELLER.sign(OTHER_HASH)]
    events = [
        *contribution.healthy()[:3],
        contribution.result.put(signed, "sig", "seller-contribution"),
    ]
    title = "The contribution signature does not fit the open task."
    rule = "contribution.signature"
    yield Scenario(
        "contribution-unsigned",
        title,
        "PRV-5 SIG-5",
        events,
        "awarded",
        error=rule,
        trade=contribution,
    )

    inline = trade.but(answer=ANSWER)
    title = "A reject names an inline result."
    events = [*inline.healthy()[:4], inline.reject]
    yield Scenario(
        "reject-inline", title, "PRV-5", events, "delivered", error="reject.binding", trade=inline
    )

    events = [*awarded, trade.feedback.put(["award", trade.claim.id])]
    title = "A failure names the claim as its award."
    yield Scenario("feedback-other-award", title, "JOB-17", events, "awarded", error="job.award")

    rival = trade.but(seller=RIVAL)
    events = [*awarded, rival.claim, rival.feedback.without("award")]
    title = "Another seller reports a failure."
    yield Scenario("rival-fails", title, "JOB-10", events, "awarded", remark="feedback.unawarded")

    title = "A review in the clear is void in a private job."
    void = [review(trade.offer, trade.offer)]
    yield Scenario(
        "review", title, "JOB-15", trade.healthy(), "settled", remark="job.profile", void=void
    )


def _public(trade: Turn) -> Scenarios:
    reviews = [make(trade.offer, trade.offer) for make in (review_request, review)]
    title = "Reviews of version 1 belong to the job, and change nothing."
    yield Scenario("reviewed", title, "PRO-9 JOB-3", [*trade.healthy(), *reviews], "settled")

    apart = [
        later_examples()[MAXPLAYER_1, name] for name in ("lot", "lot-status", "swarm", "decision")
    ]
    title = "Credit and swarms belong to no job."
    yield Scenario("beside-credit", title, "PRO-9 OBS-2", [*trade.healthy(), *apart], "settled")

    unknown = trade.but(start=trade.start + 1)
    unknown = with_offer(unknown, unknown.offer.put(["v", "3"]))
    yield Scenario(
        "unread",
        "All the events of a job of version 3 are one unread job.",
        "OBS-7",
        trade.healthy(),
        "settled",
        remark="job.unread profile.unsupported",
        invalid=[event.put(["v", "3"]) for event in unknown.healthy()],
        totals={"unread": 1},
    )
    yield Scenario(
        "unknown-claim",
        "An event of version 3 does not make a job of version 2 unread.",
        "OBS-7",
        trade.healthy(),
        "settled",
        remark="profile.unsupported",
        invalid=[trade.but(seller=RIVAL).claim.put(["v", "3"])],
        totals={"unread": 0},
    )


def cases() -> Cases:
    for form, trade, own in (
        ("public", PUBLIC, _public(PUBLIC)),
        ("private", OPEN, _private(OPEN)),
    ):
        scenarios: list[Scenario] = []
        for part in (_inherited, _endings, _belonging, _job_tags, _deliveries, _demands):
            scenarios += part(trade)
        scenarios += own
        for scenario in scenarios:
            yield audit_case("trace", trade, replace(scenario, name=f"{form}/{scenario.name}"))
