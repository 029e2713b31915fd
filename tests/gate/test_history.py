"""The drift that happened, replayed."""

import pytest

from .history import BEFORE, RENAMED, SPLIT, core, relay, web
from .support import brief, gate, line_of


def clients(kinds):
    return core(kinds), web("app/kinds.js", kinds), web("network/kinds.js", kinds)


def lacking(findings):
    return [
        (finding["path"], finding["expected"])
        for finding in findings
        if finding["rule"] == "registry.missing"
    ]


@pytest.mark.spec("EVO-6")
def test_before_the_split_all_three_lack_the_accept():
    files = clients(BEFORE)
    findings = gate(*files, profile="mobee-0")
    assert lacking(findings) == [(name, "3406") for name in files]
    assert {finding["expected"] for finding in findings} == {"3406"}


def test_before_the_split_they_are_right_for_the_legacy_profile():
    assert gate(*clients(BEFORE), relay(BEFORE), profile="mobee-0-legacy") == []


def test_at_the_split_they_are_clean():
    assert gate(*clients(SPLIT), relay(SPLIT), profile="mobee-0") == []


@pytest.mark.spec("PRO-7")
def test_a_forgotten_list_is_named_by_its_line():
    files = clients(SPLIT)
    name = web("network/kinds.js", SPLIT, forgotten="ACCEPT")
    [found] = gate(*files, profile="mobee-0")
    assert (found["path"], found["line"]) == (name, line_of(name, "MOBEE_TAGGED_KINDS"))
    actual = "[3400, 3401, 3402, 3403, 3404, 3405, 30340]"
    assert brief([found]) == [("registry.subscription", "3406", actual)]


def test_after_the_renaming_the_web_and_the_relay_lack_the_reject():
    behind = [web(name, SPLIT, "maxplayer") for name in ("app/kinds.ts", "network/kinds.js")]
    behind.append(relay(SPLIT))
    findings = gate(core(RENAMED), *behind, profile="maxplayer-1")
    assert lacking(findings) == [(name, "3407") for name in behind]
    assert {finding["expected"] for finding in findings} == {"3407"}


def test_the_old_namespace_is_wrong_after_the_renaming():
    name = web("kinds.js", RENAMED)
    assert brief(gate(name, profile="maxplayer-1")) == [
        ("registry.value", '"maxplayer"', '"mobee"')
    ]


def test_another_profiles_number_is_wrong_without_the_right_one():
    name = relay({name: kind for name, kind in SPLIT.items() if name != "OFFER"})
    assert brief(gate(name)) == [("registry.value", "3401", "5109")]


@pytest.mark.spec("EVO-7")
def test_the_accept_on_the_awards_kind_is_a_collision():
    name = web("kinds.js", SPLIT | {"ACCEPT": 3405})
    findings = gate(name)
    assert brief(findings) == [
        (f"registry.{rule}", "3406", "3405") for rule in ("value", "collision")
    ]
    assert {finding["line"] for finding in findings} == {line_of(name, "const ACCEPT")}
    assert gate(name, profile="mobee-0-legacy") == []


def test_a_later_message_is_fine_unless_it_takes_a_kind():
    assert gate(core(RENAMED)) == []
    [found] = gate(core(SPLIT | {"REJECT": 3404}))
    assert (found["rule"], found["actual"]) == ("registry.collision", "3404")
