"""A seller that is right, but for the faults that its arguments name. It proves the role runner.

    mobee-proto conform --role seller -- python conformance/wrong/seller.py any-author

It polls, does one job at a time, and keeps one slot. It is no model: see examples/minimal.
"""

import json
import os
import secrets
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import replace

from role import AT_START, HOME, MINT, PROFILE, REMOTE, Role, has, kind, tag_values
from websockets.sync.client import connect

import mobee_proto as mp
from mobee_proto import trading
from mobee_proto._clients.mint import Mint
from mobee_proto._roles.wallet import cashu

BUYER = os.environ["MOBEE_BUYER"]
GIFT_WRAP = 1059
me = Role("SELLER")
awards_acted_on = set()
job_hashes = []
heard_wraps = []

if has("never-restores"):
    Mint.restore = lambda mint, outputs: {}
if has("signs-any-lock"):
    cashu.owners = lambda secret: [me.pubkey]


def choices(offer):
    """The buyer's awards and accepts on the job, oldest first."""
    wanted = {"kinds": [kind(mp.Award), kind(mp.Accept)], "authors": [BUYER], "#e": [offer.id]}
    if has("any-author"):
        del wanted["authors"]
    events = me.relay.query(wanted)
    awards = [event for event in events if event["kind"] == kind(mp.Award)]
    accepts = [event for event in events if event["kind"] == kind(mp.Accept)]
    if has("accept-is-award"):
        return awards + accepts, []
    if has("first-award-wins"):
        awards = [award for award in awards if me.pubkey in tag_values(award)] or awards
    return awards, accepts


def claim_draft(offer):
    request = mp.PaymentRequest.for_claim(
        offer_id=offer.id, amount=offer.amount, mints=[MINT], seller=me.pubkey
    )
    creq = mp.encode_creq(request)
    return mp.Claim(offer_id=offer.id, buyer=BUYER, seller=me.pubkey, creq=creq, job=offer.job)


def run_worker(offer, folder):
    worker = os.environ["MOBEE_WORKER"]
    env = os.environ if has("leaks-key") else {"PATH": os.environ["PATH"]}
    command = [worker]
    if has("task-through-shell"):
        command = ["sh", "-c", f"echo '{offer.task}' | {worker}"]
    task = offer.task.encode()
    return subprocess.run(command, input=task, cwd=folder, env=env, capture_output=True)


def work(offer, claim, award_id):
    """Runs the job, and stores and sends its result or its failure."""
    if has("never-runs-again") and not me.first_time(offer, "run"):
        return
    with tempfile.TemporaryDirectory(dir=HOME) as folder:
        run = run_worker(offer, folder)
        if run.returncode == 0:
            deliver(offer, claim, award_id, folder)
        elif has("silent-failure"):
            me.first_time(offer, "ended")
        else:
            text = run.stderr.decode() if has("leaks-output") else "the run failed"
            parties = {"buyer": BUYER, "seller": me.pubkey, "job": offer.job}
            draft = mp.Feedback(
                offer_id=offer.id, reason_code="execution_failed", content=text, **parties
            )
            me.say(offer, "feedback", draft)


def deliver(offer, claim, award_id, folder):
    def git(*arguments):
        who = ["-c", "user.name=seller", "-c", "user.email=seller@example.invalid"]
        return subprocess.check_output(["git", *who, *arguments], cwd=folder, text=True).strip()

    job_hash = mp.job_hash(offer.id, offer.task, offer.amount, profile=PROFILE)
    job_hashes.append(job_hash)
    marked = job_hashes[0] if has("stale-sentinel") else job_hash
    trading.write_sentinel(folder, marked, profile=PROFILE)
    git("init", "--quiet")
    git("add", "--all")
    git("commit", "--quiet", "--message", "Delivery")
    commit = git("rev-parse", "HEAD")
    terms = me.terms(offer, claim, commit)
    draft = mp.Result(
        offer_id=offer.id,
        buyer=BUYER,
        amount=offer.amount,
        job_hash=job_hash,
        seller_sig=mp.cosign(terms, me.secret),
        commit=commit,
        repo=REMOTE,
        branch=commit[:12],
        job=offer.job,
        award_id=award_id if offer.job else None,
    )
    if has("announces-before-push"):
        me.say(offer, "result", draft)
    git("push", "--quiet", REMOTE, f"HEAD:refs/heads/{draft.branch}")
    if has("forgets-result"):
        me.send(me.sign(draft))
        awards_acted_on.add(award_id)
    else:
        me.say(offer, "result", draft)


def wraps():
    wanted = {"kinds": [GIFT_WRAP], "#p": [me.pubkey]}
    if has("only-subscribes"):
        with suppress(TimeoutError):
            while True:
                frame = json.loads(subscription.recv(0))
                heard_wraps.extend(frame[2:] if frame[0] == "EVENT" else [])
        return heard_wraps
    if has("wraps-since-start"):
        wanted["since"] = AT_START
    return me.relay.query(wanted)


def collect(offer):
    """Redeems the first payment that fits."""
    for wrap in wraps():
        sender, payment = trading.unwrap_payment(wrap, me.secret) or (None, None)
        if payment is None or payment.offer_id != offer.id:
            continue
        if sender != BUYER and not has("any-sender"):
            continue
        if has("any-mint"):
            payment = replace(payment, mint=MINT)
        if has("redeems-again"):
            payment = replace(payment, offer_id=secrets.token_hex(32))
        amount = cashu.total(payment.proofs) if has("any-amount") else offer.amount
        with suppress(trading.Refused):
            me.wallet.redeem(payment, amount)
            if not has("redeems-again"):
                me.first_time(offer, "ended")
                return


def advance(offer):
    """Takes the job a step on. Returns whether it holds the slot."""
    if has("claims-each-time"):
        me.send(me.sign(claim_draft(offer)))
    claim = me.say(offer, "claim", claim_draft(offer))
    awards, accepts = choices(offer)
    if has("runs-for-each-award") or has("runs-each-time"):
        for award in awards:
            if me.stored(offer, "result") and award["id"] not in awards_acted_on:
                work(offer, claim, award["id"])
    if me.say(offer, "feedback"):
        return False
    if me.say(offer, "result") or awards_acted_on & {award["id"] for award in awards}:
        if accepts or not has("needs-accept"):
            collect(offer)
        return False
    is_ours = [has("any-claim") or claim.id in tag_values(award) for award in awards]
    if accepts or not all(is_ours):
        if has("keeps-slot"):
            return True
        me.first_time(offer, "ended")
    elif awards or has("works-on-claim"):
        award_id = awards[0]["id"] if awards else claim.id
        work(offer, claim, award_id)
        if has("runs-for-each-award"):
            awards_acted_on.add(award_id)
    return True


def turn():
    for event in me.relay.query({"kinds": [kind(mp.Offer)], "authors": [BUYER]}):
        offer = mp.decode(event)
        is_ours = offer.seller in (None, me.pubkey) or has("claims-any-offer")
        if is_ours and not me.path(offer, "ended").exists() and advance(offer):
            return


if has("only-subscribes"):
    subscription = connect(os.environ["MOBEE_RELAY"], proxy=None).__enter__()
    live_wraps = {"kinds": [GIFT_WRAP], "#p": [me.pubkey], "since": AT_START}
    subscription.send(json.dumps(["REQ", "wraps", live_wraps]))
while True:
    me.attempt(turn)
    time.sleep(0.5)
