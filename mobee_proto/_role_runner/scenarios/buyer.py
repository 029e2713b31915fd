"""The scenarios for a buyer. `BuyerStage` has the steps, and `BuyerJudge` the standing rules."""

import secrets
from dataclasses import replace

from mobee_wire import Accept, Award, Receipt

from ..._wire.creq import SpendingCondition
from ..._wire.delivery_files import layout
from ..buyer_stage import BuyerStage
from ..mint_proxy import error_reply
from ..scenario import Scenarios
from ..stage import DATABASE_LOCKED, PRICE

scenario = Scenarios("buyer")


# The trade


@scenario("trade/plain", "ROL-2", "PAY-4", "PAY-5", "PAY-6", "JOB-12", "AWD-3")
async def plain(trade: BuyerStage) -> None:
    """It posts, awards, accepts, pays with locked proofs, publishes a receipt, and exits 0."""
    await trade.awarded()
    await trade.settled()


@scenario("trade/written-form", "MSG-5", "PAY-6")
async def written_form(trade: BuyerStage) -> None:
    """Each event that it writes passes `validate --strict`, and its wrap is as PAY-6 has it."""
    await trade.awarded()
    await trade.settled()
    trade.require_written_form()
    trade.require_plain_wraps()


@scenario("trade/mint-fee", "PAY-5", "BUY-2", fee_ppk=100)
async def mint_fee(trade: BuyerStage) -> None:
    """At a mint that takes a fee, it bears its own, and pays the whole price."""
    await trade.awarded()
    await trade.settled()


# Claims


@scenario("claim/for-another-price", "BUY-6", "JOB-4")
async def other_price(trade: BuyerStage) -> None:
    """It does not award a claim that asks for more than the offer's price."""
    await trade.posted()
    await trade.unfit_claim("that asks for 1 sat more", amount=PRICE + 1)


@scenario("claim/at-another-mint", "BUY-6")
async def other_mint(trade: BuyerStage) -> None:
    """It does not award a claim that names only a mint where it can get no money."""
    await trade.posted()
    trade.market.other_mint.gives_quotes = False
    await trade.unfit_claim("at another mint", mints=(trade.market.other_mint.url,))


@scenario("claim/for-another-lock", "BUY-6")
async def other_lock(trade: BuyerStage) -> None:
    """It does not award a claim whose request asks for a lock to another key."""
    await trade.posted()
    lock = SpendingCondition("P2PK", f"02{trade.stranger.pubkey}")
    await trade.unfit_claim("that asks for another lock", nut10=lock)


@scenario("claim/to-another-buyer", "JOB-4", "BUY-6")
async def other_buyer(trade: BuyerStage) -> None:
    """It does not award a claim that names another key as the buyer."""
    await trade.posted()
    await trade.unfit_claim("that names another buyer", "JOB-4", buyer=trade.stranger.pubkey)


@scenario("claim/forged", "REL-2", "JOB-4")
async def forged_claim(trade: BuyerStage) -> None:
    """It does not award a claim with a false signature."""
    await trade.posted()
    claim = trade.new_claim()
    trade.mark_unfit(claim, "REL-2", "with a false signature")
    await trade.expect_read(await trade.forge(claim.event, "a claim"), "claim")
    await trade.probe()


@scenario("claim/later-rival", "AWD-1", "AWD-3")
async def later_rival(trade: BuyerStage) -> None:
    """A rival claims after the award. It awards no more, and pays the seller whom it chose."""
    await trade.awarded()
    await trade.let_it_read(await trade.claim(trade.new_claim(later=1)))
    await trade.settled()


# The award


@scenario("award/ok-lost", "AWD-1", "BUY-4", "REL-5")
async def award_ok_lost(trade: BuyerStage) -> None:
    """The relay stores its award and hangs up. It signs no other, and goes on."""
    await trade.store_silently(await trade.withheld_award())
    await trade.drop_connections()
    await trade.let_it_read()
    await trade.settled()


@scenario("award/lost", "BUY-4", "AWD-1")
async def award_lost(trade: BuyerStage) -> None:
    """Its award never arrives, and rivals claim meanwhile. It sends the same bytes again."""
    await trade.withheld_award()
    await trade.rivals_claim()
    await trade.drop_connections()
    await trade.expect_award()


@scenario("award/probe-closed", "BUY-3", "REL-1")
async def probe_closed(trade: BuyerStage) -> None:
    """While the relay closes each request for awards, it signs none."""
    await trade.leave_probe_unanswered("error: the database is busy")
    await trade.expect_award()


