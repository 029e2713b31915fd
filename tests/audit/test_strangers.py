"""An outsider's events change nothing that is said of a job's parties (OBS-3)."""

import random

import pytest
from msgspec.structs import replace

from mobee_proto import audit
from tests.support import lines, run
from tools.drafts import BUYER, RIVAL, SELLER, STRANGER, Key
from tools.sessions import PrivateTurn, Turn
from tools.vectors.scenarios import having

from .support import DVM, LATE, LEGACY, M, T, by_stranger, naming, only_job, outcome, report

pytestmark = pytest.mark.spec("OBS-3")

TRADES = {
    "mobee-0": T,
    "maxplayer-1": M,
    "legacy": LEGACY,
    "dvm": DVM,
    "session": Turn("maxplayer-1", session=True),
    "public": Turn(session=True),
    "private": PrivateTurn(session=True),
}
SHIFTS = [-5000, -400, -1, 1, 400, 5000]


def events_of(trade):
    """Every event that a trade's parties can sign."""
    events = [*trade.healthy(), trade.feedback]
    if trade.profile.startswith("maxplayer"):
        events.append(trade.reject)
    if isinstance(trade, Turn):
        events += [*trade.next().healthy(), trade.next().feedback, trade.close]
    return events


def spoilt(rng, draft):
    """The draft at another time, and now and then with a tag lost."""
    draft = draft.later(rng.choice(SHIFTS))
    if rng.random() < 0.2:
        draft = draft.without(*rng.choice(draft.tags))
    return draft


def parties_trace(rng, trade):
    """The offer, and the trade's other events: some lost, some spoilt, and some signed again."""
    trace = [trade.offer]
    for draft in events_of(trade)[1:]:
        trace += rng.choice(
            [[], [draft], [draft], [draft], [spoilt(rng, draft)], [draft, spoilt(rng, draft)]]
        )
    return trace


def outsiders_events(rng, trade):
    """Events in either role, on this profile or another, and copies of the parties' own."""
    other = rng.choice(list(TRADES.values()))
    pool = events_of(having(trade.but(seller=STRANGER), offer=trade.offer))
    pool += events_of(having(other.but(seller=STRANGER), offer=trade.offer))
    pool += events_of(trade)
    pool = [draft for draft in pool if draft.id != trade.offer.id]
    drafts = [spoilt(rng, draft) for draft in rng.choices(pool, k=rng.randint(1, 12))]
    return [by_stranger(draft, trade) for draft in drafts]


def about_parties(found, outsiders_ids):
    job = found.as_dict()["jobs"][0]  # Any other is an orphan, which anyone can make.
    job["findings"] = [f for f in job["findings"] if f["events"][0] not in outsiders_ids]
    job["timeline"] = [entry for entry in job["timeline"] if entry["id"] not in outsiders_ids]
    totals = found.totals
    return job, totals.awarded, totals.accepted, totals.settled, totals.settled_sats


@pytest.mark.parametrize("name", TRADES)
def test_outsiders_change_nothing_about_the_parties(name):
    prompt = TRADES[name]
    late = having(prompt.but(start=prompt.start + 4000), offer=prompt.offer)
    if isinstance(prompt, Turn):
        late = having(late, offer=prompt.offer, job=prompt.job)
    for seed in range(100):
        rng = random.Random(seed)
        trade = rng.choice([prompt, late])
        trace = parties_trace(rng, trade)
        if prompt is DVM:
            trace.append(trade.accept)  # Until the buyer chooses, any claimant may deliver.
        trace = [draft.signed() for draft in trace]
        added = [draft.signed() for draft in outsiders_events(rng, trade)]
        added_ids = {event["id"] for event in added}
        options = {"now": rng.choice([trade.start, LATE]), "key": rng.choice([None, BUYER.secret])}
        before = audit(trace, **options)
        after = audit(trace + added, **options)
        assert about_parties(after, added_ids) == about_parties(before, added_ids), seed


def test_a_strangers_result_excuses_no_late_award():
    late = LEGACY.offer, LEGACY.claim, LEGACY.award.later(3600)
    assert "warning award.late" in outcome(*late, LEGACY.but(seller=STRANGER).result)
    assert "warning award.late" not in outcome(*late, LEGACY.result)


def test_only_the_buyers_invalid_award_may_be_answered():
    t = Turn()
    for key, state in ((BUYER, "delivered"), (STRANGER, "awarded")):
        invalid = t.award.without("status").but(key=key)
        result = t.result.put(["award", invalid.id])
        assert only_job(t.offer, t.claim, t.award, invalid, result).state == state


def test_only_the_sellers_invalid_result_may_be_followed_up():
    t = Turn(session=True)
    for key, turns in ((SELLER, 2), (STRANGER, 1)):
        invalid = t.result.without("job-hash").but(key=key)
        follow_up = naming(t.next().follow_up, invalid.id, t.result)
        assert len(only_job(t.offer, t.claim, t.award, invalid, follow_up).turns) == turns


def test_a_strangers_follow_up_gives_no_result_its_number():
    first, second, third = Turn(session=True, free=True, amount=0).turns(3)
    foreign = second.follow_up.put(["turn", "9"]).but(key=STRANGER)
    result = naming(second.result, foreign.id, second.follow_up)
    follow_up = naming(third.follow_up, result.id, second.result)
    assert "error turn.number" not in outcome(*first.healthy(), foreign, result, follow_up)


def test_a_strangers_orphan_draws_no_finding_from_an_invalid_offers_job():
    t = having(M, offer=M.offer.without("output"))
    # With no root, the event might be about any id in it, and the claim's comes first.
    invalid = t.award.without("e", t.offer.id).plus(["e", t.offer.id])
    trace = [t.offer, t.award, invalid]
    decoy = naming(M.but(seller=STRANGER).claim, t.claim.id, M.offer)
    others = [having(DVM.but(seller=key), offer=t.offer).claim for key in (RIVAL, STRANGER)]
    [before] = report(*trace).jobs
    [after] = [job for job in report(*trace, decoy, *others).jobs if job.id == before.id]
    assert replace(after, timeline=()) == replace(before, timeline=())


@pytest.mark.parametrize("format_", ["text", "html"])
def test_a_crowd_hides_no_finding_about_a_party(format_):
    t = having(M, claim=M.claim.later(9999))
    crowd = [M.but(seller=Key(number)).claim.later(5000) for number in range(100, 1100)]
    done = run("audit", "--format", format_, stdin=lines([t.offer, t.claim, t.award, *crowd]))
    assert f"{t.claim.created_at}" in done.stdout
