import pytest

from tools.drafts import RIVAL, SELLER, STRANGER
from tools.trades import creq_of

from .support import DVM, LEGACY, M, T, by_stranger, naming, only_job, outcome, report, rival, said

split = pytest.mark.parametrize("t", [T, M], ids=lambda t: t.profile)
any_wire = pytest.mark.parametrize("t", [T, M, LEGACY], ids=lambda t: t.profile)


@split
@pytest.mark.spec("AWD-2", "OBS-2")
def test_a_healthy_trade_has_one_award_and_one_accept(t):
    assert report(*t.healthy()).as_dict() == {
        "complete": True,
        "totals": {"events": 6, "rejected": 0, "settled_sats": 21, "unread": 0}
        | dict.fromkeys(["jobs", "awarded", "accepted", "settled"], 1),
        "jobs": [
            {
                "id": t.offer.id,
                "profile": t.profile,
                "state": "settled",
                "buyer": t.buyer.pubkey,
                "seller": t.seller.pubkey,
                "amount": 21,
                "awards": [t.award.id],
                "accepts": [t.accept.id],
                "ambiguous": [],
                "findings": [],
                "turns": [
                    {
                        "number": 1,
                        "state": "settled",
                        "deadline": t.start + 3600,
                        "follow_ups": [],
                        "results": [t.result.id],
                        "accepts": [t.accept.id],
                        "receipts": [t.receipt.id],
                    }
                ],
                "task": t.task,
                "times": {
                    "offered": t.start,
                    "deadline": t.start + 3600,
                    "claimed": t.start + 5,
                    "awarded": t.start + 10,
                    "delivered": t.start + 400,
                    "failed": None,
                    "accepted": t.start + 446,
                    "settled": t.start + 450,
                },
                "timeline": [
                    {
                        "id": t.message(name).id,
                        "created_at": t.message(name).created_at,
                        "message": name,
                        "author": t.message(name).key.pubkey,
                        "role": "seller" if name in ("claim", "result") else "buyer",
                        "void": False,
                    }
                    for name in ("offer", "claim", "award", "result", "accept", "receipt")
                ],
            }
        ],
        "findings": [],
    }


@split
@pytest.mark.spec("AWD-1")
def test_an_award_signed_again_is_a_duplicate(t):
    found = report(*t.healthy(), t.award.later(1))
    [job] = found.jobs
    assert said(job) == ["error award.duplicate"]
    assert job.awards == job.findings[0].events == (t.award.id, t.award.later(1).id)
    assert (found.ok, found.totals.awarded, job.state) == (False, 1, "settled")


@any_wire
@pytest.mark.spec("AWD-1")
def test_a_conflict_has_no_winner(t):
    job = only_job(t.offer, t.claim, rival(t).claim, t.award, rival(t).award.later(1))
    assert (job.state, job.seller, said(job)) == ("awarded", None, ["error award.conflict"])
    assert set(job.findings[0].events) == {t.award.id, rival(t).award.later(1).id}


def test_a_receipt_says_who_was_paid_and_the_conflict_stands():
    job = only_job(*M.healthy(), rival(M).claim, rival(M).award)
    assert (job.state, job.seller, said(job)) == (
        "settled",
        SELLER.pubkey,
        ["error award.conflict"],
    )


def test_a_conflict_needs_no_claims_and_hides_no_duplicate():
    events = M.offer, M.award, M.award.later(1), rival(M).award
    assert {"error award.conflict", "error award.duplicate"} < set(outcome(*events))


def test_two_claims_of_one_seller_conflict():
    again = M.claim.later(1)
    job = only_job(M.offer, M.claim, again, M.award, naming(M.award, again.id, M.claim))
    assert job.seller == SELLER.pubkey
    assert said(job) == ["error award.conflict", "warning claim.repeated"]


@split
@pytest.mark.spec("AWD-3")
def test_an_accept_of_another_claim_does_not_count(t):
    found = report(t.offer, t.claim, rival(t).claim, t.award, t.result, rival(t).accept)
    [job] = found.jobs
    assert (job.state, job.seller, found.totals.accepted) == ("delivered", SELLER.pubkey, 0)
    assert said(job) == ["error accept.mismatch"]


