"""The buyer up to its award."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from mobee_proto._clients.relay import Timeouts
from mobee_proto._errors import NoAnswer, NotYet, Refused
from mobee_proto._roles.buyer.run import Buyer
from mobee_proto._roles.buyer.statement import bids
from mobee_proto.buyer import InsufficientAvailable, Ledger
from tests.relays import HASTY
from tools.drafts import RIVAL, STRANGER
from tools.trades import creq_of

from .faults import AWARD, asks_for, at_failpoint, both, on_event, on_request, sends
from .world import BOTH, DAY, ledger


def offered(world, **changes):
    buyer, trade = world.buyer(funds=100), world.hand(**changes)
    world.publish(trade.offer, trade.claim)
    return buyer, trade, trade.offer.id


def assert_untouched(world, buyer):
    assert buyer.ledger.reserved() == 0
    assert buyer.home.database.rows("SELECT * FROM outbox WHERE purpose = 'award'") == []
    assert world.count("award") == [0]


@pytest.mark.parametrize("profile", BOTH)
@pytest.mark.parametrize("rule", ["award.duplicate", "award.conflict"])
@pytest.mark.spec("BUY-7")
def test_the_ledger_names_a_second_award_from_another_home(faulty, rule):
    buyer, trade, job = offered(faulty)
    rival = trade.but(seller=RIVAL)
    faulty.publish(rival.claim)
    first = buyer.award(job, trade.claim.id)
    # The relay hides the first award, as one that has lost it would.
    faulty.scripted.script, faulty.ahead = on_request(asks_for(AWARD), "empty"), 2
    claim = trade.claim if rule == "award.duplicate" else rival.claim
    second = faulty.buyer("other", funds=100).award(job, claim.id)
    faulty.scripted.script = None
    done = faulty.cli("buyer", "ledger")
    assert done.returncode == 1
    assert f"error {rule}" in done.stdout
    assert f"Award {second.id} was made from another home" in done.stdout
    faulty.scripted.events.clear()
    [row] = ledger(buyer)["jobs"]
    awards = [(each["id"], each["status"]) for each in row["awards"]]
    assert awards == [(first.id, "confirmed"), (second.id, "elsewhere")]


@pytest.mark.spec("BUY-7")
def test_an_accept_is_no_second_award_and_the_record_is_append_only(world):
    buyer, _, job = world.delivered()
    buyer.collect(job)
    report = ledger(buyer)
    assert [(len(j["awards"]), len(j["accepts"])) for j in report["jobs"]] == [(1, 1)]
    assert report["findings"] == []
    with closing(sqlite3.connect(buyer.home.database.path)) as db:
        for statement in ("DELETE FROM events", "UPDATE events SET body = ''"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                db.execute(statement)


def test_an_event_that_arrives_again_is_one_event(faulty):
    buyer, seller, job = faulty.claimed()
    buyer.award(job)
    faulty.scripted.events += [dict(event) for event in faulty.scripted.events * 2]
    seller.step()
    seller.step()
    report = ledger(buyer)
    assert (len(report["jobs"][0]["awards"]), report["findings"], faulty.runs) == (1, [], 1)


@pytest.mark.parametrize("later", [None, "blocked: no", "invalid: too old"])
@pytest.mark.parametrize("probe", ["empty", "CLOSED"])
@pytest.mark.spec("BUY-4")
def test_a_lost_ok_holds_the_funds_and_resends_the_same_bytes(faulty, later, probe):
    buyer, _, job = offered(faulty)
    relay = faulty.scripted
    relay.script = on_event(AWARD, store=True)
    with pytest.raises(NoAnswer, match="may or may not be out"):
        buyer.award(job)
    faulty.ahead, blind = 2, on_request(asks_for(AWARD), probe)
    relay.script = both(blind, on_event(AWARD, later)) if later else blind
    if later:
        with pytest.raises(NoAnswer, match="stay held"):
            buyer.award(job)
    else:
        buyer.award(job)
    first, second = sends(relay, AWARD)
    assert json.dumps(first) == json.dumps(second)
    assert ledger(buyer)["reserved"] == 31
    relay.script = None
    assert buyer.award(job).id == first["id"]
    assert (len(sends(relay, AWARD)), ledger(buyer)["jobs"][0]["note"]) == (2, None)


@pytest.mark.parametrize("reply", ["rate-limited: slow", "auth-required: who", "error: x", "eh"])
@pytest.mark.spec("BUY-4")
def test_a_reply_that_is_not_final_holds_the_funds(faulty, reply):
    _, _, job = offered(faulty)
    buyer = faulty.buyer(timeouts=Timeouts(silence=2, pauses=()))
    faulty.scripted.script = on_event(AWARD, reply)
    with pytest.raises(NoAnswer):
        buyer.award(job)
    assert ledger(buyer)["reserved"] == 31


@pytest.mark.spec("BUY-4")
def test_a_refused_first_send_releases_and_ends_the_job(faulty):
    buyer, _, job = offered(faulty)
    faulty.scripted.script = on_event(AWARD, "blocked: no")
    with pytest.raises(Refused, match="refused the award"):
        buyer.award(job)
    assert buyer.ledger.reserved() == 0
    faulty.scripted.script = None
    with pytest.raises(Refused, match="post a new offer"):
        buyer.award(job)
    assert (len(sends(faulty.scripted, AWARD)), buyer.ledger.reserved()) == (1, 0)


@pytest.mark.parametrize("path", [Buyer.award, partial(Buyer.award_automatically, wait=0)])
@pytest.mark.spec("BUY-3")
def test_a_public_award_is_rebuilt_and_nothing_is_published(world, path):
    buyer, trade, job = offered(world)
    world.publish(trade.award)
    assert path(buyer, job).id == trade.award.id
    assert (world.count("award"), buyer.ledger.reserved()) == ([1], 31)


def test_the_ledger_rebuilds_the_hold_of_a_job_posted_here(world):
    buyer, _, job = world.claimed()
    world.buyer("other", funds=100).award(job)
    assert ledger(buyer)["reserved"] == 31


@pytest.mark.spec("BUY-7")
def test_awards_that_disagree_stop_everything(world):
    buyer, trade, job = offered(world)
    rival = trade.but(seller=RIVAL)
    world.publish(rival.claim, trade.award, rival.award, world.push(trade).delivery)
    for step in (Buyer.award, Buyer.collect):
        with pytest.raises(Refused, match="disagree") as caught:
            step(buyer, job)
        assert {trade.award.id, rival.award.id} <= set(str(caught.value).split())
    assert world.count("award") == [2]
    world.assert_unpaid(buyer)


@pytest.mark.spec("BUY-3")
def test_a_malformed_award_by_this_key_is_not_absence(world):
    buyer, trade, job = offered(world)
    world.publish(trade.award.without("v"))
    with pytest.raises(Refused, match="malformed award"):
        buyer.award(job)
    assert world.count("award") == [1]


@pytest.mark.spec("BUY-3", "AWD-2")
def test_the_probe_matches_this_buyers_awards_and_never_an_accept(world):
    buyer, trade, job = offered(world)
    world.publish(trade.accept, trade.award.but(key=STRANGER))
    assert buyer.reader.probe(buyer.reader.offer(job)).outcome == "absent"
    with pytest.raises(Refused, match="already accepted"):
        buyer.award(job)
    world.publish(trade.award)
    assert [event.id for event in buyer.reader.probe(buyer.reader.offer(job)).events] == [
        trade.award.id
    ]


@pytest.mark.parametrize("how", ["CLOSED", "drop", "silence"])
@pytest.mark.spec("BUY-3")
def test_an_unanswered_probe_permits_no_award(faulty, how):
    _, _, job = offered(faulty)
    buyer = faulty.buyer(timeouts=HASTY)
    faulty.scripted.script = on_request(lambda wanted: wanted.get("kinds") == [AWARD], how)
    assert buyer.reader.probe(buyer.reader.offer(job)).outcome == "unanswered"
    with pytest.raises(NoAnswer):
        buyer.award(job)
    assert_untouched(faulty, buyer)


@pytest.mark.parametrize(("ahead", "kept"), [(0, 31), (9 * DAY, 0)])
@pytest.mark.spec("BUY-13")
def test_an_unanswered_relay_permits_no_release(faulty, ahead, kept):
    buyer, _ = faulty.hand_awarded()
    faulty.ahead = ahead
    # A week after the deadline no result can be paid, so none is asked for.
    for kind in [AWARD, 3403] if kept else [AWARD]:
        faulty.scripted.script = on_request(asks_for(kind))
        report = ledger(buyer)
        assert (report["complete"], report["reserved"]) == (False, 31)
    faulty.scripted.script = None
    assert ledger(buyer)["reserved"] == kept


@pytest.mark.parametrize(("public", "kept"), [(False, 0), (True, 31)])
def test_a_hold_with_no_stored_award_follows_the_probe(world, public, kept):
    buyer, _, job = world.claimed()
    Ledger(buyer.home.folder).reserve(job, 31, balance=lambda: 100)
    if public:
        world.buyer("other", funds=100).award(job)
    assert ledger(buyer)["reserved"] == kept


@pytest.mark.spec("BUY-5")
def test_no_award_is_signed_after_the_deadline(world):
    buyer, _, job = offered(world)
    world.ahead = 3600
    with pytest.raises(Refused, match="deadline"):
        buyer.award(job)
    assert_untouched(world, buyer)


@pytest.mark.spec("BUY-5", "BUY-13")
def test_an_unresolved_award_is_not_resent_late_and_is_held_for_seven_days(faulty):
    buyer, _, job = offered(faulty)
    faulty.scripted.script = on_event(AWARD)
    with pytest.raises(NoAnswer):
        buyer.award(job)
    faulty.scripted.script, faulty.ahead = None, 7 * DAY
    with pytest.raises(Refused, match="not sent again"):
        buyer.award(job)
    assert (len(sends(faulty.scripted, AWARD)), ledger(buyer)["reserved"]) == (1, 31)
    faulty.ahead += 3600
    assert ledger(buyer)["reserved"] == 0


@pytest.mark.parametrize("since", ["deadline", "rival award", "silence"])
@pytest.mark.spec("BUY-5")
def test_a_stored_award_that_never_left_is_checked_before_it_does(faulty, since):
    buyer, trade, job = offered(faulty)
    with at_failpoint("award.stored", lambda: 1 // 0), pytest.raises(ZeroDivisionError):
        buyer.award(job)
    if since == "rival award":
        rival = trade.but(seller=RIVAL)
        faulty.publish(rival.claim, rival.award)
        assert buyer.award(job).id == rival.award.id
    else:
        faulty.ahead = 3600 * (since == "deadline")
        faulty.scripted.script = on_request() if since == "silence" else None
        with pytest.raises(NoAnswer if since == "silence" else Refused):
            buyer.award(job)
    assert sends(faulty.scripted, AWARD) == []
    assert buyer.ledger.reserved() == (0 if since == "deadline" else 31)


@pytest.mark.parametrize("flaw", [None, {"m": []}, {"a": 31}, {"u": "usd"}, {"i": "11" * 32}])
@pytest.mark.spec("BUY-6", "JOB-4")
def test_a_claim_with_a_wrong_request_is_never_awarded_or_accepted(world, flaw):
    buyer, trade = world.buyer(funds=100), world.hand()
    claim = trade.claim.put(["creq", creq_of(trade.request(**flaw or {}))])
    claim = claim if flaw else claim.without("creq")
    world.publish(trade.offer, claim)
    with pytest.raises(NotYet):
        buyer.award(trade.offer.id)
    with pytest.raises(Refused):
        buyer.award(trade.offer.id, claim.id)
    assert_untouched(world, buyer)
    world.publish(trade.award.put(["e", claim.id], "e", trade.claim.id), world.push(trade).delivery)
    with pytest.raises((Refused, NotYet)):
        buyer.collect(trade.offer.id)
    world.assert_unpaid(buyer)


@pytest.mark.spec("BUY-6")
def test_claims_at_another_mint_are_skipped(world, free_net):
    buyer, trade, job = offered(world)
    other = trade.but(seller=RIVAL, mint=free_net.mint).claim
    world.publish(other.later(-1), other.later(1))
    assert [line.split()[4] for line in bids(buyer, job)[0]] == ["unfit:", "fits", "unfit:"]
    assert buyer.award(job).claim_id == trade.claim.id


@pytest.mark.spec("BUY-6")
def test_a_targeted_offer_is_not_awarded_to_another_key(world):
    buyer, trade, job = offered(world, target=RIVAL)
    with pytest.raises(NotYet):
        buyer.award(job)
    with pytest.raises(Refused, match="for another seller"):
        buyer.award(job, trade.claim.id)
    assert_untouched(world, buyer)


@pytest.mark.parametrize("fails", [lambda _: True, lambda wanted: "ids" in wanted])
@pytest.mark.spec("BUY-8")
def test_an_unanswered_offer_read_is_not_an_absent_offer(faulty, fails):
    buyer, _, job = offered(faulty)
    faulty.scripted.script = on_request(fails)
    with pytest.raises(NoAnswer):
        buyer.award_automatically(job, 0)
    [reason] = buyer.home.database.column("SELECT reason FROM parked")
    assert "did not answer" in reason
    assert "no offer" not in reason
    faulty.scripted.script = None
    with pytest.raises(Refused, match="the relay says it has none"):
        buyer.award("11" * 32)


@pytest.mark.spec("BUY-8")
def test_a_manual_award_overrides_the_parked_reason(world):
    buyer = world.buyer(funds=10)
    job = world.post(buyer)
    world.seller().step()
    with pytest.raises(InsufficientAvailable):
        buyer.award_automatically(job, 60)
    assert ledger(buyer)["jobs"][0]["note"].startswith("parked: 31 sat is needed")
    buyer.fund(90, wait=120)
    buyer.award(job)
    assert ledger(buyer)["jobs"][0]["note"] is None


def test_forged_events_are_dropped_by_both_roles(faulty):
    buyer, seller, trade = faulty.buyer(funds=100), faulty.seller(), faulty.hand()
    faulty.publish(trade.offer)
    seller.step()
    [claim], relay = faulty.events("claim"), faulty.scripted
    forged = trade.award.put(["e", claim["id"]], "e", trade.claim.id).signed() | {"sig": "0" * 128}
    altered = trade.but(seller=RIVAL).claim.signed() | {"created_at": trade.start}
    relay.events += [forged, altered]
    seller.step()
    assert faulty.runs == 0
    chosen = buyer.award(trade.offer.id)
    assert (chosen.claim_id, len(sends(relay, AWARD))) == (claim["id"], 1)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"contribution": True}, "a contribution job"),
        ({"amount": 0}, "no price"),
        ({"profile": "mobee-dvm"}, "a mobee-dvm job"),
        ({"buyer": STRANGER}, "and this buyer is"),
        ({"amount": 1}, "would take all of 1 sat"),
    ],
)
@pytest.mark.spec("BUY-14")
def test_a_job_that_the_buyer_cannot_finish_is_declined(world, changes, reason):
    buyer, _, job = offered(world, **changes)
    with pytest.raises(Refused, match=reason):
        buyer.award(job)
    assert_untouched(world, buyer)
