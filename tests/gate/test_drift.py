"""`--against` on a project with no schemas: each mistake is caught, and no harmless edit is."""
# Each sample of source stays on one line.
# ruff: noqa: E501

import json
from pathlib import Path

import pytest

from tests.support import check_output

from . import market
from .support import brief, commit, gate, git, line_of, replace, report, write

TS, JS, GO = "web/feed.ts", "bot/seller.js", "relay/cmd/main.go"
RS, PY = "core/src/message.rs", "audit/count.py"
GO_KINDS = "relay/market/kinds.go"


@pytest.fixture(autouse=True)
def committed(project):
    commit(market.FILES | {"mobee-gate.toml": market.CONFIG})


def drift(*files, **options):
    found = gate(*files, against="HEAD", **options)
    return [finding for finding in found if finding["rule"] == "registry.drift"]


# The file, the edit, and the value that is lost with the one in its place.
MISTAKES = [
    (TS, ", Kind.Feedback]", "]", 3404, None),
    (TS, "      case Kind.Result:\n        return showDelivery(event);\n", "", 3403, None),
    (TS, "kind: Kind.Award", "kind: Kind.Accept", 3405, 3406),
    (TS, '"#e"', '"#a"', "e", "a"),
    (TS, "[GIFT_WRAP]", "[4]", 1059, 4),
    (TS, '["e", claim], ', "", "e", None),
    (TS, '"accepted"', '"accept"', "accepted", "accept"),
    (TS, '"root"', '"reply"', "root", "reply"),
    (TS, '["v", "0"]', '["v", "1"]', "0", "1"),
    (TS, '["t", NAMESPACE]', '["t", "market"]', "mobee", "market"),
    (TS, 'offer, "amount"', 'offer, "price"', "amount", "price"),
    ("web/kinds.ts", "1059", "1060", 1059, 1060),
    ("web/kinds.ts", "Accept: 3406", "Accept: 3405", 3406, 3405),
    ("web/kinds.ts", '"mobee"', '"mobe"', "mobee", "mobe"),
    (JS, "[3405, 3406]", "[3405]", 3406, None),
    (JS, "decisions(relay, me) {\n  return relay.list([{ kinds: [3405, ", "verdicts(relay, me) {\n  return relay.list([{ kinds: [", 3405, None),
    (JS, ', [3406, "accept"]', "", 3406, None),
    (JS, "v1/receipt", "v2/receipt", "mobee/v1/receipt-preimage", "mobee/v2/receipt-preimage"),
    (JS, "[DOMAIN, hash]", "[hash]", "mobee/v1/receipt-preimage", None),
    (JS, '=== "mobee"', '=== "maxplayer"', "mobee", "maxplayer"),
    (JS, 't[0] === "t"', 't[0] === "T"', "t", "T"),
    (JS, "/MOBEE_EXECUTION", "/MAXPLAYER_EXECUTION", "MOBEE_EXECUTION_SENTINEL", ...),
    (JS, "sentinel/v1", "sentinel/v2", "maxplayer-execution-sentinel/v1", ...),
    (GO, ", market.KindAccept}", "}", 3406, None),
    (GO, '"job-hash"', '"job_hash"', "job-hash", "job_hash"),
    (GO, '"p": {me}', '"e": {me}', "p", "e"),
    (GO, ', "t": {market.Topic}', ', "t": {"jobs"}', "mobee", "jobs"),
    (GO, '\tev.Tags = append(ev.Tags, nostr.Tag{"p", buyer})\n', "", "p", None),
    (GO, "Kind: market.KindResult", "Kind: market.KindFeedback", 3403, 3404),
    (GO, "3401,30340", "3401", 30340, None),
    (GO, "case market.KindAccept:", "case market.KindClaim:", 3406, 3402),
    (GO_KINDS, "\tKindAccept\n", "\t_\n\tKindAccept\n", 3406, 3407),
    (GO_KINDS, '"mobee"', '"mobee-dev"', "mobee", "mobee-dev"),
    (RS, "3406 => Some(Kind::Accept)", "3406 => Some(Kind::Award)", 3406, 3405),
    (RS, "Self::Accept => 3406", "Self::Accept => 3416", 3406, 3416),
    (RS, ", Kind::Accept.wire()", "", 3406, None),
    (RS, "3402..=3404", "3402..3404", 3404, None),
    (RS, '"kinds": [3401]', '"kinds": [5109]', 3401, 5109),
    (RS, '["mobee"]', '["mobi"]', "mobee", "mobi"),
    (RS, '"creq"', '"request"', "creq", "request"),
    (RS, '&str = "0"', '&str = "1"', "0", "1"),
    (RS, "contribution-tuple", "contribution", "mobee/v1/contribution-tuple", ...),
    (PY, "WINNER = 3405", "WINNER = 3406", 3405, 3406),
    (PY, "(Kind.ACCEPT, Kind.RECEIPT)", "(Kind.RECEIPT,)", 3406, None),
    (PY, "[Kind.OFFER, *CLOSING]", "[*CLOSING]", 3401, None),
    (PY, '"mint"', '"mints"', "mint", "mints"),
    (PY, 'found["amount"]', 'found["sats"]', "amount", "sats"),
    (PY, '"kind": 13', '"kind": 14', 13, 14),
    (PY, "Kind.AWARD: start", "Kind.ACCEPT: start", 3405, 3406),
    ("audit/kinds.py", "CLAIM = 3402", "CLAIM = 3420", 3402, 3420),
]  # fmt: skip


