"""Ecash: what is sent, what is redeemed, and what a faulty mint can and cannot cost."""

import json
import shutil
import socket
import threading
import uuid
from dataclasses import replace

import nostr_sdk
import pytest

from mobee_proto import decode_payment, encode_payment
from mobee_proto._clients import mint as mint_module
from mobee_proto._errors import NoAnswer, Refused, Stop
from mobee_proto._roles.wallet.swaps import states_of
from mobee_proto._wire import giftwrap
from mobee_proto._wire.envelope import compact
from mobee_proto.buyer import InsufficientAvailable
from tools.drafts import RIVAL, STRANGER

from .faults import altering, lose_answer, lose_request
from .world import DAY, ODD, ledger, money, paid_invoice, state


def token(payer, job, amount=30, to=ODD):
    """A payment made behind the buyer's back, so that it can be a wrong one."""
    subject = f"{job} {uuid.uuid4()}"
    payment, _ = payer.wallet.pay(
        subject, payer.funds.mint(), amount, to.pubkey, 99, lambda _: None
    )
    return replace(payment, offer_id=job)


def send(world, payer, payment):
    text = payment if isinstance(payment, str) else encode_payment(payment)
    gift = giftwrap.wrap(text, payer.home.key, ODD.pubkey, world.now())
    assert payer.market.relay.publish(compact(gift)).outcome == "stored"


@pytest.mark.spec("PAY-5", "PAY-6")
def test_another_library_opens_the_wrap_and_only_the_seller_can_spend_it(world):
    (buyer, _, job), began = world.delivered(), world.now()
    buyer.collect(job)
    [wrap] = world.events("wrap")
    assert (wrap["tags"], wrap["created_at"] > began - 180) == ([["p", ODD.pubkey]], True)
    assert wrap["pubkey"] != buyer.pubkey
    keys, event = nostr_sdk.Keys.parse(ODD.secret), nostr_sdk.Event.from_json(json.dumps(wrap))
    gift = nostr_sdk.UnwrappedGift.from_gift_wrap(keys, event)
    rumor = json.loads(gift.rumor().as_json())
    assert (gift.sender().to_hex(), rumor["kind"], rumor["tags"]) == (
        buyer.pubkey,
        14,
        wrap["tags"],
    )
    payment = decode_payment(rumor["content"])
    assert (payment.offer_id, payment.mint) == (job, world.mint)
    assert sorted(proof.amount for proof in payment.proofs) == [2, 4, 8, 16]
    for proof in payment.proofs:
        nonce = json.loads(proof.secret)[1]["nonce"]
        assert proof.secret == f'["P2PK",{{"nonce":"{nonce}","data":"02{ODD.pubkey}"}}]'
    for thief in (buyer, world.seller("rival", RIVAL)):
        with pytest.raises(Refused):
            thief.wallet.redeem(payment)
    assert set(states_of(world.mint, payment.proofs)) == {"UNSPENT"}


@pytest.mark.spec("PAY-8")
def test_a_payment_that_arrives_twice_is_credited_once(world):
    buyer, seller, job = world.delivered()
    first, second = token(buyer, job), token(buyer, job)
    for payment in (first, first, second):
        send(world, buyer, payment)
    seller.step()
    world.seller().step()
    assert money(seller) == {"received": 30, "fees": 1, "balance": 29}
    assert sorted(states_of(world.mint, [first.proofs[0], second.proofs[0]])) == [
        "SPENT",
        "UNSPENT",
    ]


@pytest.mark.spec("PAY-8")
def test_proofs_that_paid_for_another_job_are_not_income(world):
    buyer, seller, job = world.delivered()
    send(world, buyer, payment := token(buyer, job))
    other = world.post(buyer)
    seller.step()
    buyer.award(other)
    send(world, buyer, replace(payment, offer_id=other))
    seller.step()
    assert [entry.state for entry in seller.store.entries()] == ["paid", "delivered"]
    assert money(seller) == {"received": 30, "fees": 1, "balance": 29}
    assert any("already spent" in line for line in world.said)


