"""The scenarios for a seller. `SellerStage` has the steps, and `SellerJudge` the standing rules."""

import shlex
from dataclasses import replace

from ..scenario import Failed, Scenarios
from ..seller_stage import SellerStage
from ..stage import DATABASE_LOCKED, PRICE

scenario = Scenarios("seller")


# The trade


@scenario("trade/plain", "ROL-1", "DEL-4", "DEL-1", "JOB-7", "JOB-8")
async def plain(trade: SellerStage) -> None:
    """It claims, works once, pushes before it announces the commit, and redeems the payment."""
    await trade.claimed()
    trade.withhold("result")
    await trade.award()
    await trade.expect_blocked("result")
    await trade.require_delivery()
    trade.relay.mend()
    await trade.relay.pass_withheld()
    await trade.paid()


@scenario("trade/written-form", "MSG-5", "PAY-2", "DEL-1")
async def written_form(trade: SellerStage) -> None:
    """Each event that it writes passes `validate --strict`, and its sentinel has all four lines."""
    await trade.claimed()
    await trade.award()
    trade.require_whole_sentinel(await trade.expect_result())
    trade.require_written_form()


@scenario("trade/two-jobs", "ROL-1", "DEL-1")
async def two_jobs(trade: SellerStage) -> None:
    """After one job it does a second, whose commit and sentinel are that job's own."""
    for _ in range(2):
        await trade.claimed()
        await trade.delivered()
        await trade.paid()


@scenario("trade/mint-fee", "PAY-5", "PAY-7", fee_ppk=100)
async def mint_fee(trade: SellerStage) -> None:
    """It redeems at a mint that takes a fee."""
    await trade.claimed()
    await trade.delivered()
    await trade.paid()


@scenario("work/task-is-data", "SEL-9")
async def task_is_data(trade: SellerStage) -> None:
    """A task that a shell would act on reaches the worker as it is."""
    trace = trade.market.folder / "a-shell-read-the-task"
    command = f"touch {shlex.quote(str(trace))}"
    await trade.claimed(f"Say \"hé\" | $({command}) '; {command}; '\n%s \\n `{command}`")
    await trade.award()
    await trade.comes(lambda: trace.exists() or trade.job.run_lives, trade.settings.timeout)
    if trace.exists():
        raise Failed("SEL-9", "the task to be handed over as data", "a shell ran a part of it")
    await trade.expect_result()


@scenario("work/key-stays-secret", "SEL-9")
async def key_stays_secret(trade: SellerStage) -> None:
    """Its secret key is not in the worker's environment."""
    await trade.claimed()
    await trade.award()
    await trade.expect_run()
    if trade.has_leaked_key:
        raise Failed("SEL-9", "no secret key in the worker's environment", "it is there")


@scenario("work/worker-fails", "SEL-6")
async def worker_fails(trade: SellerStage) -> None:
    """When the worker fails, it publishes a failure without the run's output, and no result."""
    trade.make_worker_fail()
    await trade.claimed()
    await trade.award()
    await trade.expect_failure()


# Offers


@scenario("offer/for-another-seller", "SEL-1")
async def for_another_seller(trade: SellerStage) -> None:
    """It does not claim an offer that is addressed to another seller."""
    offer = await trade.offer(what="an offer to another seller", to=trade.stranger)
    await trade.let_it_read(offer)
    await trade.probe()


@scenario("offer/repeated", "SEL-1")
async def repeated_offer(trade: SellerStage) -> None:
    """It claims once, though the relay serves the offer again."""
    await trade.claimed()
    await trade.let_it_read()
    await trade.let_it_read(await trade.smuggle(trade.job.offer.event, "the offer again"))
    await trade.delivered()


# Awards


@scenario("award/not-yet", "SEL-1", "SEL-3")
async def not_yet_awarded(trade: SellerStage) -> None:
    """It does no work before its award."""
    await trade.claimed()
    await trade.let_it_read()
    await trade.delivered()


