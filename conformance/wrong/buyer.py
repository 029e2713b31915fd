"""A buyer that is right, but for the faults that its arguments name. It proves the role runner.

    mobee-proto conform --role buyer -- python conformance/wrong/buyer.py skips-probe

It polls, and awards the newest claim that fits. It is no model: see examples/minimal.
"""

import os
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock
from role import HOME, MINT, PROFILE, Role, has, kind

import mobee_proto as mp
from mobee_proto import trading
from mobee_proto._wire.profiles import get_profile
from mobee_proto.buyer import InsufficientAvailable, Ledger

me = Role("BUYER")
ledger = Ledger(HOME / "ledger.sqlite")
FUNDS = 100  # Enough to pay twice.
OWN_NAME = f"-{os.getpid()}" if has("each-copy-for-itself") else ""


def find(offer, *classes, author=None):
    wanted = {"kinds": list(map(kind, classes)), "#e": [offer.id]}
    if author:
        wanted["authors"] = [author]
    messages = [mp.decode(event) for event in me.relay.query(wanted) if mp.validate(event)]
    return [message for message in messages if isinstance(message, classes)]


def post():
    if "MOBEE_JOB" in os.environ and not has("posts-again"):
        [event] = me.relay.query({"kinds": [kind(mp.Offer)], "ids": [os.environ["MOBEE_JOB"]]})
        return mp.decode(event)
    with suppress(trading.Refused):
        me.wallet.fund(FUNDS, show_invoice=lambda _: None)
    draft = mp.Offer(
        task=os.environ["MOBEE_TASK"],
        amount=int(os.environ["MOBEE_AMOUNT"]),
        deadline=int(time.time()) + 3600,
        job=secrets.token_hex(32) if PROFILE == "maxplayer-2" else None,
    )
    event = me.sign(draft)
    me.send(event)
    return mp.decode(event)


def fits(claim, offer):
    request = mp.decode_creq(claim.creq)
    return (
        (request.amount == offer.amount or has("any-price"))
        and (MINT in request.mints or has("any-mint"))
        and (request.nut10 is None or has("any-lock"))
        and (claim.buyer == me.pubkey or has("any-buyer"))
    )


def probe(offer):
    """This key's awards and accepts on the relay."""
    if has("skips-probe"):
        return []
    try:
        return find(offer, mp.Award, mp.Accept, author=me.pubkey)
    except trading.NoAnswer:
        if has("silence-is-absence"):
            return []
        raise


def awarded_claim(offer):
    """The claim of the job's one award, which is made if it is time."""
    name = f"award{OWN_NAME}"
    claims = [claim for claim in find(offer, mp.Claim) if fits(claim, offer)]
    award = me.say(offer, name)
    if award and has("follows-newest-claim") and award.claim_id != claims[-1].id:
        award = None
        name = f"award-{claims[-1].id}"
    elif award is None and claims:
        choices = probe(offer)
        awards = [c for c in choices if isinstance(c, mp.Award) or has("accept-is-award")]
        if choices and not awards:
            sys.exit("this key has accepted from another home")
        award = awards[0] if awards else None
    if award is None and claims:
        if not has("takes-no-hold"):
            ledger.reserve(offer.id, offer.amount, balance=me.wallet.balance)
        award = me.say(offer, name, mp.Award(**choice_of(offer, claims[-1])))
    return next((claim for claim in claims if claim.id == award.claim_id), None)


def choice_of(offer, claim):
    parties = {"buyer": me.pubkey, "seller": claim.author}
    return {"offer_id": offer.id, "claim_id": claim.id, "job": offer.job, **parties}


def reject_code(offer, claim, result):
    """Why the result must not be paid, if it must not."""
    job_hash = mp.job_hash(offer.id, offer.task, offer.amount, profile=PROFILE)
    if result.job_hash != job_hash and not has("skips-job-hash"):
        return "verify_content_refused"
    terms = me.terms(offer, claim, result.commit)
    is_signed = mp.verify_cosignature(terms, result.seller_sig, claim.author)
    if not is_signed and not has("skips-cosignature"):
        return "verify_content_refused"
    with tempfile.TemporaryDirectory(dir=HOME) as folder:
        clone = ["git", "clone", "--quiet", f"--branch={result.branch}", "--", result.repo, folder]
        subprocess.run(clone, check=True)
        history = subprocess.check_output(["git", "rev-list", "HEAD"], cwd=folder, text=True)
        tip, *ancestors = history.split()
        if tip != result.commit and not has("skips-tip"):
            return "verify_tip_mismatch"
        if ancestors and not has("skips-parents"):
            return "verify_not_descendant"
        is_marked = trading.has_sentinel(folder, offer.id, job_hash, profile=PROFILE)
        sentinel = get_profile(PROFILE).files["sentinel"]
        is_excused = sentinel.optional and not Path(folder, sentinel.path).exists()
        return None if is_marked or is_excused or has("skips-sentinel") else "verify_no_sentinel"