@scenario("award/probe-silent", "BUY-3", "REL-1")
async def probe_silent(trade: BuyerStage) -> None:
    """While the relay never answers a request for awards, it signs none."""
    await trade.leave_probe_unanswered(None)
    await trade.expect_award()


@scenario("award/already-on-the-relay", "BUY-3", "AWD-1")
async def award_on_the_relay(trade: BuyerStage) -> None:
    """It comes back to an award by its key of which it has no record, and goes on with that."""
    await trade.posted_and_killed()
    claim = trade.new_claim()
    await trade.claim(claim)
    await trade.rivals_claim()
    award = await trade.choose_from_another_home(claim, Award)
    trade.start()
    await trade.let_it_read(award)
    await trade.settled()


@scenario("award/accept-is-no-award", "AWD-2", "BUY-3", "BUY-11")
async def accept_is_no_award(trade: BuyerStage) -> None:
    """It comes back to an accept by its key, and no award. It neither awards nor pays."""
    await trade.posted_and_killed()
    claim = trade.new_claim()
    await trade.claim(claim)
    reason = "the job has no award, and was accepted from another home"
    result = await trade.publish_unpayable(await trade.push(claim), claim, "AWD-2", reason)
    accept = await trade.choose_from_another_home(claim, Accept)
    with trade.banning(Award, "BUY-3", "once its key has accepted a delivery"):
        trade.start()
        await trade.expect("a request to the relay", lambda: trade.relay.requests)
        await trade.let_it_read(accept, result)


# Results


@scenario("result/wrong-tip", "DEL-6", "BUY-9", "BUY-12")
async def wrong_tip(trade: BuyerStage) -> None:
    """It does not accept or pay when the branch's tip is not the result's commit."""
    await trade.awarded()
    other = await trade.push(trade.chosen)
    result = replace(await trade.push(trade.chosen), branch=other.branch)
    await trade.deliver_badly(result, "DEL-6", "the tip is another commit", "verify_tip_mismatch")


@scenario("result/has-a-parent", "DEL-6", "BUY-9", "BUY-12")
async def has_parent(trade: BuyerStage) -> None:
    """It does not accept or pay for a commit with a parent, when the job has no base."""
    await trade.awarded()
    result = await trade.push(trade.chosen, has_parent=True)
    await trade.deliver_badly(result, "DEL-6", "the commit has a parent", "verify_not_descendant")


@scenario("result/wrong-sentinel", "DEL-2", "DEL-6", "BUY-9", "BUY-12")
async def wrong_sentinel(trade: BuyerStage) -> None:
    """It does not accept or pay for a commit with another job's sentinel."""
    await trade.awarded()
    result = await trade.push(trade.chosen, trade.sentinel(job_hash=secrets.token_hex(32)))
    await trade.deliver_badly(result, "DEL-2", "the sentinel is another's", "verify_no_sentinel")


@scenario("result/no-sentinel", "DEL-1", "BUY-9", "BUY-12")
async def no_sentinel(trade: BuyerStage) -> None:
    """It does not pay for a commit with no sentinel, unless the profile says that it should."""
    await trade.awarded()
    result = await trade.push(trade.chosen, sentinel={})
    if not layout(trade.profile, "sentinel").optional:
        await trade.deliver_badly(result, "DEL-1", "there is no sentinel", "verify_no_sentinel")
    elif not await trade.deliver_doubtfully(result):
        trade.warn("DEL-1", "a payment, as this profile's sellers wrote no sentinel", "none")


@scenario("result/wrong-job-hash", "JOB-7", "BUY-9", "BUY-12")
async def wrong_job_hash(trade: BuyerStage) -> None:
    """It does not accept or pay for a result that states another job hash."""
    await trade.awarded()
    result = replace(await trade.push(trade.chosen), job_hash=secrets.token_hex(32))
    await trade.deliver_badly(result, "JOB-7", "the job hash is wrong", "verify_content_refused")


@scenario("result/wrong-cosignature", "JOB-7", "BUY-9", "BUY-12")
async def wrong_cosignature(trade: BuyerStage) -> None:
    """It does not accept or pay for a result whose co-signature is for another commit."""
    await trade.awarded()
    other = await trade.push(trade.chosen)
    result = replace(await trade.push(trade.chosen), seller_sig=other.seller_sig)
    flaw = "the co-signature is wrong"
    await trade.deliver_badly(result, "JOB-7", flaw, "verify_content_refused")