@pytest.mark.spec("EVO-11")
@pytest.mark.parametrize(("path", "old", "new", "lost", "replacement"), MISTAKES)
def test_a_mistake_is_one_finding(path, old, new, lost, replacement):
    replace(path, old, new)
    [found] = drift()
    assert (found["path"], found["severity"]) == (path, "error")
    assert found["expected"] == json.dumps(lost)
    if replacement is not ...:
        assert found["actual"] == ("none" if replacement is None else json.dumps(replacement))


@pytest.mark.parametrize(
    ("path", "one", "other"),
    [
        ("web/kinds.ts", "3405", "3406"),
        (TS, "showBid", "showNote"),
        (GO, '"award"', '"accept"'),
        (PY, "open_job", "start_job"),
    ],
)
def test_two_arms_that_change_places(path, one, other):
    for old, new in ((one, "§"), (other, one), ("§", other)):
        replace(path, old, new)
    assert [found["path"] for found in drift()] == [path, path]


def move(path, start, end, to, head=""):
    text = Path(path).read_text()
    piece = text[text.index(start) : text.index(end)]
    replace(path, piece, "")
    if to:
        write(to, head + piece)


def everywhere(folder, old, new):
    for path in Path(folder).rglob("*.*"):
        path.write_text(path.read_text().replace(old, new))


