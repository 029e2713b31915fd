"""What the gate can show to be wrong in any code, with no history."""
# Each sample of source stays on one line.
# ruff: noqa: E501

import pytest

from .history import SPLIT, core
from .support import brief, gate, replace, write

ARM = [("registry.arm", "3405", "3406")]


@pytest.mark.spec("EVO-12")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rs", "fn f(n: u16) -> Kind { match n { 3406 => Kind::@, _ => Kind::Other } }"),
        ("a.rs", "fn f(n: u16) -> M { match n { 3405 => Some(M::Award), 3406 => Some(M::@) } }"),
        ("a.rs", "fn f(m: M) -> u16 { match m { M::Offer => 3401, M::Claim => 3402, M::@ => 3406 } }"),
        ("a.go", 'package a\nfunc f(k int) string { switch k { case 3405: return "Award"\ncase 3406: return "@" } }'),
        ("a.ts", "function f(e) { switch (e.kind) { case 3405: onAward(e); break; case 3406: on@(e) } }"),
        ("a.js", 'const A = 3405, B = 3406, NAMES = { [A]: "Award", [B]: "@" };'),
        ("a.py", "def f(k):\n    if k == 3405:\n        return Award\n    elif k == 3406:\n        return @"),
        ("a.py", 'def f(k):\n    match k:\n        case 3405: return "Award"\n        case 3406: return "@"'),
    ],
)  # fmt: skip
def test_an_arm_with_another_messages_name(name, text):
    assert gate(write(name, text.replace("@", "Accept"))) == []
    assert brief(gate(write(name, text.replace("@", "Award")))) == ARM
    assert brief(gate(scan_paths=["."])) == ARM


def test_one_arm_for_the_award_and_the_accept():
    name = write("a.rs", "fn f(n: u16) -> Kind { match n { 3405 | 3406 => Kind::Award } }")
    assert brief(gate(name)) == ARM
    assert gate(name, profile="mobee-0-legacy") == []


@pytest.mark.parametrize(
    "text",
    [
        'function next(kind) { return { 3401: "claim", 3402: "award", 3405: "result" }[kind] }',
        "function f(e) { switch (e.kind) { case 3401: sendClaim(e); case 3405: sendResult(e) } }",
        'const PROFILES = { "mobee-0-legacy": { award: 3405, accept: 3405 } }; const f = () => ({ kind: 3401 })',
        "function f(e) { switch (e.kind) { case 3403: case 3404: onResult(e) } }",
        "function f(e) { if (e.kind === 3405) job.award = e; if (e.kind === 3406) need(job.award) }",
        'function f(e) { db.put({ job_hash: 1 }, e.kind === 3401, row["job_hash"], "amounts") }',
    ],
)
def test_code_that_is_not_wrong(text):
    write("a.js", text)
    assert gate(scan_paths=["a.js"]) == []
    assert "registry.slip" not in [found["rule"] for found in gate("a.js")]


@pytest.mark.spec("EVO-12")
@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ('const JOB_HASH = "@";', "job-hash", "job_hash"),
        ('function f(hash) { return [["@", hash]] }', "job-hash", "jobHash"),
        ('const f = (e) => e.tags.find((t) => t[0] === "@");', "amount", "amuont"),
        ('const f = (e) => tagValue(e, "@");', "reason_code", "reason-code"),
        ('const D = "@";', "mobee/v1/receipt-preimage", "mobee/v2/receipt-preimage"),
        ('const D = "@";', "mobee/v1/receipt-preimage", "mobee/v1/receipt_preimage"),
        ('const FILE = "@";', "MOBEE_EXECUTION_SENTINEL", "MOBEE_EXECUTION_SENTINAL"),
    ],
)
def test_a_string_that_is_one_slip_away(text, right, wrong):
    assert gate(write("a.js", text.replace("@", right))) == []
    found = gate(write("a.js", text.replace("@", wrong)))
    assert ("registry.slip", f'"{right}"', f'"{wrong}"') in brief(found)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.go", "package a\nfunc feed() F { ok(3406); return F{Kinds: []int{3405, @}} }"),
        ("a.ts", "export const feed = { kinds: [3405, @], limit: 5 };"),
        ("a.py", "class A:\n    def feed(self):\n        return self.ask([3405, @])"),
    ],
)
def test_any_declaration_can_be_named_as_a_set(name, text):
    naming = 'name = [{constant = "feed", means = "seller-decisions", reason = "It is."}]'
    write("mobee-gate.toml", f'[[registry]]\npath = "{name}"\n{naming}')
    write(name, text.replace("@", "3406"))
    assert gate() == []
    write(name, text.replace("@", "3401"))
    assert brief(gate()) == [("registry.subscription", "3406", "[3401, 3405]")]


def test_a_port_is_no_stray_kind():
    write("a.py", "PORT = 3400\nserver.listen(3401)\nask(3402, timeout=3403)")
    assert brief(gate(literal_paths=["."])) == [("registry.stray", "a constant", "3402")]


@pytest.mark.parametrize("table", ["allow", "strays.allow"])
@pytest.mark.parametrize("which", ['declaration = "SEED"', "line = 1"])
def test_an_exemption_names_one_declaration_or_line(table, which):
    write("a.py", "SEED = 3400\nOTHER = 3401")
    entry = f'[[{table}]]\npath = "a.py"\n{which}\nreason = "Any number."'
    write("mobee-gate.toml", f'[strays]\npaths = ["."]\n{entry}')
    assert [found["line"] for found in gate()] == [2]
    replace("a.py", "3400", "7")
    assert [found["rule"] for found in gate()] == ["registry.stray", "gate.stale"]


@pytest.mark.parametrize("own_kind", [11998, 30315])
def test_a_whole_family_ends_the_search(own_kind):
    name = core(SPLIT)
    replace(name, "SELLER_HEART", "JOB_HEART")
    replace(name, "#[cfg", f"const KIND_HEARTBEAT: u16 = {own_kind};\n#[cfg")
    assert gate(name) == []
    # An exemption that an earlier release needed for it does no harm.
    ignore = 'ignore = [{constant = "KIND_HEARTBEAT", reason = "Ours."}]'
    write("mobee-gate.toml", f'[[registry]]\npath = "{name}"\n{ignore}')
    assert gate() == []
