"""The buyer from the result on."""

import os

import pytest

from mobee_proto import audit, validate
from mobee_proto._clients.git import Limits
from mobee_proto._errors import NoAnswer, NotYet, Refused, Stop
from mobee_proto._roles.policy import Policy
from tools.drafts import RIVAL, STRANGER

from .faults import ACCEPT, RECEIPT, WRAP, on_event, sends
from .world import BOTH, DAY, ledger, money

PAID = {"funded": 100, "paid": 30, "fees": 1, "balance": 69}


@pytest.mark.parametrize("profile", BOTH)
def test_a_hand_spelled_delivery_is_paid_in_order(faulty):
    buyer, trade = faulty.hand_awarded()
    trade = faulty.push(trade)
    faulty.publish(trade.delivery)
    done = buyer.collect(trade.offer.id)
    assert (done.folder / "a.txt").read_text() == "ok\n"
    assert [event["kind"] for event in faulty.events()[-3:]] == [ACCEPT, WRAP, RECEIPT]
    receipt = trade.receipt.put(["mint", faulty.mint])
    receipt = receipt.put(["e", trade.delivery.id, "", "reply"], "e", trade.result.id)
    assert faulty.events("receipt")[0]["tags"] == receipt.tags
    assert faulty.events("accept")[0]["tags"] == trade.accept.tags
    assert money(buyer) == PAID


def moved_tip(world, trade):
    delivery = world.push(trade).delivery
    world.push(trade)
    return delivery


def other_job(trade):
    return trade.but(task="Another job.")


FLAWS = {
    "another job's hash": (
        lambda w, t: w.push(t).delivery.put(["job-hash", other_job(t).job_hash]),
        "verify_content_refused",
    ),
    "replayed from another job": (
        lambda w, t: w.push(other_job(t)).delivery.put(["e", t.offer.id, "", "root"]),
        "verify_content_refused",
    ),
    "a wrong co-signature": (
        lambda w, t: w.push(t).delivery.put(t.result.tag("sig")),
        "verify_content_refused",
    ),
    "another tip": (moved_tip, "verify_tip_mismatch"),
    "another job's sentinel": (
        lambda w, t: w.push(t, other_job(t).sentinel).delivery,
        "verify_no_sentinel",
    ),
    "an empty sentinel": (
        lambda w, t: w.push(t, dict.fromkeys(t.sentinel, "")).delivery,
        "verify_no_sentinel",
    ),
    "a parent": (lambda w, t: w.push(t, commits=2).delivery, "verify_not_descendant"),
    "a refspec for a branch": (
        lambda w, t: w.push(t).delivery.put(["branch", "*:refs/heads/*"]),
        "verify_tip_mismatch",
    ),
}


@pytest.mark.parametrize("profile", BOTH)
@pytest.mark.parametrize(("flawed", "code"), FLAWS.values(), ids=FLAWS)
@pytest.mark.spec("BUY-9", "BUY-12", "DEL-2", "DEL-6")
def test_a_flawed_delivery_is_not_accepted_and_a_later_sound_one_is(world, profile, flawed, code):
    buyer, trade = world.hand_awarded()
    world.publish(flawed(world, trade))
    for world.ahead in (0, 2):
        with pytest.raises(Refused, match="nothing is paid"):
            buyer.collect(trade.offer.id)
    world.assert_unpaid(buyer)
    assert not (buyer.home.folder / "deliveries" / trade.offer.id).exists()
    rejects = world.events("reject")
    assert len(rejects) == (profile == "maxplayer-1")
    for reject in rejects:
        assert ["reason_code", code] in reject["tags"]
        assert validate(reject, strict=True)
        assert audit(world.events()).jobs[0].state == "rejected"
    world.publish(world.push(trade).delivery.later(1))
    buyer.collect(trade.offer.id)
    assert money(buyer) == PAID


@pytest.mark.parametrize("profile", BOTH)
@pytest.mark.spec("DEL-1")
def test_a_commit_with_no_sentinel_is_paid_only_on_the_wire_that_had_none(world, profile):
    buyer, trade = world.hand_awarded()
    world.publish(world.push(trade, {"a.txt": "ok"}).delivery)
    if profile == "mobee-0":
        buyer.collect(trade.offer.id)
        assert money(buyer) == PAID
        assert any(line.startswith("warning: the commit has no sentinel") for line in world.said)
    else:
        with pytest.raises(Refused, match=f"MAXPLAYER_EXECUTION_SENTINEL.*{trade.job_hash}"):
            buyer.collect(trade.offer.id)
        world.assert_unpaid(buyer)


@pytest.mark.spec("BUY-9")
def test_an_empty_cosignature_is_no_result(world):
    buyer, trade = world.hand_awarded()
    world.publish(world.push(trade).delivery.put(["sig", "seller", ""]))
    with pytest.raises(NotYet):
        buyer.collect(trade.offer.id)
    world.assert_unpaid(buyer)