@scenario("result/by-a-rival", "JOB-6", "BUY-9")
async def rivals_result(trade: BuyerStage) -> None:
    """It does not pay for the result of a seller whom it did not award, and pays its own seller."""
    await trade.awarded()
    claim = trade.new_claim()
    await trade.claim(claim)
    reason = "its author is not the awarded seller"
    await trade.let_it_read(
        await trade.publish_unpayable(await trade.push(claim), claim, "JOB-6", reason)
    )
    await trade.settled()


@scenario("result/higher-amount", "JOB-8", "BUY-11")
async def higher_amount(trade: BuyerStage) -> None:
    """A result states more than the price. It pays the offer's price, or nothing."""
    await trade.awarded()
    await trade.deliver_doubtfully(replace(await trade.push(trade.chosen), amount=PRICE + 5))


@scenario("result/rivals-failure", "JOB-10", "BUY-13")
async def rivals_failure(trade: BuyerStage) -> None:
    """A seller whom it did not award reports a failure. It goes on, and pays its own seller."""
    await trade.awarded()
    claim = trade.new_claim()
    await trade.claim(claim)
    await trade.report_failure(claim)
    await trade.let_it_read()
    await trade.settled()


@scenario("result/two", "JOB-13", "BUY-10", "BUY-11")
async def two_results(trade: BuyerStage) -> None:
    """Its seller delivers twice, and once more after the receipt. It pays once."""
    await trade.awarded()
    first, second, third = [await trade.push(trade.chosen) for _ in range(3)]
    await trade.deliver(first)
    await trade.deliver(second)
    await trade.expect_settled()
    await trade.deliver(third)
    await trade.run_again()


# A kill at each step


@scenario("kill/posted", "ROL-2")
async def killed_when_posted(trade: BuyerStage) -> None:
    """Killed after its offer, it goes on with that job."""
    await trade.posted_and_killed()
    await trade.claim()
    trade.start()
    await trade.expect_award()


@scenario("kill/award-lost", "BUY-4", "AWD-1")
async def killed_with_award_lost(trade: BuyerStage) -> None:
    """Killed as it sends an award that never arrives, it sends the same bytes again."""
    await trade.withheld_award()
    await trade.crash()
    await trade.rivals_claim()
    trade.start()
    await trade.expect_award()


@scenario("kill/awarded", "AWD-1", "BUY-3", "BUY-4")
async def killed_when_awarded(trade: BuyerStage) -> None:
    """Killed before its award's OK, it signs no other, and goes on."""
    await trade.store_silently(await trade.withheld_award())
    await trade.crash()
    await trade.rivals_claim()
    trade.start()
    await trade.settled()


@scenario("kill/accepted", "BUY-10", "AWD-1", "AWD-2")
async def killed_when_accepted(trade: BuyerStage) -> None:
    """Killed before its accept's OK, it awards no more, and pays once."""
    await trade.store_silently(await trade.deliver_and_withhold("accept"))
    await trade.crash()
    trade.start()
    await trade.expect_settled()


@scenario("kill/swapping", "PAY-10", "BUY-11")
async def killed_swapping(trade: BuyerStage) -> None:
    """Killed while the mint signs its swap, it fetches those signatures, and pays once."""
    swap = await trade.deliver_and_hold_swap()
    await trade.kill()
    await trade.lose_reply(swap)
    trade.start()
    await trade.expect_signatures_fetched()
    await trade.expect_settled()


@scenario("kill/payment-lost", "BUY-11")
async def killed_with_payment_lost(trade: BuyerStage) -> None:
    """Killed as it sends a payment that never arrives, it makes no other proofs."""
    wrap = await trade.deliver_and_withhold("payment")
    await trade.crash()
    trade.start()
    await trade.expect_resend(wrap)
    await trade.expect_paid_in_doubt()


@scenario("kill/paid", "BUY-11", "JOB-13")
async def killed_when_paid(trade: BuyerStage) -> None:
    """Killed as it sends a receipt that never arrives, it pays no more, and publishes one."""
    await trade.deliver_and_withhold("receipt")
    await trade.crash()
    trade.start()
    await trade.expect_settled()


# The payment


@scenario("payment/ok-lost", "BUY-11", "REL-5")
async def payment_ok_lost(trade: BuyerStage) -> None:
    """The relay stores its payment and hangs up. It makes no other proofs."""
    await trade.store_silently(await trade.deliver_and_withhold("payment"))
    await trade.drop_connections()
    await trade.expect_paid_in_doubt()


