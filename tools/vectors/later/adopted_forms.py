"""Each valid form of a heartbeat's later tags, a review, a credit event and a swarm's event."""

import json
from collections.abc import Iterator

from ...drafts import BUYER, SELLER, Draft, compact
from ...later import (
    OTHER_MINT,
    START,
    SWARM,
    later_examples,
    lot,
    lot_status,
    review,
    review_request,
)
from ...sessions import SERVICE
from ...trades import MINT
from ..cases import RENAMED, Data
from ..forms import Form, before, forms, lacking
from .subjects import PUBLIC, Subject

Forms = Iterator[Form]
SAFE = {"classifier": "execution-safety", "version": "1", "label": "safe"}
SAFETY: Data = SAFE | {"probabilities": {"safe": 0.98, "unsafe": 0.02}}


def edited(draft: Draft, **changes: object) -> Draft:
    """With other values in the JSON of its content."""
    return draft.but(content=compact(json.loads(draft.content) | changes))


def swarm_event(message: str) -> Draft:
    return later_examples()[RENAMED, message]


def lively() -> Form:
    """A heartbeat with each of the tags that a reader is lenient about."""
    plain = forms(RENAMED, "heartbeat")["plain"]
    draft = before(plain.draft.put(["queue_depth", "1"]), "queue_depth", ["in_flight", "1"])
    fields = {"admits_pool": "open", "admits_targeted": "named", "slots": "4", "free_slots": "3"}
    fields |= {"serving": "2/3"}
    return plain.vary(
        "lively",
        "that says how busy its seller is",
        draft.plus(["takes_payment", "none"], *map(list, fields.items())),
        **fields,
        in_flight="1",
        queue_depth="1",
        takes_free=True,
        not_serving=None,
    )


def _heartbeats() -> Forms:
    yield (beat := lively())
    down = (
        beat.draft.put(["accepting", "n"]).put(["serving", "0/3"]).plus(["status", "not_serving"])
    )
    fields = {"accepting": False, "serving": "0/3", "not_serving": True}
    yield beat.vary("not-serving", "whose harnesses are all down", down, **fields)


def _reviewed() -> Iterator[tuple[str, str, Draft, str | None]]:
    t = PUBLIC.but(session=True)
    yield "plain", "of an offer", t.offer, None
    yield "follow-up", "of a follow-up", t.next().follow_up, None
    yield "answer", "of a result with no commit", t.result, None
    yield "commit", "of a result's commit", t.result, t.commit


def _about(event: Draft, commit: str | None) -> tuple[Data, Data, Data]:
    """The fields of the two references, the subject as JSON, and the subject as fields."""
    subject = {"offer": PUBLIC.offer.id, "event": event.id, "kind": event.kind, "commit": commit}
    references = {"offer_id": PUBLIC.offer.id, "subject_id": event.id}
    return references, subject, subject | {"kind": str(event.kind)}


def _requests() -> Forms:
    for name, words, event, commit in _reviewed():
        fields, _, subject = _about(event, commit)
        fields |= {"reviewer": SERVICE.pubkey, "nonce": "ab" * 16, "subject": subject}
        yield Form(name, words, edited(review_request(PUBLIC.offer, event), commit=commit), fields)


def _reviews() -> Forms:
    report: Data = {
        "input_sha256": "cd" * 32,
        "status": "ok",
        "results": [SAFETY],
        "error_code": None,
    }
    for name, words, event, commit in _reviewed():
        fields, held, subject = _about(event, commit)
        draft = edited(review(PUBLIC.offer, event), subject=held)
        yield Form(name, words, draft, fields | {"report": report | {"subject": subject}})
    fields, _, subject = _about(PUBLIC.offer, None)
    error = {"status": "error", "results": [], "error_code": "input_too_large"}
    draft = edited(review(PUBLIC.offer, PUBLIC.offer), **error)
    report |= error | {"subject": subject, "results": None}
    yield Form("error", "that could not be made", draft, fields | {"report": report})


