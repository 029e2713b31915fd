"""A request that the mint refused may still be signed, as an earlier copy can arrive late."""

import json
import shutil

import pytest

from mobee_proto._errors import NoAnswer, Refused, Stop
from mobee_proto._roles.wallet.keysets import forget_list
from mobee_proto._roles.wallet.swaps import states_of

from .faults import LOCKED, altering, lose_request, stalling
from .world import ledger, money, paid_invoice, state

ERRORS = {
    "locked": LOCKED,
    "spent": (400, {"code": 11001, "detail": "Token already spent."}),
    "no code": (400, {"detail": None, "error": "busy"}),
    "framework": (422, {"detail": [{"msg": "wrong"}]}),
    "proxy": (502, "Bad Gateway"),
    "garbled": (200, {"signatures": None}),
}
PAID = {"funded": 100, "paid": 30, "fees": 1, "balance": 69}


def late_payment(world, between, error=LOCKED):
    """`collect` has been refused. Calling the last value lets its request reach the mint."""
    buyer, seller, job = world.delivered()
    with stalling(between, "swap", error) as arrive, pytest.raises(Stop):
        buyer.collect(job)
    return buyer, seller, job, arrive


@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.parametrize("first", ["ledger", "collect"])
@pytest.mark.spec("PAY-10")
def test_a_payment_that_is_signed_after_its_refusal_is_taken_in(world, between, error, first):
    buyer, seller, job, arrive = late_payment(world, between, ERRORS[error])
    assert ledger(buyer)["wallets"][0]["lost"] == 0
    arrive()
    if first == "ledger":
        assert ledger(world.buyer())["spent"] == 31
        assert money(buyer) == PAID
    buyer.collect(job)
    seller.step()
    world.assert_settled()


@pytest.mark.spec("PAY-10")
def test_a_late_payment_does_not_spoil_the_next_jobs(world, between):
    buyer, seller, job, arrive = late_payment(world, between)
    other = world.post(buyer, 20)
    seller.step()
    buyer.award(other)
    seller.step()

    def overtaken(forward):
        del between.faults["swap"]
        arrive()
        return forward()

    between.faults["swap"] = overtaken
    buyer.collect(other)
    buyer.collect(job)
    seller.step()
    assert money(buyer) == {"funded": 100, "paid": 50, "fees": 2, "balance": 48}
    assert (money(seller)["received"], buyer.ledger.spent()) == (50, 52)


@pytest.mark.spec("PAY-10")
def test_a_second_plan_for_a_job_spends_an_input_of_the_first(world, between, monkeypatch):
    monkeypatch.setattr("mobee_proto._roles.wallet.wallet.MAX_INPUTS", 1)
    buyer, _, job, arrive = late_payment(world, between)
    buyer.fund(128, wait=120)  # This proof is now the largest.
    buyer.collect(job)
    assert arrive(expected=400)
    assert money(buyer) == PAID | {"funded": 228, "balance": 197}


@pytest.mark.spec("PAY-10")
def test_a_plan_that_another_swap_has_overtaken_is_not_asked_about(world, between):
    buyer, _, job, _ = late_payment(world, between)
    buyer.fund(1, wait=120)
    buyer.collect(job)
    between.requests.clear()
    assert ledger(world.buyer())["complete"]
    assert "restore" not in [path for path, _ in between.requests]


@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.spec("PAY-10")
def test_funds_that_are_issued_after_a_refusal_are_taken_in(world, between, error):
    buyer = world.buyer()
    paid_invoice(buyer, between)
    with stalling(between, "mint/bolt11", ERRORS[error]) as arrive:
        assert not ledger(buyer)["complete"]
    arrive()
    assert ledger(buyer)["complete"]
    assert money(buyer) == {"funded": 100, "balance": 100}


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.spec("PAY-10")
def test_the_sellers_ledger_takes_in_a_refused_payment_without_the_relay(world, between, arrives):
    buyer, seller, job = world.delivered()
    buyer.collect(job)
    with stalling(between, "swap", ERRORS["spent"]) as arrive:
        seller.step()
    assert (state(seller), money(seller)) == ("delivered", {})
    if arrives:
        arrive()
    between.faults["restore"] = lambda _: LOCKED
    done = world.cli("seller", "ledger")
    assert (done.returncode, "not reconciled" in done.stdout) == (3, True)
    between.faults.clear()
    done = world.cli("seller", "ledger", "--format=json")
    assert (done.returncode, json.loads(done.stdout)["jobs"][0]["state"]) == (0, "paid")
    assert money(seller) == {"received": 30, "fees": 1, "balance": 29}


