"""Each way to write a registry is clean as it stands, and fails when its accept is moved."""

from pathlib import Path

import pytest

from .support import brief, gate, line_of, replace, write

KINDS = {"receipt": 3400, "offer": 3401, "claim": 3402, "result": 3403, "feedback": 3404}
KINDS |= {"award": 3405, "accept": 3406, "heartbeat": 30340}


def per_kind(template, between="\n", kinds=KINDS):
    return between.join(
        template.format(low=name, UP=name.upper(), Cap=name.title(), n=kind)
        for name, kind in kinds.items()
    )


def block(start, template, end=""):
    return f"{start}\n{per_kind(template)}\n{end}\n"


FORMS = {
    "plain.rs": per_kind("pub const JOB_{UP}_KIND: u16 = {n};"),
    "suffix.rs": per_kind("pub(crate) static KIND_{UP}: u32 = {n}_u16 as u32;"),
    "custom.rs": per_kind("pub const {UP}: Kind = nostr::Kind::Custom({n});"),
    "from.rs": per_kind("pub const {UP}: Kind = Kind::from_u16(({n}));"),
    "lazy.rs": per_kind("static {UP}: LazyLock<Kind> = LazyLock::new(|| Kind::from({n}));"),
    "enum.rs": block("#[repr(u16)] pub enum MobeeKind {", '#[doc = ""] {Cap} = {n},', "}"),
    "impl.rs": block("struct Code(u16); impl Code {", "const {UP}: Self = Self({n});", "}"),
    "module.rs": block(
        "#[cfg(not(test))] pub mod wire { pub mod k {", "const {UP}: u16 = {n};", "}}"
    ),
    "match.rs": block(
        "impl Job { fn as_u16(self) -> u16 { match self {", "Self::{Cap} => {n},", "}}}"
    ),
    "statics.rs": block("lazy_static! {", "pub static ref {UP}: Kind = Kind::from({n});", "}"),
    "struct.rs": block("const KINDS: Kinds = Kinds {", "{low}: {n},", "};"),
    "pairs.rs": block("const KINDS: &[(&str, u16)] = &[", '("{low}", {n}),', "];"),
    "plain.js": per_kind("export const {UP} = {n};"),
    "camel.mjs": per_kind("export let {low}Kind = {n}"),
    "unusual.js": per_kind("export const EVT_{UP}_CODE = {n};").replace(
        "T_HEART", "T_SELLER_HEART"
    ),
    "capitals.go": block("package kinds", "const Kind{Cap} = {n}").replace("beat", "Beat"),
    "frozen.js": block("export const Kind = Object.freeze({", "{Cap}: {n},", "});"),
    "default.js": block("export default {", "{UP}: {n},", "};"),
    "common.cjs": block("module.exports = Object.freeze({", "'{UP}': {n},", "});"),
    "exports.cjs": per_kind("exports.{UP} = {n};"),
    "listed.js": per_kind("const {UP} = {n};")
    + f"\nexport const KINDS = {{ {per_kind('{UP}', ',')} }};",
    "wrapped.js": block("(function () {", "var KIND_{UP} = {n};", "})();"),
    "arrow.js": block("(() => {", "const {UP} = {n};", "})();"),
    "class.js": block("class Kinds {", "static {UP} = {n};", "}"),
    "map.js": block("const KINDS = new Map([", '["{low}", {n}],', "]);"),
    "const.ts": block("export const KINDS = {", "{low}: {n},", "} as const satisfies Kinds;"),
    "cast.ts": per_kind("export const {UP}: Kind = <Kind>{n} as const;"),
    "enum.ts": block("export const enum Kind {", "{Cap} = {n},", "}"),
    "space.mts": block("export namespace Mobee.Kinds {", "export const {Cap} = {n};", "}"),
    "types.d.ts": per_kind("export declare const {UP}: {n};"),
    "view.tsx": per_kind("export const {UP} = {n};")
    + "\nexport const View = () => <p>{AWARD}</p>;",
    "plain.go": block("package kinds\nconst (", "Kind{Cap} = {n}", ")"),
    "typed.go": block("package kinds\ntype Kind uint16\nconst (", "{Cap} Kind = {n}", ")"),
    "cast.go": block("package kinds", "var Job{Cap}Kind = nostr.Kind({n})"),
    "map.go": block("package kinds\nvar Kinds = map[string]int{", '"{low}": {n},', "}"),
    "struct.go": block("package kinds\nvar Kind = table{", "{Cap}: {n},", "}"),
    "plain.py": per_kind("KIND_{UP}: Final[int] = {n}"),
    "enum.py": block("@unique\nclass Kind(enum.IntEnum):", "    {UP} = {n}"),
    "frozen.py": block("KINDS = MappingProxyType({", '"{low}": {n},', "})"),
    "keywords.py": block("KINDS = SimpleNamespace(", "{low}={n},", ")"),
    "functional.py": block('Kind = IntEnum("Kind", {', '"{UP}": {n},', "})"),
    "typed.py": block('K = NewType("K", int)', "{UP} = K({n})"),
    "flat.json": "{\n" + per_kind('"{low}": {n}', ",\n") + "\n}",
    "nested.json": '{"kinds": {\n' + per_kind('"{low}": {{"kind": {n}, "since": 1}}', ",\n") + "}}",
    "rows.json": "[\n" + per_kind('{{"name": "{low}", "kind": {n}}}', ",\n") + "\n]",
    "flat.toml": per_kind("JOB_{UP}_KIND = {n}"),
    "table.toml": block('version = "1.2.0"\n[mobee.kinds]', "{low} = {n} # a kind"),
    "dotted.toml": per_kind('kinds."{low}" = {{ kind = {n} }}'),
    "rows.toml": per_kind('[[kinds]]\nname = "{low}"\nnumber = {n}'),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_form(name):
    assert gate(write(name, FORMS[name])) == []
    replace(name, "3406", "3499")
    [found] = gate(name)
    assert brief([found]) == [("registry.value", "3406", "3499")]
    assert (found["path"], found["line"]) == (name, line_of(name, "3499"))


COUNTED = {
    "iota.go": """
        package kinds
        const (
            KindReceipt = 3400 + iota
            KindOffer
            KindClaim
            KindResult
            KindFeedback
            KindAward // next
            KindAccept
            KindHeartbeat, KindOther = 30_340, 0x1
        )
        """,
    "count.rs": """
        enum Kind { Receipt = 0xd48, Offer, Claim, Result, Feedback,
            Award, // next
            Accept, Heartbeat = 30_340 }
        """,
    "count.ts": """
        const BASE = 3_400;
        enum Kind { Receipt = BASE, Offer = Receipt + 1, Claim, Result, Feedback,
            Award, // next
            Accept, Heartbeat = 30340.0 }
        """,
    "count.py": """
        class Kind(IntEnum):
            RECEIPT, OFFER, CLAIM, RESULT = range(3_400, 3404)
            FEEDBACK = RESULT + 1
            AWARD = auto() # next
            ACCEPT = enum.auto()
            HEARTBEAT = 30340
        """,
}
SKIP = {"go": "\n    _ //", "rs": " Gap, //", "ts": " Gap, //", "py": "\n    GAP = auto() #"}


@pytest.mark.parametrize("name", COUNTED)
def test_numbers_that_are_counted(name):
    assert gate(write(name, COUNTED[name])) == []
    replace(name, " # next" if name.endswith("py") else " // next", SKIP[name.partition(".")[2]])
    assert brief(gate(name)) == [("registry.value", "3406", "3407")]


REST = ", ".join(name.upper() for name in KINDS if name != "accept")
HEADS = {
    "rs": per_kind("pub const {UP}: u16 = {n};"),
    "js": per_kind("export const {UP} = {n};"),
    "go": "package kinds\n" + per_kind("const {UP} = {n}"),
    "py": per_kind("{UP} = {n}"),
    "toml": per_kind("{UP} = {n}"),
}
# @ is the accept, or else a kind that the list has already.
LISTS = [
    ("rs", f"pub const TAGGED_KINDS: [u16; 8] = [{REST}, @];"),
    ("rs", f"pub const MOBEE_TAGGED_KINDS: &[Kind] = &[{REST}, Kind::Custom(self::@)];"),
    ("rs", f"static TAGGED: LazyLock<Vec<u16>> = LazyLock::new(|| vec![{REST}, @]);"),
    ("rs", f"mod inner {{ use super::*; const ALL_KINDS: &[u16] = &[{REST}, super::@]; }}"),
    ("rs", f"const ALLOWED_KINDS: &[u16] = &[KIND_FROM_ELSEWHERE, {REST}, @];"),
    ("rs", f"pub fn tagged_kinds() -> Vec<u16> {{ vec![{REST}, @] }}"),
    ("go", f"func TaggedKinds() []int {{ return []int{{{REST}, @}} }}"),
    ("rs", "const SELLER_DECISION_KINDS: &[u16] = &[AWARD, @];"),
    (
        "js",
        f"const TRADE_KINDS = [{REST}]; const TAGGED_KINDS = Object.freeze([...TRADE_KINDS, @]);",
    ),
    ("js", f"const MOBEE_KINDS = [{REST}]; const taggedKinds = MOBEE_KINDS.concat([@]);"),
    ("js", f"const TAGGED_KINDS = [{REST}, @]; const ALL_KINDS = [...TAGGED_KINDS, 0];"),
    ("js", f"const SUBSCRIBED_KINDS = new Set([{REST}, @]);"),
    ("js", f"const TAGGED_KINDS = [{REST}]; TAGGED_KINDS.push(@);"),
    ("js", f"const K = {{ {REST} }}; const TAGGED_KINDS = [...Object.values(K), @];"),
    ("js", f"const A = {{ {REST} }}, B = {{ ...A, X: @ }}, TAGGED_KINDS = Object.values(B);"),
    ("js", f"const A = {{ X: @ }}, B = A, {{ X: Y }} = B, TAGGED_KINDS = [{REST}, Y];"),
    ("js", f"export const SUBSCRIPTIONS = {{ tagged: [{REST}, @], untagged: [] }};"),
    ("go", f"var TaggedKinds = []nostr.Kind{{{REST}, @}}"),
    ("go", f"var some = []int{{{REST}}}; var MobeeTaggedKinds = append([]int{{@}}, some...)"),
    ("go", f"var TaggedKinds = map[int]bool{{{REST.replace(',', ': true,')}: true, @: true}}"),
    ("py", f"TAGGED_KINDS = frozenset({{{REST}}}) | {{@}}"),
    ("py", f"SOME = {REST}; TAGGED_KINDS = tuple(sorted(k for k in (*SOME, int(@))))"),
    ("py", f"TAGGED_KINDS = [{REST}]; TAGGED_KINDS += [@]"),
    ("py", "TAGGED_KINDS = [*range(3400, 3406), HEARTBEAT, @]"),
    (
        "toml",
        f'subscriptions.tagged = ["{REST.lower().replace(", ", chr(34) + "," + chr(34))}", "@"]',
    ),
]


@pytest.mark.parametrize(("ending", "text"), LISTS)
def test_a_list(ending, text):
    def gated(member):
        member = member.lower() if ending == "toml" else member
        return gate(write(f"kinds.{ending}", f"{HEADS[ending]}\n{text.replace('@', member)}\n"))

    assert gated("ACCEPT") == []
    [found] = gated("AWARD")
    assert (found["rule"], found["expected"]) == ("registry.subscription", "3406")
    assert found["line"] == HEADS[ending].count("\n") + 2


ACROSS = [
    ("js", "index.js", 'export * from "./kinds.js";'),
    ("js", "index.ts", f'export {{ {REST}, ACCEPT }} from "./kinds";'),
    ("js", "index.ts", 'export * as Kind from "./kinds.js";'),
    (
        "js",
        "index.js",
        f'import {{ {REST}, ACCEPT }} from "./kinds.js"; export {{ {REST}, ACCEPT }};',
    ),
    (
        "js",
        "index.js",
        'import * as k from "./kinds.js";\n' + per_kind("export const KIND_{UP} = k.{UP};"),
    ),
    ("rs", "lib.rs", "mod kinds;\npub use kinds::*;"),
    ("rs", "gateway.rs", f"pub use crate::kinds::{{{REST}, ACCEPT as JOB_ACCEPT_KIND}};"),
    (
        "rs",
        "gateway.rs",
        "use super::kinds;\n" + per_kind("const KIND_{UP}: u32 = kinds::{UP} as u32;"),
    ),
    ("py", "__init__.py", "from .kinds import *"),
    ("py", "api.py", f"from kinds import {REST}, ACCEPT"),
    ("py", "api.py", "from . import kinds as k\n" + per_kind("KIND_{UP} = k.{UP}")),
    ("go", "api.go", "package kinds\n" + per_kind("const Kind{Cap} = {UP}")),
]


@pytest.mark.parametrize(("ending", "name", "text"), ACROSS)
def test_values_are_followed_into_other_files(ending, name, text):
    origin = write(f"src/kinds.{ending}", HEADS[ending])
    name = write(f"src/{name}", text)
    assert gate(name) == []
    replace(origin, "3406", "3499")
    assert brief(gate(name)) == [("registry.value", "3406", "3499")]


def test_a_file_may_hold_a_list_alone():
    write("kinds.js", HEADS["js"])
    name = write(
        "feed.js", f'import {{ {REST} }} from "./kinds.js";\nconst TAGGED_KINDS = [{REST}];'
    )
    assert [(finding["rule"], finding["line"]) for finding in gate(name)] == [
        ("registry.subscription", 2)
    ]


STRANGERS = [
    ("js", "/* export const AWARD_KIND = 1; */ const note = 'const AWARD_KIND = 1';"),
    ("js", "const result = compute(); const offer = () => 1; const claim = { amount: 1 };"),
    ("js", "const Stage = { OFFER: 'offer', AWARD: 'award' }, ORDER = { offer: 0, claim: 1 };"),
    ("js", "export const LEGACY_ACCEPT = 3405, DVM_OFFER = 5109, AWARD_KIND = AWARD;"),
    ("js", "export const KINDS = { OFFER, AWARD }; export default KINDS; exports.KINDS = KINDS;"),
    ("js", "const VERSION = '2.1.0', MOBEE_VERSION = '0.3.1', DB_VERSION = 4, TAG = 'div';"),
    ("js", "const NAMESPACE_TAG = 't', VERSION_TAG = 'v', SELLER_D_TAG = 'mobee-seller';"),
    ("js", "const MOBEE_TAG = 'mobee', MAXPLAYER_TAG = 'maxplayer', PROTOCOL_VERSION = 0;"),
    ("js", "const TRADE_KINDS = [OFFER, CLAIM, RESULT, AWARD, ACCEPT], BUYER_KINDS = [CLAIM];"),
    ("js", "const REPLY_KIND = { offer: CLAIM, feedback: FEEDBACK }, sellerOffers = [];"),
    ("js", "const K = { OFFER }; export default K; exports.K = MORE; const A = A.B, KINDS = [A];"),
    ("rs", "use a::*; use b::*; use c::*; const KINDS: &[u16] = &[UNSEEN];"),
    ("rs", "use a::a; use b::c::b; const KINDS: &[u16] = &[a::ONE, b::TWO];"),
    ("js", "const OLD_AWARD_KIND = 7000;"),
    ("js", "test('a', () => { const AWARD = 1; }); const HEARTBEAT_MS = 3406;"),
    (
        "rs",
        "#[cfg(all(unix, test))] const AWARD: u16 = 1; mod tests { const AWARD: u16 = 3499; }",
    ),
    ("rs", "#[cfg(test)] /// Doc.\n#[allow(x)] const JOB_AWARD_KIND: u16 = 3499;"),
    ("rs", "enum MessageKind { Offer, Award } enum ErrorKind { Reject = 1, Claim = 2 }"),
    ("rs", 'const PROTOCOL_VERSION: &str = "0"; const DISCOVERY_KINDS: &[u16] = &[0, 30617];'),
    (
        "go",
        "type Stage int\nconst (\nStageOffer Stage = iota\nStageAward\n)\nconst ( A = 1; B = 2 )",
    ),
    ("go", "type State int\nconst (\nOffer State = iota\nClaim\nAward\n)"),
    ("py", "class Step(Enum):\n    OFFER = auto()\n    AWARD = auto()\n    CLAIM = 'claim'"),
    ("py", "class C:\n  x: int = 3406\nK = C()\nTAGGED_KINDS = [*range(3400, 3406), 30340, K.x]"),
    ("rs", "impl Job { fn seconds(self) -> u16 { match self { Self::Award => 3400 } } }"),
    ("py", "class TestKinds:\n    AWARD_KIND = 1\nif __name__ == '__main__':\n    AWARD = 3499"),
]


@pytest.mark.parametrize(("ending", "text"), STRANGERS)
def test_no_false_alarm(ending, text):
    assert gate(write(f"kinds.{ending}", f"{HEADS[ending]}\n{text}\n")) == []


FAULTS = [
    ("js", "const KIND_AWARD = '3405';", ("registry.value", "3405", '"3405"')),
    ("js", "const MOBEE_TAG = 'mobe';", ("registry.value", '"mobee"', '"mobe"')),
    ("js", "const NAMESPACE = 'Mobee';", ("registry.value", '"mobee"', '"Mobee"')),
    ("js", "const MOBEE_TAG = 'mobee', VERSION = '1';", ("registry.value", '"0"', '"1"')),
    ("rs", 'const PROTOCOL_VERSION: &str = "1";', ("registry.value", '"0"', '"1"')),
    ("go", 'const Namespace string = "mobe"', ("registry.value", '"mobee"', '"mobe"')),
    ("py", "class Api:\n  AWARD_KIND = 3405\n  VERSION = '1'", ("registry.value", '"0"', '"1"')),
    ("go", "const MobeeVersion = 2", ("registry.value", '"0"', "2")),
    ("py", "OFFER = 5109", ("registry.value", "3401", "5109")),
    ("toml", '[tags]\nt = "maxplayer"', ("registry.value", '"mobee"', '"maxplayer"')),
]


def test_a_second_constant_with_another_of_the_markets_kinds():
    found = gate(write("kinds.js", f"{HEADS['js']}\nconst JOB_AWARD_KIND = 3406;\n"))
    assert ("registry.value", "3405", "3406") in brief(found)


@pytest.mark.parametrize(("ending", "text", "fault"), FAULTS)
def test_a_second_constant_is_checked_too(ending, text, fault):
    assert brief(gate(write(f"kinds.{ending}", f"{HEADS[ending]}\n{text}\n"))) == [fault]


@pytest.mark.spec("EVO-8")
@pytest.mark.parametrize(
    ("ending", "value"),
    [
        ("js", "Number(process.env.KIND)"),
        ("js", "config.accept ?? 3406"),
        ("js", "shifted(3406)"),
        ("js", "ACCEPT"),
        ("rs", "other_crate::ACCEPT"),
        ("rs", "1 << 99999"),
        ("go", "Shift(3406)"),
        ("py", "getenv(key='KIND', default=3406)"),
        ("py", "__import__('pathlib').Path('ran').touch()"),
    ],
)
def test_a_value_that_cannot_be_worked_out_fails(ending, value):
    name = write(f"kinds.{ending}", HEADS[ending].replace("3406", value))
    [found] = gate(name)
    assert (found["rule"], found["severity"]) == ("registry.unresolved", "error")
    assert (found["line"], found["expected"]) == (line_of(name, "ACCEPT"), "3406")
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("value", "severity"),
    [
        ("load()", "error"),
        (f"[{REST}, ACCEPT].filter(wanted)", "error"),
        (f"[{REST}, ...MORE]", "error"),
        (f"[{REST}, ACCEPT, ...MORE]", "warning"),
    ],
)
def test_a_list_that_cannot_be_worked_out_is_reported(value, severity):
    [found] = gate(write("kinds.js", f"{HEADS['js']}\nconst TAGGED_KINDS = {value};"))
    assert (found["rule"], found["severity"]) == ("registry.unresolved", severity)


