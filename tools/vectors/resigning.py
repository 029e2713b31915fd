"""Makes an altered event fit together again, so that only the fault that was put in is left."""

from contextlib import suppress

from ..drafts import Draft, compact, digest
from ..trades import Trade, creq_of
from .cases import DVM


def _value(draft: Draft, name: str, place: int = 1) -> str:
    return draft.tag(name)[place]


def _resign(draft: Draft, role: str, signed: str, whole: Draft) -> Draft:
    """Unless that signature is itself what was altered."""
    if draft.tags.count(whole.tag("sig", role)) != 1:
        return draft
    return draft.put(["sig", role, signed], "sig", role)


def _receipt(t: Trade, draft: Draft, whole: Draft) -> Draft:
    [seller] = {tag[1] for tag in draft.tags if tag[0] == "p"} - {t.buyer.pubkey}
    [offer_id] = {tag[1] for tag in draft.tags if tag[0] == "e" and tag[3:] == ["root"]}
    terms = [
        t.preimage[0],
        *(_value(draft, "job-hash"), offer_id, int(_value(draft, "amount")), "sat"),
        *([_value(draft, "mint")] if t.profile == DVM else []),
        *(t.buyer.pubkey, seller),
        *(_value(draft, "delivery_integrity_hash"), _value(draft, "delivery_kind"), "none"),
        *{tag[1] for tag in draft.tags if tag[0] == "creq-hash"},
    ]
    signed = digest(compact(terms))
    draft = _resign(draft, "seller", t.seller.sign(signed), whole)
    return _resign(draft, "buyer", t.buyer.sign(signed), whole)


def _contribution(t: Trade, draft: Draft, whole: Draft) -> Draft:
    terms = [
        *(f"{t.namespace}/v1/contribution-tuple", _value(draft, "e"), t.seller.pubkey),
        *(_value(draft, "target-repo"), _value(draft, "target-repo", 2), _value(draft, "base", 2)),
        *(_value(draft, "repo"), _value(draft, "branch"), _value(draft, "commit")),
    ]
    return _resign(draft, "seller-contribution", t.seller.sign(digest(compact(terms))), whole)


def refitted(t: Trade, message: str, draft: Draft, whole: Draft) -> Draft:
    """`draft` is `whole` with one change. What has lost a term keeps the signatures that it had."""
    with suppress(IndexError, ValueError):
        if message == "receipt":
            return _receipt(t, draft, whole)
        if message == "result" and ["job-class"] not in [tag[:1] for tag in draft.tags]:
            return draft.without("sig", "seller-contribution")
        if message == "result":
            return _contribution(t, draft, whole)
        if message == "claim" and _value(draft, "e") != _value(whole, "e"):
            return draft.put(["creq", creq_of(t.request(i=_value(draft, "e")))])
    return draft
