"""A minimal seller: it claims one job, does it once it is awarded, and redeems the payment.

It reads MOBEE_RELAY, MOBEE_MINT, MOBEE_REMOTE, MOBEE_SELLER_KEY, MOBEE_SELLER_HOME, MOBEE_BUYER,
MOBEE_WORKER and, if it is set, MOBEE_PROFILE. The worker is a program that gets the task on
standard input, and leaves its files in the current folder. A home holds one job. After a crash or
an error, run it again with the same home, and it sends the same events.

It leaves out what `mobee-proto seller` adds: more jobs and buyers, a lowest price, heartbeats,
feedback when it declines or fails, retries, and limits on the work. Neither is a sandbox.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import mobee_proto as mp
from mobee_proto import trading

PROFILE = os.environ.get("MOBEE_PROFILE", "mobee-0")
SECRET = os.environ["MOBEE_SELLER_KEY"]
SELLER = trading.public_key(SECRET)
BUYER = os.environ["MOBEE_BUYER"]
HOME = Path(os.environ["MOBEE_SELLER_HOME"])
REMOTE = os.environ["MOBEE_REMOTE"]
GIFT_WRAP = 1059  # NIP-59
PAUSE = 0.5

M = TypeVar("M", bound=mp.Message)
relay = trading.Relay(os.environ["MOBEE_RELAY"], SECRET)
wallet = trading.Wallet(HOME, SECRET, os.environ["MOBEE_MINT"])


def path_of(cls: type[mp.Message]) -> Path:
    return HOME / f"{cls.__name__.lower()}.json"


def stored(cls: type[M]) -> M | None:
    """This home's one message of a class, if it has stored one."""
    if not path_of(cls).exists():
        return None
    message = mp.decode(path_of(cls).read_text())
    assert isinstance(message, cls)
    return message


def store(cls: type[M], event: dict[str, object]) -> M:
    """An event is stored before it is sent, so that a retry sends the same bytes (SEL-2)."""
    draft = path_of(cls).with_suffix(".tmp")
    draft.write_text(json.dumps(event))
    draft.rename(path_of(cls))
    message = stored(cls)
    assert message is not None
    return message


def buyers_events(cls: type[mp.Message], offer: mp.Offer | None = None) -> list[dict[str, object]]:
    """The buyer's valid events of one class, for one job or for all. Nobody else's word counts."""
    wanted = {"kinds": [trading.kind_of(cls, profile=PROFILE)], "authors": [BUYER]}
    events = relay.query({**wanted, "#e": [offer.id]} if offer else wanted)
    return [event for event in events if mp.validate(event, profile=PROFILE)]


def can_do(offer: mp.Offer) -> bool:
    """Whether this is a plain paid job that is open, and is for us or for anyone (SEL-1, SEL-7)."""
    is_plain = not (offer.contribution or offer.delivery or offer.agent or offer.free)
    is_open = time.time() < offer.deadline and not buyers_events(mp.Award, offer)
    return is_plain and is_open and offer.seller in (None, SELLER)


def wait_for_offer() -> mp.Offer:
    while True:
        for event in buyers_events(mp.Offer):
            offer = mp.decode(event)
            if isinstance(offer, mp.Offer) and can_do(offer):
                return store(mp.Offer, event)
        time.sleep(PAUSE)


def sign_claim(offer: mp.Offer) -> mp.Claim:
    request = mp.PaymentRequest.for_claim(
        offer_id=offer.id, amount=offer.amount, mints=[wallet.mint], seller=SELLER
    )
    creq = mp.encode_creq(request)
    draft = mp.Claim(offer_id=offer.id, buyer=BUYER, seller=SELLER, creq=creq, job=offer.job)
    return store(mp.Claim, mp.sign(draft, SECRET, profile=PROFILE))


