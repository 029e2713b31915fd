from unittest import mock

import pytest

from mobee_proto._trade import terms
from tools.drafts import RIVAL, SELLER, STRANGER, compact, digest
from tools.trades import creq_of

from .support import (
    DVM,
    LATE,
    LEGACY,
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

AWARDED = M.offer, M.claim, M.award
DELIVERED = (*AWARDED, M.result)
OTHER = M.but(task="another")
BARE = M.receipt.without("delivery_kind").without("delivery_integrity_hash")


@pytest.mark.spec("JOB-14")
@pytest.mark.parametrize(
    ("names", "early", "late"),
    [
        ("offer", "open", "expired"),
        ("offer claim", "open", "expired"),
        ("offer claim award", "awarded", "overdue"),
        ("offer claim award feedback", "failed", "failed"),
        ("offer claim award result", "delivered", "delivered"),
        ("offer claim award result feedback", "delivered", "delivered"),
        ("offer claim award result reject", "rejected", "rejected"),
        ("offer claim award reject", "rejected", "rejected"),
        ("offer claim award result accept", "accepted", "accepted"),
        ("offer claim award accept", "accepted", "accepted"),
        ("offer claim award result accept reject", "rejected", "rejected"),
        ("offer claim award result receipt", "settled", "settled"),
        ("offer claim award result reject receipt", "settled", "settled"),
        ("offer claim award receipt", "settled", "settled"),
        ("offer claim receipt", "settled", "settled"),
        ("claim award result accept receipt", "orphan", "orphan"),
    ],
)
def test_states(names, early, late):
    events = [M.message(name) for name in names.split()]
    before, after = report(*events, now=LATE - 1), report(*events, now=LATE)
    assert (before.jobs[0].state, after.jobs[0].state) == (early, late)
    assert before.ok
    assert before.totals.settled == (early == "settled")


@pytest.mark.parametrize(
    ("trade", "state"),
    [
        (DVM, "settled"),
        (DVM.but(contribution=True), "settled"),
        (T.but(contribution=True), "settled"),
        (M.but(answer="42"), "settled"),
        (M.but(answer="42", free=True, amount=0), "accepted"),
        (M.but(seller=M.buyer), "settled"),
    ],
)
def test_honest_trades_have_no_finding(trade, state):
    assert outcome(*trade.healthy()) == (state,)


@pytest.mark.spec("JOB-6")
def test_work_with_no_award_is_a_delivery_only_where_there_are_no_awards():
    job = only_job(DVM.offer, DVM.claim, DVM.result)
    assert (job.state, job.seller, job.findings) == ("delivered", None, ())
    assert outcome(DVM.offer, DVM.result) == ("open", "warning result.unawarded")
    aimed = DVM.but(target=RIVAL)
    assert outcome(aimed.offer, aimed.claim, aimed.result)[0] == "open"
    assert outcome(M.offer, M.claim, M.result) == ("open", "warning result.unawarded")
    losing = rival(M).claim, rival(M).result
    assert outcome(*AWARDED, *losing) == ("awarded", "warning result.unawarded")


@pytest.mark.spec("JOB-7")
@pytest.mark.parametrize(
    ("rule", "result"),
    [
        ("result.job-hash", naming(OTHER.result, M.offer.id, OTHER.offer)),
        ("result.cosignature", M.result.put(rival(M).result.tag("sig"))),
        ("result.cosignature", M.result.put(["commit", "44" * 20])),
        ("tag.value", M.result.put(["sig", "seller", ""])),
    ],
)
def test_a_bad_result_is_no_delivery_and_a_later_one_is(rule, result):
    assert outcome(*AWARDED, result) == ("awarded", f"error {rule}")
    assert outcome(*M.healthy(), result) == ("settled", f"error {rule}")


def test_the_cosignature_is_for_the_chosen_claims_request():
    second = M.claim.put(["creq", creq_of(M.request(d="again"))])
    events = M.offer, M.claim, second, naming(M.award, second.id, M.claim), M.result
    assert outcome(*events) == ("awarded", "error result.cosignature", "warning claim.repeated")


def reoffered(trade, offer):
    """The trade, with this offer in place of its own."""
    trade = trade.but()
    vars(trade)["offer"] = offer
    return trade


@pytest.mark.spec("JOB-7")
def test_a_result_has_the_form_that_the_offer_asks_for():
    built = M.but(contribution=True)
    moved = built.offer.put(["base", "main", "55" * 20])
    for rule, t in [
        ("result.delivery", reoffered(M.but(answer="42"), M.offer)),
        ("result.contribution", reoffered(M, built.offer)),
        ("result.contribution", reoffered(built, M.offer)),
        ("result.contribution", reoffered(built, moved)),
    ]:
        assert outcome(t.offer, t.claim, t.award, t.result) == ("awarded", f"error {rule}")
    forged = built.result.put(["repo", "https://git.example/else.git"])
    assert outcome(built.offer, built.claim, built.award, forged)[1:] == (
        "error contribution.signature",
    )


@pytest.mark.spec("JOB-8")
def test_the_offers_price_governs():
    dear = M.result.put(["amount", "99", "sat"])
    found = report(*AWARDED, dear, naming(M.receipt, dear.id, M.result))
    assert (found.totals.settled_sats, said(found.jobs[0])) == (21, ["error result.amount"])


def test_work_done_twice():
    assert outcome(*DELIVERED, M.result.later(5)) == ("delivered", "warning result.repeated")


@pytest.mark.spec("JOB-10")
@pytest.mark.parametrize(
    ("status", "code", "state"),
    [
        ("error", "no_sentinel", "failed"),
        ("error", None, "failed"),
        ("error", "new_reason", "failed"),
        ("progress", "delivery_failed", "failed"),
        ("error", "below_rate", "awarded"),
        ("refusal", "new_reason", "awarded"),
        ("progress", None, "awarded"),
    ],
)
def test_feedback_classes(status, code, state):
    feedback = M.feedback.put(["status", status]).without("reason_code")
    assert outcome(*AWARDED, feedback.plus(["reason_code", code]) if code else feedback) == (state,)


@pytest.mark.spec("JOB-10")
def test_only_the_chosen_seller_fails_a_job():
    assert outcome(*AWARDED, rival(M).feedback) == ("awarded", "warning feedback.unawarded")
    release = rival(LEGACY).claim, rival(LEGACY).feedback
    assert outcome(LEGACY.offer, LEGACY.claim, LEGACY.award, *release) == ("awarded",)


@pytest.mark.spec("JOB-11")
def test_a_reject_binds_one_result():
    for wrong in (M.reject.put(["commit", "44" * 20]), M.reject.put(["p", RIVAL.pubkey])):
        assert set(outcome(*DELIVERED, wrong)) == {"delivered", "error reject.binding"}
    assert outcome(M.offer, M.claim, M.reject) == ("open", "note job.gap")
    assert outcome(*AWARDED, M.reject) == ("rejected", "note job.gap")
    mended = M.but(commit="44" * 20).result
    assert outcome(*DELIVERED, M.reject, mended)[0] == "delivered"
    invalid = M.result.without("job-hash")
    rejected = outcome(*AWARDED, invalid, naming(M.reject, invalid.id, M.result))
    assert rejected == ("rejected", "error tag.missing")


def with_tag(tag, index, value):
    return cosigned(M.receipt.put(tag), M, {index: value})


@pytest.mark.spec("JOB-12")
@pytest.mark.parametrize(
    ("rule", "receipt"),
    [
        ("receipt.terms", with_tag(["amount", "1", "sat"], 3, 1)),
        ("receipt.terms", with_tag(["job-hash", "00" * 32], 1, "00" * 32)),
        ("receipt.terms", with_tag(["creq-hash", "00" * 32], 10, "00" * 32)),
        ("receipt.binding", with_tag(["delivery_integrity_hash", "44" * 20], 7, "44" * 20)),
        ("receipt.binding", naming(M.receipt, rival(M).result.id, M.result)),
        ("receipt.binding", naming(M.receipt, M.claim.id, M.result)),
        ("receipt.binding", naming(M.receipt, OTHER.result.id, M.result)),
        ("receipt.binding", rival(M).receipt),
        ("receipt.mint", M.receipt.put(["mint", "https://else.example"])),
        ("receipt.cosignature", M.receipt.put(rival(M).result.tag("sig"), "sig", "seller")),
        ("receipt.cosignature", BARE.put(rival(M).result.tag("sig"), "sig", "seller")),
        ("receipt.cosignature", BARE.put(["sig", "buyer", M.result.tag("sig")[2]], "sig", "buyer")),
    ],
)
def test_a_receipt_that_does_not_fit_settles_nothing(rule, receipt):
    found = report(*DELIVERED, rival(M).claim, rival(M).result, OTHER.result, receipt)
    job = found.jobs[0]
    assert (job.state, found.totals.settled, found.totals.settled_sats) == ("delivered", 0, 0)
    assert {each.rule for each in job.findings if each.severity == "error"} == {rule}


def test_a_receipt_that_leaves_the_request_out_of_what_is_signed():
    terms = digest(compact(M.preimage[:-1]))
    receipt = M.receipt.without("creq-hash")
    for role, key in (("seller", M.seller), ("buyer", M.buyer)):
        receipt = receipt.put(["sig", role, key.sign(terms)], "sig", role)
    assert outcome(*DELIVERED, receipt) == ("delivered", "error receipt.terms")


@pytest.mark.spec("JOB-1", "JOB-2")
def test_keys_are_never_taken_from_the_receipt():
    own = cosigned(by_stranger(M.receipt, M), M, {5: STRANGER.pubkey}, buyer=STRANGER)
    assert outcome(*DELIVERED, own) == ("delivered", "warning job.author")
    assert outcome(M.offer, M.claim, rival(M).receipt) == ("open", "warning receipt.unanchored")


def test_a_receipt_with_no_choice_settles_but_awards_nothing():
    found = report(LEGACY.offer, LEGACY.claim, LEGACY.result, LEGACY.receipt)
    assert (found.totals.awarded, found.totals.settled) == (0, 1)
    assert (found.jobs[0].seller, found.jobs[0].findings) == (SELLER.pubkey, ())


@pytest.mark.spec("SIG-4")
def test_a_receipt_that_names_no_delivery_is_checked_against_the_result():
    assert outcome(*DELIVERED, BARE) == outcome(*DELIVERED, BARE.without("creq-hash"))
    assert outcome(*DELIVERED, BARE) == ("settled",)
    assert outcome(*AWARDED, BARE) == ("awarded", "warning receipt.unverifiable")
    unclaimed = outcome(M.offer, M.award, M.result, BARE.without("creq-hash"))
    assert unclaimed == ("delivered", "note job.gap", "warning receipt.unverifiable")


def test_mints_are_compared_in_normal_form():
    assert outcome(*DELIVERED, M.receipt.put(["mint", "HTTPS://Mint.Example/"])) == ("settled",)


def test_a_free_job_is_never_settled():
    t = M.but(free=True, amount=0)
    assert outcome(*t.healthy(), t.receipt) == ("accepted", "error receipt.terms")


@pytest.mark.spec("JOB-13")
def test_one_payment_however_many_receipts():
    assert report(*M.healthy(), M.receipt.later(3)).totals.settled_sats == 21
    assert outcome(*M.healthy(), M.receipt.later(3)) == ("settled",)
    again = M.but(commit="44" * 20)
    found = report(*M.healthy(), again.result, again.receipt)
    assert found.totals.settled_sats == 21
    assert said(found.jobs[0]) == ["error receipt.conflict", "warning result.repeated"]


def test_a_receipt_spares_the_check_of_its_own_signature_alone():
    with mock.patch.object(terms, "keys", **{"verify.side_effect": AssertionError}):
        assert outcome(*M.healthy()) == ("settled",)
    # Each receipt is valid and holds this very signature, but neither proves it for the result.
    theirs = rival(M).receipt
    result = M.result.put(theirs.tag("sig", "seller"))
    assert "error result.cosignature" in outcome(*AWARDED, result, theirs)
    bare = M.receipt.without("delivery_integrity_hash").without("delivery_kind")
    bare = bare.put(theirs.tag("sig", "seller"), "sig", "seller")
    assert "error result.cosignature" in outcome(*AWARDED, result, bare)


@pytest.mark.parametrize("t", [T, M, LEGACY, DVM], ids=lambda t: t.profile)
def test_a_receipt_with_no_version_proves_no_signature(t):
    wrong = rival(t).result.tag("sig")
    receipt = t.receipt.put(wrong, "sig", "seller").without("v")
    assert "error result.cosignature" in outcome(*t.healthy()[:-1], t.result.put(wrong), receipt)
