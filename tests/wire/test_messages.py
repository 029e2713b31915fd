"""The reader level."""

import copy
import dataclasses
import pickle
import random

import pytest

from mobee_proto import Award, Contribution, Execution, Heartbeat, Offer, decode, validate
from mobee_wire._registry import CLASSES
from tests.support import found, rules
from tests.wire.samples import FREE, PLAIN, SAMPLES, label
from tools.drafts import BUYER, SELLER, STRANGER
from tools.trades import BASE, COMMIT, EXECUTION, FORK, KINDS, MINT, UPSTREAM, Trade, creq_of

TRADE = Trade()
RENAMED = Trade("maxplayer-1")
CONTRIBUTION = Trade(contribution=True)
every_sample = pytest.mark.parametrize(("profile", "name", "draft"), SAMPLES, ids=label)


def test_messages_are_typed_and_work_with_match():
    match decode(TRADE.award.signed()):
        case Award(claim_id=claim_id, buyer=BUYER.pubkey, seller=SELLER.pubkey) as award:
            assert (claim_id, award.offer_id) == (TRADE.claim.id, TRADE.offer.id)
            assert (award.id, award.author) == (TRADE.award.id, BUYER.pubkey)
            assert (award.created_at, award.profile) == (TRADE.start + 10, "mobee-0")
        case other:
            pytest.fail(repr(other))


def test_fields_hold_the_values_of_their_tags():
    target = Contribution(
        owner=BUYER.pubkey, clone_url=UPSTREAM, base_branch="main", base_oid=BASE, accepts=("fork",)
    )
    assert decode(CONTRIBUTION.offer.signed()) == Offer(
        task=TRADE.task, amount=21, deadline=TRADE.start + 3600, contribution=target
    )
    assert decode(RENAMED.heartbeat.put(["accepting", "n"]).signed()) == Heartbeat(
        accepting=False, queue_depth=0, rate=5, accepted_mints=(MINT,)
    )
    result = decode(TRADE.result.signed())
    assert (result.commit, result.repo, result.answer) == (COMMIT, FORK, None)
    assert result.execution == Execution(
        harness="claude-agent-acp",
        usage_transport="side-channel",
        wall_time_ms=48210,
        model="example-model",
        total_tokens=1500,
        input_tokens=1200,
        output_tokens=300,
    )
    inline = decode(FREE.result.signed())
    assert (inline.delivery, inline.answer, inline.commit) == ("inline", FREE.answer, None)


@every_sample
def test_a_message_is_frozen_and_survives_pickle_and_copy(profile, name, draft):
    message = decode(draft.signed(), profile=profile)
    for twin in (pickle.loads(pickle.dumps(message)), copy.copy(message), copy.deepcopy(message)):
        assert (twin, hash(twin), type(twin)) == (message, hash(message), type(message))
        assert (twin.id, twin.profile) == (draft.id, profile)
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(message, dataclasses.fields(message)[0].name, None)


def test_a_message_that_was_not_decoded_has_no_id():
    changed = dataclasses.replace(decode(TRADE.offer.signed()), amount=5)
    with pytest.raises(AttributeError, match="not decoded from an event"):
        _ = pickle.loads(pickle.dumps(changed)).id


@pytest.mark.spec("MSG-8", "PRO-1")
@every_sample
def test_order_and_additions_are_free(profile, name, draft):
    def read(draft):
        message = decode(draft.signed(), profile=profile)
        models = set(getattr(message, "harness_models", ()))
        return dataclasses.asdict(message) | {"harness_models": models}

    tags = [*draft.tags, ["t", "self-trade"], ["client", "x"], ["param", "new", "1"], ["x"]]
    tags = [[*tag, "more"] if tag[0] in ("p", "t", "v", "amount") else tag for tag in tags]
    for order in (tags[::-1], random.Random(1).sample(tags, len(tags))):
        assert read(draft.but(tags=order)) == read(draft)
    assert rules(draft.but(content="\0anything"), profile=profile) == []


@pytest.mark.spec("MSG-8")
@pytest.mark.parametrize("trade", [TRADE, RENAMED], ids=lambda trade: trade.profile)
def test_earlier_forms_are_read(trade):
    for draft in (trade.claim, trade.feedback):
        assert decode(draft.put(["e", trade.offer.id]).signed()).offer_id == trade.offer.id
    assert decode(trade.feedback.without("reason_code").signed()).reason_code is None
    assert decode(trade.old_heartbeat.plus(["mobee_agent", "a"]).signed()).agents == ("a",)


