"""A second project for `--against`, in the styles that SDKs and frameworks lead to."""
# Each sample of source stays on one line.
# ruff: noqa: E501

import pytest

from .support import commit, gate, replace

FILES = {
    "src/wire.rs": """
use nostr_sdk::prelude::*;
pub const MARKET: &str = "mobee";
pub mod kinds {
    pub const BASE: u16 = 3400;
    pub const CLAIM: u16 = BASE + 2;
    pub const AWARD: u16 = BASE + 5;
    pub const ACCEPT: u16 = BASE + 6;
}
fn marks() -> Vec<Tag> { vec![tag("job-hash", h), tag("amount", "1"), tag("v", "0")] }
pub fn domain() -> String { format!("{}/v1/receipt-preimage", MARKET) }
""",
    "src/seller.rs": """
use crate::wire::{kinds::*, MARKET};
impl Seller {
    pub async fn run(&self) -> Result<()> {
        let filter = Filter::new()
            .kinds([Kind::Custom(AWARD), Kind::Custom(ACCEPT)])
            .hashtag(MARKET)
            .limit(3400);
        tokio::select! {
            Some(ev) = self.next() => { if ev.kind == Kind::Custom(30340) { self.beat(); } }
            _ = sleep(Duration::from_millis(3401)) => {}
        }
        Ok(())
    }
    fn claim(&self, creq: &str) -> EventBuilder {
        EventBuilder::new(Kind::from(CLAIM), "")
            .tag(Tag::parse(["status", "processing"]).unwrap())
            .tag(Tag::custom(TagKind::custom("creq"), [creq]))
    }
    fn read(tag: &[&str]) -> u8 {
        match tag { ["amount", n, "sat"] => 1, ["repo", ..] => 2, _ => 0 }
    }
}
""",
    "app/protocol.ts": """
export enum EventType { Offer = 3401, Claim, Result, Feedback, Award, Accept }
export type Decision = 3405 | 3406;
export interface Beat { kind: 30340; content: string }
export const TAGS = { jobHash: "job-hash", sum: "amount", repo: "repo" } as const;
export default { wrap: { kind: 1059 }, poll: 3400 };
""",
    "app/Jobs.tsx": """
import { EventType as T, TAGS } from "@/protocol";
export const Jobs = ({ me }) => {
  const shown = new Set([T.Offer, T.Award]);
  const events = useSubscribe([{ kinds: [...shown], authors: [me] }, { kinds: [0] }]);
  const done = events.filter((e) => [3400, 3406].includes(e.kind));
  if (events.length === 0) return null;
  return <List width={3402} status="status" rows={done.map((e) => e.tagValue(TAGS.jobHash))} />;
};
ndk.subscribe({ kinds: [T.Feedback], "#t": ["mobee"] });
""",
    "store/store.go": """
package store
type Kind int
const (
	Offer  Kind = 3401
	Award  Kind = 3405
	Accept Kind = 3406
)
var stored = map[Kind]bool{Offer: true, Award: true, Accept: true}
func ask(c *Conn, kinds ...int) {}
func (d *DB) Sync(c *Conn) {
	ask(c, 3403)
	d.Query("SELECT id FROM events WHERE kind IN (3405, 3406)")
	time.Sleep(3400 * time.Millisecond)
}
func version(tags [][]string) bool {
	for _, t := range tags {
		if len(t) > 1 && t[0] == "v" && t[1] == "0" { return true }
	}
	return false
}
func isDecision(k Kind) bool { return k == Award || k == Accept }
""",
    "py/roles.py": """
import logging
log = logging.getLogger("mobee")
SENTINEL = "MOBEE_EXECUTION_SENTINEL"
WATCHED = {3402, 3403}
WATCHED |= {3404}

class Receipt(Message):
    kind = 3400
    def tags(self):
        out = [("job-hash", self.hash), ("mint", self.mint)]
        out.append(("sig", "seller", self.sig))
        return out

@on(kind=3405)
def start(event, retries=3):
    subprocess.run(["git", "commit", "-m", "result"])
    (event.folder / SENTINEL).write_text("ok")

FEEDS = {"mine": {"kinds": [3405, 3406]}, "theirs": {"kinds": [3402]}}
NAMES = {3405: "award", 3406: "accept"}
COLOURS = {3405: "red", 3406: "blue"}

def is_current(event):
    return get(event, "v") == "0"

def route(event):
    match event.kind:
        case 3401 | 3402:
            return bid(event)
        case 3406:
            return close(event)

if __name__ == "__main__":
    listen(kinds=[3401, 30340])
""",
}
RS, TSX, GO, PY = "src/seller.rs", "app/Jobs.tsx", "store/store.go", "py/roles.py"
WIRE, TS = "src/wire.rs", "app/protocol.ts"

