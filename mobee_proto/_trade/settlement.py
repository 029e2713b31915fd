"""How the buyer answered a delivery: with a receipt, or with a reject (JOB-11 to JOB-13)."""

from collections.abc import Iterator

import msgspec

from mobee_wire import PrivateOffer, Receipt, Reject, Result

from .._findings import Finding, Flaw, finding
from .._text import quote
from .._wire import keys
from .admission import JobEvents
from .choices import BuyerChoice
from .deliveries import Results
from .job import name_of
from .job_terms import JobTerms, request_hash
from .judgements import Judgement, about_job, dismiss, gap
from .terms import receipt_flaws
from .turns import FIRST_TURN, IdsByTurn, Session, TurnKey


class Receipts(msgspec.Struct, frozen=True, kw_only=True):
    """The receipts that count, and the sellers that the buyer says it has paid."""

    by_turn: IdsByTurn
    paid_sellers: set[str]


def judge_receipts(
    events: JobEvents, choice: BuyerChoice, session: Session, results: Results
) -> tuple[Receipts, list[Judgement]]:
    """Finds the receipts that settle a turn (JOB-12), and the turns paid for twice (JOB-13)."""
    judgements: list[Judgement] = []
    paid_sellers = set()
    turn_of_receipt: dict[str, TurnKey] = {}
    unplaced_ids = []
    for receipt in events.read(events.receipt_ids):
        faults = list(_receipt_faults(events, choice, session, results, receipt))
        if faults:
            judgements += dismiss(receipt, *faults)
            continue
        paid_sellers.add(receipt.seller)
        if receipt.result_id in events.messages:
            turn_of_receipt[receipt.id] = results.turn_of.get(receipt.result_id, FIRST_TURN)
        else:
            judgements += gap(receipt, "result", receipt.result_id)
            unplaced_ids.append(receipt.id)
    if unplaced_ids:
        turn_of_request = _turns_of_requests(events, session, results, turn_of_receipt)
        turn_of_receipt |= _place_by_request(
            events, session, results, turn_of_request, unplaced_ids
        )

    by_turn: IdsByTurn = {}
    for receipt_id, turn in turn_of_receipt.items():
        by_turn.setdefault(turn, []).append(receipt_id)
    for turn, receipt_ids in by_turn.items():
        if len(receipt_ids) > 1:
            judgements += _judge_payments(events, turn, receipt_ids)
    return Receipts(by_turn=by_turn, paid_sellers=paid_sellers), judgements


def _turns_of_requests(
    events: JobEvents, session: Session, results: Results, turn_of_receipt: dict[str, TurnKey]
) -> dict[str, TurnKey]:
    """The turn of each payment request's hash. Each turn has a request of its own (SES-3)."""
    shown: list[tuple[str | None, TurnKey]] = []
    for claim in session.chosen_claims:
        shown.append((request_hash(claim), FIRST_TURN))
    for result in events.read(results.turn_of_seen):
        shown.append((request_hash(result), results.turn_of_seen[result.id]))
    for receipt in events.read(turn_of_receipt):
        shown.append((receipt.creq_hash, turn_of_receipt[receipt.id]))

    turn_of_request: dict[str, TurnKey] = {}
    for request, turn in shown:
        if request:
            turn_of_request.setdefault(request, turn)
    return turn_of_request


def _place_by_request(
    events: JobEvents,
    session: Session,
    results: Results,
    known_turns: dict[str, TurnKey],
    receipt_ids: list[str],
) -> dict[str, TurnKey]:
    """The turn of each receipt whose result was lost, by the payment request that it names."""
    turn_of_request = dict(known_turns)
    turn_of_receipt: dict[str, TurnKey] = {}
    for receipt in events.read(receipt_ids):
        request = receipt.creq_hash
        if request is None or not session.allows_later_turns:
            turn_of_receipt[receipt.id] = FIRST_TURN
            continue
        if request not in turn_of_request:
            if session.chosen_claims or session.follow_ups or results.turn_of or turn_of_request:
                turn = session.implied_turn_of_result.get(receipt.result_id, request)
            else:
                turn = FIRST_TURN  # Nothing was seen that shows this to be a later turn.
            turn_of_request[request] = turn
        turn_of_receipt[receipt.id] = turn_of_request[request]
    return turn_of_receipt


def _judge_payments(events: JobEvents, turn: TurnKey, receipt_ids: list[str]) -> list[Judgement]:
    """Whether the receipts of one turn are all for one payment (JOB-13)."""
    payments = set()
    for receipt in events.read(receipt_ids):
        result = events.messages.get(receipt.result_id)
        delivery_hash = receipt.delivery_hash
        if isinstance(result, Result):
            delivery_hash, _ = events.terms.delivered(result)
        # A later turn's request is its follow-up's own, so another one is another payment.
        request = None if turn == FIRST_TURN else receipt.creq_hash
        payments.add((receipt.seller, delivery_hash, request))
    if len(payments) == 1:
        return []
    conflict = finding(
        "receipt.conflict",
        "The buyer says that it paid for different deliveries",
        expected="1",
        actual=f"{len(payments):,}",
        events=receipt_ids,
    )
    return about_job(conflict)


