"""What tells two messages apart, and what only seems to."""

import shutil
from collections import Counter
from math import comb

import pytest

from mobee_proto import validate

from .support import accepts, editing, gate, replace, report, slot, tags_of, write

pytestmark = pytest.mark.usefixtures("repository")
LEGACY = "mobee-0-legacy"
MANIFEST = f"profiles/{LEGACY}/manifest.json"


@pytest.fixture
def unacknowledged(repository):
    with editing(MANIFEST) as manifest:
        del manifest["x-indistinguishable"]


def pair(profile, *messages):
    pairs = report()["pairs"]
    return next(
        pair for pair in pairs if pair["profile"] == profile and pair["messages"] == list(messages)
    )


def assert_fails():
    [found] = [finding for finding in gate() if finding["rule"] == "wire.indistinguishable"]
    assert found["severity"] == "error"
    assert all(accepts(found["witness"], f"{LEGACY}/{name}") for name in ("award", "accept"))
    return found


@pytest.mark.spec("EVO-5")
def test_the_legacy_profile_ships_acknowledged():
    assert gate() == []
    found = pair(LEGACY, "award", "accept")
    assert found["by"] is None
    assert found["acknowledged"]


def test_every_pair_is_shown():
    # Two forms of one message are no pair: maxplayer-1 has 2 such twos, and maxplayer-2 has 9.
    assert Counter(pair["profile"] for pair in report()["pairs"]) == {
        "mobee-0": comb(8, 2),
        "maxplayer-1": comb(20, 2) - 2,
        "maxplayer-2": comb(27, 2) - 9,
        "mobee-0-legacy": comb(8, 2),
        "mobee-dvm": comb(6, 2),
    }
    assert pair("mobee-0", "award", "accept")["by"] == "kind"


@pytest.mark.spec("EVO-4")
def test_the_legacy_award_is_also_an_accept(unacknowledged):
    verdict = validate(assert_fails()["witness"], profile=LEGACY, strict=True)
    assert (verdict.valid, verdict.message) == (True, "award-or-accept")


@pytest.mark.parametrize(
    "entry",
    [
        {"$ref": "../../tags/status-accepted.json#/$defs/required"},
        {"contains": {"prefixItems": [{"const": "status"}, {"const": "accepted"}], "minItems": 2}},
        {"contains": {"const": ["status", "accepted"]}},
        slot("stage", "accept"),
        {"$ref": "../../tags/commit.json#/$defs/required"},
        {"$ref": "../../groups/git-target.json"},
    ],
)
def test_a_tag_that_the_award_would_bear_does_not_help(unacknowledged, entry):
    with tags_of("accept", LEGACY) as tags:
        tags.append(entry)
    assert_fails()


def test_an_optional_tag_does_not_help_unless_the_other_requires_it(unacknowledged):
    with tags_of("award", LEGACY) as tags:
        tags.append(slot("stage", "award", min_count=0))
    assert_fails()
    with tags_of("accept", LEGACY) as tags:
        tags.append(slot("stage", "accept"))
    assert pair(LEGACY, "award", "accept")["by"] == "stage"


def test_another_status_on_the_award_tells_them_apart(unacknowledged):
    awarded = shutil.copy("schemas/tags/status-accepted.json", "schemas/tags/status-awarded.json")
    replace(awarded, "accepted", "awarded")
    replace(f"schemas/profiles/{LEGACY}/award.json", "status-accepted", "status-awarded")
    assert gate() == []
    assert pair(LEGACY, "award", "accept")["by"] == "status"


def test_a_number_of_tags_tells_them_apart(unacknowledged):
    replace(
        f"schemas/profiles/{LEGACY}/accept.json",
        "parties.json#/$defs/pair",
        "buyer.json#/$defs/required",
    )
    assert gate() == []
    assert pair(LEGACY, "award", "accept")["by"] == "p"


def test_a_kind_of_its_own_passes_and_the_old_acknowledgement_only_warns():
    with editing(MANIFEST) as manifest:
        manifest["$defs"]["accept"]["const"] = 3406
    assert [(finding["rule"], finding["severity"]) for finding in gate()] == [
        ("gate.stale", "warning")
    ]


def test_the_first_profile_passes_on_status():
    for messages in (("claim", "accept"), ("claim", "feedback"), ("accept", "feedback")):
        assert pair("mobee-dvm", *messages)["by"] == "status"


def test_messages_of_other_shapes_can_be_one_event_too():
    with editing("profiles/mobee-0/manifest.json") as manifest:
        manifest["$defs"]["heartbeat"]["const"] = 3401
    [found] = gate()
    assert all(accepts(found["witness"], f"mobee-0/{name}") for name in ("offer", "heartbeat"))


@pytest.mark.spec("EVO-5")
def test_a_profile_that_is_written_cannot_excuse_itself():
    with editing(MANIFEST) as manifest:
        manifest["x-writable"] = True
    id_ = assert_fails()["change"]
    write("mobee-gate.toml", f'[[acknowledge]]\nchange = "{id_}"\nreason = "For a week."')
    assert gate() == []
