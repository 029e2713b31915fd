"""The public module, and the comparison behind it."""

import pytest

from mobee_proto import job_hash
from mobee_proto.conformance import parameters
from tools.drafts import BUYER, SELLER


def one(name):
    [parameter] = parameters(name)
    return parameter.values[0]


def passes(case, output, **options):
    try:
        case.check(output, **options)
    except AssertionError:
        return False
    return True


@pytest.mark.parametrize("case", parameters(operations=["job-hash"]))
def test_a_python_user_checks_a_function(case):
    given = case.input
    case.check({"hash": job_hash(given["offer_id"], given["task"], int(given["amount"]))})


def test_version_2_is_left_out_until_it_is_named():
    def profiles_given(**options):
        chosen = parameters(operations=["job-hash"], **options)
        return {param.values[0].input.get("profile") for param in chosen}

    assert profiles_given() == {None}
    assert profiles_given(profiles=["maxplayer-2"]) == {None, "maxplayer-2"}


def test_parameters_are_named_and_narrowed():
    chosen = parameters("registry", operations="registry", profiles=["mobee-0", "mobee-dvm"])
    assert [param.id for param in chosen] == ["registry/mobee-0/kinds", "registry/mobee-dvm/kinds"]


@pytest.mark.parametrize(
    ("patterns", "options", "words"),
    [
        (["hsah"], {}, "no case matches"),
        ([], {"operations": ["raed"]}, "no operation 'raed'"),
        ([], {"profiles": ["mobee-9"]}, "no profile 'mobee-9'"),
        (["hash"], {"operations": ["read"]}, "no case fits"),
        (["content"], {}, "`profiles` lacks maxplayer-2"),
    ],
)
def test_no_mistake_gives_an_empty_and_so_passing_test(patterns, options, words):
    with pytest.raises(LookupError, match=words):
        parameters(*patterns, **options)


def test_a_failed_check_says_what_differs():
    with pytest.raises(AssertionError, match=r"VAL-3.*\n  /valid: expected false, found true"):
        one("read/mobee-0/offer/wrong-amount").check({"valid": True})


def test_changing_an_input_does_not_change_its_case():
    case = one("write/mobee-0/offer/plain")
    case.input["fields"].clear()
    assert case.input["fields"]["amount"] == "21"


@pytest.mark.parametrize(
    "output", [{}, {"valid": None}, {"valid": 0}, {"valid": "false"}, None, []]
)
def test_a_verdict_is_a_boolean(output):
    assert not passes(one("read/mobee-0/offer/wrong-amount"), output)


def test_rule_ids_count_only_when_asked_for():
    case = one("read/mobee-0/offer/wrong-amount")
    assert passes(case, {"valid": False, "rules": ["E42"]})
    assert passes(case, {"valid": False, "rules": ["tag.value"]}, rule_ids=True)
    for rules in (["E42"], [], ["tag.missing", "tag.value"]):
        assert not passes(case, {"valid": False, "rules": rules}, rule_ids=True)


@pytest.mark.parametrize(
    ("changes", "right"),
    [
        ({"unasked": 1}, True),
        ({"agent": None, "delivery": [], "free": False}, True),
        ({"agent": "codex"}, False),
        ({"free": True}, False),
        ({"amount": 21}, False),
    ],
)
def test_fields_are_exact_but_for_how_nothing_is_spelled(changes, right):
    case = one("decode/mobee-0/offer/plain")
    fields = {key: value for key, value in case.expected["fields"].items() if value}
    assert passes(case, {"fields": fields | changes}) == right


def test_written_tags_are_exact():
    case = one("write/mobee-0/award/plain")
    tags = case.expected["tags"]
    assert passes(case, case.expected)
    for wrong in (tags[:-1], [*tags, ["x"]], tags[::-1], [[*tags[0], ""], *tags[1:]], None):
        assert not passes(case, case.expected | {"tags": wrong})


def test_a_long_text_is_shown_where_it_differs():
    case = one("payment/creq-write/long-mint")
    with pytest.raises(AssertionError, match=r'!"$'):
        case.check({"creq": case.expected["creq"] + "!"})


def test_any_valid_signature_passes_and_no_other():
    case = one("hash/cosign/buyer")
    digest = case.expected["sig"]["$signs"]
    salted = BUYER._key.sign_schnorr(bytes.fromhex(digest), b"\1" * 32).hex()
    assert salted != BUYER.sign(digest)
    assert passes(case, {"sig": salted})
    for wrong in (SELLER.sign(digest), salted.upper(), case.expected["sig"], 7):
        assert not passes(case, {"sig": wrong})


def test_filters_are_judged_by_what_they_match():
    case = one("award-accept/mobee-0/probe-award")
    right = {"kinds": [3405], "authors": [BUYER.pubkey], "#e": [case.input["offer_id"]]}
    assert passes(case, {"filters": [right | {"limit": 1}, {"kinds": [1]}]})
    for key in right:
        assert not passes(case, {"filters": [{k: v for k, v in right.items() if k != key}]})
    for wrong in ([], right, [right | {"kinds": 3405}], [right | {"#t": ["other"]}], ["x"]):
        assert not passes(case, {"filters": wrong})