@pytest.mark.spec("MSG-1")
@pytest.mark.parametrize(("profile", "name", "draft"), PLAIN, ids=label)
def test_a_missing_tag_is_one_finding(profile, name, draft):
    optional = {"model", "tokens", "creq-hash"}
    if name == "feedback":
        optional.add("reason_code")
    for index, tag in enumerate(draft.tags):
        if tag[0] not in {"t", *optional}:
            rest = draft.but(tags=draft.tags[:index] + draft.tags[index + 1 :])
            assert found(rest, profile=profile) == [("tag.missing", "/tags")], tag


@pytest.mark.spec("MSG-1")
@pytest.mark.parametrize(
    ("draft", "group"),
    [
        (CONTRIBUTION.offer.without("job-class"), "contribution"),
        (CONTRIBUTION.offer.without("base"), "contribution"),
        (CONTRIBUTION.result.without("job-class"), "contribution"),
        (TRADE.offer.plus(["delivery", "git"], ["repo", FORK]), "git-target"),
        (TRADE.result.without("harness"), "execution"),
        (TRADE.receipt.plus(*EXECUTION[1:]), "execution"),
        (TRADE.receipt.without("delivery_kind"), "paid-commit"),
    ],
    ids=label,
)
def test_a_partial_group_is_refused(draft, group):
    [finding] = validate(draft.signed()).findings
    assert finding.rule == "tag.missing"
    assert f"part of the {group} group" in finding.message


@pytest.mark.spec("MSG-2")
@every_sample
def test_a_repeated_tag_is_one_finding(profile, name, draft):
    for tag in draft.tags:
        repeat = [("tag.repeated", f"/tags/{len(draft.tags)}")]
        expected = [] if tag[0] in ("t", "harness_model") else repeat
        assert found(draft.plus(list(tag)), profile=profile) == expected, tag


@pytest.mark.spec("VAL-3")
@pytest.mark.parametrize(
    "text",
    ["+5", "007", "00", "5.0", "1e3", " 5", "5 ", "5\n", "-0", "1_0", "\u0665", "", str(2**64)],
)
def test_a_number_has_one_spelling(text):
    assert found(TRADE.offer.put(["amount", text, "sat"])) == [("tag.value", "/tags/2/1")]
    assert found(TRADE.offer.put(["param", "deadline", text])) == [("tag.value", "/tags/3/2")]
    assert rules(TRADE.heartbeat.put(["rate", text])) == ["tag.value"]