def forged(payment):
    first, *rest = payment.proofs
    return replace(payment, proofs=(replace(first, dleq=replace(first.dleq, e="1" * 64)), *rest))


@pytest.mark.parametrize(
    "flaw",
    ["not the buyer", "did not name its mint", "for 29 sat", "for 31 sat", "not signed", "locked"],
)
@pytest.mark.spec("PAY-7", "PAY-9")
def test_a_wrong_payment_is_not_redeemed_and_does_not_block_the_right_one(world, free_net, flaw):
    buyer, _, job = world.delivered()
    # The seller takes that mint by now, but its claim did not name it.
    seller = world.seller(mints=(world.mint, free_net.mint))
    changes = {"not the buyer": {"key": STRANGER}, "did not name its mint": {"mint": free_net.mint}}
    payer = world.buyer("payer", funds=50, **changes.get(flaw, {}))
    amount = {"for 29 sat": 29, "for 31 sat": 31}.get(flaw, 30)
    payment = token(payer, job, amount, RIVAL if flaw == "locked" else ODD)
    send(world, payer, forged(payment) if flaw == "not signed" else payment)
    send(world, payer, "Hello!")
    seller.step()
    seller.step()
    assert (state(seller), money(seller)) == ("delivered", {})
    assert set(states_of(payment.mint, payment.proofs)) == {"UNSPENT"}
    assert sum("not taken" in line and flaw in line for line in world.said) == 1
    buyer.collect(job)
    seller.step()
    assert money(seller) == {"received": 30, "fees": 1, "balance": 29}


@pytest.mark.spec("PAY-7")
def test_a_payment_waits_until_its_job_is_delivered(world):
    buyer, seller, _ = world.delivered()
    job = world.post(buyer)
    seller.step()
    payment = token(buyer, job)
    bare = replace(payment, proofs=tuple(replace(each, dleq=None) for each in payment.proofs))
    send(world, buyer, bare)
    seller.step()
    assert money(seller) == {}
    buyer.award(job)
    seller.step()
    assert money(seller)["balance"] == 29


@pytest.mark.parametrize(
    "change",
    [
        lambda proof: proof.update(dleq=None, witness=None, p2pk_e=None),
        lambda proof: proof.update(id=proof["id"][:16]),
    ],
)
@pytest.mark.spec("PAY-4")
def test_a_payment_in_another_wallets_manner_is_redeemed(world, change):
    buyer, seller, job = world.delivered()
    payload = json.loads(encode_payment(token(buyer, job)))
    for proof in payload["proofs"]:
        change(proof)
    send(world, buyer, json.dumps(payload))
    seller.step()
    assert state(seller) == "paid"


@pytest.mark.parametrize(
    "lock",
    [
        {"data": f"03{ODD.pubkey}", "tags": None},
        {"data": f"02{RIVAL.pubkey}", "tags": [["pubkeys", f"02{ODD.pubkey}"]]},
        {"data": f"02{RIVAL.pubkey}", "tags": [["locktime", "1"]]},
    ],
)
@pytest.mark.spec("PAY-7")
def test_any_lock_that_the_seller_can_open_is_opened(world, monkeypatch, lock):
    def new_secret(owner):
        nonce = uuid.uuid4().hex
        return json.dumps(["P2PK", {"nonce": nonce} | lock]) if owner else nonce

    buyer, seller, job = world.delivered()
    monkeypatch.setattr("mobee_proto._roles.wallet.cashu.new_secret", new_secret)
    buyer.collect(job)
    seller.step()
    assert state(seller) == "paid"


@pytest.mark.spec("PAY-7")
def test_a_payment_whose_error_looks_passing_does_not_bar_the_right_one(world):
    buyer, seller, job = world.delivered()
    payment = token(buyer, job)
    off_the_curve = [replace(p, dleq=None, signature="02" + "00" * 32) for p in payment.proofs]
    send(world, buyer, replace(payment, proofs=tuple(off_the_curve)))
    for _ in range(3):
        seller.step()
    buyer.collect(job)
    seller.step()
    assert state(seller) == "paid"


