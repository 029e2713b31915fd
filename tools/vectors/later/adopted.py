"""The edges of a heartbeat's later tags, of reviews, of credit and of swarms."""

import json

from ...drafts import BUYER, RIVAL, SELLER, Draft
from ...later import OTHER_MINT, START, lot, lot_status, review, review_request, subject_of
from ...trades import MINT
from ..cases import RENAMED, Cases, Data
from .adopted_forms import SAFETY, edited, lively, swarm_event
from .subjects import OTHER_HASH, PUBLIC, Subject

_ADMISSION, _CAPACITY = "admits_pool admits_targeted", "slots free_slots"


def _heartbeats() -> Cases:
    read, whole = Subject(RENAMED, "heartbeat"), lively()
    beat = whole.draft
    for name, draft, unknown in (
        ("wrong-in_flight", beat.put(["in_flight", "many"]), "in_flight"),
        ("repeated-in_flight", beat.plus(["in_flight", "1"]), "in_flight"),
        ("wrong-takes_payment", beat.put(["takes_payment", "later"]), "takes_free"),
        ("wrong-admits_pool", beat.put(["admits_pool", "named"]), _ADMISSION),
        ("wrong-admits_targeted", beat.put(["admits_targeted", "some"]), _ADMISSION),
        ("half-admission", beat.without("admits_targeted"), _ADMISSION),
        ("wrong-slots", beat.put(["slots", "0"]).put(["free_slots", "0"]), _CAPACITY),
        ("wrong-free_slots", beat.put(["free_slots", "5"]), _CAPACITY),
        ("half-capacity", beat.without("slots"), _CAPACITY),
        ("wrong-serving", beat.put(["serving", "4/3"]), "serving"),
        ("no-harness", beat.put(["serving", "0/0"]), "serving"),
        ("wrong-status", beat.without("serving").plus(["status", "asleep"]), "serving"),
    ):
        words = f"with a fault that only makes a value unknown: {name}"
        yield read.good(name, words, "MSG-10", draft)
        form = whole.vary(name, words, draft, **dict.fromkeys(unknown.split()))
        yield read.decoded(form, "MSG-10")


def _json(read: Subject, draft: Draft, cites: str) -> Cases:
    key, value = next(iter(json.loads(draft.content).items()))
    repeated = f"{draft.content[:-1]},{json.dumps(key)}:{json.dumps(value)}}}"
    for name, words, spoilt in (
        ("not-json", "is not JSON", draft.but(content="Any text.")),
        ("unknown-key", "has an unknown key", edited(draft, note="x")),
        ("repeated-key", "repeats a key", draft.but(content=repeated)),
    ):
        yield read.bad(f"content-{name}", f"whose content {words}", cites, spoilt, "content.shape")


def _subjects() -> Cases:
    offer, result = PUBLIC.offer, PUBLIC.result
    for message, make in (("review-request", review_request), ("review", review)):
        read = Subject(RENAMED, message)
        yield from _json(read, make(offer, offer), "REV-1")
        rows: list[tuple[str, str, Draft, Data, str]] = [
            ("offer", "names another offer", result, {"offer": OTHER_HASH}, "binding"),
            ("event", "names another event", result, {"event": OTHER_HASH}, "binding"),
            ("other-offer", "is an offer, but not the root", result, {"kind": 3401}, "binding"),
            ("follow-up", "is a follow-up with the offer's id", offer, {"kind": 3412}, "binding"),
            ("commit", "is an offer with a commit", offer, {"commit": PUBLIC.commit}, "shape"),
            ("kind", "is a claim", result, {"kind": 3402}, "shape"),
        ]
        for name, words, event, changes, rule in rows:
            held = subject_of(offer, event) | changes
            draft = edited(make(offer, event), **{"subject": held} if message == "review" else held)
            words = f"whose subject {words}"
            yield read.bad(f"subject-{name}", words, "REV-1", draft, f"content.{rule}")


def _scored(safe: float, unsafe: float, label: str = "safe") -> Data:
    return {
        "results": [SAFETY | {"label": label, "probabilities": {"safe": safe, "unsafe": unsafe}}]
    }


