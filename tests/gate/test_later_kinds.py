"""A registry from before reviews, sessions, credit and swarms is still a whole one."""

import pytest

from .support import brief, gate, write

REGISTRY = """
    pub const NAMESPACE: &str = "maxplayer";
    pub const PROTOCOL_VERSION: &str = "{version}";
    pub const RECEIPT_KIND: u16 = 3400;
    pub const OFFER_KIND: u16 = 3401;
    pub const CLAIM_KIND: u16 = 3402;
    pub const RESULT_KIND: u16 = 3403;
    pub const FEEDBACK_KIND: u16 = 3404;
    pub const AWARD_KIND: u16 = 3405;
    pub const ACCEPT_KIND: u16 = {accept};
    pub const REJECT_KIND: u16 = 3407;
    pub const HEARTBEAT_KIND: u16 = 30340;
    pub const TAGGED_KINDS: [u16; 9] = [3400, 3401, 3402, 3403, 3404, 3405, 3406, 3407, 30340];
    {more}
    """


def registry(version="1", accept=3406, more=""):
    return write("kinds.rs", REGISTRY.format(version=version, accept=accept, more=more))


@pytest.mark.spec("EVO-6")
def test_the_later_kinds_may_be_left_out():
    assert gate(registry(), profile="maxplayer-1") == []
    drifted = gate(registry(accept=3405), profile="maxplayer-1")
    assert ("registry.value", "3406", "3405") in brief(drifted)


def test_version_2_needs_the_follow_up_and_none_of_the_others():
    found = gate(registry(version="2"), profile="maxplayer-2")
    assert [finding["rule"] for finding in found] == ["registry.missing", "registry.subscription"]
    assert all("3412" in finding["message"] for finding in found)


@pytest.mark.spec("EVO-6")
def test_a_later_kind_with_another_number_is_only_a_warning():
    assert gate(registry(more="pub const REVIEW_KIND: u16 = 3408;"), profile="maxplayer-1") == []
    [found] = gate(registry(more="pub const REVIEW_KIND: u16 = 3418;"), profile="maxplayer-1")
    assert (found["rule"], found["severity"], found["expected"]) == (
        "registry.value",
        "warning",
        "3408",
    )
