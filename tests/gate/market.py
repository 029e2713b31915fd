"""A small market client in five languages, each written as its own programmers would."""
# Each sample of source stays on one line.
# ruff: noqa: E501

CONFIG = """
[[registry]]
path = "*/**/kinds.*"
"""

FILES = {
    "web/kinds.ts": """
export const Kind = {
  Receipt: 3400, Offer: 3401, Claim: 3402, Result: 3403,
  Feedback: 3404, Award: 3405, Accept: 3406, Heartbeat: 30340,
} as const;
export const GIFT_WRAP = 1059;
export const NAMESPACE = "mobee";
""",
    "web/feed.ts": """
import { GIFT_WRAP, Kind, NAMESPACE } from "./kinds";

const DEV_PORT = 3400;
const RETRY_DELAYS = [3401, 3402];

export function watchJob(pool: Pool, job: string) {
  return pool.subscribe({ kinds: [Kind.Claim, Kind.Result, Kind.Feedback], "#e": [job] }, (event) => {
    switch (event.kind) {
      case Kind.Claim:
        return showBid(event);
      case Kind.Result:
        return showDelivery(event);
      case Kind.Feedback:
        return showNote(event);
    }
  });
}

export const inbox = (me: string) => ({ kinds: [GIFT_WRAP], "#p": [me] });

function first(event: Event, name: string) {
  return event.tags.find((tag) => tag[0] === name)?.[1];
}

export class Buyer {
  award(job: string, claim: string, seller: string) {
    return this.sign({
      kind: Kind.Award,
      tags: [["status", "accepted"], ["e", job, "", "root"], ["e", claim], ["p", seller],
        ["t", NAMESPACE], ["v", "0"]],
    });
  }

  price(offer: Event) {
    console.log("reading the amount");
    return Number(first(offer, "amount"));
  }
}

setTimeout(() => server.listen(DEV_PORT), 3406);
""",
    "bot/seller.js": """
const { createHash } = require("crypto");

const DOMAIN = "mobee/v1/receipt-preimage";
const LABELS = new Map([[3401, "offer"], [3405, "award"], [3406, "accept"]]);

function decisions(relay, me) {
  return relay.list([{ kinds: [3405, 3406], "#p": [me], limit: 3400 }]);
}

function isMarket(ev) {
  return ev.tags.some((t) => t[0] === "t" && t[1] === "mobee");
}

function preimage(hash) {
  return JSON.stringify([DOMAIN, hash]);
}

function sentinel(dir, hash) {
  write(`${dir}/MOBEE_EXECUTION_SENTINEL`, `maxplayer-execution-sentinel/v1 job-hash=${hash}\\n`);
}

const columns = ["status", "amount", "model"];

module.exports = { decisions, isMarket, preimage, sentinel, LABELS };
""",
    "relay/market/kinds.go": """
package market

const (
	KindReceipt = 3400 + iota
	KindOffer
	KindClaim
	KindResult
	KindFeedback
	KindAward
	KindAccept
	KindHeartbeat = 30340
)

const Topic = "mobee"
""",
    "relay/cmd/main.go": """
package main

import "example.invalid/relay/market"

const defaultPort = 3401

func sellerFilter(me string) nostr.Filter {
	return nostr.Filter{
		Kinds: []int{market.KindAward, market.KindAccept},
		Tags:  nostr.TagMap{"p": {me}, "t": {market.Topic}},
	}
}

func name(ev *nostr.Event) string {
	switch ev.Kind {
	case market.KindOffer:
		return "offer"
	case market.KindAward:
		return "award"
	case market.KindAccept:
		return "accept"
	}
	return ""
}

func (s *Seller) result(job, hash, buyer string) nostr.Event {
	ev := nostr.Event{Kind: market.KindResult}
	ev.Tags = append(ev.Tags, nostr.Tag{"p", buyer})
	ev.Tags = append(ev.Tags, nostr.Tag{"p", s.key})
	ev.Tags = append(ev.Tags, nostr.Tag{"job-hash", hash})
	return ev
}

func request() string {
	return `["REQ","a",{"kinds":[3401,30340]}]`
}
""",
    "core/src/message.rs": """
const VERSION: &str = "0";
const CONTRIBUTION: &str = "mobee/v1/contribution-tuple";
const BUFFER_SIZE: usize = 3404;

pub enum Kind { Offer, Award, Accept }

impl Kind {
    pub fn parse(n: u16) -> Option<Kind> {
        match n {
            3401 => Some(Kind::Offer),
            3405 => Some(Kind::Award),
            3406 => Some(Kind::Accept),
            _ => None,
        }
    }

    pub fn wire(self) -> u16 {
        match self {
            Self::Offer => 3401,
            Self::Award => 3405,
            Self::Accept => 3406,
        }
    }
}

pub fn wanted() -> Vec<u16> {
    vec![Kind::Award.wire(), Kind::Accept.wire()]
}

pub fn is_update(event: &Event) -> bool {
    matches!(event.kind, 3402..=3404)
}

pub fn offers() -> Value {
    json!({"kinds": [3401], "#t": ["mobee"]})
}

pub fn claim_tags(creq: &str) -> Vec<Vec<String>> {
    vec![
        vec!["creq".to_string(), creq.to_string()],
        vec!["v".to_string(), VERSION.to_string()],
    ]
}

#[cfg(test)]
mod tests {
    fn sample() -> Vec<u16> { vec![3400, 30340] }
}
""",
    "audit/kinds.py": """
from enum import IntEnum


class Kind(IntEnum):
    RECEIPT = 3400
    OFFER = 3401
    CLAIM = 3402
    RESULT = 3403
    FEEDBACK = 3404
    AWARD = 3405
    ACCEPT = 3406
    HEARTBEAT = 30340
""",
    "audit/count.py": """
from .kinds import Kind

WINNER = 3405
LUCKY = 3402
CLOSING = (Kind.ACCEPT, Kind.RECEIPT)
HANDLERS = {Kind.OFFER: open_job, Kind.AWARD: start_job}


def fetch(relay):
    \"\"\"Ask for kind 3405, and the rest.\"\"\"
    return relay.query(kinds=[Kind.OFFER, *CLOSING])


def awards(events):
    return [event for event in events if event["kind"] == WINNER]


def paid(event):
    found = dict(event["tags"])
    if event["kind"] == Kind.RECEIPT and found.get("mint"):
        return int(found["amount"])
    if event["kind"] == Kind.RECEIPT:
        return 0


def seal(rumor):
    return {"kind": 13, "content": rumor, "retries": 14}
""",
}
