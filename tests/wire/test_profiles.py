import pytest

from mobee_proto import Accept, Award, AwardOrAccept, decode, validate
from mobee_wire._registry import DEFAULT_PROFILE, PROFILES
from tests.support import MESSAGES, found, rules
from tools.drafts import BUYER, Draft
from tools.later import LATER_KINDS
from tools.trades import IDENTITIES, KINDS, Trade

TRADE = Trade()
RENAMED = Trade("maxplayer-1")
DVM = Trade("mobee-dvm")


def reading(draft, **options):
    verdict = validate(draft.signed(), **options)
    assert verdict.findings == ()
    return verdict.profile, verdict.message


def test_the_registry_has_the_kinds_of_the_wire():
    later = KINDS["maxplayer-1"] | LATER_KINDS
    kinds = KINDS | {"maxplayer-1": later, "maxplayer-2": later}
    identities = IDENTITIES | {"maxplayer-2": ("maxplayer", "2")}
    assert {name: dict(profile.kinds) for name, profile in PROFILES.items()} == kinds
    assert {
        name: (profile.namespace, profile.version) for name, profile in PROFILES.items()
    } == identities
    assert DEFAULT_PROFILE == "mobee-0"


@pytest.mark.spec("PRO-2", "PRO-4", "PRO-5")
@pytest.mark.parametrize(("profile", "name"), MESSAGES)
def test_a_message_is_picked_by_its_own_tags_and_kind(profile, name):
    expected = (profile, name)
    if profile == "mobee-0-legacy":
        expected = ("mobee-0", "award" if name == "accept" else name)
    assert reading(Trade(profile).message(name)) == expected


@pytest.mark.spec("PRO-6")
@pytest.mark.parametrize("name", ["award", "accept"])
def test_the_shared_kind_is_neither_an_award_nor_an_accept(name):
    draft = Trade("mobee-0-legacy").message(name)
    message = decode(draft.signed(), profile="mobee-0-legacy")
    assert type(message) is AwardOrAccept
    assert not isinstance(message, Award | Accept)
    assert reading(draft, profile="mobee-0-legacy") == ("mobee-0-legacy", "award-or-accept")


def test_an_award_and_an_accept_are_unrelated():
    award = decode(TRADE.award.signed())
    accept = decode(TRADE.accept.signed())
    assert TRADE.award.tags == TRADE.accept.tags
    assert award != accept
    assert not isinstance(award, Accept)
    assert not isinstance(accept, Award)


@pytest.mark.spec("PRO-1")
@pytest.mark.parametrize("tags", [[], [["t", "other"]], [["t", "Mobee"]], [["t"], ["v", "0"]]])
def test_with_no_namespace_only_the_shared_kinds_are_valid(tags):
    for kind in (*range(3400, 3408), 30340):
        assert found(Draft(BUYER, 1, kind, tags)) == [("profile.missing", "/tags")]
    for kind in (5109, 6109, 7000):
        assert reading(Draft(BUYER, 1, kind, tags)) == (None, None)


@pytest.mark.spec("PRO-1")
@pytest.mark.parametrize("kind", [0, 1, 1059, 3399, 3460, 23412, 31990])
def test_a_kind_that_no_profile_owns_gets_the_envelope_checks_alone(kind):
    named = TRADE.offer.but(kind=kind).without("amount")
    draft = named.put(["t", "other"])
    assert reading(draft, strict=True) == reading(draft, profile="maxplayer-1") == (None, None)
    assert decode(draft.signed()) is decode(named.signed()) is None
    verdict = validate(named.signed(), strict=True)
    assert (verdict.valid, verdict.message) == (True, None)
    assert [(f.rule, f.severity) for f in verdict.findings] == [("kind.unchecked", "note")]


@pytest.mark.spec("PRO-2")
@pytest.mark.parametrize(
    ("draft", "pointer"),
    [
        (TRADE.offer.put(["v", "2"]), "/tags/5/1"),
        (TRADE.offer.put(["v", "00"]), "/tags/5/1"),
        (RENAMED.offer.put(["v", "0"]), "/tags/5/1"),
        (TRADE.offer.plus(["t", "maxplayer"]), "/tags/6/1"),
        (TRADE.offer.put(["v", "1"]), "/kind"),
        (DVM.offer.put(["v", "0"]), "/kind"),
        (TRADE.award.but(kind=3407), "/kind"),
    ],
)
def test_what_no_profile_has_is_unsupported(draft, pointer):
    assert found(draft) == [("profile.unsupported", pointer)]


@pytest.mark.parametrize(
    ("draft", "profile"),
    [(RENAMED.offer, "mobee-0"), (DVM.receipt, "mobee-0"), (TRADE.accept, "mobee-0-legacy")],
)
def test_a_named_profile_refuses_the_others(draft, profile):
    assert rules(draft, profile=profile) == ["profile.unsupported"]


def test_an_unknown_profile_names_the_known_ones():
    with pytest.raises(ValueError, match=r"'mobee-9': expected mobee-0, .*maxplayer-1"):
        validate(TRADE.offer.signed(), profile="mobee-9")


@pytest.mark.spec("PRO-3")
def test_an_old_heartbeat_is_picked_by_its_list_of_versions():
    old = RENAMED.old_heartbeat
    assert reading(old.put(["protocol_versions", "7", "1"])) == ("maxplayer-1", "heartbeat")
    assert reading(TRADE.heartbeat.put(["protocol_versions", "1", "0"]))[0] == "mobee-0"
    assert rules(old.put(["protocol_versions", "7"])) == ["profile.unsupported"]
    assert rules(old.without("protocol_versions")) == ["tag.missing"]
    assert rules(TRADE.offer.without("v").plus(["protocol_versions", "0"])) == ["tag.missing"]


def test_a_heartbeat_that_needs_no_version_tag_may_have_only_one():
    assert rules(TRADE.heartbeat.plus(["v", "0"])) == []
    assert rules(TRADE.heartbeat.plus(["v", "0"], ["v", "0"])) == ["tag.repeated"]


@pytest.mark.spec("PRO-5")
def test_a_shared_kind_needs_a_known_status():
    assert found(DVM.claim.put(["status", "success"])) == [("tag.value", "/tags/0")]
    assert found(DVM.claim.without("status")) == [("tag.missing", "/tags")]
    assert "tag.repeated" in rules(DVM.claim.plus(["status", "error"]))


@pytest.mark.spec("PRO-7")
@pytest.mark.parametrize(
    ("profile", "decisions"),
    [
        ("mobee-0", (3405, 3406)),
        ("maxplayer-1", (3405, 3406, 3407)),
        ("mobee-0-legacy", (3405,)),
        ("mobee-dvm", (7000,)),
    ],
)
def test_a_subscription_holds_every_kind_of_its_list(profile, decisions):
    subscriptions = PROFILES[profile].subscriptions
    assert set(subscriptions["tagged"]) == set(KINDS[profile].values())
    assert subscriptions["seller-decisions"] == decisions
    assert subscriptions["seller-payments"] == (1059,)
