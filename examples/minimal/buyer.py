"""A minimal buyer: it posts one job, awards it once, checks the work, and pays.

It reads MOBEE_RELAY, MOBEE_MINT, MOBEE_REMOTE, MOBEE_BUYER_KEY, MOBEE_BUYER_HOME, MOBEE_TASK,
MOBEE_AMOUNT and, if it is set, MOBEE_PROFILE. A home holds one job. After a crash or an error, run
it again with the same home, and it sends the same events.

It leaves out what `mobee-proto buyer` adds: a budget, several jobs or processes, retries, rejects,
a second look at a later result, limits on the delivery, and any remote but MOBEE_REMOTE.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import mobee_proto as mp
from mobee_proto import trading

PROFILE = os.environ.get("MOBEE_PROFILE", "mobee-0")
SECRET = os.environ["MOBEE_BUYER_KEY"]
BUYER = trading.public_key(SECRET)
HOME = Path(os.environ["MOBEE_BUYER_HOME"])
REMOTE = os.environ["MOBEE_REMOTE"]
FEE_ALLOWANCE = 10

M = TypeVar("M", bound=mp.Message)
relay = trading.Relay(os.environ["MOBEE_RELAY"], SECRET)
wallet = trading.Wallet(HOME, SECRET, os.environ["MOBEE_MINT"])


def publish_once(name: str, event: dict[str, object]) -> dict[str, object]:
    """Stores the event before it is sent. If one is stored already, sends that one instead.

    So a retry never makes a second award, which would have another time and another id (BUY-4).
    """
    path = HOME / f"{name}.json"
    if not path.exists():
        draft = path.with_suffix(".tmp")
        draft.write_text(json.dumps(event))
        draft.rename(path)
    stored: dict[str, object] = json.loads(path.read_text())
    relay.publish(stored)
    return stored


def say_once(draft: M) -> M:
    """Signs and publishes this home's one message of the draft's class."""
    event = publish_once(type(draft).__name__.lower(), mp.sign(draft, SECRET, profile=PROFILE))
    message = mp.decode(event)
    assert isinstance(message, type(draft))
    return message


def find(cls: type[M], offer: mp.Offer, author: str | None = None) -> list[M]:
    """The job's valid messages of one class. It raises if the relay's answer is not whole."""
    wanted: dict[str, object] = {"kinds": [trading.kind_of(cls, profile=PROFILE)], "#e": [offer.id]}
    if author:
        wanted["authors"] = [author]
    events = [event for event in relay.query(wanted) if mp.validate(event, profile=PROFILE)]
    return [m for m in map(mp.decode, events) if isinstance(m, cls) and is_about(m, offer)]


def is_about(message: mp.Message, offer: mp.Offer) -> bool:
    return getattr(message, "offer_id", None) == offer.id


def until_deadline(offer: mp.Offer, waiting_for: str) -> Iterator[None]:
    while time.time() < offer.deadline:
        yield
        time.sleep(0.5)
    sys.exit(f"no {waiting_for} came before the deadline")


def can_pay(claim: mp.Claim, offer: mp.Offer) -> bool:
    """Whether the claim asks for the offer's price, at our mint, and for no lock (BUY-6)."""
    if claim.creq is None or claim.buyer != BUYER:
        return False
    request = mp.decode_creq(claim.creq)
    is_our_mint = wallet.mint in (request.mints or ())
    return request.amount == offer.amount and is_our_mint and request.nut10 is None


def award(offer: mp.Offer) -> mp.Claim:
    """Awards the first claim that fits, unless this key has made its award. Returns that claim."""
    # BUY-3: ask the relay first. The query is for awards alone, as an accept is no award.
    awards = find(mp.Award, offer, author=BUYER)
    for _ in until_deadline(offer, "claim"):
        claims = [claim for claim in find(mp.Claim, offer) if can_pay(claim, offer)]
        if claims and not awards:
            first = claims[0]
            draft = mp.Award(offer_id=offer.id, claim_id=first.id, buyer=BUYER, seller=first.author)
            awards = [say_once(replace(draft, job=offer.job))]
        for claim in claims:
            if claim.id == awards[0].claim_id:
                return claim
    raise AssertionError("until_deadline exits")