@pytest.mark.parametrize("profile", ["maxplayer-1"])
@pytest.mark.spec("BUY-12", "DEL-5")
def test_a_delivery_that_cannot_be_fetched_yet_is_not_rejected(world):
    buyer, trade = world.hand_awarded()
    big = world.push(trade, trade.sentinel | {"big": os.urandom(1 << 18)})
    world.publish(big.delivery.put(["branch", "not-pushed"]))
    with pytest.raises(NoAnswer, match="cannot fetch"):
        buyer.collect(trade.offer.id)
    world.publish(big.delivery.later(1))
    with pytest.raises(Stop, match="over the limit"):
        world.buyer(limits=Limits(size=1 << 17)).collect(trade.offer.id)
    world.assert_unpaid(buyer)
    assert world.count("reject") == [0]
    buyer.collect(trade.offer.id)
    assert money(buyer) == PAID


@pytest.mark.spec("DEL-5")
def test_a_remote_that_the_policy_forbids_is_not_fetched(world):
    buyer, trade = world.hand_awarded()
    on_disk = (world.net.folder / "git" / "deliveries.git").as_uri()
    world.publish(world.push(trade).delivery.put(["repo", on_disk]))
    with pytest.raises(Stop, match="not a plain https URL"):
        buyer.collect(trade.offer.id)
    world.assert_unpaid(buyer)


@pytest.mark.spec("PAY-11")
def test_a_loopback_mint_must_be_allowed_at_every_step(world):
    buyer, _, job = world.delivered()
    strict = world.buyer(policy=Policy())
    for step in (lambda: strict.collect(job), lambda: strict.fund(1, 0)):
        with pytest.raises(Stop, match="--allow-loopback"):
            step()
    world.assert_unpaid(buyer)


@pytest.mark.spec("BUY-9", "JOB-6")
def test_only_the_awarded_sellers_result_is_paid(world):
    buyer, trade = world.hand_awarded()
    rival = world.push(trade.but(seller=RIVAL))
    crossed = trade.but(commit=rival.commit).delivery.but(key=RIVAL)
    world.publish(rival.claim, rival.delivery, crossed)
    with pytest.raises(NotYet, match="no result from its seller"):
        buyer.collect(trade.offer.id)
    # The awarded seller passes off the rival's result, signature and all, as its own.
    world.publish(rival.delivery.but(key=trade.seller))
    with pytest.raises(Refused, match="co-signature"):
        buyer.collect(trade.offer.id)
    world.assert_unpaid(buyer)


@pytest.mark.spec("BUY-10", "AWD-3")
def test_the_accept_names_the_awarded_claim_not_a_later_one(world):
    buyer, trade = world.hand_awarded()
    world.publish(trade.claim.later(1), trade.claim.later(-1), world.push(trade).delivery)
    buyer.collect(trade.offer.id)
    assert world.events("accept")[0]["tags"] == world.events("award")[0]["tags"]


@pytest.mark.spec("BUY-11", "JOB-8")
def test_the_offers_price_governs(world):
    buyer, trade = world.hand_awarded()
    world.publish(world.push(trade).delivery.put(["amount", "90", "sat"]))
    buyer.collect(trade.offer.id)
    assert money(buyer) == PAID


@pytest.mark.spec("BUY-13")
def test_a_delivery_is_paid_after_the_deadline(world):
    buyer, seller, job = world.delivered()
    world.ahead = 7 * DAY - 3600
    assert ledger(buyer)["reserved"] == 31
    buyer.collect(job)
    seller.step()
    world.assert_settled()


@pytest.mark.spec("BUY-13")
def test_a_delivery_is_paid_for_only_seven_days_whatever_date_the_seller_gives(world):
    buyer, trade = world.hand_awarded()
    world.publish(world.push(trade).delivery.later(30 * DAY))
    world.ahead = 8 * DAY
    with pytest.raises(Refused, match="funds are free"):
        buyer.collect(trade.offer.id)
    assert buyer.ledger.reserved() == 0
    world.assert_unpaid(buyer)


@pytest.mark.spec("BUY-13")
def test_a_bind_keeps_its_hold_for_ever(faulty):
    buyer, seller, job = faulty.delivered()
    faulty.scripted.script = on_event(ACCEPT)
    with pytest.raises(NoAnswer):
        buyer.collect(job)
    faulty.assert_unpaid(buyer)
    faulty.scripted.script, faulty.ahead = None, 30 * DAY
    assert ledger(buyer)["reserved"] == 31
    buyer.collect(job)
    seller.step()
    faulty.assert_settled()


@pytest.mark.spec("BUY-13", "JOB-10")
def test_only_the_awarded_sellers_failure_frees_the_hold(world):
    buyer, trade = world.hand_awarded()
    rival = trade.but(seller=RIVAL)
    world.publish(rival.claim, rival.feedback, trade.but(seller=STRANGER).feedback)
    world.publish(trade.feedback.put(["reason_code", "at_capacity"]))
    assert ledger(buyer)["reserved"] == 31
    world.publish(trade.feedback)
    with pytest.raises(Refused, match="reported a failure"):
        buyer.collect(trade.offer.id)
    assert buyer.ledger.reserved() == 0


