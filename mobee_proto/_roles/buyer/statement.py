"""What `buyer claims` and `buyer ledger` show. The structs are the keys of the ledger's JSON."""

from typing import Literal

import msgspec

from mobee_wire import Accept

from ..._findings import Finding
from ..._trade import fold
from ..outbox import Purpose, SendState
from ..wallet.accounts import Account
from ..wallet.withdrawals import Withdrawal
from . import rules
from .reconciling import Reconciled
from .record import HoldState, JobRecord
from .run import Buyer

_SECOND_AWARD_RULES = ("award.duplicate", "award.conflict", "award.duplicate-suspected")


class HoldRow(msgspec.Struct):
    state: HoldState
    amount: int


class AwardRow(msgspec.Struct):
    id: str
    claim: str
    seller: str
    status: SendState | Literal["elsewhere"]


class JobRow(msgspec.Struct):
    id: str
    state: str
    amount: int | None
    hold: HoldRow | None
    awards: list[AwardRow]
    accepts: list[str]
    note: str | None


class Statement(msgspec.Struct):
    """`doubts` says what could not be checked against the relay or a mint."""

    pubkey: str
    complete: bool
    doubts: list[str]
    reserved: int
    spent: int
    wallets: list[Account]
    withdrawals: list[Withdrawal]
    jobs: list[JobRow]
    findings: list[Finding]


def bids(buyer: Buyer, job_id: str) -> tuple[list[str], str | None]:
    """A line for each claim and each feedback, and why there may be more."""
    offer = buyer.reader.offer(job_id)
    found = buyer.reader.bids(offer)
    chosen = buyer.reader.stored_job(offer).chosen
    mint = None
    if buyer.settings.mint and not offer.free:
        mint = buyer.settings.policy.mint(buyer.settings.mint)
    lines = []
    for claim in found.claims:
        if claim.id in chosen:
            verdict = "awarded"
        elif reason := rules.why_unfit(offer, claim, mint):
            verdict = f"unfit: {reason}"
        else:
            verdict = "fits"
        lines.append(f"claim {claim.id} by {claim.author} {verdict}")
    lines += rules.passed_over(offer, found._replace(claims=[]), mint)
    return lines, found.gap


def statement(buyer: Buyer, reconciled: Reconciled) -> Statement:
    jobs = []
    findings = []
    with buyer.home.database.transaction():
        for job_id in buyer.store.job_ids():
            row, second_awards = _job_row(buyer, job_id, reconciled.notes.get(job_id, []))
            jobs.append(row)
            findings += second_awards
        return Statement(
            pubkey=buyer.pubkey,
            complete=not reconciled.doubts,
            doubts=reconciled.doubts,
            reserved=buyer.ledger.reserved(),
            spent=buyer.ledger.spent(),
            wallets=buyer.wallet.accounts(),
            withdrawals=buyer.funds.withdrawals.unredeemed(),
            jobs=jobs,
            findings=findings,
        )


def _job_row(buyer: Buyer, job_id: str, notes: list[str]) -> tuple[JobRow, list[Finding]]:
    """The job's row, and the findings of any second award."""
    record = buyer.store.record(job_id)
    messages = buyer.outbox.messages(job_id)
    offer = buyer.outbox.offer(job_id)
    # This home gives an award and an accept different kinds. Another program may not have.
    traded_here = "offer" in record.signed or "award" in record.signed
    profile = offer.profile if offer and traded_here else None
    job = fold(job_id, messages, now=buyer.now(), profile=profile)
    awards = _award_rows(buyer, job_id, record)
    if note := _note(record, is_awarded=bool(awards), is_free=bool(offer and offer.free)):
        notes = [note, *notes]
    row = JobRow(
        id=job_id,
        state=job.state,
        amount=offer.amount if offer else None,
        hold=HoldRow(*record.hold) if record.hold else None,
        awards=awards,
        accepts=[m.id for m in messages if type(m) is Accept and m.author == buyer.pubkey],
        note="; ".join(notes) or None,
    )
    origins = "".join(
        f" Award {award.id} was made from another home with this key."
        for award in awards
        if award.status == "elsewhere"
    )
    findings = [
        msgspec.structs.replace(finding, message=finding.message + origins)
        for finding in job.findings
        if finding.rule in _SECOND_AWARD_RULES
    ]
    return row, findings


def _award_rows(buyer: Buyer, job_id: str, record: JobRecord) -> list[AwardRow]:
    own_award = record.signed.get("award")
    rows = []
    for award in buyer.store.awards(job_id):
        if own_award and own_award.id == award.id:
            rows.append(AwardRow(award.id, award.claim_id, award.seller, own_award.state))
        elif award.author == buyer.pubkey:
            rows.append(AwardRow(award.id, award.claim_id, award.seller, "elsewhere"))
    return rows


def _note(record: JobRecord, is_awarded: bool, is_free: bool) -> str | None:
    """What is left for the operator to do or to know."""

    def state_of(purpose: Purpose) -> SendState | None:
        outgoing = record.signed.get(purpose)
        return outgoing.state if outgoing else None

    if state_of("accept"):
        was_released = record.hold is not None and record.hold.state == "released"
        if state_of("accept" if is_free else "receipt") == "confirmed" or was_released:
            return None
        return "unfinished: run `buyer collect` again"
    if record.refusals:
        return f"refused: {'; '.join(record.refusals.values())}"
    if state_of("award") == "pending" and record.is_reserved:
        return "the award may or may not be out: run `buyer award` again"
    if state_of("offer") in ("refused", "pending"):
        return "the relay has not taken the offer: post a new one"
    if record.parked and not is_awarded:
        return f"parked: {record.parked}"
    return None
