import json
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mobee_proto import audit
from mobee_proto._audit import store
from mobee_proto._wire import keys
from tests.support import lines
from tools.drafts import RIVAL, STRANGER
from tools.trades import creq_of

from .support import (
    DVM,
    LEGACY,
    SOON,
    M,
    T,
    by_stranger,
    cosigned,
    naming,
    only_job,
    outcome,
    report,
    rival,
    said,
)

TRADES = [T, M, LEGACY.but(task="old"), DVM]


def acts(t):
    """What the parties and a rival might do, honest or not."""
    names = ["claim", "result", "accept", "receipt", "feedback"]
    names += ["award"] * (t is not DVM) + ["reject"] * (t is M)
    own = [each.message(name) for each in (t, rival(t)) for name in names]
    return [t.offer, *own, *(each.later(1) for each in own), t.accept.without("status")]


def forgeries(t):
    for each in (t, rival(t), t.but(seller=STRANGER)):
        for name in ["accept", "receipt"] + ["award"] * (t is not DVM):
            draft = each.message(name)
            yield draft.but(key=STRANGER).signed()
            yield draft.later(2).signed() | {"sig": STRANGER.sign(draft.later(2).id)}
            yield draft.signed() | {"content": "edited"}
            posed = by_stranger(draft, t)
            if name == "receipt":
                place = each.preimage.index(t.buyer.pubkey)
                posed = cosigned(posed, each, {place: STRANGER.pubkey}, buyer=STRANGER)
            yield posed.signed()


ACTS = [each.signed() for t in TRADES for each in acts(t)]
FORGERIES = [each for t in TRADES for each in forgeries(t)]
heaps = st.lists(st.sampled_from(ACTS), min_size=20, max_size=80)


@pytest.mark.spec("JOB-14")
@settings(max_examples=60)
@given(heaps, st.lists(st.sampled_from([*FORGERIES, "junk", "{}"])), st.randoms())
def test_order_and_repetition_change_nothing(events, noise, random):
    events = events + noise
    mixed = events + random.choices(events, k=20)
    random.shuffle(mixed)
    assert audit(mixed, now=SOON) == audit(events, now=SOON)


@pytest.mark.spec("OBS-3", "JOB-1")
@settings(max_examples=60)
@given(heaps, st.lists(st.sampled_from(FORGERIES), min_size=10))
def test_an_outsider_changes_no_job(events, forged):
    def outcome_of(heap):
        found = audit(heap, now=SOON).as_dict()
        del found["totals"]["events"], found["totals"]["rejected"]
        for job in found["jobs"]:
            del job["timeline"]  # It lists everyone's events.
            job["findings"] = [each for each in job["findings"] if each["severity"] == "error"]
        return (
            found["totals"],
            found["jobs"],
            {f["severity"] for f in found["findings"]} - {"warning"},
        )

    events = events + [t.offer.signed() for t in TRADES]
    assert outcome_of(forged + events) == outcome_of(events)


@pytest.mark.spec("OBS-4")
@pytest.mark.parametrize("t", TRADES, ids=lambda t: t.profile)
def test_losing_any_events_of_an_honest_trade_raises_no_error(t):
    events = [each.signed() for each in (*t.healthy(), rival(t).claim)]
    for size in range(1, len(events)):
        for kept in combinations(events, size):
            assert audit(kept, now=SOON).ok


@pytest.mark.spec("OBS-1", "ENV-7")
def test_a_forgery_with_a_real_id_hides_nothing():
    forged = T.award.signed() | {"sig": RIVAL.sign(T.award.id)}
    found = report(forged, forged, json.dumps(forged, indent=1), *T.healthy())
    assert (found.totals.events, found.totals.rejected) == (6, 1)
    assert (found.jobs[0].awards, said(found)) == ((T.award.id,), ["warning event.signature"])


@pytest.mark.spec("OBS-4")
def test_an_orphan_counts_for_nothing():
    found = report(*M.healthy()[1:], M.award.later(1))
    [job] = found.jobs
    assert (job.buyer, job.seller, job.amount, job.awards) == (None, None, None, ())
    assert (found.totals.awarded, found.totals.settled, said(job)) == (0, 0, ["note job.orphan"])