def test_the_refused_payments_that_are_kept_for_one_job_have_a_bound(world):
    buyer, seller, job = world.delivered()
    payment = token(buyer, job)

    def false(number):
        proofs = [replace(p, secret=f"{number} {p.amount}", dleq=None) for p in payment.proofs]
        return replace(payment, proofs=tuple(proofs))

    for number in [*range(10), 3]:
        with pytest.raises(Refused, match=r"the mint \S+ refused"):
            seller.wallet.redeem(false(number))
    with pytest.raises(Refused, match="has refused 10 payments"):
        seller.wallet.redeem(false(10))


@pytest.mark.spec("SEL-10")
def test_an_old_backdated_payment_is_found(world):
    buyer, _, job = world.delivered()
    world.ahead = -2 * DAY + 180
    send(world, buyer, token(buyer, job))
    world.ahead = 20 * DAY
    (seller := world.seller()).step()
    assert state(seller) == "paid"


@pytest.mark.parametrize("fault", [lose_answer, lose_request])
@pytest.mark.spec("PAY-10")
def test_a_swap_whose_answer_is_lost_loses_nothing(world, between, fault):
    buyer, seller, job = world.delivered()
    between.faults["swap"] = fault
    with pytest.raises(NoAnswer):
        buyer.collect(job)
    assert money(buyer) == {"funded": 100, "in_flight": 100}
    between.faults.clear()
    buyer.collect(job)
    between.faults["swap"] = fault
    seller.step()
    assert state(seller) == "delivered"
    between.faults.clear()
    seller.step()
    world.assert_settled()
    swaps = [body for path, body in between.requests if path == "swap"]
    assert len({json.dumps(body) for body in swaps}) == 2
    assert "dleq" not in json.dumps(swaps)


@pytest.mark.spec("PAY-10")
def test_a_swap_that_is_still_under_way_is_not_given_up(world, between):
    buyer, seller, job = world.delivered()
    late = []
    between.faults["swap"] = lambda forward: late.append(forward) or (400, {"code": 11002})
    between.faults["checkstate"] = lambda forward: (
        200,
        {"states": [each | {"state": "PENDING"} for each in forward()[1]["states"]]},
    )
    with pytest.raises(NoAnswer, match="still busy"):
        buyer.collect(job)
    assert late[0]()[0] == 200
    between.faults.clear()
    buyer.collect(job)
    seller.step()
    world.assert_settled()


def test_a_refused_swap_gives_the_inputs_back(world, between):
    buyer, seller, job = world.delivered()
    between.faults["swap"] = refuse = lambda _: (400, {"code": 10000, "detail": "closed \x1b[2J"})
    with pytest.raises(Refused, match=r"closed \\u001b"):
        buyer.collect(job)
    assert (money(buyer)["balance"], buyer.ledger.reserved()) == (100, 31)
    between.faults.clear()
    buyer.collect(job)
    between.faults["swap"] = refuse
    seller.step()
    between.faults.clear()
    world.ahead = 3600
    seller.step()
    world.assert_settled()


def test_proofs_that_a_copy_of_the_wallet_spent_are_shown_as_lost(world):
    buyer, _, job = world.delivered()
    shutil.copytree(buyer.home.folder, world.folder / "copy")
    token(world.buyer("copy"), job)
    with pytest.raises(Refused, match="already spent"):
        buyer.collect(job)
    assert (money(buyer), world.count("wrap")) == ({"funded": 100, "lost": 100}, [0])


@pytest.mark.parametrize(
    "change",
    [
        lambda body: body["signatures"][0]["dleq"].update(s="1" * 64),
        lambda body: body["signatures"][0].update(C_="zz"),
        lambda body: body["signatures"].reverse(),
        lambda body: body["signatures"].pop(),
    ],
)
@pytest.mark.spec("PAY-9")
def test_a_signature_without_a_sound_dleq_proof_is_not_money(world, between, change):
    buyer = world.buyer()
    between.faults["mint/bolt11"] = altering(change)
    between.faults["restore"] = altering(change)
    quote_id = paid_invoice(buyer, between)
    with pytest.raises(NoAnswer):
        buyer.funds.invoices.take(world.mint, quote_id)
    assert buyer.wallet.balance(world.mint) == 0
    between.faults.clear()
    assert ledger(buyer)["wallets"][0]["balance"] == 100


