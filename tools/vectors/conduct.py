"""What the buyer's and the seller's chapters forbid, and an observer can see."""

from ..drafts import RIVAL, STRANGER
from ..trades import Trade, creq_of
from .scenarios import Scenario, Scenarios, having


def conduct(trade: Trade) -> Scenarios:
    awarded = trade.healthy()[:3]
    title = "The seller signs its claim again."
    events = [*awarded, trade.claim.later(1)]
    yield Scenario("claim-twice", title, "OBS-8 SEL-1", events, "awarded", remark="claim.repeated")

    title = "A rival claims five minutes after the award."
    events = [*awarded, trade.but(seller=RIVAL).claim.later(305)]
    rule = "claim.after-award"
    yield Scenario("claim-after-award", title, "OBS-8 SEL-1", events, "awarded", remark=rule)

    title = "The seller signs its failure again."
    events = [*awarded, trade.feedback, trade.feedback.later(1)]
    rule = "feedback.repeated"
    yield Scenario("failure-twice", title, "OBS-8 SEL-2", events, "failed", remark=rule)

    lock = {"k": "P2PK", "d": f"02{STRANGER.pubkey}"}
    locked = having(trade, creq=creq_of(trade.request(nut10=lock)))
    title = "The buyer awards a claim that asks for a lock to another key."
    events = locked.healthy()[:3]
    yield Scenario("foreign-lock", title, "OBS-8 BUY-6", events, "awarded", remark="award.lock")

    title = "The seller gives two heartbeats the same date."
    events = [*awarded, trade.heartbeat, trade.heartbeat.put(["accepting", "n"])]
    rule = "heartbeat.same-time"
    yield Scenario("heartbeats-at-once", title, "OBS-8 SEL-8", events, "awarded", remark=rule)

    yield from _out_of_order(trade)


def _out_of_order(trade: Trade) -> Scenarios:
    claimed = trade.healthy()[:2]
    title = "The result is dated ten minutes before the award."
    events = [*claimed, trade.award.later(990), trade.result, trade.accept.later(990)]
    yield Scenario("early-result", title, "OBS-8 SEL-3", events, "accepted", remark="result.early")

    title = "The award is dated ten minutes after the accept."
    events = [*claimed, trade.accept, trade.award.later(1036)]
    rule = "award.after-accept"
    yield Scenario("award-after-accept", title, "OBS-8 BUY-3", events, "accepted", remark=rule)

    title = "The accept is dated ten minutes before the result."
    events = [*claimed, trade.award, trade.accept, trade.result.later(646)]
    yield Scenario("early-accept", title, "OBS-8 BUY-9", events, "accepted", remark="accept.early")


def blank_answer(trade: Trade) -> Scenarios:
    blank = trade.but(answer=" \n")
    yield Scenario(
        "blank-answer",
        "An inline answer is only white space.",
        "OBS-8 SEL-14",
        blank.healthy()[:4],
        "delivered",
        remark="result.blank",
        trade=blank,
    )
    separator = trade.but(answer="\x1c")
    yield Scenario(
        "separator-answer",
        "An inline answer is U+001C, which is not white space.",
        "OBS-8 SEL-14",
        separator.healthy()[:4],
        "delivered",
        trade=separator,
    )
