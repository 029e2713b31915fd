"""The buyer's decisions alone, with no relay, mint or store."""

import pytest

from mobee_proto import Payment, decode
from mobee_proto._clients.relay import Reply
from mobee_proto._errors import NoAnswer, NotYet, Refused
from mobee_proto._roles.buyer import steps
from mobee_proto._roles.buyer.record import Attempt, Bids, Bind, Fault, Hold, JobRecord, Reading
from mobee_proto._roles.outbox import Outgoing
from mobee_proto._trade import fold
from tools.drafts import RIVAL, SELLER
from tools.trades import Trade

TRADE = Trade()
CLAIM = decode(TRADE.claim.signed())
RESULT = decode(TRADE.result.signed())
DEADLINE = decode(TRADE.offer.signed()).deadline
HELD = Hold("reserved", 21)
PAYMENT = Payment(offer_id=TRADE.offer.id, mint="https://mint.example", proofs=())
DELIVERED = (TRADE.award, TRADE.result)


def outgoing(draft, state="confirmed", sends=1):
    return Outgoing(decode(draft.signed()).event, sends, state)


def step(goal, *drafts, record=None, now=TRADE.start, **known):
    """The next step, once the job has been read and has its offer, its claim and `drafts`."""
    messages = [decode(draft.signed()) for draft in (TRADE.offer, TRADE.claim, *drafts)]
    job = fold(TRADE.offer.id, messages, now=now, profile=TRADE.profile)
    attempt = Attempt(goal, "ws://relay", **{"reading": Reading()} | known)
    return steps.next_step(attempt, record or JobRecord(), job, now)


@pytest.mark.parametrize("goal", ["award", "collect", "reconcile"])
@pytest.mark.spec("BUY-3")
def test_nothing_is_decided_before_the_relay_has_answered(goal):
    assert isinstance(step(goal, reading=None), steps.ReadJob)
    with pytest.raises(NoAnswer):
        step(goal, reading=Reading(NoAnswer("silent")))


def test_an_award_is_signed_for_a_claim_that_fits():
    assert isinstance(step("award"), steps.ReadBids)
    assert step("award", bids=Bids([CLAIM], [], [], None)) == steps.SignAward(CLAIM)
    with pytest.raises(NotYet, match="no claim that fits"):
        step("award", bids=Bids([CLAIM], [], [], None), mint="https://other.example")


@pytest.mark.spec("BUY-4")
def test_a_stored_award_is_sent_again_and_never_signed_again():
    record = JobRecord({"award": outgoing(TRADE.award, "pending")}, HELD)
    assert step("award", TRADE.award, record=record) == steps.Send("award")
    with pytest.raises(NoAnswer, match="stay held"):
        step("award", TRADE.award, record=record, replies={"award": Reply("unknown", "lost")})


@pytest.mark.spec("BUY-5")
def test_after_the_deadline_only_an_award_that_never_left_is_withdrawn():
    unsent = JobRecord({"award": outgoing(TRADE.award, "pending", sends=0)}, HELD)
    assert isinstance(step("award", TRADE.award, record=unsent, now=DEADLINE), steps.WithdrawAward)
    sent = JobRecord({"award": outgoing(TRADE.award, "pending")}, HELD)
    with pytest.raises(Refused, match="stay held"):
        step("award", TRADE.award, record=sent, now=DEADLINE)


@pytest.mark.parametrize("goal", ["award", "collect"])
@pytest.mark.spec("BUY-7")
def test_awards_that_disagree_stop_the_job(goal):
    rival = TRADE.but(seller=RIVAL)
    with pytest.raises(Refused, match="disagree"):
        step(goal, TRADE.award, rival.claim, rival.award)


@pytest.mark.spec("BUY-9")
def test_a_result_is_bound_only_once_it_is_verified():
    fault = Fault("verify_tip_mismatch", "another tip")
    assert step("collect", *DELIVERED) == steps.Verify(CLAIM, RESULT)
    sound = step("collect", *DELIVERED, verdicts={RESULT.id: None})
    assert sound == steps.BindAndAccept(Bind(CLAIM, RESULT))
    flawed = step("collect", *DELIVERED, verdicts={RESULT.id: fault})
    assert flawed == steps.RefuseResult(RESULT, fault)


@pytest.mark.spec("BUY-11")
def test_the_accept_the_payment_and_the_receipt_go_out_in_that_order():
    bind = Bind(CLAIM, RESULT)

    def collecting(accept_state, wrap=None, **known):
        signed = {"accept": outgoing(TRADE.accept, accept_state)}
        if wrap:
            signed["payment"] = wrap
        record = JobRecord(signed, HELD, bind)
        return step("collect", *DELIVERED, TRADE.accept, record=record, **known)

    # The decisions never look inside the wrap, so any event can stand for it.
    unsent = outgoing(TRADE.result, "pending", sends=0)
    assert collecting("pending") == steps.Send("accept")
    assert collecting("confirmed") == steps.Pay(SELLER.pubkey)
    assert collecting("confirmed", payment=PAYMENT) == steps.WrapPayment(PAYMENT, SELLER.pubkey)
    assert collecting("confirmed", unsent, payment=PAYMENT) == steps.Send("payment")
    last = collecting("confirmed", outgoing(TRADE.result), payment=PAYMENT, proof_states={"SPENT"})
    assert last == steps.SignReceipt(bind, PAYMENT.mint)
