"""The result that announces a commit or holds an answer, with its co-signature (SIG-3)."""

from dataclasses import replace
from typing import NamedTuple

from mobee_wire import Execution, Result

from ..._findings import InvalidEvent
from ..._trade.job import AnyOffer, is_private
from ..._trade.terms import delivered, hash_of, request_hash, terms_of
from ..._wire.content import ContentEnvelope
from ..._wire.preimages import cosign
from ..forms import Draft, carrying, packed
from .log import first_error
from .shop import Shop
from .work import Failed


class Pushed(NamedTuple):
    repo: str
    branch: str
    commit: str


def result(shop: Shop, offer: AnyOffer, work: Pushed | str, wall_time_ms: int) -> Draft:
    """`work` is a commit that is on its remote, or the text of an inline answer."""
    draft = Result(
        offer_id=offer.id,
        buyer=offer.author,
        amount=offer.amount,
        job_hash=hash_of(offer),
        seller_sig="",
    )
    if offer.job:  # JOB-17
        draft = replace(draft, output=offer.output, award_id=shop.store.award_id(offer.id))
    if not is_private(offer):
        ran = Execution(harness="exec", usage_transport="side-channel", wall_time_ms=wall_time_ms)
        draft = replace(draft, execution=ran)
    draft, wrapped = _with_work(shop, offer, draft, work)
    request = request_hash(shop.store.claim(offer.id))
    terms = terms_of(offer, shop.pubkey, delivered(draft, offer.profile), request)
    return Draft(replace(draft, seller_sig=cosign(terms, shop.home.key.secret)), wrapped)


def _with_work(
    shop: Shop, offer: AnyOffer, draft: Result, work: Pushed | str
) -> tuple[Result, ContentEnvelope | None]:
    """The result with the work in the offer's form, and the body to send in wraps, if any."""
    if isinstance(work, Pushed):
        draft = replace(draft, repo=work.repo, branch=work.branch, commit=work.commit)
        if not is_private(offer):
            return draft, None
        draft = replace(draft, branch=f"refs/heads/{work.branch}")
        body = _body(shop, offer, f"delivery commit {work.commit}")
        return carrying(draft, body), body
    draft = replace(draft, delivery="inline")
    if offer.job is None:
        return replace(draft, answer=work), None
    body = _body(shop, offer, work)
    if is_private(offer):
        return carrying(draft, body), body
    return replace(carrying(draft, body), envelope=body.text), None  # PUB-3


def _body(shop: Shop, offer: AnyOffer, text: str) -> ContentEnvelope:
    readers = [offer.author, shop.pubkey]
    if is_private(offer):
        assert shop.terms.service_key is not None
        readers.append(shop.terms.service_key)
    try:
        return packed(
            type="answer",
            job=offer.job,
            offer_id=offer.id,
            award_id=shop.store.award_id(offer.id),
            author=shop.pubkey,
            recipients=readers,
            text=text,
        )
    except InvalidEvent as error:  # JSON takes six bytes for each control character.
        raise Failed("delivery_failed", first_error(error.findings)) from None
