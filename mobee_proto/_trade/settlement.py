"""How the buyer answered a delivery: with a receipt, or with a reject."""

from collections.abc import Iterable, Iterator

from mobee_wire import PrivateOffer, Receipt, Reject, Result

from .._findings import Finding, finding
from .._text import quote
from .._wire.preimages import verify_cosignature
from .job import AnyOffer, Job, Turn, name_of
from .terms import delivered, mints_of, receipt_flaws, request_hash, requests_of, signed_terms
from .turns import Turns


def judge_receipts(
    job: Job, offer: AnyOffer, turns: Turns, receipts: Iterable[Receipt]
) -> set[str]:
    """Returns the sellers that the buyer says it has paid."""
    sellers = set()
    for receipt in _those_with_results_first(job, receipts):
        if faults := list(_receipt_faults(job, offer, turns, receipt)):
            job.dismiss(receipt, *faults)
            continue
        sellers.add(receipt.seller)
        if receipt.result_id in job.messages:
            turn = turns.of_result(receipt.result_id) or turns.first
            turns.note_request(receipt.creq_hash, turn)
        else:
            turn = turns.paid_by(receipt)
            job.lacks(receipt, "result", receipt.result_id)
        turn.receipts.append(receipt.id)
    for turn in turns.in_order():
        if len(turn.receipts) > 1:
            job.findings += _conflict(job, turn)
    return sellers


def _those_with_results_first(job: Job, receipts: Iterable[Receipt]) -> Iterator[Receipt]:
    """These show which turn a payment request is for, and so help to place the others."""
    others = []
    for receipt in receipts:
        if receipt.result_id in job.messages:
            yield receipt
        else:
            others.append(receipt.id)
    yield from job.each(others)


def _conflict(job: Job, turn: Turn) -> Iterator[Finding]:
    paid = set()
    for receipt in job.each(turn.receipts):
        result = job.messages.get(receipt.result_id)
        delivery = delivered(result)[0] if isinstance(result, Result) else receipt.delivery_hash
        # A later turn's request is its follow-up's own, so another one is another payment.
        paid.add((receipt.seller, delivery, None if turn.number == 1 else receipt.creq_hash))
    if len(paid) > 1:
        yield finding(
            "receipt.conflict",
            "The buyer says that it paid for different deliveries",
            expected="1",
            actual=f"{len(paid):,}",
            events=turn.receipts,
        )


def _receipt_faults(job: Job, offer: AnyOffer, turns: Turns, receipt: Receipt) -> Iterator[Finding]:
    if not job.chosen:
        problem = "Neither the claim that the receipt pays nor an award was seen"
        yield finding("receipt.unanchored", problem)
        return
    result = job.messages.get(receipt.result_id)
    yield from _binding_faults(job, receipt, "receipt.binding")
    claims = job.claims_of(receipt.seller)
    mints = [mint for claim in claims for mint in mints_of(offer, claim)]
    requests = []
    if isinstance(result, Result):
        requests = requests_of(claims, result)
        if result.creq:
            mints = mints_of(offer, result)
        if result.follow_up_id and turns.of_result(result.id) is None:
            problem = "The receipt pays for a turn that does not count"
            yield finding("receipt.binding", problem, events=[result.id])
    elif not turns.may_go_on:
        requests = [request_hash(claim) for claim in claims]
    yield from (flaw.finding() for flaw in receipt_flaws(offer, requests, mints, receipt))
    if receipt.delivery_hash is not None:
        # The co-signatures fit the receipt's own tags, or it would be invalid.
        stated = (receipt.delivery_hash, receipt.delivery_kind)
        if isinstance(result, Result) and stated != (actual := delivered(result)):
            yield finding(
                "receipt.binding",
                "The receipt pays for another delivery than its result holds",
                expected=quote(actual),
                actual=quote(stated),
                events=[result.id],
            )
    elif not isinstance(result, Result):
        problem = "The receipt names no delivery, and its result was not seen"
        yield finding("receipt.unverifiable", problem)
    elif result.author == receipt.seller:
        yield from _cosignature_faults(offer, requests, receipt, result)


def _cosignature_faults(
    offer: AnyOffer, requests: list[str | None], receipt: Receipt, result: Result
) -> Iterator[Finding]:
    for request in requests or [receipt.creq_hash]:
        terms = signed_terms(offer, result, request)
        signed = ((receipt.seller_sig, result.author), (receipt.buyer_sig, offer.author))
        if all(verify_cosignature(terms, signature, key) for signature, key in signed):
            return
    if requests or receipt.creq_hash:
        problem = "The co-signatures do not fit the offer, the claim and the result"
        yield finding("receipt.cosignature", problem, events=[result.id])
    else:
        problem = "The receipt names no payment request, and its claim was not seen"
        yield finding("receipt.unverifiable", problem)


def _binding_faults(job: Job, answer: Receipt | Reject, rule: str) -> Iterator[Finding]:
    """The seller must be the chosen one, and the result that seller's, for this job."""
    name, result = name_of(answer), job.messages.get(answer.result_id)
    if answer.seller not in job.sellers:
        problem, chosen = f"The {name} is for a seller who was not chosen", next(iter(job.sellers))
        yield finding(rule, problem, expected=chosen, actual=answer.seller)
    if isinstance(result, Result):
        if result.author != answer.seller:
            problem = f"The {name} names another seller's result"
            expected = f"a result by {answer.seller}"
            actual = f"one by {result.author}"
            yield finding(rule, problem, expected=expected, actual=actual, events=[result.id])
    elif job.exists(answer.result_id):
        refused = job.refused.get(answer.result_id)
        # An invalid result may be rejected, but not paid for.
        if not (isinstance(answer, Reject) and refused and refused.author == answer.seller):
            problem = f"The {name} names {answer.result_id}, which is no valid result of this job"
            yield finding(rule, problem)


def judge_rejects(job: Job, turns: Turns, rejects: Iterable[Reject]) -> None:
    for reject in rejects:
        if not job.chosen:
            job.dismiss(reject, finding("job.gap", "No award was seen before this reject"))
            continue
        faults = list(_binding_faults(job, reject, "reject.binding"))
        result = job.messages.get(reject.result_id)
        if isinstance(result, Result) and result.commit not in (None, reject.commit):
            problem = "The reject is for another commit than its result holds"
            faults.append(
                finding("reject.binding", problem, expected=result.commit, actual=reject.commit)
            )
        elif (
            isinstance(result, Result) and not result.commit and isinstance(job.offer, PrivateOffer)
        ):
            faults.append(finding("reject.binding", "The reject is for an inline result"))
        if faults:
            job.dismiss(reject, *faults)
            continue
        (turns.of_result(reject.result_id) or turns.first).rejects.append(reject.id)
        if not job.exists(reject.result_id):
            job.lacks(reject, "result", reject.result_id)
