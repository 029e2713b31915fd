"""Each valid form of the messages that version 2 adopts: heartbeats, reviews, credit, swarms."""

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
    subject_of,
)
from ...sessions import SERVICE
from ...trades import MINT
from ..cases import MAXPLAYER_1, Data
from ..forms import SampleForm, forms, insert_before, without_tags
from .jobs import PUBLIC, MessageCases

Forms = Iterator[SampleForm]
# The result that every successful review has.
SAFETY: Data = {
    "classifier": "execution-safety",
    "version": "1",
    "label": "safe",
    "probabilities": {"safe": 0.98, "unsafe": 0.02},
}


def edited(draft: Draft, **changes: object) -> Draft:
    """The draft with other values in the JSON of its content."""
    return draft.but(content=compact(json.loads(draft.content) | changes))


def swarm_event(message: str) -> Draft:
    return later_examples()[MAXPLAYER_1, message]


def lenient_heartbeat() -> SampleForm:
    """A heartbeat with each of the tags that a reader is lenient about."""
    plain = forms(MAXPLAYER_1, "heartbeat")["plain"]
    draft = insert_before(plain.draft.put(["queue_depth", "1"]), "queue_depth", ["in_flight", "1"])
    fields = {
        "admits_pool": "open",
        "admits_targeted": "named",
        "slots": "4",
        "free_slots": "3",
        "serving": "2/3",
    }
    tags = [[name, value] for name, value in fields.items()]
    return plain.vary(
        "lively",
        "that says how busy its seller is",
        draft.plus(["takes_payment", "none"], *tags),
        **fields,
        in_flight="1",
        queue_depth="1",
        takes_free=True,
        not_serving=None,
    )


def _heartbeats() -> Forms:
    heartbeat = lenient_heartbeat()
    yield heartbeat

    down = (
        heartbeat.draft.put(["accepting", "n"])
        .put(["serving", "0/3"])
        .plus(["status", "not_serving"])
    )
    fields = {"accepting": False, "serving": "0/3", "not_serving": True}
    yield heartbeat.vary("not-serving", "whose harnesses are all down", down, **fields)


def _reviewed() -> Iterator[tuple[str, str, Draft, str | None]]:
    """What can be reviewed: a form's name and words, the event, and the commit if there is one."""
    trade = PUBLIC.but(session=True)
    yield "plain", "of an offer", trade.offer, None
    yield "follow-up", "of a follow-up", trade.next().follow_up, None
    yield "answer", "of a result with no commit", trade.result, None
    yield "commit", "of a result's commit", trade.result, trade.commit


def _references(event: Draft) -> Data:
    return {"offer_id": PUBLIC.offer.id, "subject_id": event.id}


def _subject_fields(event: Draft, commit: str | None) -> Data:
    return subject_of(PUBLIC.offer, event, commit) | {"kind": str(event.kind)}


def _requests() -> Forms:
    for name, words, event, commit in _reviewed():
        draft = edited(review_request(PUBLIC.offer, event), commit=commit)
        fields = _references(event) | {
            "reviewer": SERVICE.pubkey,
            "nonce": "ab" * 16,
            "subject": _subject_fields(event, commit),
        }
        yield SampleForm(name, words, draft, fields)


def _reviews() -> Forms:
    offer = PUBLIC.offer
    success: Data = {
        "input_sha256": "cd" * 32,
        "status": "ok",
        "results": [SAFETY],
        "error_code": None,
    }
    for name, words, event, commit in _reviewed():
        draft = edited(review(offer, event), subject=subject_of(offer, event, commit))
        report = success | {"subject": _subject_fields(event, commit)}
        yield SampleForm(name, words, draft, _references(event) | {"report": report})

    error = {"status": "error", "results": [], "error_code": "input_too_large"}
    draft = edited(review(offer, offer), **error)
    report = success | error | {"subject": _subject_fields(offer, None), "results": None}
    yield SampleForm(
        "error", "that could not be made", draft, _references(offer) | {"report": report}
    )