@pytest.mark.parametrize(
    ("path", "change", "message"),
    [
        ("keys/", lambda b: (k := b["keysets"][0]["keys"]).update({"1": k["2"]}), "do not hash"),
        ("keysets", lambda b: b["keysets"][0].update(input_fee_ppk=900), "do not hash"),
        ("keysets", lambda b: b["keysets"][0].update(active=False), "no active sat keyset"),
        ("keysets", lambda b: b.update(keysets="none"), "no usable answer"),
        ("info", lambda b: b["nuts"].pop("11"), r"lacks P2PK locks \(NUT-11\)"),
        ("info", lambda b: b.update(padding="x" * mint_module.LARGEST), "over 4,194,304 bytes"),
    ],
)
@pytest.mark.spec("PAY-9", "PAY-11")
def test_a_mint_that_fails_a_check_is_asked_for_no_invoice(world, between, path, change, message):
    between.faults[path] = altering(change)
    with pytest.raises(Stop, match=message):
        world.buyer().fund(100, wait=0)
    assert not [path for path, _ in between.requests if path.startswith("mint/")]


@pytest.mark.spec("PAY-11")
def test_an_answer_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(mint_module, "SECONDS", 1)
    over = threading.Event()

    def drip(server):
        with server.accept()[0] as peer:
            peer.sendall(b"HTTP/1.1 200 OK\r\nSlow: ")
            while not over.wait(0.05):
                peer.sendall(b"x")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=drip, args=[server], daemon=True).start()
        with pytest.raises(NoAnswer, match="Timeout"):
            mint_module.Mint(f"http://127.0.0.1:{server.getsockname()[1]}").keysets()
        over.set()


@pytest.mark.spec("BUY-2")
def test_the_fee_counts_against_the_wallet_and_the_cap(world):
    buyer, seller = world.buyer(funds=30), world.seller()
    job = world.post(buyer)
    seller.step()
    with pytest.raises(InsufficientAvailable, match="31 sat is needed, and the wallet has 30"):
        buyer.award(job)
    buyer.fund(1, wait=120)
    with pytest.raises(InsufficientAvailable, match="the budget has 30"):
        world.buyer(cap=30).award(job)
    (exact := world.buyer(cap=31)).award(job)
    seller.step()
    exact.collect(job)
    assert money(buyer) == {"funded": 31, "paid": 30, "fees": 1}


@pytest.mark.spec("BUY-2")
def test_funding_in_small_change_cannot_raise_a_fee_above_its_hold(world):
    _, _, job = world.delivered()
    buyer = world.buyer(cap=31)
    for _ in range(2):
        buyer.fund(31, wait=120)
    assert len(buyer.wallet.proofs(world.mint)) == 13
    assert buyer.collect(job).fee == 1
    assert money(buyer) == {"funded": 162, "paid": 30, "fees": 1, "balance": 131}


@pytest.mark.spec("BUY-2")
def test_a_fee_above_the_hold_must_fit_the_cap(world):
    buyer, seller = world.buyer(funds=100, cap=30), world.seller()
    job = world.post(buyer)
    buyer.ledger.reserve(job, 30, balance=lambda: 100)
    seller.step()
    buyer.award(job)
    seller.step()
    with pytest.raises(InsufficientAvailable, match="1 sat is needed, and the budget has 0"):
        buyer.collect(job)
    assert money(buyer) == {"funded": 100, "balance": 100}
    world.buyer(cap=31).collect(job)
    assert buyer.ledger.spent() == 31


def test_a_payment_spends_only_as_many_proofs_as_a_mint_takes(world, monkeypatch):
    monkeypatch.setattr("mobee_proto._roles.wallet.wallet.MAX_INPUTS", 1)
    buyer, _, job = world.delivered()
    buyer.collect(job)
    assert [proof.amount for proof in buyer.wallet.proofs(world.mint)] == [32, 32, 4, 1]
