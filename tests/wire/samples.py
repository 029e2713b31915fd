"""Messages that between them hold every tag of every profile, in the emitted order."""

from tests.support import MESSAGES
from tools.drafts import SELLER
from tools.trades import FORK, KINDS, Trade

CAPABILITIES = [
    ["agents", "claude", "codex"],
    ["harness_family", "claude-code", "codex"],
    ["capabilities", "rust", "node"],
    ["harness_model", "claude-code", "large"],
    ["harness_model", "codex", "small"],
]
USAGE = [
    ["tokens", "0", "reasoning"],
    ["tokens", "70", "cache_read"],
    ["tokens", "80", "cache_write"],
    ["cost", "0.25", "usd", "harness-reported-usd"],
]


def before(draft, name, *tags):
    index = draft.index(name)
    return draft.but(tags=[*draft.tags[:index], *tags, *draft.tags[index:]])


def _fullest(profile):
    trade = Trade(profile, target=SELLER, contribution=True)
    target = [["delivery", "git"], ["repo", FORK], ["branch", "main"]]
    offer = before(trade.offer, "job-class", *target)
    yield "result", before(trade.result, "t", *USAGE)
    if "heartbeat" not in KINDS[profile]:
        yield "offer", offer
        return
    yield "offer", before(offer, "p", ["param", "agent", "claude"])
    if profile != "maxplayer-1":
        yield "claim", before(trade.claim, "t", ["mobee_agent", "claude"])
        yield "heartbeat", trade.heartbeat.plus(["mobee_agent", "claude", "codex"])
        return
    machine = [["harness_variant", "mine"], ["hardware", "a laptop"]]
    yield "claim", before(trade.claim, "t", *CAPABILITIES)
    yield "heartbeat", trade.heartbeat.plus(*CAPABILITIES, *machine)
    yield "feedback", trade.feedback.plus(["reason_detail", "env_unprovisionable"])


FREE = Trade("maxplayer-1", amount=0, free=True, answer="Forty-two.\n")
PLAIN = [(profile, name, Trade(profile).message(name)) for profile, name in MESSAGES]
SAMPLES = [
    *PLAIN,
    *((profile, *each) for profile in KINDS for each in _fullest(profile)),
    *(("maxplayer-1", name, FREE.message(name)) for name in ("offer", "claim", "result")),
    ("maxplayer-1", "receipt", Trade("maxplayer-1", answer="Paid for.").receipt),
]


def label(value):
    return value if isinstance(value, str) else f"{len(value.tags)}-tags"
