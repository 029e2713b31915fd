"""Whole jobs of version 2: the lifecycle in both forms, and the rules that are new."""

from collections.abc import Iterator
from dataclasses import replace

from ...drafts import RIVAL, SELLER, STRANGER, digest
from ...later import later_examples, review, review_request
from ...sessions import PrivateTurn, Turn
from .. import settlements, traces
from ..cases import RENAMED, Cases
from ..forms import ANSWER, before
from ..stories import Story, audit, having, with_offer
from .subjects import EARLIER, OPEN, OTHER_HASH, PRIVATE, PUBLIC
from .trade_forms import demanding_open_offer

Stories = Iterator[Story]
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
# JOB-17 gives these another ending than they have in version 1.
_CHANGED = {"wrong-buyer", "result-amount"}
# Their events would have a second fault in the private form.
_PUBLIC_ONLY = {
    "failed-unknown-code",
    "rival-fails",
    "claim-agent",
    "receipt-no-delivery",
    "receipt-unverified",
}


def _inherited(t: Turn) -> Stories:
    left_out = _CHANGED | (_PUBLIC_ONLY if isinstance(t, PrivateTurn) else set())
    return (story for part in _LIFECYCLE for story in part(t) if story.name not in left_out)


def _endings(t: Turn) -> Stories:
    aimed, inline = t.but(target=SELLER), t.but(answer=ANSWER)
    free, alone = inline.but(free=True, amount=0), t.but(seller=t.buyer)
    for name, title, cites, job, state in (
        ("targeted", "A job for one seller is paid.", "JOB-4 SIG-6", aimed, "settled"),
        ("inline", "An answer is paid, by its commitment.", "JOB-7 SIG-3", inline, "settled"),
        ("free", "A free job ends at the accept.", "JOB-4", free, "accepted"),
        ("self-trade", "One key is buyer and seller.", "MSG-9", alone, "settled"),
    ):
        yield Story(name, title, cites, job.healthy(), state, trade=job)
    title, events = "An answer that was not asked for.", with_offer(inline, t.offer).healthy()[:4]
    yield Story("inline-unasked", title, "JOB-7", events, "awarded", error="result.delivery")
    title, events = "A free claim on a paid job.", with_offer(free, t.offer).healthy()[:2]
    yield Story("free-claim", title, "JOB-4", events, "open", remark="claim.terms")
    earlier = t.result.put(["job-hash", digest(f"{t.offer.id}|{t.task}|{t.amount}")])
    title, events = "The result has the job hash of version 1.", [*t.healthy()[:3], earlier]
    yield Story("result-old-hash", title, "SIG-6 JOB-7", events, "awarded", error="result.job-hash")


def _belonging(t: Turn) -> Stories:
    whole = t.healthy()
    for count, name, state in (
        (2, "award", "open"),
        (3, "result", "awarded"),
        (4, "accept", "delivered"),
        (5, "receipt", "accepted"),
    ):
        title, stray = f"The {name} has another job tag.", whole[count].put(["job", OTHER_HASH])
        yield Story(
            f"{name}-job-tag", title, "JOB-15", whole[:count], state, error="job.tag", void=[stray]
        )
    stray = t.but(seller=RIVAL).claim.put(["job", OTHER_HASH])
    title = "An outsider's claim has another job tag."
    yield Story(
        "rivals-job-tag", title, "JOB-15 OBS-3", whole, "settled", "", "job.tag", void=[stray]
    )
    other = PUBLIC if isinstance(t, PrivateTurn) else OPEN
    for name, title, cites, job, also in (
        ("other-form", "The award is in the other form.", "JOB-15", other, []),
        ("other-version", "The award is of version 1.", "JOB-3", EARLIER, [RENAMED]),
    ):
        void = [having(job, offer=t.offer, claim=t.claim).award]
        yield Story(name, title, cites, whole[:2], "open", "job.profile", void=void, needs=also)


def _job_tags(t: Turn) -> Stories:
    if isinstance(t, PrivateTurn):
        title, events = "One job tag is on two offers.", [t.offer, t.but(amount=22).offer]
        yield Story("tag-reused", title, "JOB-16", events, "open", "job.reused", totals={"jobs": 2})
    events = [t.offer, t.offer.but(key=STRANGER)]
    title = "A stranger copies the job tag, which is no fault of the buyer's."
    yield Story("tag-copied", title, "JOB-16 OBS-3", events, "open", totals={"jobs": 2})


def _deliveries(t: Turn) -> Stories:
    awarded = t.healthy()[:3]
    for name, words, tag, rule in (
        ("award", "names the claim as its award", ["award", t.claim.id], "job.award"),
        ("buyer", "names another buyer", ["p", STRANGER.pubkey], "job.party"),
        ("amount", "states another amount", ["amount", "22", "sat"], "result.amount"),
        ("output", "states another output", ["output", "code"], "result.output"),
    ):
        title, events = f"A result that {words} is no delivery.", [*awarded, t.result.put(tag)]
        yield Story(f"result-other-{name}", title, "JOB-17", events, "awarded", error=rule)