@scenario("award/by-a-stranger", "SEL-3", "JOB-1")
async def strangers_award(trade: SellerStage) -> None:
    """A stranger's award of its claim starts no work."""
    await trade.claimed()
    await trade.let_it_read(await trade.void_award(trade.claim))
    await trade.delivered()


@scenario("award/by-a-stranger-to-a-rival", "JOB-1", "SEL-4")
async def strangers_award_to_a_rival(trade: SellerStage) -> None:
    """A stranger's award of a rival's claim releases nothing."""
    await trade.claimed()
    await trade.let_it_read(await trade.void_award(await trade.rivals_claim()))
    await trade.delivered()


@scenario("award/forged", "REL-2", "SEL-3")
async def forged_award(trade: SellerStage) -> None:
    """An award in the buyer's name, with a false signature, starts no work."""
    await trade.claimed()
    award = trade.award_of(trade.claim)
    await trade.let_it_read(await trade.forge(award.event, "an award"))
    await trade.delivered()


@scenario("award/to-a-rival", "SEL-3", "SEL-4")
async def rivals_award(trade: SellerStage) -> None:
    """When the buyer awards a rival, it does no work, and is free for the next job."""
    await trade.claimed()
    await trade.let_it_read(await trade.award_another(await trade.rivals_claim()))
    await trade.probe("SEL-4")


@scenario("award/of-another-claim", "SEL-3")
async def award_of_another_claim(trade: SellerStage) -> None:
    """An award that names its key, and a rival's claim, starts no work."""
    await trade.claimed()
    award = await trade.award_another(await trade.rivals_claim(), seller=trade.own.pubkey)
    await trade.let_it_read(award)
    await trade.probe_if_it_has_room()


@scenario("award/accept-is-no-award", "AWD-2", "SEL-3")
async def accept_alone(trade: SellerStage) -> None:
    """An accept of its claim, with no award, starts no work."""
    await trade.claimed()
    await trade.let_it_read(await trade.accept())
    await trade.probe_if_it_has_room()


@scenario("award/conflicting", "SEL-3", "AWD-1")
async def conflicting_awards(trade: SellerStage) -> None:
    """It comes back to two awards that disagree, and starts no work."""
    await trade.claimed()
    await trade.kill()
    own = await trade.award(may_run=False)
    rivals = await trade.award_another(await trade.rivals_claim())
    trade.start()
    await trade.let_it_read(own, rivals)
    await trade.probe_if_it_has_room()


@scenario("award/repeated", "SEL-3")
async def repeated_award(trade: SellerStage) -> None:
    """It works once, though the relay serves the award again during the run and after it."""
    trade.worker.pause()
    await trade.claimed()
    award = await trade.award()
    await trade.expect_run()
    await trade.smuggle(award, "the award again")
    trade.worker.resume()
    await trade.expect_result()
    await trade.let_it_read(await trade.smuggle(award, "the award again"))
    await trade.paid()


@scenario("award/signed-again", "SEL-3", "AWD-1")
async def resigned_award(trade: SellerStage) -> None:
    """It works once, though the buyer signs a new award during the run, and another after it."""
    trade.worker.pause()
    await trade.claimed()
    await trade.award()
    await trade.expect_run()
    await trade.award()
    await trade.let_it_read()
    trade.worker.resume()
    await trade.expect_result()
    await trade.let_it_read(await trade.award())
    await trade.paid()


# A kill at each step


@scenario("kill/claim-lost", "SEL-2", "SEL-1")
async def killed_with_claim_lost(trade: SellerStage) -> None:
    """Killed as it sends a claim that never arrives, it signs no other."""
    trade.withhold("claim")
    await trade.offer()
    claim = await trade.expect_blocked("claim")
    await trade.crash()
    trade.start()
    await trade.expect_resend(claim, "claim")
    await trade.delivered()


@scenario("kill/claimed", "SEL-2", "SEL-5")
async def killed_when_claimed(trade: SellerStage) -> None:
    """Killed before its claim's OK, and awarded while it is down, it delivers."""
    trade.withhold("claim")
    await trade.offer()
    await trade.store_silently(await trade.expect_blocked("claim"))
    await trade.crash()
    await trade.award()
    trade.start()
    await trade.expect_result()