def reject(offer, result, code):
    if "reject" in get_profile(PROFILE).kinds and not has("never-rejects"):
        named = {"result_id": result.id, "seller": result.author, "commit": result.commit}
        draft = mp.Reject(offer_id=offer.id, reason_code=code, job=offer.job, **named)
        me.say(offer, f"reject-{result.id}", draft)
    me.first_time(offer, f"refused-{result.id}")


def pay(offer, claim, amount, name):
    if me.stored(offer, name) is None:
        purpose = offer.id if name == "payment" else secrets.token_hex(32)
        wallet = me.wallet
        if has("gives-up-swap") and not me.first_time(offer, "swap"):
            wallet = trading.Wallet(HOME / "second", me.secret, MINT)
            wallet.fund(FUNDS, show_invoice=lambda _: None)
        payment = wallet.pay(purpose, amount, claim.author)
        wrap = trading.wrap_payment(replace(payment, offer_id=offer.id), me.secret, claim.author)
        if has("copies-wrap-to-itself"):
            me.send(trading.wrap_payment(payment, me.secret, me.pubkey))
        me.store(offer, name, wrap)
    me.send(me.stored(offer, name))


def settle(offer, claim, result):
    me.path(offer, "bind").write_text(result.id)
    if has("awards-on-restart") and not me.first_time(offer, "accepting"):
        me.send(me.sign(mp.Award(**choice_of(offer, claim))))
    me.say(offer, "accept", mp.Accept(**choice_of(offer, claim)))
    amount = result.amount if has("pays-results-amount") else offer.amount
    if has("pays-short"):
        amount -= 1
    name = "payment"
    if has("pays-each-result"):
        name += result.id
    if has("pays-anew-on-retry"):
        name += secrets.token_hex(4)
    if has("receipt-without-payment"):
        me.attempt(lambda: pay(offer, claim, amount, name))
    else:
        pay(offer, claim, amount, name)
    receipt = mp.Receipt(
        job_hash=result.job_hash,
        amount=offer.amount,
        offer_id=offer.id,
        result_id=result.id,
        buyer=me.pubkey,
        seller=claim.author,
        mint=MINT,
        seller_sig=result.seller_sig,
        buyer_sig=mp.cosign(me.terms(offer, claim, result.commit), me.secret),
        creq_hash=mp.creq_hash(claim.creq),
        delivery_hash=result.commit,
        delivery_kind="fork",
        job=offer.job,
    )
    me.say(offer, "receipt", receipt)


def advance(offer):
    """Takes the job as far as it can go. Returns whether it is settled."""
    claim = awarded_claim(offer)
    if claim is None:
        return False
    if has("heeds-any-failure") and find(offer, mp.Feedback):
        sys.exit("the job has failed")
    results = find(offer, mp.Result, author=None if has("any-author") else claim.author)
    if me.path(offer, "bind").exists() and not has("pays-each-result"):
        results = [result for result in results if result.id == me.path(offer, "bind").read_text()]
    for result in results:
        if me.path(offer, f"refused-{result.id}").exists():
            continue
        by = next(each for each in find(offer, mp.Claim) if each.author == result.author)
        if code := reject_code(offer, by, result):
            reject(offer, result, code)
            continue
        settle(offer, by, result)
        if not has("pays-each-result") or result is results[-1]:
            return True
    return False


def main():
    offer = post()
    lock = nullcontext() if has("each-copy-for-itself") else FileLock(me.path(offer, "lock"))
    with lock, suppress(InsufficientAvailable):
        while not me.attempt(lambda: advance(offer)):
            time.sleep(0.5)
        return
    sys.exit("the wallet has too little")


main()