@pytest.mark.spec("VAL-3")
@pytest.mark.parametrize(("name", "bound"), [("rate", 2**64), ("queue_depth", 2**32)])
def test_a_numbers_bound_is_exact_at_every_digit(name, bound):
    steps = [10**place for place in range(len(str(bound)) + 1)]
    near = {bound // step * step + d for step in steps for d in (-1, 0, step - 1, step)}
    for number in {0, *steps, *near} - {-1}:
        draft = TRADE.heartbeat.put([name, str(number)])
        if number < bound:
            assert getattr(decode(draft.signed()), name) == number
        else:
            assert rules(draft) == ["tag.value"], number


@pytest.mark.spec("VAL-2")
@every_sample
def test_hex_is_in_lower_case_and_of_its_exact_length(profile, name, draft):
    for index, tag in enumerate(draft.tags):
        for place, text in enumerate(tag):
            if len(text) >= 40 and not text.strip("0123456789abcdef"):
                for wrong in (f"A{text[1:]}", text[1:], f"{text}0", f"{text[1:]}\n", f"{text}\n"):
                    changed = draft.put([*tag[:place], wrong, *tag[place + 1 :]], *tag)
                    expected = [("tag.value", f"/tags/{index}/{place}")]
                    assert found(changed, profile=profile) == expected


@pytest.mark.spec("VAL-1")
@pytest.mark.parametrize(
    ("draft", "pointer"),
    [
        (TRADE.offer.put(["amount", "21"]), "/tags/2"),
        (TRADE.offer.put(["amount", "21", "msat"]), "/tags/2/2"),
        (TRADE.offer.put(["i"]), "/tags/0"),
        (CONTRIBUTION.offer.put(["accepts", "patch"]), "/tags/9"),
        (TRADE.claim.put(["status", "error"]), "/tags/0/1"),
        (TRADE.claim.put(["creq", "cashuB"]), "/tags/4/1"),
        (TRADE.result.put(["branch", "--upload-pack=x"]), "/tags/6/1"),
        (TRADE.result.put(["branch", "a\nb"]), "/tags/6/1"),
        (TRADE.result.put(["repo", ""]), "/tags/5/1"),
        (TRADE.result.put(["delivery", "inline"]), "/tags/2/1"),
        (TRADE.receipt.put(["mint", "mint.example"]), "/tags/6/1"),
        (TRADE.heartbeat.put(["accepting", "yes"]), "/tags/2/1"),
        (TRADE.heartbeat.put(["d", "maxplayer-seller"]), "/tags/0/1"),
        (RENAMED.heartbeat.put(["accepted_mints", MINT, "x"]), "/tags/6/2"),
        (RENAMED.reject.put(["reason_code", "bored"]), "/tags/5/1"),
    ],
    ids=label,
)
def test_a_wrong_value_is_pointed_at(draft, pointer):
    assert found(draft) == [("tag.value", pointer)]


@pytest.mark.spec("VAL-5")
def test_an_unknown_reason_code_is_read_and_leaves_the_class_to_the_status():
    feedback = decode(TRADE.feedback.put(["reason_code", "new"]).put(["status", "refusal"]).json())
    assert (feedback.reason_code, feedback.status) == ("new", "refusal")
    assert "new" not in CLASSES["reason_code"]
    assert CLASSES["status"][feedback.status] == CLASSES["reason_code"]["below_rate"] == "refusal"
    assert CLASSES["status"]["error"] == CLASSES["reason_code"]["no_sentinel"] == "failure"


@pytest.mark.spec("MSG-3")
@pytest.mark.parametrize(
    ("draft", "name"),
    [
        (FREE.offer.put(["amount", "5", "sat"]), "amount"),
        (RENAMED.claim.plus(["payment", "none"]), "creq"),
        (FREE.result.plus(["commit", COMMIT]), "commit"),
        (
            TRADE.result.but(tags=[["sig", "seller-contribution", "5" * 128], *TRADE.result.tags]),
            "sig",
        ),
    ],
    ids=label,
)
def test_tags_that_contradict_each_other(draft, name):
    assert found(draft) == [("tag.conflict", f"/tags/{draft.index(name)}")]


@pytest.mark.spec("MSG-4")
@pytest.mark.parametrize("name", ["claim", "award", "accept", "feedback", "receipt"])
def test_the_author_is_one_of_the_parties(name):
    draft = TRADE.message(name).but(key=STRANGER)
    assert found(draft) == [("tag.author", f"/tags/{draft.index('p')}")]


@pytest.mark.spec("MSG-4")
def test_the_author_has_the_role_that_writes_the_message():
    assert decode(TRADE.award.but(key=SELLER).signed()).buyer == SELLER.pubkey
    own = decode(Trade(seller=BUYER).award.signed())
    assert own.buyer == own.seller == BUYER.pubkey


@pytest.mark.spec("MSG-6", "MSG-7")
@pytest.mark.parametrize(
    ("draft", "rule"),
    [
        (TRADE.offer.later(3600), "offer.deadline"),
        (TRADE.result.plus(["tokens", "1", "reasoning"]), "execution.total"),
    ],
    ids=label,
)
def test_a_warning_leaves_the_event_valid(draft, rule):
    verdict = validate(draft.signed())
    assert [(finding.rule, finding.severity) for finding in verdict.findings] == [(rule, "warning")]
    assert verdict.valid
    assert decode(draft.signed()).id == draft.id


@pytest.mark.spec("PAY-1", "PAY-3")
@pytest.mark.parametrize(
    ("creq", "expected"),
    [
        ("creqA!", ["creq.format"]),
        ("CREQB1QQQQQQ", ["creq.format"]),
        (creq_of([1]), ["creq.format"]),
        (creq_of(TRADE.request(i="1" * 64)), ["creq.offer"]),
        (creq_of(TRADE.request(a=None)), ["creq.terms"]),
        (creq_of(TRADE.request(u="usd")), ["creq.terms"]),
        (creq_of(TRADE.request(m=[])), ["creq.terms"]),
        (creq_of(TRADE.request(m=["mint.example"])), ["creq.terms"]),
        (creq_of({}), ["creq.offer", *["creq.terms"] * 3]),
        (creq_of(TRADE.request(t=None, s=None)), []),
    ],
    ids=range(10),
)
def test_a_claims_request_is_opened(creq, expected):
    assert found(TRADE.claim.put(["creq", creq])) == [(rule, "/tags/4/1") for rule in expected]


@pytest.mark.spec("SIG-3")
@pytest.mark.parametrize("profile", KINDS)
def test_cosignatures_cover_the_receipts_own_tags(profile):
    receipt = Trade(profile).receipt
    both = ["receipt.cosignature"] * 2
    for tag in (
        ["amount", "22", "sat"],
        ["job-hash", "1" * 64],
        ["e", "1" * 64, "", "root"],
        ["delivery_integrity_hash", BASE],
    ):
        assert rules(receipt.put(tag), profile=profile) == both
    other_mint = receipt.put(["mint", "https://other.example"])
    covers_the_mint = profile == "mobee-dvm"
    assert rules(other_mint, profile=profile) == (both if covers_the_mint else [])
    for role in ("seller", "buyer"):
        forged = receipt.put(["sig", role, STRANGER.sign("1" * 64)], "sig", role)
        pointer = f"/tags/{receipt.index('sig', role)}"
        assert found(forged, profile=profile) == [("receipt.cosignature", pointer)]


@pytest.mark.spec("SIG-3")
def test_cosignatures_cover_the_request_and_the_market():
    for draft in (
        TRADE.receipt.without("creq-hash"),
        TRADE.receipt.put(["t", "maxplayer"]).put(["v", "1"]),
    ):
        assert rules(draft) == ["receipt.cosignature"] * 2


def test_with_no_version_the_cosignatures_are_not_judged_by_a_guessed_layout():
    assert rules(Trade("mobee-dvm").receipt.without("v")) == ["tag.missing"]


@pytest.mark.spec("SIG-4")
def test_a_receipt_that_names_no_delivery_does_not_pass_in_silence():
    draft = TRADE.receipt.without("delivery_kind").without("delivery_integrity_hash")
    assert rules(draft) == ["receipt.unverifiable"]
    assert validate(draft.signed()).valid


@pytest.mark.spec("SIG-5")
@pytest.mark.parametrize("profile", KINDS)
def test_the_contribution_signature_covers_all_but_the_base_branch(profile):
    result = Trade(profile, contribution=True).result
    for changed in (
        result.put(["commit", BASE]),
        result.put(["repo", UPSTREAM]),
        result.put(["branch", "other"]),
        result.put(["base", "main", COMMIT]),
        result.put(["target-repo", SELLER.pubkey, UPSTREAM]),
        result.put(["target-repo", BUYER.pubkey, FORK]),
        result.but(key=STRANGER),
    ):
        assert rules(changed, profile=profile) == ["contribution.signature"]
    assert rules(result.put(["base", "other", BASE]), profile=profile) == []
    assert rules(result.without("sig", "seller-contribution"), profile=profile) == ["tag.missing"]


def test_every_independent_fault_is_reported():
    offer = TRADE.offer.without("output").put(["amount", "+1", "usd"]).plus(["i", "again"])
    assert found(offer) == [
        ("tag.repeated", "/tags/5"),
        ("tag.missing", "/tags"),
        ("tag.value", "/tags/1/1"),
        ("tag.value", "/tags/1/2"),
    ]
    unsigned = CONTRIBUTION.result.without("sig").without("sig")
    assert rules(unsigned) == ["tag.missing"] * 2


def test_a_finding_says_what_where_and_how_to_mend():
    [finding] = validate(TRADE.offer.put(["amount", "007", "sat"]).signed()).findings
    assert (finding.severity, finding.requirement, finding.actual) == ("error", "VAL-1", '"007"')
    assert "no sign, padding or fraction" in finding.expected
    assert finding.message.endswith(f'expected {finding.expected}, found "007". {finding.remedy}')