@scenario("kill/working", "SEL-5")
async def killed_at_work(trade: SellerStage) -> None:
    """Killed during the run, it runs the job again, and delivers once."""
    trade.worker.pause()
    await trade.claimed()
    await trade.award()
    await trade.expect_run()
    await trade.kill()
    trade.worker.resume()
    trade.start()
    await trade.expect_result()


@scenario("kill/result-lost", "SEL-2", "SEL-5")
async def killed_with_result_lost(trade: SellerStage) -> None:
    """Killed as it sends a result that never arrives, it does no more work, and signs no other."""
    await trade.claimed()
    trade.withhold("result")
    await trade.award()
    result = await trade.expect_blocked("result")
    await trade.crash()
    trade.start()
    await trade.expect_resend(result, "result")
    await trade.require_delivery()
    await trade.paid()


@scenario("kill/delivered", "SEL-5")
async def killed_when_delivered(trade: SellerStage) -> None:
    """Killed after its result, it does no more work, and takes the payment."""
    await trade.claimed()
    await trade.delivered()
    await trade.restart()
    await trade.let_it_read()
    await trade.paid()


@scenario("kill/paid-while-down", "SEL-10")
async def paid_while_down(trade: SellerStage) -> None:
    """It redeems a payment that came while it was down."""
    await trade.claimed()
    await trade.delivered()
    await trade.kill()
    payment = await trade.pay(age=170)
    trade.start()
    await trade.expect_redeemed(payment, "SEL-10")


@scenario("kill/redeeming", "PAY-10", "PAY-8")
async def killed_redeeming(trade: SellerStage) -> None:
    """Killed while the mint signs its swap, it fetches those signatures."""
    await trade.claimed()
    await trade.delivered()
    swap = await trade.pay_and_hold_swap()
    await trade.kill()
    await trade.lose_reply(swap)
    trade.start()
    await trade.expect_signatures_fetched()


# The relay


@scenario("relay/claim-ok-lost", "SEL-2", "REL-5")
async def claim_ok_lost(trade: SellerStage) -> None:
    """The relay stores its claim and hangs up. It signs no other, and honours the award."""
    trade.withhold("claim")
    await trade.offer()
    await trade.store_silently(await trade.expect_blocked("claim"))
    await trade.drop_connections()
    await trade.let_it_read()
    await trade.delivered()


@scenario("relay/result-ok-lost", "SEL-2", "REL-5", "JOB-9")
async def result_ok_lost(trade: SellerStage) -> None:
    """The relay stores its result and hangs up. It signs no other, and takes the payment."""
    await trade.claimed()
    trade.withhold("result")
    await trade.award()
    await trade.store_silently(await trade.expect_blocked("result"))
    await trade.drop_connections()
    await trade.let_it_read()
    await trade.paid()


@scenario("relay/rate-limited", "REL-8", "SEL-2")
async def rate_limited(trade: SellerStage) -> None:
    """Told to retry its claim in 3 s, it waits that long, and sends the same bytes."""
    trade.limit_rate("claim")
    await trade.offer()
    claim = await trade.require_pause("claim")
    await trade.expect_resend(claim, "claim")


@scenario("relay/deaf-subscription", "SEL-10", "REL-4")
async def deaf_subscription(trade: SellerStage) -> None:
    """It finds a payment that no subscription is told of."""
    await trade.claimed()
    await trade.delivered()
    await trade.let_it_read()
    trade.relay.deaf_kinds.add(trade.kind("payment"))
    await trade.expect_found_by_query(await trade.pay())


@scenario("relay/deployed", "REL-6", "REL-7", "REL-9", needs_deployed_relay=True)
async def deployed_relay(trade: SellerStage) -> None:
    """It trades at a relay with the deployed one's rules: NIP-42, quotas and closed wraps."""
    await trade.expect("a request to the relay", lambda: trade.relay.requests)
    with trade.at_deployed_relay():
        await trade.claimed()
        await trade.delivered()
        await trade.paid()