@pytest.mark.parametrize("path", ["checkstate", "restore"])
@pytest.mark.spec("PAY-10")
def test_an_error_in_answer_to_a_question_decides_nothing(world, between, path):
    buyer, seller, job = world.delivered()
    between.faults["swap"] = lambda forward: forward() and LOCKED
    between.faults[path] = lambda _: (400, {"code": 10000, "detail": "no"})
    with pytest.raises(NoAnswer):
        buyer.collect(job)
    assert money(buyer) == {"funded": 100, "in_flight": 100}
    between.faults.clear()
    buyer.collect(job)
    seller.step()
    world.assert_settled()


@pytest.mark.spec("PAY-10")
def test_a_restore_that_lags_behind_the_spent_inputs_loses_nothing(world, between):
    buyer, _, job = world.delivered()
    between.faults["swap"] = lambda forward: forward() and LOCKED
    between.faults["restore"] = lambda _: (200, {"outputs": [], "signatures": []})
    with pytest.raises(NoAnswer):
        buyer.collect(job)
    between.faults.clear()
    ledger(world.buyer())
    assert money(buyer) == PAID


def test_a_passing_error_is_waited_out_and_a_lasting_one_is_not(world, between):
    buyer, _, job = world.delivered()
    errors = [ERRORS["proxy"], LOCKED, (400, {"code": 11005, "detail": "not balanced"}), LOCKED]
    between.faults["swap"] = lambda forward: errors.pop(0) if errors else forward()
    with pytest.raises(Refused, match="not balanced"):
        buyer.waiting(job, 120, lambda: buyer.collect(job))
    buyer.waiting(job, 120, lambda: buyer.collect(job))
    assert money(buyer) == PAID
    assert sum("database is locked" in line for line in world.said) == 1
    assert len({json.dumps(body) for path, body in between.requests if path == "swap"}) == 1


@pytest.mark.spec("PAY-10")
def test_a_swap_that_another_process_has_set_aside_is_no_crash(world, between):
    buyer, _, job, _ = late_payment(world, between)
    with pytest.raises(NoAnswer, match="not signed the swap yet"):
        buyer.wallet.resume("pay", job)


def test_an_error_about_a_swap_does_not_keep_an_invoice_out(world, between):
    buyer, *_ = late_payment(world, between)
    paid_invoice(buyer, between)
    between.faults["restore"] = lambda _: LOCKED
    report = ledger(world.buyer())
    assert (report["complete"], report["wallets"][0]["balance"]) == (False, 200)


def test_a_silent_mint_is_asked_once_and_is_a_doubt_only_if_money_is_undecided(world, between):
    buyer, _, job = world.delivered()
    buyer.collect(job)
    between.faults[""] = lose_request
    report = ledger(buyer)
    assert report["complete"]
    assert report["jobs"][0]["note"] == "not known whether the seller has redeemed"
    between.faults.clear()
    for _ in range(3):
        paid_invoice(buyer, between)
    between.faults[""] = lose_request
    between.requests.clear()
    assert (ledger(buyer)["complete"], len(between.requests)) == (False, 1)


# Invoices


@pytest.mark.spec("PAY-15")
def test_an_invoice_that_is_paid_after_it_has_expired_is_taken_in(world, between):
    buyer = world.buyer()
    between.faults["mint/quote/bolt11/"] = lambda _: (200, {"state": "UNPAID", "expiry": 1})
    with pytest.raises(Refused, match="has expired"):
        buyer.fund(100, wait=120)
    world.ahead = 10**8
    assert ledger(buyer)["complete"]
    between.faults["mint/quote/bolt11/"] = lambda _: LOCKED
    assert not ledger(buyer)["complete"]
    between.faults["mint/quote/bolt11/"] = lambda _: (400, {"code": 0, "detail": "quote not found"})
    assert ledger(buyer)["complete"]
    assert "an invoice is kept" in world.said[-1]
    assert money(buyer) == {"invoiced": 100}
    between.faults.clear()
    assert buyer.fund(1, wait=120) == 1  # By now the first invoice is paid too.
    ledger(buyer)
    assert money(buyer) == {"funded": 101, "balance": 101}


