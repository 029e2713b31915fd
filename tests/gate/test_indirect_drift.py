"""`--against` on edits that leave a value's count as it was, or that no name points to."""
# Each sample of source stays on one line.
# ruff: noqa: E501

import pytest

from .support import brief, commit, gate, replace, report, write

FILES = {
    "web/wire.js": """
export const AWARD = 3405;
export const ACCEPT = 3406;
export const ORDER = ["status", "e", "p"];
export const MARKET = "mobee";
export const PREFIX = "mobee/v1";
export const MARKER = "maxplayer-execution-sentinel/v1";
export const MAX_ROWS = 3403;
""",
    "web/main.js": """
import { ACCEPT, AWARD, MARKER, MARKET, PREFIX } from "./wire.js";

const REQUIRED = ["output", "amount"];
bus.on(AWARD, startWork);
bus.on(ACCEPT, sendInvoice);

export const route = (router) => router.add(AWARD, bid).add(ACCEPT, file);
export const isWhole = (offer) => REQUIRED.every((name) => offer.tags.some((t) => t[0] === name));
export const beat = (key) => sign(key, 30340, [["t", MARKET]]);
export const preimage = (hash) => [`${PREFIX}/receipt-preimage`, hash];
export const firstLine = (hash) => MARKER + " " + "job-hash=" + hash;
export const trace = (hash) => console.log(`job-hash=${hash}`);
export const isOurs = (k) => k >= 3400 && k <= 3406;
""",
    "relay/relay.go": """
package relay

var wanted = []string{"job-hash", "mint"}

func emit(n int) Event { return Event{Kind: n} }

func Beat() Event { return emit(30340) }

func Admits(k int) bool {
	switch k {
	case 3402, 3403, 3404:
		return true
	}
	return false
}

func Watch(c *Conn) {
	c.Sub("mine", Filter{Kinds: []int{3405, 3406}})
	c.Sub("open", Filter{Kinds: []int{3401}})
	c.Read(make([]byte, 3400))
}
""",
    "core/lib.rs": """
enum Step { Award = 3405, Accept }

fn tally(db: &Db) -> u64 {
    let hired = db.of(Step::Award as u16);
    let closed = db.of(Step::Accept as u16);
    hired - closed
}

fn is_trade(n: u16) -> bool { (3400..=3406).contains(&n) }

fn is_last(n: u16) -> bool { if let 3400 | 3404 = n { true } else { false } }

fn offers() -> Filter { Filter::new().kind(Kind::Custom(3401)) }
""",
    "bot/bot.py": """
def is_ours(event):
    return 3400 <= event.kind <= 3406


def first_line(digest):
    return f"maxplayer-execution-sentinel/v1 job-hash={digest}"


def chart(plot):
    plot.legend(["status", "output"])
""",
}
WIRE, JS, GO, RS, PY = FILES


def swap(path, one, other):
    return path, one, "§", other, one, "§", other