def wait_for_award(offer: mp.Offer, claim: mp.Claim) -> str:
    """SEL-3: only the buyer's award of our own claim starts the work. An accept never does."""
    while time.time() < offer.deadline:
        events = buyers_events(mp.Award, offer)
        awards = map(mp.decode, events)
        chosen = {award.claim_id for award in awards if isinstance(award, mp.Award)}
        if chosen == {claim.id}:
            return str(events[0]["id"])
        if chosen:
            sys.exit("the buyer chose another claim")
        time.sleep(PAUSE)
    sys.exit("no award came before the deadline")


def work_and_push(offer: mp.Offer, job_hash: str, branch: str) -> str:
    """Runs the worker, and pushes its files as one commit. Returns that commit's id."""
    with tempfile.TemporaryDirectory() as folder:

        def git(*arguments: str) -> str:
            who = ["-c", "user.name=seller", "-c", "user.email=seller@example.invalid"]
            return subprocess.check_output(["git", *who, *arguments], cwd=folder, text=True).strip()

        # SEL-9: the task is data on standard input, and the worker never sees our key.
        subprocess.run(
            [os.path.abspath(os.environ["MOBEE_WORKER"])],
            input=offer.task.encode(),
            cwd=folder,
            env={"PATH": os.environ["PATH"]},
            timeout=offer.deadline - time.time(),
            check=True,
        )
        trading.write_sentinel(folder, job_hash, profile=PROFILE)
        git("init", "--quiet")
        git("add", "--all", "--force")
        git("commit", "--quiet", "--message", "Delivery")
        # A run that died before its result was stored may have pushed to this branch already.
        git("push", "--quiet", "--force", "--", REMOTE, f"HEAD:refs/heads/{branch}")
        return git("rev-parse", "HEAD")


def deliver(offer: mp.Offer, claim: mp.Claim) -> mp.Result:
    award_id = wait_for_award(offer, claim)
    job_hash = mp.job_hash(offer.id, offer.task, offer.amount, profile=PROFILE)
    branch = f"delivery/{offer.id}"
    commit = work_and_push(offer, job_hash, branch)
    assert claim.creq is not None
    terms = mp.receipt_preimage(
        job_hash=job_hash,
        offer_id=offer.id,
        amount=offer.amount,
        buyer=BUYER,
        seller=SELLER,
        delivery_hash=commit,
        creq_hash=mp.creq_hash(claim.creq),
        profile=PROFILE,
    )
    draft = mp.Result(
        offer_id=offer.id,
        buyer=BUYER,
        amount=offer.amount,
        job_hash=job_hash,
        seller_sig=mp.cosign(terms, SECRET),
        commit=commit,
        repo=REMOTE,
        branch=branch,
        job=offer.job,  # Only version 2 has a job tag, and only its results name their award.
        award_id=award_id if offer.job else None,
    )
    return store(mp.Result, mp.sign(draft, SECRET, profile=PROFILE))


def wait_for_payment(offer: mp.Offer) -> None:
    """PAY-7: redeems the buyer's payment for this job. A wrap may be dated days back (SEL-10)."""
    while True:
        for wrap in relay.query({"kinds": [GIFT_WRAP], "#p": [SELLER]}):
            opened = trading.unwrap_payment(wrap, SECRET)
            if opened is None:
                continue
            sender, payment = opened
            if sender == BUYER and payment.offer_id == offer.id:
                with suppress(trading.Refused):  # A payment that fails does not bar a later one.
                    wallet.redeem(payment, offer.amount)
                    return
        time.sleep(PAUSE)


def main() -> None:
    offer = stored(mp.Offer) or wait_for_offer()
    claim = stored(mp.Claim) or sign_claim(offer)
    relay.publish(claim.event)
    result = stored(mp.Result) or deliver(offer, claim)
    relay.publish(result.event)
    wait_for_payment(offer)
    print(f"the wallet has {wallet.balance()} sat")


if __name__ == "__main__":
    try:
        with relay:
            main()
    except (trading.Stop, subprocess.SubprocessError) as error:
        sys.exit(f"Error: {error}")