def wait_for_result(offer: mp.Offer, seller: str) -> mp.Result:
    for _ in until_deadline(offer, "result"):
        if results := find(mp.Result, offer, author=seller):
            return results[0]
    raise AssertionError("until_deadline exits")


def fetch_work(offer: mp.Offer, result: mp.Result, job_hash: str) -> Path:
    """Clones the delivery, and checks that it is the commit that was signed for (DEL-6)."""
    if result.repo != REMOTE or result.branch is None:
        sys.exit("the delivery is not at MOBEE_REMOTE")
    folder = HOME / "delivery"
    shutil.rmtree(folder, ignore_errors=True)
    clone = ["git", "clone", "--quiet", f"--branch={result.branch}", "--single-branch"]
    subprocess.run([*clone, "--", REMOTE, folder], check=True)
    commits = subprocess.check_output(["git", "rev-list", "HEAD"], cwd=folder, text=True).split()
    if commits != [result.commit]:
        sys.exit("the branch is not the one commit that the result names")
    if not trading.has_sentinel(folder, offer.id, job_hash, profile=PROFILE):
        sys.exit("the commit has no sentinel for this job")
    return folder


def main() -> None:
    amount = int(os.environ["MOBEE_AMOUNT"])
    if not (HOME / "offer.json").exists():
        wallet.fund(amount + FEE_ALLOWANCE, lambda invoice: print("pay", invoice, file=sys.stderr))
    deadline = int(time.time()) + 3600
    job = secrets.token_hex(32) if PROFILE == "maxplayer-2" else None  # Version 2's job tag.
    task = os.environ["MOBEE_TASK"]
    offer = say_once(mp.Offer(task=task, amount=amount, deadline=deadline, job=job))

    claim = award(offer)
    seller = claim.author
    result = wait_for_result(offer, seller)

    # BUY-9: work the terms out from the offer and the claim. The result only names the commit.
    assert claim.creq is not None
    job_hash = mp.job_hash(offer.id, offer.task, offer.amount, profile=PROFILE)
    creq_hash = mp.creq_hash(claim.creq)
    terms = mp.receipt_preimage(
        job_hash=job_hash,
        offer_id=offer.id,
        amount=offer.amount,
        buyer=BUYER,
        seller=seller,
        delivery_hash=result.commit or "",
        creq_hash=creq_hash,
        profile=PROFILE,
    )
    if result.job_hash != job_hash or not mp.verify_cosignature(terms, result.seller_sig, seller):
        sys.exit("the seller did not sign this job's terms")
    folder = fetch_work(offer, result, job_hash)
    accept = mp.Accept(offer_id=offer.id, claim_id=claim.id, buyer=BUYER, seller=seller)
    say_once(replace(accept, job=offer.job))

    # BUY-11: the wallet makes one set of proofs for a job. The receipt follows the payment.
    payment = wallet.pay(offer.id, offer.amount, seller)
    publish_once("payment", trading.wrap_payment(payment, SECRET, seller))
    receipt = mp.Receipt(
        job_hash=job_hash,
        amount=offer.amount,
        offer_id=offer.id,
        result_id=result.id,
        buyer=BUYER,
        seller=seller,
        mint=wallet.mint,
        seller_sig=result.seller_sig,
        buyer_sig=mp.cosign(terms, SECRET),
        creq_hash=creq_hash,
        delivery_hash=result.commit,
        delivery_kind="fork",
        job=offer.job,
    )
    say_once(receipt)
    print(folder)


if __name__ == "__main__":
    try:
        with relay:
            main()
    except (trading.Stop, subprocess.CalledProcessError) as error:
        sys.exit(f"Error: {error}")