MISTAKES = {
    "two constants that one function uses": (RS, "Award = 3405, Accept", "Accept = 3405, Award"),
    "two statements of a file": swap(JS, "on(AWARD", "on(ACCEPT"),
    "two handlers": swap(JS, "startWork", "sendInvoice"),
    "two calls in a chain": swap(JS, "add(AWARD", "add(ACCEPT"),
    "two filters": swap(GO, "3405, 3406}", "3401}"),
    "two locals": swap(RS, "Award as", "Accept as"),
    "a statement is deleted": (JS, "bus.on(ACCEPT, sendInvoice);", ""),
    "a list with a short tag name": (WIRE, '"status", ', ""),
    "a list with a hyphenated tag name": (GO, ', "mint"', ""),
    "a list that is used on tags": (JS, '"output", ', ""),
    "a parameter that is used as a kind": (GO, "30340", "30304"),
    "an argument beside tags": (JS, "30340", "30304"),
    "a range": (RS, "..=3406", "..3406"),
    "a pattern": (RS, " | 3404", ""),
    "two comparisons": (JS, "<= 3406", "<= 3405"),
    "a chained comparison": (PY, "<= 3406", "<= 3405"),
    "the sentinel's key": (PY, "job-hash=", "hash="),
    "the sentinel's key in pieces": (JS, '"job-hash=" +', '"hash=" +'),
}  # fmt: skip
HARMLESS = {
    "statements change places": swap(JS, "AWARD, startWork", "ACCEPT, sendInvoice"),
    "handlers are renamed": (JS, "startWork", "begin", "sendInvoice", "bill"),
    "locals are renamed": (RS, "hired", "won", "closed", "done"),
    "two filters become one": (GO, '\tc.Sub("open", Filter{Kinds: []int{3401}})\n', "", "3405", "3401, 3405"),
    "cases become bounds": (GO, "switch k {\n\tcase 3402, 3403, 3404:", "if k >= 3402 && k <= 3404 {"),
    "a number is converted": (RS, "Kind::Custom(3401)", "3401.into()"),
    "a prefix is put together": (WIRE, '"mobee/v1"', 'MARKET + "/v1"'),
    "the sentinel's line is a template": (JS, 'MARKER + " " + "job-hash=" + hash', "`${MARKER} job-hash=${hash}`"),
    "a line of the log": (JS, "log(`job-hash=", "log(`id="),
    "labels": (PY, '["status", "output"]', '["State"]'),
    "another number becomes another kind": (WIRE, "3403", "3404"),
    "a buffer": (GO, "byte, 3400", "byte, 4096"),
}  # fmt: skip


def found_after(path, *edits):
    commit(FILES)
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        replace(path, old, new)
    return gate(against="HEAD")


@pytest.mark.spec("EVO-11")
@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake(name):
    places = {(found["rule"], found["path"]) for found in found_after(*MISTAKES[name])}
    assert places == {("registry.drift", MISTAKES[name][0])}


@pytest.mark.parametrize("name", HARMLESS)
def test_a_harmless_edit(name):
    assert found_after(*HARMLESS[name]) == []


def test_a_wrong_prefix_is_reported_where_it_makes_a_domain():
    [found] = found_after(WIRE, "mobee/v1", "mobee/v2")
    assert (found["path"], found["actual"]) == (JS, '"mobee/v2/receipt-preimage"')


def test_constants_that_name_each_other_pass_on_their_values():
    text = "const A = [3405, 3406, () => B], B = [() => A];\nconst feed = () => ({ kinds: A });"
    commit({"a.js": text})
    replace("a.js", "kinds: A", "kinds: [3405]")
    assert brief(gate(against="HEAD")) == [("registry.drift", "3406", "none")]


def test_the_list_has_a_constant_that_only_its_use_shows_to_be_a_wire_value():
    commit(FILES)
    values = {entry["name"]: entry["values"] for entry in report(list_checked=True)["declarations"]}
    assert (values["MARKET"], values["REQUIRED"]) == (["mobee"], ["output", "amount"])
    assert "MAX_ROWS" not in values


@pytest.mark.spec("EVO-12")
@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ('const TAGS = ["amount", "@"];', "job-hash", "job_hash"),
        ("const line = (h) => `maxplayer-execution-sentinel/v1 @${h}`;", "job-hash=", "job_hash="),
    ],
)
def test_a_slip_that_is_not_first(text, right, wrong):
    assert gate(write("a.js", text.replace("@", right))) == []
    found = gate(write("a.js", text.replace("@", wrong)))
    assert ("registry.slip", f'"{right}"', f'"{wrong}"') in brief(found)


def test_a_hashtag_or_a_column_is_no_slip():
    text = 'const tags = () => [["t", "models"]];\nconst COLUMNS = ["amount", "mint", "job_hash"];'
    assert gate(write("a.js", text)) == []
