"""Reviews, credit and swarms with every tag spelled out, and one example of every message.

Nothing here reads the schemas or uses mobee_proto, so it can be a witness against both.
"""

from functools import cache

from .drafts import BUYER, SELLER, Draft, compact
from .sessions import SERVICE, V1, PrivateTurn, Turn
from .trades import KINDS, MINT, Trade

START = 1785000000
OTHER_MINT = "https://cashu.example"
SWARM = f"30344:{BUYER.pubkey}:math"
TRADE_MESSAGES = ("offer", "claim", "award", "result", "accept", "reject", "feedback", "receipt")
LATER_KINDS = {
    "follow-up": 3412,
    "review-request": 3409,
    "review": 3408,
    "lot": 3410,
    "lot-status": 3411,
    "swarm": 30344,
    "swarm-job": 30341,
    "membership": 30342,
    "decision": 30343,
}


def subject_of(offer: Draft, event: Draft, commit: str | None = None) -> dict[str, object]:
    """The JSON object that says which event of which job is reviewed."""
    return {"offer": offer.id, "event": event.id, "kind": event.kind, "commit": commit}


def _about(offer: Draft, event: Draft) -> list[list[str]]:
    return [*V1, ["e", offer.id, "", "root"], ["e", event.id, "", "reply"]]


def review_request(offer: Draft, event: Draft) -> Draft:
    asked = [["p", SERVICE.pubkey], ["classifier", "execution-safety", "1"]]
    tags = [*_about(offer, event), *asked, ["request_nonce", "ab" * 16]]
    return Draft(SELLER, event.created_at + 1, 3409, tags, compact(subject_of(offer, event)))


def review(offer: Draft, event: Draft) -> Draft:
    verdict = {"label": "safe", "probabilities": {"safe": 0.98, "unsafe": 0.02}}
    report = {
        "schema": 1,
        "subject": subject_of(offer, event),
        "input_sha256": "cd" * 32,
        "status": "ok",
        "results": [{"classifier": "execution-safety", "version": "1"} | verdict],
        "error_code": None,
    }
    return Draft(SERVICE, event.created_at + 2, 3408, _about(offer, event), compact(report))


def lot() -> Draft:
    terms = {
        "deadline_policy": {"long_seconds": 3600, "min_gap_seconds": 2700, "short_seconds": 900},
        "expires_at": START + 86400,
        "fee_policy": "sender-funds-net-v1",
        "give": {"mint_url": MINT, "net": 64, "unit": "sat"},
        "maker_trade_pubkey": SELLER.pubkey,
        "trade_v": 1,
        "want": {"mint_url": OTHER_MINT, "net": 48, "unit": "sat"},
    }
    sides = [["g", MINT], ["w", OTHER_MINT], ["u", "sat"], ["x", "sat"]]
    tags = [*V1, *sides, ["expiration", str(START + 86400)]]
    return Draft(SELLER, START, 3410, tags, compact(terms))


def lot_status(**changes: object) -> Draft:
    revision = {"trade_v": 1, "lot_id": lot().id, "seq": 1, "prev": lot().id, "status": "available"}
    return Draft(SELLER, START + 1, 3411, [*V1, ["e", lot().id]], compact(revision | changes))


def _swarms() -> dict[str, Draft]:
    swarm = [["d", "math"], ["name", "Mathematics"], ["status", "open"], ["tasks", "public"]]
    job = [
        ["d", "primes"],
        ["a", SWARM],
        ["title", "Count the primes"],
        ["starts", str(START + 600)],
        ["ends", str(START + 4200)],
        ["status", "completed"],
        ["budget", "1000", "sat"],
        ["update", "Half are counted."],
        ["result", "There are many."],
    ]
    joined = [
        ["d", f"{BUYER.pubkey}:math"],
        ["a", SWARM],
        ["p", BUYER.pubkey],
        ["since", str(START)],
        ["minutes", "60"],
        ["status", "joined"],
    ]
    membership = Draft(SELLER, START, 30342, V1 + joined, "Glad to help.")
    decided = [
        ["d", f"{SELLER.pubkey}:math"],
        ["a", SWARM],
        ["p", SELLER.pubkey],
        ["decision", "accepted"],
        ["e", membership.id],
    ]
    return {
        "swarm": Draft(BUYER, START, 30344, V1 + swarm, "Sums and proofs."),
        "swarm-job": Draft(BUYER, START, 30341, V1 + job, "Count them all."),
        "membership": membership,
        "decision": Draft(BUYER, START, 30343, V1 + decided, "Known to us."),
    }


@cache
def later_examples() -> dict[tuple[str, str], Draft]:
    """An event for each message or form that `Trade` does not have, by profile and name."""
    public = Turn(session=True)
    private = PrivateTurn(target=SELLER, session=True)
    second = Turn(profile="maxplayer-1", session=True).next()
    version_1 = {
        "turn-accept": second.accept,
        "turn-feedback": second.feedback,
        "follow-up": public.next().follow_up,
        "review-request": review_request(public.offer, public.offer),
        "review": review(public.offer, public.offer),
        "lot": lot(),
        "lot-status": lot_status(),
        **_swarms(),
    }
    version_2 = {name: public.message(name) for name in TRADE_MESSAGES}
    version_2 |= {f"private-{name}": private.message(name) for name in TRADE_MESSAGES}
    version_2["private-follow-up"] = private.next().follow_up
    examples = {("maxplayer-1", name): draft for name, draft in version_1.items()}
    examples |= {("maxplayer-2", name): draft for name, draft in version_2.items()}
    return examples


def example(profile: str, message: str) -> Draft | None:
    """An event of this message in this profile, if there is one."""
    if message in KINDS.get(profile, ()):
        return Trade(profile).message(message)
    return later_examples().get((profile, message))
