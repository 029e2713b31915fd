"""`mobee-gate.toml`, and stray literals."""

import pytest

from mobee_proto._gate.findings import CannotGate

from .history import RENAMED, SPLIT, core, web
from .support import brief, gate, line_of, replace, write

CONFIG = "mobee-gate.toml"


def configure(path, table, name=CONFIG, **keys):
    lines = "".join(f'{key} = "{value}"\n' for key, value in keys.items())
    return write(
        name, f'[[registry]]\npath = "{path}"\n[[registry.{table}]]\n{lines}reason = "So."'
    )


def assert_stale(word):
    [found] = gate()
    assert (found["rule"], found["severity"]) == ("gate.stale", "error")
    assert (found["path"], found["line"]) == (CONFIG, line_of(CONFIG, f'"{word}"'))


def test_files_and_profiles_come_from_the_configuration():
    (
        core(SPLIT),
        web("web/a/kinds.js", RENAMED, "maxplayer"),
        web("web/b/kinds.js", SPLIT, "maxplayer"),
    )
    text = """
        profile = "maxplayer-1"
        [[registry]]
        path = "../web/**/kinds.js"
        [[registry]]
        path = "../core/kinds.rs"
        profile = "mobee-0"
        """
    findings = gate(config=write("ci/gate.toml", text))
    assert {(finding["path"], finding["expected"]) for finding in findings} == {
        ("web/b/kinds.js", "3407")
    }
    assert gate("core/kinds.rs", config="ci/gate.toml") == []
    assert len(gate("core/kinds.rs", config="ci/gate.toml", profile="maxplayer-1")) == 1


@pytest.mark.spec("EVO-10")
def test_an_omission_holds_until_the_kind_is_there():
    configure(web("kinds.js", SPLIT, "maxplayer"), "omit", message="reject")
    assert gate(profile="maxplayer-1") == gate("./kinds.js", profile="maxplayer-1") == []
    replace(CONFIG, "[[registry]]", 'profile = "maxplayer-1"\n[[registry]]')
    web("kinds.js", RENAMED, "maxplayer")
    assert_stale("reject")


def test_an_omission_excuses_no_other_file_message_or_wrong_value():
    configure(core(SPLIT | {"ACCEPT": 3499}), "omit", message="accept")
    assert [finding["rule"] for finding in gate()] == ["registry.value", "gate.stale"]
    other = web("kinds.js", SPLIT, forgotten="ACCEPT")
    assert [finding["rule"] for finding in gate(other)] == ["registry.subscription"]


def test_an_omission_from_one_list():
    name = web("kinds.js", SPLIT, forgotten="ACCEPT")
    configure(name, "omit", message="accept", list="MOBEE_TAGGED_KINDS")
    assert gate() == []
    replace(name, "export const ACCEPT = 3406;", "")
    assert [finding["rule"] for finding in gate()] == ["registry.missing"]
    web("kinds.js", SPLIT)
    assert_stale("accept")


def test_an_unusual_name():
    name = core(SPLIT)
    replace(name, "pub const JOB_AWARD_KIND", "pub const WINNER")
    assert brief(gate(name)) == [("registry.missing", "3405", "none")]
    configure(name, "name", constant="WINNER", means="award")
    assert gate() == []
    replace(name, "3405", "3499")
    assert brief(gate()) == [("registry.value", "3405", "3499")]
    core(SPLIT)
    assert_stale("WINNER")


def test_an_unusual_list():
    name = web("kinds.js", SPLIT, forgotten="ACCEPT")
    replace(name, "MOBEE_TAGGED_KINDS", "FEED")
    configure(name, "name", constant="FEED", means="tagged")
    assert [finding["rule"] for finding in gate()] == ["registry.subscription"]


def test_an_ignored_constant():
    name = web("kinds.js", SPLIT)
    replace(name, "export const PROFILE", "const PROTOCOL_VERSION = 13;\nexport const PROFILE")
    assert len(gate(name)) == 1
    configure(name, "ignore", constant="PROTOCOL_VERSION")
    assert gate() == []
    replace(name, "= 13", "= 0")
    assert_stale("PROTOCOL_VERSION")


def test_a_kind_that_cannot_be_worked_out_may_be_vouched_for():
    name = web("kinds.js", SPLIT | {"ACCEPT": "setting('accept')"})
    assert [finding["rule"] for finding in gate(name)] == ["registry.unresolved"]
    configure(name, "ignore", constant="ACCEPT")
    assert gate() == []
    web("kinds.js", SPLIT)
    assert_stale("ACCEPT")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('reason = "So."', "", "missing required field `reason`"),
        ("So.", " ", "reason is blank"),
        ("means", "meaning", "unknown field `meaning`"),
        ('"award"', '"prize"', ':5: "prize" means nothing'),
        ("core/kinds.rs", "gone.rs", 'no file matches "gone.rs"'),
        ("[[registry]]", "[[registry]", "line 1"),
        ("[[registry]]", 'profile = "mobee-9"\n[[registry]]', 'no profile "mobee-9"'),
    ],
)
def test_a_bad_configuration_is_explained(old, new, said):
    replace(configure(core(SPLIT), "name", constant="JOB_AWARD_KIND", means="award"), old, new)
    with pytest.raises(CannotGate, match=said):
        gate()


@pytest.mark.spec("EVO-9")
def test_stray_literals_are_reported_on_request():
    name = core(SPLIT)
    write("core/feed.js", "// 3405\nconst a = '3405', b = 34050;\nrelay.ask({ kinds: [3_405] });")
    write("core/ask.rs", "fn f() { Kind::Custom(3406u16); }\n#[test]\nfn g() { ask(3401); }")
    for tests in ("core/feed.test.js", "core/tests/a.js", "core/node_modules/a.js"):
        write(tests, "ask(3401)")
    assert gate(name) == []
    found = [
        (finding["rule"], finding["path"], finding["line"], finding["actual"])
        for finding in gate(name, literal_paths=["core"])
    ]
    assert found == [
        ("registry.stray", "core/ask.rs", 1, "3406"),
        ("registry.stray", "core/feed.js", 3, "3405"),
    ]


def test_a_file_may_be_allowed_its_strays_while_it_has_any():
    write("src/a.py", "PORT = 3400")
    write(
        CONFIG, '[strays]\npaths = ["src"]\n[[strays.allow]]\npath = "src/a.py"\nreason = "A port."'
    )
    assert gate() == []
    write("src/a.py", "PORT = 8080")
    assert_stale("src/a.py")
