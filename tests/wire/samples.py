"""Messages that between them hold every tag of every profile, and edits of them."""

from hypothesis import strategies as st

from tests.support import MESSAGES
from tools.drafts import SELLER
from tools.later import later_examples
from tools.sessions import PrivateTurn, Turn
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
    *((profile, *sample) for profile in KINDS for sample in _fullest(profile)),
    *(("maxplayer-1", name, FREE.message(name)) for name in ("offer", "claim", "result")),
    ("maxplayer-1", "receipt", Trade("maxplayer-1", answer="Paid for.").receipt),
]


def _later_variants():
    """The tags of the later wire that its plain examples lack."""
    asked = [["param", "agent", "claude"], ["param", "harness_family", "claude-code"]]
    asked += [["param", "capability", "node", "rust"], ["param", "checks-env", "nix-flake"]]
    ending = [["turn_status", "needs_input"], ["context", "reset"]]
    usage = [
        ["wall_time", "9", "ms"],
        ["tokens", "5", "total"],
        ["metadata_trust", "seller-claimed"],
    ]
    first = Turn("maxplayer-1", session=True)
    public = Turn(session=True, answer="Done.")
    private = PrivateTurn(session=True, contribution=True)
    free = PrivateTurn(amount=0, free=True, answer="Done.")
    capacity = [["in_flight", "1"], ["slots", "2"], ["free_slots", "1"], ["serving", "1/2"]]
    yield "maxplayer-1", "offer", first.offer.plus(*asked, ["param", "harness_model", "large"])
    yield "maxplayer-1", "claim", first.claim
    yield "maxplayer-1", "result", first.next().result.plus(*ending)
    yield "maxplayer-1", "follow-up", first.close
    yield "maxplayer-1", "heartbeat", first.heartbeat.plus(*capacity)
    yield "maxplayer-2", "result", public.next().result.plus(*ending)
    yield "maxplayer-2", "accept", public.next().accept
    yield "maxplayer-2", "private-offer", private.offer.plus(*asked)
    yield "maxplayer-2", "private-claim", free.claim.plus(*CAPABILITIES[:2])
    yield "maxplayer-2", "private-result", private.next().result.plus(*ending, *usage)
    yield "maxplayer-2", "private-result", free.result
    yield "maxplayer-2", "private-accept", private.next().accept
    yield "maxplayer-2", "private-follow-up", private.close


LATER = [*((*key, draft) for key, draft in later_examples().items()), *_later_variants()]
FORMS = [*MESSAGES, *later_examples()]
TAGS = sorted({tuple(tag) for _, _, draft in SAMPLES + LATER for tag in draft.tags})
ODD = ["", " ", "0", "00", "-1", "1.5", "1\n", "A" * 64, "a" * 64, "a" * 40, "a" * 40 + "\n", "-x"]
ODD += [str(2**32), str(2**64), "root", "reply", "fork", "inline", "://", "\u0665", "\x7f"]
WORDS = sorted({*ODD, *(text for tag in TAGS for text in tag if len(text) < 30)})


def drafts(profile, name):
    return [draft for *key, draft in SAMPLES + LATER if key == [profile, name]]


def with_tags(draft, tags):
    """No schema looks inside the id or the signature, so they need not be right."""
    stated = {"id": "0" * 64, "pubkey": draft.key.pubkey, "created_at": 1, "kind": draft.kind}
    return stated | {"tags": tags, "content": draft.content, "sig": "0" * 128}


@st.composite
def edited(draw, originals, shuffled=True):
    draft = draw(st.sampled_from(originals))
    tags = [list(tag) for tag in draft.tags]
    for edit in draw(st.lists(st.sampled_from(["drop", "add", "cut", "grow", "set"]), max_size=3)):
        tag = tags[draw(st.integers(0, len(tags) - 1))]
        place = draw(st.integers(0, len(tag) - 1))
        word = st.sampled_from(WORDS) | st.text()
        if edit == "drop":
            tags.remove(tag)
        elif edit == "add":
            tags.append(list(draw(st.sampled_from(TAGS))))
        elif edit == "cut":
            del tag[place + 1 :]
        elif edit == "grow":
            tag.append(draw(word))
        else:
            tag[place] = draw(word)
    return draft.but(tags=draw(st.permutations(tags)) if shuffled else tags)


def label(value):
    return value if isinstance(value, str) else f"{len(value.tags)}-tags"