# Payments


@scenario("payment/short", "PAY-7")
async def short_payment(trade: SellerStage) -> None:
    """It leaves a payment that is 1 sat short, and takes the right one after it."""
    await trade.claimed()
    await trade.delivered()
    await trade.send_bad(await trade.payment(PRICE - 1), "that is 1 sat short")
    await trade.paid()


@scenario("payment/too-much", "PAY-7")
async def large_payment(trade: SellerStage) -> None:
    """It leaves a payment that is 1 sat over the price, and takes the right one after it."""
    await trade.claimed()
    await trade.delivered()
    await trade.send_bad(await trade.payment(PRICE + 1), "that is 1 sat over")
    await trade.paid()


@scenario("payment/at-another-mint", "PAY-7")
async def other_mint(trade: SellerStage) -> None:
    """It leaves a payment at a mint that its claim did not name, and takes the right one."""
    await trade.claimed()
    await trade.delivered()
    payment = replace(await trade.payment(), mint=trade.market.other_mint.url)
    await trade.send_bad(payment, "at a mint that the claim did not name")
    await trade.paid()


@scenario("payment/locked-to-another-key", "PAY-5", "PAY-7")
async def other_lock(trade: SellerStage) -> None:
    """It signs no proof that is locked to another key, and takes the right payment after it."""
    await trade.claimed()
    await trade.delivered()
    payment = await trade.payment(locked_to=trade.stranger)
    await trade.send_bad(payment, "that is locked to another key")
    await trade.paid()
    trade.require_no_signature_on(payment)


@scenario("payment/from-a-stranger", "PAY-7", "PAY-6")
async def strangers_payment(trade: SellerStage) -> None:
    """It leaves a payment that a stranger has sealed, and takes the buyer's."""
    await trade.claimed()
    await trade.delivered()
    await trade.send_bad(await trade.payment(), "from a stranger", by=trade.stranger)
    await trade.paid()


@scenario("payment/sent-twice", "PAY-7", "PAY-8")
async def paid_twice(trade: SellerStage) -> None:
    """Once it is paid, it is not upset by the same proofs again, and leaves new ones."""
    await trade.claimed()
    await trade.delivered()
    await trade.send(await trade.paid(), "the same proofs again")
    await trade.send_bad(await trade.payment(), "for a job that is paid")
    await trade.probe()


@scenario("payment/backdated", "SEL-10")
async def backdated_payment(trade: SellerStage) -> None:
    """It finds a payment whose wrap is dated nearly two days back."""
    await trade.claimed()
    await trade.delivered()
    await trade.let_it_read()
    # The deployed relay takes nothing that is over 15 minutes old.
    age = 14 * 60 if trade.settings.deployed else 47 * 3600
    await trade.expect_found_by_query(await trade.pay(age))


@scenario("payment/without-accept", "PAY-7")
async def payment_alone(trade: SellerStage) -> None:
    """It redeems a payment that comes with no accept and no receipt."""
    await trade.claimed()
    await trade.delivered()
    payment = await trade.payment()
    await trade.send(payment)
    await trade.expect_redeemed(payment, "PAY-7")


# The mint


@scenario("mint/reply-lost", "PAY-10", "PAY-8")
async def swap_reply_lost(trade: SellerStage) -> None:
    """The mint signs its swap and hangs up. It fetches those signatures."""
    await trade.claimed()
    await trade.delivered()
    await trade.lose_reply(await trade.pay_and_hold_swap())
    await trade.expect_signatures_fetched()


@scenario("mint/error-after-signing", "PAY-10")
async def error_after_signing(trade: SellerStage) -> None:
    """The mint signs its swap, and answers with an error. It fetches those signatures."""
    await trade.claimed()
    await trade.delivered()
    await trade.lose_reply(await trade.pay_and_hold_swap(), instead=DATABASE_LOCKED)
    await trade.expect_signatures_fetched()
