"""How the buyer answered a delivery: with a receipt, or with a reject."""

from collections.abc import Iterator, Sequence

from mobee_wire import Offer, Receipt, Reject, Result

from .._wire.findings import Finding, finding, quote
from .._wire.preimages import verify_cosignature
from .job import Job, name_of
from .terms import delivered, receipt_findings, request_hash, signed_terms


def judge_receipts(job: Job, offer: Offer, receipts: Sequence[Receipt]) -> None:
    paid = set()
    for receipt in receipts:
        if faults := list(_receipt_faults(job, offer, receipt)):
            job.dismiss(receipt, *faults)
            continue
        job.receipts.append(receipt)
        result = job.messages.get(receipt.result_id)
        if isinstance(result, Result):
            paid.add((receipt.seller, delivered(result)[0]))
        else:
            paid.add((receipt.seller, receipt.delivery_hash or ""))
            job.lacks(receipt, "result", receipt.result_id)
    if len(paid) > 1:
        job.findings.append(
            finding(
                "receipt.conflict",
                "The buyer says that it paid for different deliveries",
                expected="1",
                actual=f"{len(paid):,}",
                events=[receipt.id for receipt in job.receipts],
            )
        )


def _receipt_faults(job: Job, offer: Offer, receipt: Receipt) -> Iterator[Finding]:
    if not job.chosen:
        problem = "Neither the claim that the receipt pays nor an award was seen"
        yield finding("receipt.unanchored", problem)
        return
    result = job.messages.get(receipt.result_id)
    yield from _binding_faults(job, receipt, "receipt.binding")
    yield from receipt_findings(offer, job.claims_of(receipt.seller), receipt)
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
        yield from _cosignature_faults(job, offer, receipt, result)


def _cosignature_faults(
    job: Job, offer: Offer, receipt: Receipt, result: Result
) -> Iterator[Finding]:
    claims = job.claims_of(receipt.seller)
    for request in list(map(request_hash, claims)) or [receipt.creq_hash]:
        terms = signed_terms(offer, result, request)
        signed = ((receipt.seller_sig, result.author), (receipt.buyer_sig, offer.author))
        if all(verify_cosignature(terms, signature, key) for signature, key in signed):
            return
    if claims or receipt.creq_hash:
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


def judge_rejects(job: Job, rejects: Sequence[Reject]) -> None:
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
        if faults:
            job.dismiss(reject, *faults)
            continue
        job.rejects.append(reject)
        if not job.exists(reject.result_id):
            job.lacks(reject, "result", reject.result_id)