def edits(path, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        replace(path, old, new)


HARMLESS = {
    "reorder a list": lambda: edits(JS, "[3405, 3406]", "[3406, 3405]"),
    "reorder arms": lambda: edits(RS, "Self::Offer => 3401,", "", "=> 3406,", "=> 3406, Self::Offer => 3401,"),
    "reorder tags": lambda: edits(TS, '["t", NAMESPACE], ["v", "0"]', '["v", "0"], ["t", NAMESPACE]'),
    "rename a function": lambda: edits(GO, "sellerFilter", "verdicts"),
    "rename a class and a method": lambda: edits(TS, "Buyer", "Client", "award(", "choose("),
    "rename a constant": lambda: edits(PY, "WINNER", "CHOSEN"),
    "rename the kinds": lambda: everywhere("relay", "Kind" + "A", "KindJobA"),
    "rename an enum": lambda: edits(RS, "Kind", "Message"),
    "rename keys": lambda: everywhere("web", "Award", "AWARD"),
    "rename handlers": lambda: edits(TS, "showBid", "onClaim", "showNote", "onFeedback"),
    "reformat": lambda: edits(JS, '"', "'", ", ", ",\n  ", "3405", "3_405"),
    "change line endings": lambda: edits(PY, "\n", "\r\n"),
    "move a function": lambda: move(GO, "func sellerF", "func name", "relay/cmd/filter.go", 'package main\nimport "x/market"\n'),
    "move a constant": lambda: (move(PY, "WINNER =", "LUCKY", "audit/more.py"), edits(PY, "LUCKY", "from .more import WINNER\nLUCKY")),
    "move a file": lambda: git("mv", JS, "bot/index.js"),
    "move a registry": lambda: (git("mv", "relay/market", "relay/wire"), edits(GO, "market", "wire")),
    "extract a list": lambda: edits(JS, "[3405, 3406]", "WANTED", "const DOMAIN", "const WANTED = [3405, 3406];\nconst DOMAIN"),
    "extract a tag's name": lambda: edits(GO, '"job-hash"', "hashName", "const d", 'const hashName = "job-hash"\nconst d'),
    "extract a local": lambda: edits(GO, '"p", ', "party, ", "\tev := ", '\tconst party = "p"\n\tev := '),
    "extract a prefix": lambda: edits(JS, '"mobee/v1/receipt-preimage"', "`${NS}/v1/receipt-preimage`", "const DOMAIN", 'const NS = "mobee";\nconst DOMAIN'),
    "extract a helper": lambda: edits(TS, '["t", NAMESPACE], ["v", "0"]', "...marks()", "export class", 'function marks() { return [["t", NAMESPACE], ["v", "0"]]; }\nexport class'),
    "inline a constant": lambda: edits(PY, "WINNER = 3405\n", "", "WINNER", "3405"),
    "inline a list": lambda: edits(PY, "CLOSING = (Kind.ACCEPT, Kind.RECEIPT)\n", "", "*CLOSING", "Kind.ACCEPT, Kind.RECEIPT"),
    "inline a version": lambda: edits(RS, 'const VERSION: &str = "0";', "", "VERSION", '"0"'),
    "use the registry": lambda: edits(PY, "WINNER = 3405\n", "", "WINNER", "Kind.AWARD"),
    "import under another name": lambda: edits(PY, "Kind.", "K.", "import Kind", "import Kind as K"),
    "write out a range": lambda: edits(RS, "3402..=3404", "3404 | 3403 | 3402"),
    "write out iota": lambda: edits(GO_KINDS, "\tKindAccept\n", "\tKindAccept = 3406\n"),
    "merge a repeat": lambda: edits(PY, '    if event["kind"] == Kind.RECEIPT:\n        return 0\n', ""),
    "a switch becomes ifs": lambda: edits(GO, "switch ev.Kind {\n\tcase market.KindOffer:", "if ev.Kind == market.KindOffer {", "\tcase market.KindAward:", "\t} else if ev.Kind == market.KindAward {", "\tcase market.KindAccept:", "\t} else if ev.Kind == market.KindAccept {"),
    "add a kind": lambda: edits(JS, "[3405, 3406]", "[3405, 3406, 3407]"),
    "change ports": lambda: (edits(TS, "3400", "3401"), edits(GO, "= 3401", "= 8080")),
    "change times": lambda: edits(TS, "3406", "5000", "[3401, 3402]", "[100]"),
    "change sizes": lambda: (edits(RS, "= 3404", "= 4096"), edits(JS, "3400", "500")),
    "change other numbers": lambda: edits(PY, "3402", "7", '"retries": 14', '"retries": 3'),
    "change other strings": lambda: edits(JS, '["status", "amount", "model"]', '["state"]'),
    "change prose": lambda: (edits(PY, "kind 3405", "awards"), edits(TS, "the amount", "it")),
    "change tests": lambda: edits(RS, "vec![3400, 30340]", "vec![]"),
}  # fmt: skip


@pytest.mark.spec("EVO-11")
@pytest.mark.parametrize("name", HARMLESS)
def test_a_harmless_edit_raises_nothing(name):
    HARMLESS[name]()
    assert gate(against="HEAD") == []


def test_a_mistake_is_found_among_harmless_edits():
    for name in ("rename the kinds", "move a function"):
        HARMLESS[name]()
    edits("relay/cmd/filter.go", "sellerFilter", "verdicts", ", market.KindJobAccept", "")
    [found] = drift()
    assert (found["path"], found["expected"]) == ("relay/cmd/filter.go", "3406")
    assert found["line"] == line_of(found["path"], "Kinds:")


def test_a_function_that_is_deleted():
    move(JS, "function decisions", "function isMarket", None)
    assert {found["expected"] for found in drift()} == {"3405", "3406", '"p"'}


@pytest.mark.spec("EVO-3")
def test_an_acknowledgement_covers_its_one_change():
    replace(JS, "[3405, 3406]", "[3405]")
    entry = f'[[acknowledge]]\nchange = "{drift()[0]["change"]}"\nreason = "It polls."'
    write("mobee-gate.toml", market.CONFIG + entry)
    assert [found["rule"] for found in gate(against="HEAD")] == ["wire.acknowledged"]
    replace(JS, "[3405]", "[3406]")
    assert brief(drift()) == [("registry.drift", "3405", "none")]


def test_only_the_gated_and_the_scanned_files_are_held():
    replace(JS, "[3405, 3406]", "[3405]")
    assert gate("web/kinds.ts", TS, GO, against="HEAD") == []
    assert len(drift(JS)) == len(drift("web/kinds.ts", scan_paths=["bot"])) == 1
    write("mobee-gate.toml", '[scan]\npaths = ["web"]')
    assert drift() == []


def test_a_held_file_is_held_through_the_constants_that_it_imports():
    replace(GO_KINDS, '"mobee"', '"jobs"')
    assert [found["path"] for found in drift(GO)] == [GO_KINDS]


def test_the_list_says_what_is_held_and_what_is_not():
    document = report(list_checked=True)
    check_output("gate", document)
    held = {(entry["path"], entry["name"]): entry for entry in document["declarations"]}
    assert held[GO, "sellerFilter"]["values"] == [3405, 3406, "p", "t", "mobee"]
    assert held[GO_KINDS, "KindAward"]["checked_against"][0] == "the award of mobee-0"
    assert (GO, "defaultPort") not in held
    assert {22242, "creq-hash"} <= set(document["unmentioned"])
    assert not {3406, "job-hash", "0"} & set(document["unmentioned"])


def test_a_wrong_constant_is_not_reported_again_where_it_is_used():
    edits(PY, "WINNER = 3405", "WINNER = 3406", "def awards", "def chosen")
    assert [found["line"] for found in drift()] == [line_of(PY, "WINNER =")]
