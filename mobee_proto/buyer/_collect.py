"""From a result to a receipt: verify, bind, accept, pay once, publish.

Each step stores its outcome before the next begins, so running `collect` again goes on from there.
"""

import shutil
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mobee_wire import Accept, Claim, Offer, Payment, Receipt, Reject, Result

from .._roles import failpoints
from .._roles.wallet import states_of
from .._trade import Job
from .._trade.terms import delivered, hash_of, request_hash, signed_terms
from .._transport.git import Malformed, Repository
from .._transport.stops import NotYet, Refused, Stop
from .._wire import giftwrap
from .._wire.envelope import parse
from .._wire.files import layout
from .._wire.findings import quote
from .._wire.payment import encode_payment
from .._wire.preimages import cosign
from .._wire.profiles import get_profile
from . import _decisions as decisions
from ._award import chosen_claim, the_award
from ._buyer import Buyer
from ._statement import release_if_due

_REDEEMED_WITHIN = 900


@dataclass(frozen=True)
class Collected:
    folder: Path
    amount: int
    fee: int


def collect(buyer: Buyer, job_id: str) -> Collected:
    with buyer.home.lock(job_id):
        offer = buyer.offer(job_id)
        if not buyer.wallet.swaps("pay", job_id):
            job = buyer.refresh(offer)
            if buyer.settled_elsewhere(job):
                release_if_due(buyer, job)
                raise Refused(
                    f"this key accepted job {job_id} from another home, which may have paid for "
                    "it: this one does not"
                )
            if _bound(buyer, job_id) is None:
                _verify_and_bind(buyer, offer, job)
        bound = _bound(buyer, job_id)
        assert bound
        claim, result = bound
        _publish(buyer, job_id, "accept")
        payment, fee = _pay(buyer, offer, claim)
        _send_payment(buyer, payment, claim.author)
        if not buyer.market.outgoing(job_id, "receipt"):
            buyer.market.queue(_receipt(buyer, offer, claim, result, payment.mint))
        _publish(buyer, job_id, "receipt")
        return Collected(_folder(buyer, job_id), offer.amount, fee)


def _folder(buyer: Buyer, job_id: str) -> Path:
    return buyer.home.folder / "deliveries" / job_id


def _bound(buyer: Buyer, job_id: str) -> tuple[Claim, Result] | None:
    for claim_id, result_id in buyer.store.rows(
        "SELECT claim, result FROM binds WHERE job = ?", job_id
    ):
        claim = buyer.market.message(claim_id, Claim)
        result = buyer.market.message(result_id, Result)
        assert claim and result  # noqa: PT018
        return claim, result
    return None


def _publish(buyer: Buyer, job_id: str, purpose: str) -> None:
    """Silence stops the trade here. A refusal does not: the seller has earned its pay."""
    reply = buyer.market.send(job_id, purpose)
    if reply.outcome == "unknown":
        raise buyer.market.no_answer(f"{reply.reason}. The {purpose} waits: collect again")
    if reply.outcome == "refused":
        buyer.say(f"the relay refused the {purpose}: {reply.reason}")


def _verify_and_bind(buyer: Buyer, offer: Offer, job: Job) -> None:
    the_award(buyer, job)
    claim, unverified = chosen_claim(job), None
    for result in decisions.candidates(job, buyer.refused_results(job.id), buyer.now()):
        buyer.mint_for(offer, claim)
        try:
            fault = decisions.terms_fault(offer, claim, result) or _fetch(buyer, offer, result)
        except Stop as error:  # It may work next time, so it is no ground for a reject.
            unverified = error
            continue
        if fault:
            _refuse(buyer, offer, result, fault)
            continue
        failpoints.reached("delivery.verified")
        accept = Accept(offer_id=job.id, claim_id=claim.id, buyer=buyer.pubkey, seller=claim.author)
        with buyer.holding(offer, claim):
            buyer.store.rows("INSERT INTO binds VALUES (?, ?, ?)", job.id, claim.id, result.id)
            buyer.market.queue(buyer.market.signed(accept, offer.profile))
        buyer.say(f"verified commit {result.commit}")
        return
    raise unverified or _nothing_to_bind(buyer, job)


def _nothing_to_bind(buyer: Buyer, job: Job) -> Stop:
    ended, refused = release_if_due(buyer, job), buyer.refused_results(job.id)
    for result_id in refused:
        if buyer.market.outgoing(job.id, f"reject of {result_id}"):
            _publish(buyer, job.id, f"reject of {result_id}")
    if refused:
        reasons = "; ".join(f"result {each}: {reason}" for each, reason in refused.items())
        return Refused(f"the delivery is refused, and nothing is paid. {reasons}")
    if ended:
        return Refused(f"job {job.id} is over and its funds are free: {ended}")
    return NotYet(f"job {job.id} has no result from its seller yet")


