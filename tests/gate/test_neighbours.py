"""What stands beside the kinds in a real file: allow-lists, newcomers and other versions."""

import pytest

from .history import SPLIT, core, relay
from .support import brief, gate, line_of, replace, write

TRADE = " | ".join(f"KIND_MOBEE_TRADE_{name}" for name in SPLIT)
REST = "KIND_MOBEE_JOB_RECEIPT | KIND_MOBEE_SELLER_HEARTBEAT"
LACKS = [("registry.subscription", "3406")]


def extended(name, text):
    with open(name, "a", encoding="utf-8") as file:
        file.write(text + "\n")
    return name


def expected(name):
    return [(rule, value) for rule, value, _ in brief(gate(name))]


@pytest.mark.parametrize(
    ("body", "old", "new"),
    [
        (f"matches!(kind,\n {REST} // both\n | {TRADE},\n)", "| KIND_MOBEE_TRADE_ACCEPT", ""),
        ("matches!(kind, 0 | 3400..=3406 | 30340)", "..=3406", "..3406"),
        (f"match kind {{ {REST} => true, {TRADE} => true, _ => false }}", "ACCEPT =>", "AWARD =>"),
        (
            "match kind { 3400..=3405 | 30340 => Ok(1), 3406 => Ok(2), _ => { Err(0) } }",
            "Ok(2)",
            "Err(2)",
        ),
    ],
)
def test_an_allow_list_that_is_a_function(body, old, new):
    name = extended(relay(SPLIT), f"fn is_allowed_kind(kind: u32) -> T {{ {body} }}")
    assert gate(name) == []
    replace(name, old, new)
    assert expected(name) == LACKS
    assert gate(name)[0]["line"] == line_of(name, "fn is_allowed_kind")


def test_a_function_of_another_name_is_a_list_once_it_is_named():
    body = "match kind { 3400..=3405 | 30340 => Ok(Write), _ => Err(Unknown) }"
    name = extended(relay(SPLIT), f"fn scope_for(kind: u32) -> T {{ {body} }}")
    assert gate(name) == []
    naming = 'name = [{constant = "scope_for", means = "all", reason = "It admits."}]'
    write("mobee-gate.toml", f'[[registry]]\npath = "{name}"\n{naming}')
    assert expected(name) == LACKS


def test_a_match_that_admits_the_rest_leaves_nothing_out():
    body = "match kind { 3400..=3405 => true, 1 => false, _ => true }"
    assert gate(extended(relay(SPLIT), f"fn is_allowed(kind: u32) -> bool {{ {body} }}")) == []


def test_a_guard_may_hide_a_kind():
    body = "match kind { 3400..=3405 | 30340 => true, k if is_new(k) => true, _ => false }"
    name = extended(relay(SPLIT), f"fn is_allowed(kind: u32) -> bool {{ {body} }}")
    assert expected(name) == [("registry.unresolved", "3406")]


def test_a_new_message_on_a_kind_that_is_taken():
    name = extended(core(SPLIT), "pub const JOB_CANCEL_KIND: u16 = 3405;")
    [found] = gate(name)
    assert (found["rule"], found["severity"]) == ("registry.collision", "warning")
    assert found["line"] == line_of(name, "JOB_CANCEL_KIND")


@pytest.mark.parametrize(
    "constant",
    ["JOB_PICK_KIND: u16 = JOB_AWARD_KIND", "JOB_LAST_KIND: u16 = 3406", "JOB_PORT: u16 = 3405"],
)
def test_an_alias_or_a_bound_is_no_new_message(constant):
    assert gate(extended(core(SPLIT), f"pub const {constant};")) == []


@pytest.mark.parametrize(
    ("registry", "constant", "wrong"),
    [
        (relay, "PROTOCOL_VERSION: u32 = 3", False),
        (relay, 'NAMESPACE: &str = "chat"', False),
        (relay, 'PROTOCOL_VERSION: &str = "1"', True),
        (relay, "MOBEE_PROTOCOL_VERSION: u32 = 3", True),
        (core, "PROTOCOL_VERSION: u32 = 3", True),
    ],
)
def test_a_relay_has_a_protocol_of_its_own(registry, constant, wrong):
    found = gate(extended(registry(SPLIT), f"const {constant};"))
    assert [finding["rule"] for finding in found] == (["registry.value"] if wrong else [])


def test_a_python_package_has_a_version_of_its_own():
    kinds = SPLIT | {"RECEIPT": 3400, "HEARTBEAT": 30340}
    constants = "".join(f"{name} = {kind}\n" for name, kind in kinds.items())
    assert gate(write("kinds.py", f'__version__ = "2"\n{constants}')) == []