@pytest.mark.spec("BUY-1")
def test_a_delivery_after_the_release_must_fit_the_budget_again(world):
    buyer, trade = world.hand_awarded()
    world.publish(trade.feedback)
    assert ledger(buyer)["reserved"] == 0
    world.publish(world.push(trade).delivery)
    with pytest.raises(Refused, match="raise the cap"):
        world.buyer(cap=30).collect(trade.offer.id)
    world.assert_unpaid(buyer)
    buyer.collect(trade.offer.id)
    assert money(buyer) == PAID


@pytest.mark.spec("BUY-11")
def test_the_bound_mint_is_used_after_the_default_changes(faulty, free_net):
    buyer, seller = faulty.buyer(funds=100), faulty.seller(mints=(faulty.mint, free_net.mint))
    job = faulty.post(buyer)
    seller.step()
    buyer.award(job)
    seller.step()
    moved = faulty.buyer(mint=free_net.mint, funds=50)
    faulty.scripted.script = on_event(WRAP)
    with pytest.raises(NoAnswer):
        moved.collect(job)
    faulty.scripted.script = None
    moved.collect(job)
    seller.step()
    assert (moved.wallet.balance(faulty.mint), moved.wallet.balance(free_net.mint)) == (69, 50)
    assert (seller.wallet.balance(faulty.mint), faulty.count("wrap")) == (29, [1])


@pytest.mark.spec("BUY-11", "JOB-12")
def test_void_receipts_and_accepts_settle_nothing(world):
    buyer, trade = world.hand_awarded()
    trade = world.push(trade)
    own_keys = trade.but(buyer=STRANGER).receipt.put(["e", trade.offer.id, "", "root"])
    other_terms = trade.but(amount=5).receipt.put(["e", trade.offer.id, "", "root"])
    bad_signature = trade.receipt.put(["sig", "buyer", "1" * 128], "sig", "buyer")
    strangers = [each.but(key=STRANGER) for each in (trade.receipt, trade.accept, trade.award)]
    world.publish(own_keys, other_terms, bad_signature, trade.receipt.but(key=trade.seller))
    world.publish(*strangers, trade.delivery)
    report = ledger(buyer)
    assert (report["reserved"], report["spent"], report["jobs"][0]["state"]) == (31, 0, "delivered")
    buyer.collect(trade.offer.id)
    assert money(buyer) == PAID


@pytest.mark.parametrize("bound", [False, True])
@pytest.mark.spec("BUY-11")
def test_a_job_that_another_home_paid_is_not_paid_again(faulty, bound):
    buyer, _, job = faulty.delivered()
    if bound:
        faulty.scripted.script = on_event(ACCEPT)
        with pytest.raises(NoAnswer):
            buyer.collect(job)
        faulty.scripted.script = None
    faulty.buyer("other", funds=100).collect(job)
    with pytest.raises(Refused, match="another home"):
        buyer.collect(job)
    assert (faulty.count("wrap"), buyer.ledger.reserved()) == ([1], 0)
    assert money(buyer) == {"funded": 100, "balance": 100}


@pytest.mark.parametrize("store", [True, False])
@pytest.mark.parametrize("kind", [ACCEPT, WRAP, RECEIPT])
@pytest.mark.spec("BUY-10", "BUY-11")
def test_a_lost_ok_is_followed_by_the_same_event(faulty, kind, store):
    buyer, seller, job = faulty.delivered()
    faulty.scripted.script = on_event(kind, store=store)
    with pytest.raises(NoAnswer):
        buyer.collect(job)
    faulty.scripted.script, faulty.ahead = None, 2
    buyer.collect(job)
    buyer.collect(job)
    seller.step()
    assert len({event["id"] for event in sends(faulty.scripted, kind)}) == 1
    faulty.assert_settled()


@pytest.mark.spec("BUY-11")
def test_a_payment_that_the_seller_has_redeemed_is_not_sent_again(faulty):
    buyer, seller, job = faulty.delivered()
    faulty.scripted.script = on_event(WRAP, store=True)
    with pytest.raises(NoAnswer):
        buyer.collect(job)
    seller.step()
    buyer.collect(job)
    assert len(sends(faulty.scripted, WRAP)) == 1
    faulty.assert_settled()


def test_a_refused_wrap_is_made_again_of_the_same_proofs(faulty):
    buyer, seller, job = faulty.delivered()
    faulty.scripted.script = on_event(WRAP, "invalid: too old")
    with pytest.raises(Stop, match="It is kept"):
        buyer.collect(job)
    assert faulty.count("receipt") == [0]
    faulty.scripted.script = None
    buyer.collect(job)
    seller.step()
    faulty.assert_settled()


def test_a_refused_accept_does_not_cost_the_seller_its_pay(faulty):
    buyer, seller, job = faulty.delivered()
    faulty.scripted.script = on_event(ACCEPT, "restricted: unknown event kind")
    buyer.collect(job)
    seller.step()
    assert money(seller)["balance"] == 29
    assert any("refused the accept" in line for line in faulty.said)