def _fetch(buyer: Buyer, offer: Offer, result: Result) -> decisions.Fault | None:
    """Leaves the files in the job's folder if they pass."""
    assert result.repo and result.branch  # noqa: PT018
    url, folder = buyer.settings.policy.remote(result.repo), _folder(buyer, offer.id)
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".fetch-") as scratch:
        repository = Repository.create(Path(scratch, "git"), buyer.settings.limits)
        if not repository.is_branch(result.branch):
            return "verify_tip_mismatch", f"no branch can have that name: {quote(result.branch)}"
        try:
            tip, parents = repository.fetch(url, result.branch)
        except Malformed as error:
            return "verify_content_refused", f"the commit is malformed: {error}"
        repository.extract(tip, files := Path(scratch, "files"))
        failpoints.reached("delivery.extracted")
        sentinel = files / layout(offer.profile, "sentinel").path
        text = sentinel.read_bytes() if sentinel.is_file() else b""
        if not (fault := decisions.delivery_fault(offer, result, tip, parents, text)):
            shutil.rmtree(folder, ignore_errors=True)
            files.rename(folder)
        return fault


def _refuse(buyer: Buyer, offer: Offer, result: Result, fault: decisions.Fault) -> None:
    # A reject must name a commit, in the one form that writers emit.
    public = "reject" in get_profile(offer.profile).kinds and len(result.commit or "") == 40
    purpose = f"reject of {result.id}"
    with buyer.store.transaction():
        buyer.store.rows("INSERT INTO refusals VALUES (?, ?, ?)", result.id, offer.id, fault[1])
        if public:
            reject = Reject(
                offer_id=offer.id,
                result_id=result.id,
                seller=result.author,
                commit=result.commit or "",
                reason_code=fault[0],
                content=fault[1].partition(":")[0][:64],
            )
            buyer.market.queue(buyer.market.signed(reject, offer.profile), purpose)
    if public:
        buyer.market.send(offer.id, purpose)


def _pay(buyer: Buyer, offer: Offer, claim: Claim) -> tuple[Payment, int]:
    mint = buyer.mint(offer.id)
    with buyer.home.lock("wallet"):
        buyer.finish_payments(mint)
        held, cover = buyer.held(offer.id)[1], partial(buyer.cover, offer.id, mint)
        payment, fee = buyer.wallet.pay(offer.id, mint, offer.amount, claim.author, held, cover)
        buyer.ledger.mark_paid(offer.id, offer.amount + fee)
    failpoints.reached("hold.spent")
    return payment, fee


def _send_payment(buyer: Buyer, payment: Payment, seller: str) -> None:
    """Only ever these proofs, so however often they are sent, they are one payment."""
    job_id, market = payment.offer_id, buyer.market
    out = market.outgoing(job_id, "payment")
    if out and out.state == "confirmed" and _is_unredeemed(buyer, payment, out.id):
        buyer.say("the seller has not redeemed the payment, so the same proofs are sent again")
        _forget_wrap(buyer, job_id)
        out = None
    if out is None:
        gift = giftwrap.wrap(encode_payment(payment), buyer.home.key, seller, buyer.now())
        market.queue_event(gift, job_id, "payment")
    elif out.state == "pending" and "SPENT" in states_of(payment.mint, payment.proofs):
        market.mark(job_id, "payment", "confirmed")  # Only the seller can have spent them.
    reply = market.send(job_id, "payment")
    if reply.outcome == "refused":
        # The wrap may have grown too old for the relay, so the next try wraps the proofs anew.
        _forget_wrap(buyer, job_id)
        raise Stop(f"the relay refused the payment: {reply.reason}. It is kept: collect again")
    if reply.outcome == "unknown":
        raise market.no_answer(f"{reply.reason}. The payment may be out: collect again")


def _is_unredeemed(buyer: Buyer, payment: Payment, wrap_id: str) -> bool:
    """A relay can lose a wrap that it took, and locked proofs have no way back."""
    wrap = parse(buyer.store.value("SELECT body FROM events WHERE id = ?", wrap_id).encode())
    if buyer.now() < wrap.created_at + _REDEEMED_WITHIN:
        return False
    return set(states_of(payment.mint, payment.proofs)) == {"UNSPENT"}


def _forget_wrap(buyer: Buyer, job_id: str) -> None:
    buyer.store.rows("DELETE FROM outbox WHERE job = ? AND purpose = 'payment'", job_id)


def _receipt(buyer: Buyer, offer: Offer, claim: Claim, result: Result, mint: str) -> Receipt:
    request = request_hash(claim)
    receipt = Receipt(
        job_hash=hash_of(offer),
        amount=offer.amount,
        offer_id=offer.id,
        result_id=result.id,
        buyer=buyer.pubkey,
        seller=claim.author,
        mint=mint,
        seller_sig=result.seller_sig,
        buyer_sig=cosign(signed_terms(offer, result, request), buyer.home.key.secret),
        creq_hash=request,
        delivery_hash=delivered(result)[0],
        delivery_kind="fork",
    )
    return buyer.market.signed(receipt, offer.profile)
