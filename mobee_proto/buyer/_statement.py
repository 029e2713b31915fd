"""Reconciles a home with the relay and the mint, and says how it stands. It publishes nothing."""

from collections.abc import Callable
from typing import Any

import msgspec

from mobee_wire import Accept, Award, Offer

from .._roles.market import kinds
from .._trade import Job, fold
from .._transport.stops import NoAnswer, Stop
from .._wire.findings import Finding
from .._wire.profiles import get_profile
from . import _decisions as decisions
from ._award import rebuild_hold, withdraw_unsent
from ._buyer import Buyer

_DOUBLES = ("award.duplicate", "award.conflict", "award.duplicate-suspected")


def release_if_due(buyer: Buyer, job: Job) -> str | None:
    """Frees the hold of a job that was just refreshed, if nobody can be paid. Returns why."""
    own = buyer.market.outgoing(job.id, "award")
    if buyer.wallet.swaps("pay", job.id):
        return None
    if buyer.settled_elsewhere(job):
        reason: str | None = "it was accepted from another home"
    elif buyer.store.value("SELECT 1 FROM binds WHERE job = ?", job.id):
        return None
    else:
        unresolved = own is not None and own.state == "pending"
        reason = decisions.nobody_to_pay(
            job, unresolved, buyer.refused_results(job.id), buyer.now()
        )
    if reason:
        buyer.ledger.release(job.id)
    return reason


def reconcile(buyer: Buyer) -> list[str]:
    """Returns what could not be checked. Whatever that concerns is left as it was."""
    doubts: dict[str, None] = {}

    def attempt(step: Callable[..., object], *arguments: object) -> bool:
        try:
            step(buyer, *arguments)
        except Stop as error:
            doubts[str(error)] = None
            return not isinstance(error, NoAnswer)
        return True

    for quote_id, mint in buyer.store.rows("SELECT id, mint FROM quotes"):
        attempt(_take_funds, quote_id, mint)
    for mint in buyer.store.column("SELECT DISTINCT mint FROM job_mints"):
        attempt(Buyer.finish_payments, mint)
    if attempt(_read_choices):
        for job_id in _open_jobs(buyer):
            attempt(_reconcile_job, job_id)
    return list(doubts)


def _open_jobs(buyer: Buyer) -> list[str]:
    """Those with a hold, and those that were posted here and awarded without one."""
    return buyer.store.column(
        """SELECT id FROM events AS offer WHERE message = 'offer' AND (
            id IN (SELECT job FROM holds WHERE state = 'reserved') OR (
                id NOT IN (SELECT job FROM holds)
                AND id IN (SELECT job FROM outbox WHERE purpose = 'offer')
                AND id IN (SELECT job FROM events WHERE message = 'award')
                AND id NOT IN (SELECT job FROM events WHERE message = 'accept')))"""
    )


def _take_funds(buyer: Buyer, quote_id: str, mint: str) -> None:
    buyer.settings.policy.mint(mint)
    buyer.wallet.take_funds(quote_id, buyer.now())


def _read_choices(buyer: Buyer) -> None:
    """Everything that this key has posted or chosen, from whichever home."""
    wanted = kinds(get_profile(None).name, "offer", "award", "accept", "receipt")
    buyer.market.remember(*buyer.market.read({"kinds": wanted, "authors": [buyer.pubkey]}))


def _reconcile_job(buyer: Buyer, job_id: str) -> None:
    with buyer.home.lock(job_id):
        offer = buyer.offer(job_id)
        buyer.refresh(offer)
        job = withdraw_unsent(buyer, offer)
        if not release_if_due(buyer, job) and len(job.chosen) == 1:
            rebuild_hold(buyer, offer, job)


def statement(buyer: Buyer, doubts: list[str]) -> dict[str, Any]:
    jobs, findings = [], []
    with buyer.store.transaction():
        for job_id in buyer.store.column("SELECT job FROM events GROUP BY job ORDER BY min(rowid)"):
            row, doubles = _job(buyer, job_id)
            jobs.append(row)
            findings += doubles
        return {
            "pubkey": buyer.pubkey,
            "complete": not doubts,
            "doubts": doubts,
            "reserved": buyer.ledger.reserved(),
            "spent": buyer.ledger.spent(),
            "wallets": buyer.wallet.accounts(),
            "jobs": jobs,
            "findings": msgspec.to_builtins(findings),
        }


def _job(buyer: Buyer, job_id: str) -> tuple[dict[str, Any], list[Finding]]:
    known, offer = buyer.market.stored(job_id), buyer.market.message(job_id, Offer)
    own, (hold, held) = buyer.market.outgoing(job_id, "award"), buyer.held(job_id)
    # This home writes a split wire. Another program with the same key may not have.
    ours = offer and (own or buyer.market.outgoing(job_id, "offer"))
    job = fold(job_id, known, now=buyer.now(), profile=offer.profile if offer and ours else None)
    awards = []
    query = "SELECT id FROM events WHERE job = ? AND message = 'award' ORDER BY rowid"
    for award_id in buyer.store.column(query, job_id):
        award = buyer.market.message(award_id, Award)
        if award and award.author == buyer.pubkey:
            status = own.state if own and own.id == award_id else "elsewhere"
            awards.append(
                {"id": award_id, "claim": award.claim_id, "seller": award.seller, "status": status}
            )
    row = {
        "id": job_id,
        "state": job.state,
        "amount": offer.amount if offer else None,
        "hold": {"state": hold, "amount": held} if hold else None,
        "awards": awards,
        "accepts": [e.id for e in known if type(e) is Accept and e.author == buyer.pubkey],
        "note": _note(buyer, job_id, bool(awards)),
    }
    elsewhere = [each["id"] for each in awards if each["status"] == "elsewhere"]
    return row, [_naming(each, elsewhere) for each in job.findings if each.rule in _DOUBLES]


def _naming(finding: Finding, elsewhere: list[str]) -> Finding:
    named = "".join(
        f" Award {each} was made from another home with this key." for each in elsewhere
    )
    return msgspec.structs.replace(finding, message=finding.message + named)


def _note(buyer: Buyer, job_id: str, awarded: bool) -> str | None:
    """What is left for the operator to do or to know."""
    sent = {p: buyer.market.outgoing(job_id, p) for p in ("offer", "award", "accept", "receipt")}
    state = {purpose: out.state if out else None for purpose, out in sent.items()}
    held = buyer.held(job_id)[0]
    if state["accept"]:
        done = state["receipt"] == "confirmed" or held == "released"
        return None if done else "unfinished: run `buyer collect` again"
    if refused := buyer.refused_results(job_id):
        return f"refused: {'; '.join(refused.values())}"
    if state["award"] == "pending" and held == "reserved":
        return "the award may or may not be out: run `buyer award` again"
    if state["offer"] in ("refused", "pending"):
        return "the relay has not taken the offer: post a new one"
    parked = buyer.store.value("SELECT reason FROM parked WHERE job = ?", job_id)
    return f"parked: {parked}" if parked and not awarded else None