MISTAKES = [
    (WIRE, '"amount"', '"sum"'),
    (WIRE, '"0"', '"1"'),
    (PY, '== "0"', '== "1"'),
    (PY, '"accept"', '"award"'),
    (PY, "[3405, 3406]", "[3405]", "[3402]", "[3402, 3406]"),
    (WIRE, "BASE + 6", "BASE + 5"),
    (WIRE, "= 3400", "= 3500"),
    (WIRE, "/v1/", "/v0/"),
    (WIRE, '"mobee"', '"mobee2"'),
    (RS, ", Kind::Custom(ACCEPT)", ""),
    (RS, ".hashtag(MARKET)", ""),
    (RS, "30340", "30430"),
    (RS, "from(CLAIM)", "from(AWARD)"),
    (RS, "processing", "pending"),
    (RS, '"creq"', '"req"'),
    (RS, '"sat"', '"sats"'),
    (RS, '"repo"', '"url"'),
    (TS, "Feedback, Award", "Award, Feedback"),
    (TS, "3405 | 3406", "3405"),
    (TS, "30340", "30341"),
    (TS, "job-hash", "jobhash"),
    (TS, '"amount"', '"sum"'),
    (TS, "1059", "1058"),
    (TSX, "T.Offer, T.Award", "T.Offer"),
    (TSX, "kinds: [0]", "kinds: [3]"),
    (TSX, "[3400, 3406]", "[3400]"),
    (TSX, "TAGS.jobHash", "TAGS.repo"),
    (TSX, "[T.Feedback]", "[T.Result]"),
    (GO, ", Accept: true", ""),
    (GO, "Accept: true", "Accept: false"),
    (GO, "3403", "3404"),
    (GO, "(3405, 3406)", "(3405)"),
    (GO, '"0"', '"1"'),
    (GO, " || k == Accept", ""),
    (PY, '_SENTINEL"', '"'),
    (PY, "{3402, 3403}", "{3402}"),
    (PY, "kind = 3400", "kind = 3401"),
    (PY, ', ("mint", self.mint)', ""),
    (PY, '"seller"', '"buyer"'),
    (PY, "kind=3405", "kind=3406"),
    (PY, "3401 | 3402", "3401"),
    (PY, "[3401, 30340]", "[3401]"),
]
HARMLESS = [
    (PY, '"blue"', '"red"'),
    (WIRE, "BASE + 6", "3406"),
    (WIRE, "BASE + 6", "AWARD + 1"),
    (WIRE, 'format!("{}/v1/receipt-preimage", MARKET)', '"mobee/v1/receipt-preimage".into()'),
    (WIRE, '"{}/v1/receipt-preimage", MARKET', '"{MARKET}/v1/receipt-preimage"'),
    (RS, "[Kind::Custom(AWARD), Kind::Custom(ACCEPT)]", "[ACCEPT, AWARD].map(Kind::Custom)"),
    (RS, "(ACCEPT)", "(crate::wire::kinds::ACCEPT)"),
    (RS, "3400", "10", "3401", "10"),
    (RS, "Seller", "Worker", "fn claim", "fn bid", "creq: ", "invoice: ", "[creq]", "[invoice]"),
    (RS, "30340", "Self::BEAT", "impl Seller {", "impl Seller { const BEAT: u16 = 30340;"),
    (RS, '"processing"', "BUSY", "impl Seller", 'static BUSY: &str = "processing";\nimpl Seller'),
    (TS, "Award, Accept }", "Accept = 3406, Award = 3405 }"),
    (TS, "3405 | 3406", "EventType.Accept | EventType.Award"),
    (TS, "poll: 3400", "poll: 500"),
    (TS, "sum:", "price:"),
    (TSX, "TAGS.jobHash", '"job-hash"'),
    (TSX, "[3400, 3406].includes(e.kind)", "e.kind === T.Accept || e.kind === 3400"),
    (TSX, "[3400, 3406].includes(e.kind)", "isDone(e)", "ndk.", "function isDone(e) { return [3400, 3406].includes(e.kind) }\nndk."),
    (TSX, "3402", "100", '"status"', '"state"', "=== 0", "< 1"),
    (TSX, "  const shown = new Set([T.Offer, T.Award]);\n", "", "export const Jobs", "const shown = [T.Award, T.Offer];\nexport const Jobs"),
    (TSX, "ndk.subscribe(", "export function start() { ndk.subscribe(", '"] });', '"] }); }'),
    (GO, "map[Kind]bool{Offer: true, Award: true, Accept: true}", "[]Kind{Accept, Award, Offer}"),
    (GO, "return k == Award || k == Accept", "switch k {\ncase Accept, Award:\nreturn true\n}\nreturn false"),
    (GO, "3400 *", "5 *", "Sync", "Pull", "DB", "Store"),
    (GO, "Award", "Won", "Accept", "Taken"),
    (GO, 't[0] == "v" && t[1] == "0"', 'slices.Equal(t, mark)', "func ask", 'var mark = []string{"v", "0"}\nfunc ask'),
    (PY, '"mobee"', "__name__", '"commit", "-m", "result"', '"push"'),
    (PY, "{3402, 3403}\nWATCHED |= {3404}", "frozenset(range(3402, 3405))"),
    (PY, "class Receipt", "class Proof", "out", "rows"),
    (PY, "case 3406:", "case K.DONE:", "log =", "class K(IntEnum):\n    DONE = 3406\nlog ="),
    (PY, "/ SENTINEL", '/ "MOBEE_EXECUTION_SENTINEL"', 'SENTINEL = "MOBEE_EXECUTION_SENTINEL"', ""),
    (PY, 'if __name__ == "__main__":', "def main():"),
]  # fmt: skip


def drift_after(path, *edits):
    commit(FILES)
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        replace(path, old, new)
    return [(found["rule"], found["path"]) for found in gate(against="HEAD")]


@pytest.mark.parametrize("edit", MISTAKES, ids=str)
def test_a_mistake(edit):
    assert set(drift_after(*edit)) == {("registry.drift", edit[0])}


@pytest.mark.parametrize("edit", HARMLESS, ids=str)
def test_a_harmless_edit(edit):
    assert drift_after(*edit) == []


def test_it_has_no_fault_to_begin_with():
    commit(FILES)
    assert gate(RS, TSX, scan_paths=["."]) == []