def _receipt_faults(
    events: JobEvents, choice: BuyerChoice, session: Session, results: Results, receipt: Receipt
) -> Iterator[Finding | Flaw]:
    """Why a receipt settles nothing. A check that needs a lost event is left out (JOB-12)."""
    if not choice.chosen:
        problem = "Neither the claim that the receipt pays nor an award was seen"
        yield finding("receipt.unanchored", problem)
        return
    yield from _binding_faults(events, choice, receipt, "receipt.binding")

    terms = events.terms
    claims = choice.claims_of(receipt.seller)
    claimed = [terms.request(claim) for claim in claims]
    mint_lists = [request.mints for request in claimed]
    result = events.messages.get(receipt.result_id)
    if not isinstance(result, Result):
        # In a session, the lost result may have had a payment request of its own.
        requests = [] if session.allows_later_turns else [request.hash for request in claimed]
        yield from receipt_flaws(terms, requests, mint_lists, receipt)
        if receipt.delivery_hash is None:
            problem = "The receipt names no delivery, and its result was not seen"
            yield finding("receipt.unverifiable", problem)
        return

    if result.follow_up_id and result.id not in results.turn_of:
        problem = "The receipt pays for a turn that does not count"
        yield finding("receipt.binding", problem, events=[result.id])
    if result.creq:
        mint_lists = [terms.request(result).mints]
    requests = terms.request_hashes(claims, result)
    yield from receipt_flaws(terms, requests, mint_lists, receipt)
    if receipt.delivery_hash is not None:
        # The co-signatures fit the receipt's own tags, or it would be invalid.
        paid_for = (receipt.delivery_hash, receipt.delivery_kind)
        if paid_for != terms.delivered(result):
            yield finding(
                "receipt.binding",
                "The receipt pays for another delivery than its result names",
                expected=quote(terms.delivered(result)),
                actual=quote(paid_for),
                events=[result.id],
            )
    elif result.author == receipt.seller:
        yield from _cosignature_faults(terms, requests, receipt, result)


def _cosignature_faults(
    terms: JobTerms, requests: list[str | None], receipt: Receipt, result: Result
) -> Iterator[Finding]:
    """Whether both co-signatures of a receipt that names no delivery fit its result."""
    for request in requests or [receipt.creq_hash]:
        digest = terms.signed_digest(result, request)
        by_seller = keys.verify(result.author, digest, receipt.seller_sig)
        if by_seller and keys.verify(terms.offer.author, digest, receipt.buyer_sig):
            return
    if requests or receipt.creq_hash:
        problem = "The co-signatures do not fit the offer, the claim and the result"
        yield finding("receipt.cosignature", problem, events=[result.id])
    else:
        problem = "The receipt names no payment request, and its claim was not seen"
        yield finding("receipt.unverifiable", problem)


def _binding_faults(
    events: JobEvents, choice: BuyerChoice, answer: Receipt | Reject, rule: str
) -> Iterator[Finding]:
    """Whether a receipt or a reject names the chosen seller, and its result for this job."""
    if answer.seller not in choice.sellers:
        problem = f"The {name_of(answer)} is for a seller who was not chosen"
        yield finding(rule, problem, expected=next(iter(choice.sellers)), actual=answer.seller)
    result_id = answer.result_id
    result = events.messages.get(result_id)
    if isinstance(result, Result):
        if result.author != answer.seller:
            yield finding(
                rule,
                f"The {name_of(answer)} names another seller's result",
                expected=f"a result by {answer.seller}",
                actual=f"one by {result.author}",
                events=[result_id],
            )
    elif events.exists(result_id):
        invalid = events.invalid.get(result_id)
        # An invalid result may be rejected, but not paid for.
        if isinstance(answer, Reject) and invalid and invalid.author == answer.seller:
            return
        problem = f"The {name_of(answer)} names {result_id}, which is no valid result of this job"
        yield finding(rule, problem)


def judge_rejects(
    events: JobEvents, choice: BuyerChoice, results: Results
) -> tuple[IdsByTurn, list[Judgement]]:
    """Finds the ids of the results that the buyer rejected in each turn (JOB-11)."""
    rejected: IdsByTurn = {}
    judgements: list[Judgement] = []
    for reject in events.read(events.reject_ids):
        faults = list(_reject_faults(events, choice, reject))
        if faults:
            judgements += dismiss(reject, *faults)
            continue
        turn = results.turn_of.get(reject.result_id, FIRST_TURN)
        rejected.setdefault(turn, []).append(reject.result_id)
        if not events.exists(reject.result_id):
            judgements += gap(reject, "result", reject.result_id)
    return rejected, judgements


def _reject_faults(events: JobEvents, choice: BuyerChoice, reject: Reject) -> Iterator[Finding]:
    if not choice.chosen:
        yield finding("job.gap", "No award was seen before this reject")
        return
    yield from _binding_faults(events, choice, reject, "reject.binding")
    result = events.messages.get(reject.result_id)
    if not isinstance(result, Result):
        return
    if result.commit not in (None, reject.commit):
        problem = "The reject is for another commit than its result names"
        yield finding("reject.binding", problem, expected=result.commit, actual=reject.commit)
    elif not result.commit and isinstance(events.offer, PrivateOffer):
        yield finding("reject.binding", "The reject is for an inline result")