@pytest.mark.parametrize(
    ("rule", "award"),
    [
        ("profile.missing", M.award.without("t")),
        ("profile.unsupported", M.award.put(["v", "9"])),
        (
            "tag.missing",
            M.award.put(["e", M.offer.id, "", "ROOT"]).without("e", M.claim.id).without("status"),
        ),
    ],
)
def test_an_invalid_event_is_laid_to_its_job_and_author(rule, award):
    assert set(outcome(M.offer, M.claim, award)) == {"open", f"error {rule}"}
    assert f"warning {rule}" in outcome(M.offer, M.claim, by_stranger(award, M))
    alone = report(award)
    assert (alone.jobs, alone.totals.rejected) == ((), 1)
    assert {each.severity for each in alone.findings} == {"warning"}


def test_an_invalid_offer_is_an_error_only_if_its_buyer_trades_on_it():
    t = M.but()
    vars(t)["offer"] = M.offer.without("output")
    assert said(report(t.offer)) == ["warning tag.missing"]
    assert outcome(t.offer, t.claim) == ("orphan", "note job.orphan", "warning tag.missing")
    assert outcome(t.offer, t.claim, t.award) == ("orphan", "error tag.missing", "note job.orphan")


def test_other_events_are_counted_and_no_more():
    found = report(M.heartbeat, M.offer.without("t").but(kind=1))
    assert (found.totals.events, found.jobs, found.findings) == (2, (), ())


def test_an_events_own_warning_is_kept():
    expired = M.offer.later(4000)
    assert only_job(expired).findings[0].events == (expired.id,)


def test_the_library_takes_a_files_text_or_its_lines(tmp_path):
    text = lines(T.healthy()) + "\n"
    expected = report(*T.healthy())
    for given_ in (
        text,
        text.encode("utf-16"),
        text.splitlines(),
        iter(text.encode().split(b"\n")),
    ):
        assert audit(given_, now=SOON) == expected
    for wrong in (tmp_path, T.offer.signed()):
        with pytest.raises(TypeError, match="many events"):
            audit(wrong)
    assert not audit("examples/trade.jsonl").ok
    with pytest.raises(ValueError, match="unknown profile"):
        audit([], profile="nope")
    assert audit([None, 5, {1: object()}, "\ud800", b"\xff"]).totals.rejected == 5


def test_spilling_to_disk_changes_nothing(monkeypatch):
    expected = audit(ACTS, now=SOON)
    monkeypatch.setattr(store, "_MAX_BYTES_IN_MEMORY", 5000)
    assert audit(ACTS, now=SOON) == expected


@pytest.mark.spec("SEC-2")
def test_no_address_in_an_event_is_contacted(monkeypatch):
    tried = []
    for name in ("socket.socket", "socket.getaddrinfo", "subprocess.Popen"):
        monkeypatch.setattr(name, lambda *arguments, **_: tried.append(arguments))
    assert outcome(*T.but(contribution=True).healthy()) == ("settled",)
    assert tried == []


@pytest.mark.spec("OBS-3")
def test_an_outsiders_orphan_adopts_no_invalid_event():
    unnamed = M.award.without("t").but(tags=M.award.without("t").tags[::-1])
    for bad in (M.award.later(1).without("status"), unnamed):
        bait = [bad.id, M.claim.id, M.buyer.pubkey, M.seller.pubkey]
        orphans = [rival(M).feedback.put(["e", each, "", "root"]) for each in bait]
        assert report(*M.healthy(), bad, *orphans).jobs[0] == only_job(*M.healthy(), bad)


@pytest.mark.spec("OBS-4")
def test_a_lost_claim_is_not_judged_by_the_sellers_other_one():
    other = M.claim.put(["creq", creq_of(M.request(m=["https://else.example"]))])
    assert report(M.offer, other, M.result, M.receipt).ok


@pytest.mark.parametrize("t", [DVM, M], ids=lambda t: t.profile)
def test_work_and_output_grow_no_faster_than_the_input(t, monkeypatch):
    checks, verify = [], keys.verify
    monkeypatch.setattr(keys, "verify", lambda *given_: checks.append(1) or verify(*given_))

    def cost(size):
        events = [t.offer]
        for n in range(size):
            claim = t.claim.put(["creq", creq_of(t.request(d=str(n)))]) if t.creq else t.claim
            events += [claim := claim.later(n), t.result.put(rival(t).result.tag("sig")).later(n)]
            if t is M:
                events += [naming(t.award, claim.id, t.claim), rival(t).accept.later(n)]
        checks.clear()
        text = json.dumps(audit([each.signed() for each in events]).as_dict())
        return len(checks), len(text)

    assert all(long < 2.2 * short for short, long in zip(cost(20), cost(40), strict=True))