def _lots() -> Forms:
    expiration = str(START + 86400)
    sides = {"give": {"mint_url": MINT, "net": "64"}, "want": {"mint_url": OTHER_MINT, "net": "48"}}
    terms = sides | {"expires_at": expiration, "maker": SELLER.pubkey}
    fields = {"give_mint": MINT, "want_mint": OTHER_MINT, "expiration": expiration, "terms": terms}
    yield SampleForm("plain", "that swaps between two mints", lot(), fields)


def _statuses() -> Forms:
    revision = {
        "lot_id": lot().id,
        "seq": "1",
        "prev": lot().id,
        "status": "available",
        "lot": None,
    }
    fields = {"lot_id": lot().id, "revision": revision}
    plain = SampleForm("plain", "that opens a lot's history", lot_status(), fields)
    yield plain

    revision = revision | {"seq": "2", "prev": lot_status().id}
    draft = lot_status(seq=2, prev=lot_status().id, status="cancelled")
    yield plain.vary(
        "cancelled", "that cancels", draft, revision=revision | {"status": "cancelled"}
    )

    lot_fields = lot().signed() | {"created_at": str(START)}
    del lot_fields["kind"]
    draft = edited(draft, status="sold", lot=lot().signed())
    sold = revision | {"status": "sold", "lot": lot_fields}
    yield plain.vary("sold", "that repeats the lot which is sold", draft, revision=sold)


def _swarms() -> Forms:
    whole = swarm_event("swarm")
    fields = {"slug": "math", "name": "Mathematics", "status": "open", "purpose": whole.content}
    plain = SampleForm(
        "plain", "that is open", without_tags(whole, "tasks"), fields | {"tasks": None}
    )
    yield plain
    yield plain.vary("full", "whose tasks are public", whole, tasks="public")


def _swarm_jobs() -> Forms:
    whole = swarm_event("swarm-job")
    news = ("update", "result")
    fields: Data = {
        "slug": "primes",
        "swarm": SWARM,
        "title": "Count the primes",
        "starts": str(START + 600),
        "ends": str(START + 4200),
        "status": "completed",
    }
    fields |= {"budget": "1000", "goal": whole.content} | dict.fromkeys(news)
    plain = SampleForm("plain", "with its required tags alone", without_tags(whole, *news), fields)
    yield plain
    yield plain.vary(
        "full", "with news", whole, update=whole.tag("update")[1], result=whole.tag("result")[1]
    )


def _memberships() -> Forms:
    joined = swarm_event("membership")
    fields = {
        "address": f"{BUYER.pubkey}:math",
        "swarm": SWARM,
        "buyer": BUYER.pubkey,
        "since": str(START),
        "minutes": "60",
        "status": "joined",
        "note": joined.content,
    }
    plain = SampleForm("plain", "of a seller that joins", joined, fields)
    yield plain

    left = joined.put(["status", "left"]).put(["minutes", "480"])
    yield plain.vary("left", "of a seller that leaves", left, status="left", minutes="480")


def _decisions() -> Forms:
    whole = swarm_event("decision")
    fields: Data = {
        "address": SELLER.pubkey,
        "seller": SELLER.pubkey,
        "decision": "accepted",
        "reason": whole.content,
        "swarm": None,
        "membership_id": None,
    }
    wide = without_tags(whole, "a", "e").put(["d", SELLER.pubkey])
    plain = SampleForm("plain", "for all of a buyer's swarms", wide, fields)
    yield plain

    fields = {"address": f"{SELLER.pubkey}:math", "membership_id": swarm_event("membership").id}
    yield plain.vary("full", "for one swarm", whole, swarm=SWARM, **fields)


def adopted_forms() -> Iterator[tuple[MessageCases, Forms]]:
    for message, message_forms in {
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
        yield MessageCases(MAXPLAYER_1, message), message_forms