def _demands(t: Turn) -> Stories:
    asks = demanding_open_offer()
    tags = [tag for tag in asks.tags if tag[0] == "param" and tag[1] != "deadline"]
    picky = with_offer(t, asks if isinstance(t, PrivateTurn) else before(t.offer, "t", *tags))
    able = picky.claim.plus(
        ["agents", "codex"], ["harness_family", "codex"], ["capabilities", "node", "python", "rust"]
    )
    title = "A claim advertises all that the offer asks for."
    yield Story("claim-able", title, "JOB-5", [picky.offer, able], "open", trade=picky)
    for name, tag in (("family", ["harness_family", "goose"]), ("tool", ["capabilities", "node"])):
        title, events = f"A claim lacks a {name} that is asked for.", [picky.offer, able.put(tag)]
        remark = "claim.capability"
        yield Story(f"claim-{name}", title, "JOB-5", events, "open", remark=remark, trade=picky)


def _private(t: PrivateTurn) -> Stories:
    awarded = t.healthy()[:3]
    for name, old, new in (("buyer", t.buyer.pubkey, RIVAL.pubkey), ("job", t.job, OTHER_HASH)):
        events = [*awarded, t.result.put(["repo", t.repo.replace(old, new)])]
        title = f"A delivery is in the repository of another {name}."
        yield Story(f"repo-other-{name}", title, "PRV-5", events, "awarded", error="result.place")
    branch = ["branch", f"refs/heads/delivery/{OTHER_HASH}"]
    placed = with_offer(t, t.offer.plus(["delivery", "git"], ["repo", t.repo], branch))
    title, events = "The offer names another branch.", placed.healthy()[:4]
    yield Story("branch-other", title, "PRV-5", events, "awarded", "result.place", trade=placed)
    title, events = "The result has the offer's branch.", [*events[:3], placed.result.put(branch)]
    yield Story("branch-same", title, "PRV-5", events, "delivered", trade=placed)
    built = PRIVATE.but(contribution=True)
    title = "With no key, a targeted job's contribution signature is taken as it is."
    yield Story("targeted-contribution", title, "PRV-5", built.healthy(), "settled", trade=built)
    built = t.but(contribution=True)
    signed = ["sig", "seller-contribution", SELLER.sign(OTHER_HASH)]
    events = [*built.healthy()[:3], built.result.put(signed, *signed[:2])]
    title, rule = "The contribution signature does not fit the open task.", "contribution.signature"
    yield Story("contribution-unsigned", title, "PRV-5 SIG-5", events, "awarded", rule, trade=built)
    inline = t.but(answer=ANSWER)
    title, events = "A reject names an inline result.", [*inline.healthy()[:4], inline.reject]
    yield Story(
        "reject-inline", title, "PRV-5", events, "delivered", "reject.binding", trade=inline
    )
    events = [*awarded, t.feedback.put(["award", t.claim.id])]
    title = "A failure names the claim as its award."
    yield Story("feedback-other-award", title, "JOB-17", events, "awarded", error="job.award")
    rival = t.but(seller=RIVAL)
    events = [*awarded, rival.claim, rival.feedback.without("award")]
    title = "Another seller reports a failure."
    yield Story("rival-fails", title, "JOB-10", events, "awarded", remark="feedback.unawarded")
    title, void = "A review in the clear is void in a private job.", [review(t.offer, t.offer)]
    yield Story("review", title, "JOB-15", t.healthy(), "settled", remark="job.profile", void=void)


def _public(t: Turn) -> Stories:
    reviews = [make(t.offer, t.offer) for make in (review_request, review)]
    title = "Reviews of version 1 belong to the job, and change nothing."
    yield Story("reviewed", title, "PRO-9 JOB-3", [*t.healthy(), *reviews], "settled")
    apart = [later_examples()[RENAMED, name] for name in ("lot", "lot-status", "swarm", "decision")]
    title = "Credit and swarms belong to no job."
    yield Story("beside-credit", title, "PRO-9 OBS-2", [*t.healthy(), *apart], "settled")
    unknown = t.but(start=t.start + 1)
    unknown = with_offer(unknown, unknown.offer.put(["v", "3"]))
    yield Story(
        "unread",
        "All the events of a job of version 3 are one unread job.",
        "OBS-7",
        t.healthy(),
        "settled",
        remark="job.unread profile.unsupported",
        invalid=[each.put(["v", "3"]) for each in unknown.healthy()],
        totals={"unread": 1},
    )
    yield Story(
        "unknown-claim",
        "An event of version 3 does not make a job of version 2 unread.",
        "OBS-7",
        t.healthy(),
        "settled",
        remark="profile.unsupported",
        invalid=[t.but(seller=RIVAL).claim.put(["v", "3"])],
        totals={"unread": 0},
    )


def cases() -> Cases:
    parts = (_inherited, _endings, _belonging, _job_tags, _deliveries, _demands)
    for form, t, own in (("public", PUBLIC, _public(PUBLIC)), ("private", OPEN, _private(OPEN))):
        for story in (*(each for part in parts for each in part(t)), *own):
            yield audit("trace", t, replace(story, name=f"{form}/{story.name}"))
