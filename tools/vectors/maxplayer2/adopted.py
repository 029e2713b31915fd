"""The edges of the messages that version 2 adopts: heartbeats, reviews, credit and swarms."""

import json

from ...drafts import BUYER, RIVAL, SELLER, Draft
from ...later import OTHER_MINT, START, lot, lot_status, review, review_request, subject_of
from ...trades import MINT
from ..cases import MAXPLAYER_1, Cases, Data
from .adopted_forms import SAFETY, edited, lenient_heartbeat, swarm_event
from .jobs import OTHER_HASH, PUBLIC, MessageCases

# Fields that are known together or not at all.
_ADMISSION = ["admits_pool", "admits_targeted"]
_CAPACITY = ["slots", "free_slots"]
_MAX_CREDIT_TAGS = 16


def _heartbeats() -> Cases:
    read = MessageCases(MAXPLAYER_1, "heartbeat")
    whole = lenient_heartbeat()
    heartbeat = whole.draft
    for name, draft, unknown_fields in (
        ("wrong-in_flight", heartbeat.put(["in_flight", "many"]), ["in_flight"]),
        ("repeated-in_flight", heartbeat.plus(["in_flight", "1"]), ["in_flight"]),
        ("wrong-takes_payment", heartbeat.put(["takes_payment", "later"]), ["takes_free"]),
        ("wrong-admits_pool", heartbeat.put(["admits_pool", "named"]), _ADMISSION),
        ("wrong-admits_targeted", heartbeat.put(["admits_targeted", "some"]), _ADMISSION),
        ("half-admission", heartbeat.without("admits_targeted"), _ADMISSION),
        ("wrong-slots", heartbeat.put(["slots", "0"]).put(["free_slots", "0"]), _CAPACITY),
        ("wrong-free_slots", heartbeat.put(["free_slots", "5"]), _CAPACITY),
        ("half-capacity", heartbeat.without("slots"), _CAPACITY),
        ("wrong-serving", heartbeat.put(["serving", "4/3"]), ["serving"]),
        ("no-harness", heartbeat.put(["serving", "0/0"]), ["serving"]),
        ("wrong-status", heartbeat.without("serving").plus(["status", "asleep"]), ["serving"]),
    ):
        words = f"with a fault that only makes a value unknown: {name}"
        yield read.valid(name, words, "MSG-10", draft)

        form = whole.vary(name, words, draft, **dict.fromkeys(unknown_fields))
        yield read.decoded(form, "MSG-10")


def _malformed_content(read: MessageCases, draft: Draft, cites: str) -> Cases:
    key, value = next(iter(json.loads(draft.content).items()))
    repeated = f"{draft.content[:-1]},{json.dumps(key)}:{json.dumps(value)}}}"
    for name, words, spoilt in (
        ("not-json", "is not JSON", draft.but(content="Any text.")),
        ("unknown-key", "has an unknown key", edited(draft, note="x")),
        ("repeated-key", "repeats a key", draft.but(content=repeated)),
    ):
        yield read.invalid(
            f"content-{name}", f"whose content {words}", cites, spoilt, "content.shape"
        )


def _review_subjects() -> Cases:
    offer = PUBLIC.offer
    result = PUBLIC.result
    for message, make in (("review-request", review_request), ("review", review)):
        read = MessageCases(MAXPLAYER_1, message)
        yield from _malformed_content(read, make(offer, offer), "REV-1")

        rows: list[tuple[str, str, Draft, Data, str]] = [
            ("offer", "names another offer", result, {"offer": OTHER_HASH}, "binding"),
            ("event", "names another event", result, {"event": OTHER_HASH}, "binding"),
            ("other-offer", "is an offer, but not the root", result, {"kind": 3401}, "binding"),
            ("follow-up", "is a follow-up with the offer's id", offer, {"kind": 3412}, "binding"),
            ("commit", "is an offer with a commit", offer, {"commit": PUBLIC.commit}, "shape"),
            ("kind", "is a claim", result, {"kind": 3402}, "shape"),
        ]
        for name, words, event, changes, rule in rows:
            stated = subject_of(offer, event) | changes
            if message == "review":
                draft = edited(make(offer, event), subject=stated)
            else:
                draft = edited(make(offer, event), **stated)
            words = f"whose subject {words}"
            yield read.invalid(f"subject-{name}", words, "REV-1", draft, f"content.{rule}")


def _scored(safe: float, unsafe: float, label: str = "safe") -> Data:
    """The change that gives a review these probabilities and this label."""
    return {
        "results": [SAFETY | {"label": label, "probabilities": {"safe": safe, "unsafe": unsafe}}]
    }