@pytest.mark.spec("PAY-15")
def test_an_invoice_that_a_copy_of_the_wallet_took_is_reported_once(world, between):
    buyer = world.buyer()
    paid_invoice(buyer, between)
    shutil.copytree(buyer.home.folder, world.folder / "copy")
    ledger(world.buyer("copy"))
    assert "to another wallet" in ledger(buyer)["doubts"][0]
    assert ledger(buyer)["complete"]


@pytest.mark.spec("PAY-15")
def test_an_issued_invoice_is_kept_until_a_whole_try_has_shown_it_dead(world, between):
    buyer = world.buyer()
    quote_id = paid_invoice(buyer, between)
    between.faults["mint/quote/bolt11/"] = lambda _: (200, {"state": "ISSUED"})
    between.faults["keysets"] = lambda _: LOCKED
    forget_list(between.url)
    with pytest.raises(NoAnswer):
        buyer.funds.invoices.take(between.url, quote_id)
    between.faults.clear()
    assert ledger(buyer)["wallets"][0]["balance"] == 100


def test_fund_does_not_spend_its_whole_wait_on_a_mint_that_is_not_there(
    world, between, monkeypatch
):
    monkeypatch.setattr("mobee_proto._roles.wallet.invoices._ABSENT_AFTER", 0)
    between.faults["info"] = lambda forward: forward() if between.requests[1:] else None
    with pytest.raises(NoAnswer):
        world.buyer().fund(100, wait=120)


def test_fund_waits_out_passing_errors_at_each_step(world, between):
    for path in ("info", "keysets", "mint/quote/bolt11/", "mint/quote/bolt11", "mint/bolt11"):
        errors = [LOCKED]
        between.faults[path] = lambda forward, errors=errors: errors.pop() if errors else forward()
    assert world.buyer().fund(100, wait=120) == 100


# Replies in each form that the NUTs have allowed


def without(*keys):
    return lambda body: [body.pop(key, None) for key in keys]


def only_paid(body):
    body["paid"] = body["state"] != "UNPAID"
    without("state", "amount_paid", "amount_issued")(body)


def only_amounts(body):
    body.update(amount_paid=0 if body.pop("state") == "UNPAID" else 100, amount_issued=0)


@pytest.mark.parametrize(
    ("path", "change"),
    [
        ("mint/quote", only_amounts),
        ("mint/quote", only_paid),
        ("mint/quote", lambda body: only_amounts(body) or body.update(state=None, expiry=None)),
        ("mint/quote", without("amount_paid", "amount_issued", "expiry", "amount", "unit")),
        ("mint/quote/bolt11/", without("request")),
        ("keysets", lambda b: b["keysets"].insert(0, b["keysets"][0] | {"id": "02" + "a" * 64})),
        ("keys/", lambda b: b["keysets"].insert(0, {"id": "00" * 8, "unit": "usd", "keys": {}})),
        ("restore", lambda body: body.update(promises=body.pop("signatures"))),
        ("restore", lambda body: [s.update(dleq=None) for s in body["signatures"]]),
        ("restore", lambda body: [body[key].reverse() for key in ("outputs", "signatures")]),
    ],
)
@pytest.mark.spec("PAY-13")
def test_a_reply_may_take_any_form_that_the_nuts_allow(world, between, path, change):
    between.faults[path] = altering(change)
    between.faults["mint/bolt11"] = between.faults["swap"] = lambda f: f() and LOCKED
    buyer, seller, job = world.delivered()
    buyer.collect(job)
    seller.step()
    world.assert_settled()
    assert set(states_of(world.mint, seller.wallet.proofs(world.mint))) == {"UNSPENT"}


@pytest.mark.spec("PAY-13")
def test_a_quotes_id_may_be_any_text(world, between):
    odd_id, real = "a.b/c+d ?#é", {}

    def quoting(forward):
        if forward.request is None:
            return 200, between.client.get(f"/v1/mint/quote/bolt11/{real['quote']}").json()
        real.update(forward()[1])
        return 200, real | {"quote": odd_id}

    def issuing(forward):
        assert forward.request["quote"] == odd_id
        request = forward.request | {"quote": real["quote"]}
        return 200, between.client.post("/v1/mint/bolt11", json=request).json()

    between.faults.update({"mint/quote": quoting, "mint/bolt11": issuing})
    assert world.buyer().fund(100, wait=120) == 100
    assert ("mint/quote/bolt11/a.b%2Fc%2Bd%20%3F%23%C3%A9", None) in between.requests