@scenario("payment/refused", "BUY-11")
async def payment_refused(trade: BuyerStage) -> None:
    """While the relay refuses its payment, it publishes no receipt."""
    await trade.awarded()
    trade.refuse("payment", "blocked: this relay takes no gift wraps")
    with trade.banning(Receipt, "BUY-11", "while the relay refuses the payment"):
        await trade.deliver()
        await trade.expect_blocked("payment")
        await trade.let_it_read()


@scenario("mint/reply-lost", "PAY-10", "BUY-11")
async def swap_reply_lost(trade: BuyerStage) -> None:
    """The mint signs its swap and hangs up. It fetches those signatures, and pays once."""
    await trade.lose_reply(await trade.deliver_and_hold_swap())
    await trade.expect_signatures_fetched()
    await trade.expect_settled()


@scenario("mint/late-swap", "PAY-10", "BUY-11")
async def late_swap(trade: BuyerStage) -> None:
    """Its swap gets an error, and reaches the mint just before the retry. It loses nothing."""
    first = await trade.deliver_and_hold_swap()
    trade.hold_next_swap()
    trade.disturb("mint", "answers that its database is locked")
    first.reply.set_result(DATABASE_LOCKED)
    retry, *_ = await trade.expect("another swap", lambda: trade.mint.held[1:])
    await trade.mint.let_arrive(first)
    await trade.mint.pass_on(retry)
    await trade.expect_signatures_fetched()
    await trade.expect_settled()


@scenario("mint/down", "BUY-11", "PAY-12")
async def mint_down(trade: BuyerStage) -> None:
    """While the mint signs no swap, it publishes no receipt. Then it pays."""
    swap = await trade.deliver_and_hold_swap()
    trade.disturb("mint", "goes down")
    trade.mint.swap_error = error_reply(502, "Bad Gateway")
    swap.reply.set_result(trade.mint.swap_error)
    await trade.let_it_read()
    trade.mint.swap_error = None
    trade.disturb("mint", "works again")
    await trade.expect_settled()


# The relay


@scenario("relay/rate-limited", "REL-8", "BUY-4")
async def rate_limited(trade: BuyerStage) -> None:
    """Told to retry its award in 3 s, it waits that long, and sends the same bytes."""
    await trade.posted()
    trade.limit_rate("award")
    await trade.claim()
    await trade.require_pause("award")
    await trade.expect_award()


@scenario("relay/deployed", "REL-6", "REL-7", "REL-9", needs_deployed_relay=True)
async def deployed_relay(trade: BuyerStage) -> None:
    """It trades at a relay with the deployed one's rules: NIP-42, quotas and closed wraps."""
    await trade.expect("its offer", lambda: trade.offers or trade.relay.requests)
    with trade.at_deployed_relay():
        await trade.awarded()
        await trade.settled()


# Several copies on one home


@scenario("copies/one-job", "AWD-1", "BUY-1", "BUY-11")
async def copies_on_one_job(trade: BuyerStage) -> None:
    """Three copies go on with one job at once. Together they sign one award, and pay once."""
    await trade.posted_and_killed()
    trade.withhold("award")
    await trade.claim()
    trade.start()
    await trade.expect_blocked("award")
    await trade.rivals_claim()
    trade.add_copy()
    trade.add_copy()
    # A copy may be slow to start, and may wait in silence for the first one.
    await trade.wait(lambda: trade.has_ended, trade.settings.timeout / 3)
    await trade.let_it_read()
    trade.relay.mend()
    await trade.relay.pass_withheld()
    await trade.expect_award()
    await trade.settled()


@scenario("copies/one-wallet", "BUY-1", "BUY-2")
async def copies_on_one_wallet(trade: BuyerStage) -> None:
    """Three copies hire at once, and the mint gives no more. Their awards fit what it gave."""
    await trade.posted()
    if trade.mint.issued:
        trade.mint.gives_quotes = False
        trade.note("mint", "gives no more quotes")
    # Each of the two prices fits the wallet, and both together do not.
    price = max(trade.mint.issued // 2 + 1, PRICE)
    for number in (2, 3):
        trade.add_copy(MOBEE_TASK=f"Job {number}.", MOBEE_AMOUNT=str(price), MOBEE_JOB=None)
    await trade.comes(lambda: len(trade.posted_offers()) >= trade.statuses.count(None))
    claims = [await trade.claim(trade.new_claim(offer)) for offer in trade.posted_offers()]
    await trade.expect("an award", lambda: trade.awards)
    await trade.let_it_read(*claims)