def test_a_repeated_accept_is_harmless():
    assert outcome(*M.healthy(), M.accept.later(9)) == ("settled", "note accept.repeated")


def test_accepts_of_two_claims_conflict_where_there_is_no_award():
    events = DVM.offer, DVM.claim, rival(DVM).claim, DVM.accept, rival(DVM).accept
    assert outcome(*events) == ("accepted", "error award.conflict")


def test_an_accept_chooses_when_the_award_was_lost():
    found = report(T.offer, T.claim, T.result, T.accept)
    assert (found.totals.awarded, found.jobs[0].awards) == (1, ())
    assert (found.jobs[0].state, said(found.jobs[0])) == ("accepted", ["note job.gap"])


@pytest.mark.spec("JOB-1", "OBS-3")
@pytest.mark.parametrize("name", ["award", "accept", "reject"])
def test_a_strangers_word_is_void(name):
    forged = by_stranger(M.message(name), M)
    assert outcome(M.offer, M.claim, forged) == ("open", "warning job.author")
    job = only_job(M.offer, M.claim, M.award, M.result, forged)
    assert (job.state, job.awards, job.accepts) == ("delivered", (M.award.id,), ())
    assert said(job) == ["warning job.author"]


@pytest.mark.spec("OBS-3")
def test_the_chosen_seller_is_to_blame_for_posing_as_the_buyer():
    posed = M.accept.but(key=SELLER)
    assert outcome(M.offer, M.claim, M.award, posed) == ("awarded", "error job.author")
    assert outcome(M.offer, M.claim, posed) == ("open", "warning job.author")


@pytest.mark.spec("JOB-2")
def test_the_seller_is_the_claims_author_whatever_the_award_says():
    wrong = M.award.put(["p", RIVAL.pubkey], "p", SELLER.pubkey)
    job = only_job(M.offer, M.claim, wrong, rival(M).result)
    assert (job.state, job.seller) == ("awarded", SELLER.pubkey)
    assert said(job) == ["error job.party", "warning result.unawarded"]


@pytest.mark.spec("JOB-3")
def test_an_event_of_another_profile_is_void():
    other = M.award.put(["t", "mobee"]).put(["v", "0"])
    assert outcome(M.offer, M.claim, other) == ("open", "error job.profile")


BAD_CLAIMS = {
    "claim.terms": M.claim.put(["creq", creq_of(M.request(a=22))]),
    "creq.terms": M.claim.put(["creq", creq_of(M.request(m=[]))]),
    "creq.offer": M.claim.put(["creq", creq_of(M.request(i="00" * 32))]),
    "tag.missing": M.claim.without("creq"),
    "job.party": M.claim.put(["p", STRANGER.pubkey]),
}


@pytest.mark.spec("JOB-4", "OBS-3")
@pytest.mark.parametrize(("rule", "claim"), BAD_CLAIMS.items())
def test_a_bad_claim_is_an_error_once_it_is_chosen(rule, claim):
    assert outcome(M.offer, claim) == ("open", f"warning {rule}")
    award = naming(M.award, claim.id, M.claim)
    assert outcome(M.offer, claim, award) == ("awarded", "error award.claim", f"error {rule}")


@pytest.mark.spec("JOB-4")
def test_only_the_named_seller_may_claim_a_targeted_offer():
    t = M.but(target=SELLER)
    assert outcome(*t.healthy(), rival(t).claim) == ("settled", "warning claim.target")
    chosen = outcome(t.offer, rival(t).claim, rival(t).award)
    assert chosen == ("awarded", "error award.claim", "error claim.target")


def test_offer_and_claim_agree_on_being_free():
    free = M.but(free=True, amount=0)
    assert outcome(M.offer, M.claim.put(["payment", "none"], "creq"))[1] == "warning claim.terms"
    paid = free.claim.put(["creq", creq_of(free.request())], "payment")
    assert outcome(free.offer, paid)[1] == "warning claim.terms"


def test_an_award_of_what_is_no_claim_on_this_offer():
    other = M.but(task="another")
    assert outcome(M.offer, naming(M.award, M.offer.id, M.claim))[1] == "error award.claim"
    found = report(M.offer, other.offer, other.claim, naming(M.award, other.claim.id, M.claim))
    assert {job.id: said(job) for job in found.jobs}[M.offer.id] == ["error award.claim"]


