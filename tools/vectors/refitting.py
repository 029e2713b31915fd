"""Makes an altered event fit together again, so that only the fault that was put in is left."""

from contextlib import suppress

from ..drafts import Draft, compact, digest
from ..trades import Trade, creq_of
from .cases import DVM


def _value(draft: Draft, name: str, position: int = 1) -> str:
    return draft.tag(name)[position]


def _with_signature(draft: Draft, role: str, signature: str, original: Draft) -> Draft:
    """The draft with a new signature for the role, unless that tag is what was altered."""
    if draft.tags.count(original.tag("sig", role)) != 1:
        return draft
    return draft.put(["sig", role, signature], "sig", role)


def _receipt(trade: Trade, draft: Draft, original: Draft) -> Draft:
    """The receipt, co-signed over the terms that its tags state (SIG-3)."""
    # Sets, because the fault may be a repeated tag.
    [seller] = {tag[1] for tag in draft.tags if tag[0] == "p"} - {trade.buyer.pubkey}
    [offer_id] = {tag[1] for tag in draft.tags if tag[0] == "e" and tag[3:] == ["root"]}
    request_hashes = {tag[1] for tag in draft.tags if tag[0] == "creq-hash"}

    domain = trade.preimage[0]
    terms = [domain, _value(draft, "job-hash"), offer_id, int(_value(draft, "amount")), "sat"]
    if trade.profile == DVM:
        terms.append(_value(draft, "mint"))
    terms += [trade.buyer.pubkey, seller]
    terms += [_value(draft, "delivery_integrity_hash"), _value(draft, "delivery_kind"), "none"]
    terms += request_hashes

    terms_hash = digest(compact(terms))
    draft = _with_signature(draft, "seller", trade.seller.sign(terms_hash), original)
    return _with_signature(draft, "buyer", trade.buyer.sign(terms_hash), original)


def _result(trade: Trade, draft: Draft, original: Draft) -> Draft:
    """The result, signed over the contribution that its tags state (SIG-5), if they state one."""
    if not any(tag[0] == "job-class" for tag in draft.tags):
        return draft.without("sig", "seller-contribution")
    terms = [
        f"{trade.namespace}/v1/contribution-tuple",
        _value(draft, "e"),
        trade.seller.pubkey,
        _value(draft, "target-repo"),
        _value(draft, "target-repo", 2),
        _value(draft, "base", 2),
        _value(draft, "repo"),
        _value(draft, "branch"),
        _value(draft, "commit"),
    ]
    signature = trade.seller.sign(digest(compact(terms)))
    return _with_signature(draft, "seller-contribution", signature, original)


def _claim(trade: Trade, draft: Draft, original: Draft) -> Draft:
    """The claim, with a payment request for the offer that it names (PAY-3)."""
    offer_id = _value(draft, "e")
    if offer_id == _value(original, "e"):
        return draft
    return draft.put(["creq", creq_of(trade.request(i=offer_id))])


def refitted(trade: Trade, message: str, draft: Draft, original: Draft) -> Draft:
    """The draft, which is `original` with one change, with its signatures and request to match."""
    # A draft that lacks a term or a tag has nothing to refit, and stays as it is.
    with suppress(IndexError, ValueError):
        if message == "receipt":
            return _receipt(trade, draft, original)
        if message == "result":
            return _result(trade, draft, original)
        if message == "claim":
            return _claim(trade, draft, original)
    return draft