def _verdicts() -> Cases:
    read, whole = Subject(RENAMED, "review"), review(PUBLIC.offer, PUBLIC.offer)
    other = {"classifier": "style", "version": "7", "label": "tidy", "probabilities": {"tidy": 0.4}}
    for name, words, changes in (
        ("unsafe", "whose label is unsafe", _scored(0.25, 0.75, "unsafe")),
        ("tie", "whose probabilities are equal", _scored(0.5, 0.5, "unsafe")),
        ("certain", "whose probabilities are whole numbers", _scored(1, 0)),
        ("sum-near", "whose sum is off by 0.0000005", _scored(0.9, 0.1000005)),
        ("two-classifiers", "with a further classifier", {"results": [other, SAFETY]}),
    ):
        yield read.good(name, words, "REV-2", edited(whole, **changes))
    third = SAFETY | {"probabilities": {"safe": 0.9, "unsafe": 0.1, "odd": 0.0}}
    rows: list[tuple[str, str, Data]] = [
        ("sum-off", "whose sum is off by 0.000002", _scored(0.9, 0.100002)),
        ("smaller-label", "whose label is the less likely", _scored(0.25, 0.75)),
        ("no-results", "that is ok and has no result", {"results": []}),
        ("no-safety", "with no result for execution safety", {"results": [other]}),
        ("classifier-twice", "with two results of one classifier", {"results": [SAFETY] * 2}),
    ]
    for name, words, changes in rows:
        yield read.bad(name, words, "REV-2", edited(whole, **changes), "review.results")
    rows = [
        ("ok-with-code", "that is ok and has an error code", {"error_code": "late"}),
        ("error-no-code", "that failed with no error code", {"status": "error", "results": []}),
        ("error-results", "that failed and has results", {"status": "error", "error_code": "late"}),
        ("third-probability", "with a third probability", {"results": [third]}),
        ("safety-version", "of another version", {"results": [SAFETY | {"version": "2"}]}),
    ]
    for name, words, changes in rows:
        yield read.bad(name, words, "REV-2", edited(whole, **changes), "content.shape")


def _credit_limits() -> Cases:
    for message, draft in (("lot", lot()), ("lot-status", lot_status())):
        read, spare = Subject(RENAMED, message), 16 - len(draft.tags)
        yield from _json(read, draft, "CRD-1")
        for name, most, over, rule in (
            (
                "tags",
                draft.plus(*[["client", "x"]] * spare),
                draft.plus(*[["client", "x"]] * (spare + 1)),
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
            yield read.good(f"most-{name}", f"at the limit on its {name}", "CRD-1", most)
            yield read.bad(f"over-{name}", f"past the limit on its {name}", "CRD-1", over, rule)


def _credit() -> Cases:
    read, whole = Subject(RENAMED, "lot"), lot()
    give, lapses = {"mint_url": MINT, "net": 64, "unit": "sat"}, START + 86401
    for name, words, draft, rule in (
        ("give", "disagree on what is given", whole.put(["g", f"{MINT}/b"]), "content.binding"),
        ("want", "disagree on what is wanted", whole.put(["w", f"{MINT}/b"]), "content.binding"),
        ("time", "disagree on the time", whole.put(["expiration", str(lapses)]), "content.binding"),
        ("maker", "name another maker", whole.but(key=RIVAL), "content.binding"),
        ("lapse", "lapse a second early", whole.later(1), "content.binding"),
        ("one-mint", "name one mint", edited(whole, want=give).put(["w", MINT]), "tag.conflict"),
        ("nothing", "give nothing", edited(whole, give=give | {"net": 0}), "content.shape"),
    ):
        yield read.bad(f"terms-{name}", f"whose tags and terms {words}", "CRD-1", draft, rule)
    words, draft = "with two values in its g tag", whole.put(["g", MINT, OTHER_MINT])
    yield read.bad("longer-g", words, "CRD-1", draft, "tag.value")
    read = Subject(RENAMED, "lot-status")
    words, draft = "whose tag and content name two lots", lot_status(lot_id=OTHER_HASH)
    yield read.bad("other-lot", words, "CRD-1", draft, "content.binding")
    words, draft = "that repeats a lot which is not sold", lot_status(lot=whole.signed())
    yield read.bad("unsold-lot", words, "CRD-1", draft, "content.shape")


def _swarms() -> Cases:
    job, joined, decided = map(swarm_event, ("swarm-job", "membership", "decision"))
    rivals, physics = f"30344:{RIVAL.pubkey}:math", f"30344:{BUYER.pubkey}:physics"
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
        yield Subject(RENAMED, message).bad(name, words, "SWM-1", draft, "tag.conflict")


def cases() -> Cases:
    for part in (_heartbeats, _subjects, _verdicts, _credit_limits, _credit, _swarms):
        yield from part()