def _verdicts() -> Cases:
    read = MessageCases(MAXPLAYER_1, "review")
    whole = review(PUBLIC.offer, PUBLIC.offer)
    other = {"classifier": "style", "version": "7", "label": "tidy", "probabilities": {"tidy": 0.4}}
    for name, words, changes in (
        ("unsafe", "whose label is unsafe", _scored(0.25, 0.75, "unsafe")),
        ("tie", "whose probabilities are equal", _scored(0.5, 0.5, "unsafe")),
        ("certain", "whose probabilities are whole numbers", _scored(1, 0)),
        ("sum-near", "whose sum is off by 0.0000005", _scored(0.9, 0.1000005)),
        ("two-classifiers", "with a further classifier", {"results": [other, SAFETY]}),
    ):
        yield read.valid(name, words, "REV-2", edited(whole, **changes))

    third = SAFETY | {"probabilities": {"safe": 0.9, "unsafe": 0.1, "odd": 0.0}}
    rows: list[tuple[str, str, Data]] = [
        ("sum-off", "whose sum is off by 0.000002", _scored(0.9, 0.100002)),
        ("smaller-label", "whose label is the less likely", _scored(0.25, 0.75)),
        ("no-results", "that is ok and has no result", {"results": []}),
        ("no-safety", "with no result for execution safety", {"results": [other]}),
        ("classifier-twice", "with two results of one classifier", {"results": [SAFETY] * 2}),
    ]
    for name, words, changes in rows:
        yield read.invalid(name, words, "REV-2", edited(whole, **changes), "review.results")

    rows = [
        ("ok-with-code", "that is ok and has an error code", {"error_code": "late"}),
        ("error-no-code", "that failed with no error code", {"status": "error", "results": []}),
        ("error-results", "that failed and has results", {"status": "error", "error_code": "late"}),
        ("third-probability", "with a third probability", {"results": [third]}),
        ("safety-version", "of another version", {"results": [SAFETY | {"version": "2"}]}),
    ]
    for name, words, changes in rows:
        yield read.invalid(name, words, "REV-2", edited(whole, **changes), "content.shape")


def _credit_limits() -> Cases:
    for message, draft in (("lot", lot()), ("lot-status", lot_status())):
        read = MessageCases(MAXPLAYER_1, message)
        padding = [["client", "x"]] * (_MAX_CREDIT_TAGS - len(draft.tags))
        yield from _malformed_content(read, draft, "CRD-1")

        for name, at_limit, past_limit, rule in (
            (
                "tags",
                draft.plus(*padding),
                draft.plus(*padding, ["client", "x"]),
                "event.too-large",
            ),
            (
                "element",
                draft.plus(["client", "\xe9" * 256]),
                draft.plus(["client", "\xe9" * 256 + "x"]),
                "event.too-large",
            ),
            (
                "content",
                draft.but(content=draft.content.ljust(8192)),
                draft.but(content=draft.content.ljust(8193)),
                "content.shape",
            ),
        ):
            yield read.valid(f"most-{name}", f"at the limit on its {name}", "CRD-1", at_limit)
            yield read.invalid(
                f"over-{name}", f"past the limit on its {name}", "CRD-1", past_limit, rule
            )


def _credit() -> Cases:
    read = MessageCases(MAXPLAYER_1, "lot")
    whole = lot()
    give = {"mint_url": MINT, "net": 64, "unit": "sat"}
    other_time = START + 86401
    for name, words, draft, rule in (
        ("give", "disagree on what is given", whole.put(["g", f"{MINT}/b"]), "content.binding"),
        ("want", "disagree on what is wanted", whole.put(["w", f"{MINT}/b"]), "content.binding"),
        (
            "time",
            "disagree on the time",
            whole.put(["expiration", str(other_time)]),
            "content.binding",
        ),
        ("maker", "name another maker", whole.but(key=RIVAL), "content.binding"),
        ("lapse", "lapse a second early", whole.later(1), "content.binding"),
        ("one-mint", "name one mint", edited(whole, want=give).put(["w", MINT]), "tag.conflict"),
        ("nothing", "give nothing", edited(whole, give=give | {"net": 0}), "content.shape"),
    ):
        yield read.invalid(f"terms-{name}", f"whose tags and terms {words}", "CRD-1", draft, rule)

    words = "with two values in its g tag"
    draft = whole.put(["g", MINT, OTHER_MINT])
    yield read.invalid("longer-g", words, "CRD-1", draft, "tag.value")

    read = MessageCases(MAXPLAYER_1, "lot-status")
    words = "whose tag and content name two lots"
    draft = lot_status(lot_id=OTHER_HASH)
    yield read.invalid("other-lot", words, "CRD-1", draft, "content.binding")

    words = "that repeats a lot which is not sold"
    draft = lot_status(lot=whole.signed())
    yield read.invalid("unsold-lot", words, "CRD-1", draft, "content.shape")


def _swarms() -> Cases:
    job = swarm_event("swarm-job")
    joined = swarm_event("membership")
    decided = swarm_event("decision")
    rivals = f"30344:{RIVAL.pubkey}:math"
    physics = f"30344:{BUYER.pubkey}:physics"
    for message, name, words, draft in (
        ("swarm-job", "other-buyer", "in another buyer's swarm", job.put(["a", rivals])),
        ("swarm-job", "no-time", "that ends as it starts", job.put(["ends", job.tag("starts")[1]])),
        (
            "membership",
            "other-d",
            "at another's address",
            joined.put(["d", f"{RIVAL.pubkey}:math"]),
        ),
        ("membership", "other-p", "that names another buyer", joined.put(["p", RIVAL.pubkey])),
        ("membership", "other-a", "that names another swarm", joined.put(["a", physics])),
        ("decision", "other-buyer", "in another buyer's swarm", decided.put(["a", rivals])),
        ("decision", "other-p", "that names another seller", decided.put(["p", RIVAL.pubkey])),
        ("decision", "other-a", "that names another swarm", decided.put(["a", physics])),
        ("decision", "no-a", "with a slug and no swarm", decided.without("a")),
        ("decision", "no-slug", "with a swarm and no slug", decided.put(["d", SELLER.pubkey])),
    ):
        yield MessageCases(MAXPLAYER_1, message).invalid(
            name, words, "SWM-1", draft, "tag.conflict"
        )


def cases() -> Cases:
    for part in (_heartbeats, _review_subjects, _verdicts, _credit_limits, _credit, _swarms):
        yield from part()