@pytest.mark.spec("EVO-8")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("empty.rs", ""),
        ("empty.json", "{}"),
        ("other.js", "export const MOBEE_TAG = 'mobee', PROFILE = 0; // AWARD = 3405"),
        ("test.rs", "#![cfg(test)]\n" + HEADS["rs"]),
        ("circle.js", 'export * from "./circle.js";'),
    ],
)
def test_a_file_with_no_registry_fails(name, text):
    assert [finding["rule"] for finding in gate(write(name, text))] == ["registry.empty"]


def test_broken_syntax_is_an_error_near_kinds_and_a_warning_elsewhere():
    [found] = gate(write("a.js", HEADS["js"] + "\nfunction f() { let = = 1 }"))
    assert (found["rule"], found["severity"], found["line"]) == ("registry.syntax", "warning", 9)
    findings = gate(write("b.js", HEADS["js"] + "\nconst TAGGED_KINDS = [OFFER,"))
    assert ("registry.syntax", "error") in [
        (finding["rule"], finding["severity"]) for finding in findings
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_any_editors_file_is_read(encoding, ending):
    text = "# é\n" + HEADS["py"].replace("3406", "3499")
    Path("kinds.py").write_bytes(text.replace("\n", ending).encode(encoding))
    assert [(finding["actual"], finding["line"]) for finding in gate("kinds.py")] == [("3499", 8)]