@pytest.mark.parametrize(
    ("agents", "warned"),
    [
        ([], True),
        (["b"], True),
        (["b", " K\u3000"], False),
        (["\u212a"], True),  # The Kelvin sign is no ASCII letter.
        (["k\x1c"], True),  # A separator is not white space.
    ],
)
def test_a_claim_lists_the_agent_that_is_asked_for(agents, warned):
    t = M.but()
    vars(t)["offer"] = M.offer.plus(["param", "agent", "k"])
    claim = t.claim.plus(["agents", *agents]) if agents else t.claim
    assert outcome(t.offer, claim)[1:] == ("warning claim.agent",) * warned


@pytest.mark.spec("OBS-5")
def test_what_rests_on_time_is_never_an_error():
    claim = M.claim.later(3595)
    late = naming(M.award, claim.id, M.claim).later(4000)
    assert outcome(M.offer, claim, late, M.result.later(9000)) == (
        "delivered",
        *("note result.late", "warning award.late", "warning claim.late"),
    )
    backwards = [each.later(-9000) for each in (M.award, M.accept, M.receipt)]
    assert outcome(M.offer, M.claim, M.result, *backwards) == ("settled",)


def test_a_stale_offer_is_only_noted():
    t = M.but()
    vars(t)["offer"] = M.offer.later(-3600)
    assert outcome(t.offer, t.claim) == ("open", "note claim.late")


@pytest.mark.spec("AWD-4")
def test_only_the_buyers_accept_shows_the_split():
    pair = T.offer, T.claim, T.award, T.result, T.award.later(436)
    assert only_job(*pair).profile == "mobee-0-legacy"
    assert only_job(*pair, by_stranger(T.accept, T)).profile == "mobee-0-legacy"
    assert outcome(*pair, T.accept) == ("accepted", "error award.duplicate")
    assert outcome(*pair, profile="mobee-0") == ("delivered", "error award.duplicate")


@pytest.mark.spec("AWD-5")
@pytest.mark.parametrize("profile", [None, "mobee-0-legacy"])
@pytest.mark.parametrize(
    ("times", "delivered", "expected"),
    [
        ([10], True, []),
        ([446], True, []),
        ([9000], True, []),
        ([10, 446], True, ["note award.ambiguous"]),
        ([400, 401], True, ["note award.ambiguous"]),
        ([399, 400], True, ["note award.ambiguous"]),
        ([446, 500], True, ["note award.ambiguous"]),
        ([10, 399], True, ["warning award.duplicate-suspected"]),
        ([10, 446], False, ["warning award.duplicate-suspected"]),
        ([10, 446, 500], True, ["warning award.duplicate-suspected"]),
    ],
)
def test_legacy_readings(times, delivered, expected, profile):
    shared = [LEGACY.award.but(created_at=LEGACY.start + time) for time in times]
    results = [LEGACY.result] * delivered
    found = report(LEGACY.offer, LEGACY.claim, *shared, *results, profile=profile)
    [job] = found.jobs
    assert said(job) == expected
    assert (job.awards, job.accepts, job.ambiguous) == ((), (), tuple(e.id for e in shared))
    assert (found.totals.awarded, found.totals.accepted) == (1, 0)


def test_an_outsiders_result_does_not_excuse_a_legacy_pair():
    events = LEGACY.offer, LEGACY.claim, LEGACY.award, LEGACY.accept, rival(LEGACY).result
    assert "warning award.duplicate-suspected" in outcome(*events)


def test_a_legacy_note_gives_the_likeliest_reading():
    def reading(first):
        events = LEGACY.offer, LEGACY.claim, first, LEGACY.result, LEGACY.accept
        return only_job(*events).findings[0].message

    assert "436 s apart, around the result" in reading(LEGACY.award)
    assert "a repeated accept" in reading(LEGACY.accept.later(1))


def test_the_offer_decides_the_profile_whatever_outsiders_write():
    noise = [by_stranger(M.award, M).put(["t", "mobee"]).put(["v", "0"]).later(n) for n in range(3)]
    assert only_job(M.offer, *noise).profile == "maxplayer-1"