def _lots() -> Forms:
    lapses = str(START + 86400)
    sides = {"give": {"mint_url": MINT, "net": "64"}, "want": {"mint_url": OTHER_MINT, "net": "48"}}
    terms = sides | {"expires_at": lapses, "maker": SELLER.pubkey}
    fields = {"give_mint": MINT, "want_mint": OTHER_MINT, "expiration": lapses, "terms": terms}
    yield Form("plain", "that swaps between two mints", lot(), fields)


def _statuses() -> Forms:
    step = {"lot_id": lot().id, "seq": "1", "prev": lot().id, "status": "available", "lot": None}
    fields = {"lot_id": lot().id, "revision": step}
    yield (plain := Form("plain", "that opens a lot's history", lot_status(), fields))
    step = step | {"seq": "2", "prev": lot_status().id}
    draft = lot_status(seq=2, prev=lot_status().id, status="cancelled")
    yield plain.vary("cancelled", "that cancels", draft, revision=step | {"status": "cancelled"})
    held = lot().signed() | {"created_at": str(START)}
    del held["kind"]
    draft = edited(draft, status="sold", lot=lot().signed())
    sold = step | {"status": "sold", "lot": held}
    yield plain.vary("sold", "that repeats the lot which is sold", draft, revision=sold)


def _swarms() -> Forms:
    whole = swarm_event("swarm")
    fields = {"slug": "math", "name": "Mathematics", "status": "open", "purpose": whole.content}
    yield (
        plain := Form("plain", "that is open", lacking(whole, "tasks"), fields | {"tasks": None})
    )
    yield plain.vary("full", "whose tasks are public", whole, tasks="public")


def _swarm_jobs() -> Forms:
    whole, news = swarm_event("swarm-job"), ("update", "result")
    fields: Data = {"slug": "primes", "swarm": SWARM, "title": "Count the primes"}
    fields |= {"starts": str(START + 600), "ends": str(START + 4200), "status": "completed"}
    fields |= {"budget": "1000", "goal": whole.content} | dict.fromkeys(news)
    yield (plain := Form("plain", "with its required tags alone", lacking(whole, *news), fields))
    yield plain.vary("full", "with news", whole, **{name: whole.tag(name)[1] for name in news})


def _memberships() -> Forms:
    joined = swarm_event("membership")
    fields = {"address": f"{BUYER.pubkey}:math", "swarm": SWARM, "buyer": BUYER.pubkey}
    fields |= {"since": str(START), "minutes": "60", "status": "joined", "note": joined.content}
    yield (plain := Form("plain", "of a seller that joins", joined, fields))
    left = joined.put(["status", "left"]).put(["minutes", "480"])
    yield plain.vary("left", "of a seller that leaves", left, status="left", minutes="480")


def _decisions() -> Forms:
    whole = swarm_event("decision")
    fields: Data = {"address": SELLER.pubkey, "seller": SELLER.pubkey, "decision": "accepted"}
    fields |= {"reason": whole.content, "swarm": None, "membership_id": None}
    wide = lacking(whole, "a", "e").put(["d", SELLER.pubkey])
    yield (plain := Form("plain", "for all of a buyer's swarms", wide, fields))
    fields = {"address": f"{SELLER.pubkey}:math", "membership_id": swarm_event("membership").id}
    yield plain.vary("full", "for one swarm", whole, swarm=SWARM, **fields)


def adopted_forms() -> Iterator[tuple[Subject, Forms]]:
    for message, made in {
        "heartbeat": _heartbeats(),
        "review-request": _requests(),
        "review": _reviews(),
        "lot": _lots(),
        "lot-status": _statuses(),
        "swarm": _swarms(),
        "swarm-job": _swarm_jobs(),
        "membership": _memberships(),
        "decision": _decisions(),
    }.items():
        yield Subject(RENAMED, message), made
