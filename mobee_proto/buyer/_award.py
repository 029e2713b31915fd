"""The one path to an award: local state, probe, reserve, sign once, store, send."""

from mobee_wire import Award, Claim, Feedback, Offer

from .._trade import Job
from .._transport.stops import NoAnswer, NotYet, Refused, Stop
from .._wire.findings import quote
from . import _decisions as decisions
from ._buyer import Buyer


def award(buyer: Buyer, job_id: str, claim_id: str | None = None) -> Award:
    """Awards that claim, or else the oldest that fits. Running it again gives the same award."""
    with buyer.home.lock(job_id):
        offer = buyer.offer(job_id)
        own = buyer.market.outgoing(job_id, "award")
        try:
            job, answered = buyer.refresh(offer), True
        except NoAnswer:
            # Silence permits nothing new. It does permit repeating what may already be out.
            if own is None or not own.sends or own.state == "refused":
                raise
            job, answered = buyer.job(offer), False
        if own is None and not job.awards:
            _sign(buyer, offer, job, claim_id)
        job = withdraw_unsent(buyer, offer)
        chosen = the_award(buyer, job)
        if claim_id not in (None, chosen.claim_id):
            raise Refused(f"job {job_id} is already awarded, to claim {chosen.claim_id}")
        own = buyer.market.outgoing(job_id, "award")
        if own and own.state == "pending" and len(job.awards) == 1:
            _send(buyer, offer)
        elif answered:
            rebuild_hold(buyer, offer, job)
        return chosen


def award_automatically(buyer: Buyer, job_id: str, wait: float) -> Award:
    """The same path. If it stops, the job is parked with what was observed, and no more."""
    try:
        return buyer.waiting(job_id, wait, lambda: award(buyer, job_id))
    except Stop as error:
        buyer.store.rows("REPLACE INTO parked VALUES (?, ?)", job_id, str(error))
        raise


def bids(buyer: Buyer, job_id: str) -> tuple[list[str], str | None]:
    """A line for each claim and each feedback, and why there may be more."""
    offer = buyer.offer(job_id)
    (job, doubt), lines = buyer.responses(offer), []
    mint = buyer.settings.mint and buyer.settings.policy.mint(buyer.settings.mint)
    for each in job.messages.values():
        if isinstance(each, Claim):
            reason = decisions.unfit(offer, each, mint)
            verdict = (
                "awarded" if each.id in job.chosen else f"unfit: {reason}" if reason else "fits"
            )
            lines.append(f"claim {each.id} by {each.author} {verdict}")
        elif isinstance(each, Feedback):
            lines.append(f"feedback {each.id} by {each.author} {quote(each.content)}")
    return lines, doubt


def _sign(buyer: Buyer, offer: Offer, job: Job, claim_id: str | None) -> None:
    if buyer.settled_elsewhere(job):
        raise Refused(f"this key has already accepted a delivery for job {job.id}")
    if buyer.now() >= offer.deadline:
        raise Refused(f"the deadline of job {job.id} has passed: post a new offer")
    claim = _pick(buyer, offer, claim_id)
    draft = Award(offer_id=job.id, claim_id=claim.id, buyer=buyer.pubkey, seller=claim.author)
    # One transaction, so there is never a hold without its award, nor an award without its hold.
    with buyer.holding(offer, claim):
        buyer.market.remember(offer, claim)
        buyer.market.queue(buyer.market.signed(draft, offer.profile))


def _pick(buyer: Buyer, offer: Offer, claim_id: str | None) -> Claim:
    (job, doubt), mint = buyer.responses(offer), buyer.mint(offer.id)
    for claim in job.claims:
        if claim.id == claim_id or not (claim_id or decisions.unfit(offer, claim, mint)):
            return claim
    if doubt:
        raise buyer.market.no_answer(doubt)
    if claim_id:
        raise Refused(f"the relay has no valid claim {claim_id} on job {job.id}")
    if job.claims or any(type(each) is Feedback for each in job.messages.values()):
        raise NotYet(f"job {job.id} has no claim that fits: `buyer claims` says why")
    raise NotYet(f"job {job.id} has no claim yet")


def withdraw_unsent(buyer: Buyer, offer: Offer) -> Job:
    """An award that never left must not leave after the deadline, or after another."""
    own, job = buyer.market.outgoing(offer.id, "award"), buyer.job(offer)
    unsent = own and (own.state, own.sends) == ("pending", 0)
    if unsent and (len(job.awards) > 1 or buyer.now() >= offer.deadline):
        buyer.market.mark(offer.id, "award", "refused")
        return buyer.job(offer)
    return job


def the_award(buyer: Buyer, job: Job) -> Award:
    if len(job.chosen) > 1:
        awards = " and ".join(f"{each.id} for claim {each.claim_id}" for each in job.awards)
        raise Refused(f"the awards of job {job.id} disagree, so nothing more is done: {awards}")
    for each in job.awards:
        assert isinstance(each, Award)
        return each
    if buyer.market.outgoing(job.id, "award"):
        buyer.ledger.release(job.id)
        raise Refused(f"the award of job {job.id} never went out, and cannot now: post a new offer")
    raise Refused(f"job {job.id} has no award: run `buyer award` first")


def chosen_claim(job: Job) -> Claim:
    for claim in job.claims:
        if claim.id in job.chosen:
            return claim
    raise NotYet(f"the relay does not have the claim that job {job.id} was awarded to")


def rebuild_hold(buyer: Buyer, offer: Offer, job: Job) -> None:
    """For a public award of which this home had no record."""
    if buyer.held(job.id)[0] is None and not buyer.settled_elsewhere(job):
        with buyer.holding(offer, chosen_claim(job)):
            buyer.say(f"job {job.id} is awarded already, and its funds are now held")


def _send(buyer: Buyer, offer: Offer) -> None:
    held = "Its funds stay held"
    if buyer.now() >= offer.deadline:
        raise Refused(f"the deadline has passed, so the award is not sent again. {held}")
    reply = buyer.market.send(offer.id, "award")
    if reply.outcome == "stored":
        return
    if not buyer.job(offer).awards:
        buyer.ledger.release(offer.id)
        raise Refused(f"the relay refused the award: {reply.reason}. Post a new offer")
    raise NoAnswer(f"the award may or may not be out: {reply.reason}. {held}: award it again")
