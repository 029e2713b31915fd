"""The terms that a job's messages state, in the form in which they are compared and signed.

One event may be a megabyte long, and thousands of others may each be compared with it. `JobTerms`
therefore works out what a long event states only once, so that a comparison costs no more than the
event which is being judged.
"""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import NamedTuple

from mobee_wire import Claim, Contribution, Offer, PrivateOffer, Result

from .._text import quote
from .._wire.characters import ascii_lower, trim
from .._wire.creq import SpendingCondition, decode_creq, normalise_mint, private_mint
from .._wire.envelope import compact
from .._wire.keys import key_in
from .._wire.preimages import Sources, creq_hash, fed, fed_term, preimage
from .job import AnyOffer

# A payment request or an answer up to this long is read again, to spare a session's memory.
_MAX_REREAD_LENGTH = 1000
# It stands in a preimage for the offer's mint. No term before the mint can hold this character.
_MINT_PLACEHOLDER = "\0"
# The tags of a lock that only spell out what NUT-11 takes for granted.
_DEFAULT_LOCK_TAGS = {("sigflag", "SIG_INPUTS"), ("n_sigs", "1")}

# One job asks for the same request several times in a row.
decoded_request = lru_cache(maxsize=16)(decode_creq)


def comparable_agent(name: str) -> str:
    """An agent's name, in the form in which two of them are compared."""
    return ascii_lower(trim(name))


def wanted_agent(offer: AnyOffer) -> str | None:
    """The name of the agent that the offer asks for, in lower case. None if any will do."""
    name = comparable_agent(offer.agent or "")
    return None if name in ("", "any") else name


def is_contribution(offer: AnyOffer) -> bool:
    return offer.is_contribution if isinstance(offer, PrivateOffer) else bool(offer.contribution)


def comparable_mint(offer: AnyOffer, url: str) -> str:
    """A mint's URL in the form in which this job compares it with others."""
    return private_mint(url) if isinstance(offer, PrivateOffer) else normalise_mint(url)


def mints_of(offer: AnyOffer, asker: Claim | Result) -> list[str]:
    """The mints at which a claim, or the result of a later turn, asks to be paid."""
    named: Sequence[str] = ()
    if asker.creq:
        named = decoded_request(asker.creq).mints or ()
    elif isinstance(offer, Offer) and offer.mint:
        named = [offer.mint]
    return [comparable_mint(offer, mint) for mint in named]


def is_usual_lock(lock: SpendingCondition, seller: str) -> bool:
    """Whether the lock is the one that every payment to this seller has (PAY-5)."""
    is_to_seller = lock.kind == "P2PK" and key_in(lock.data) == seller
    return is_to_seller and set(lock.tags or ()) <= _DEFAULT_LOCK_TAGS


def quoted_lock(lock: SpendingCondition) -> str:
    """The lock, as a message to a person shows it."""
    return quote([lock.kind, lock.data, *(lock.tags or ())], 200)


def hash_of(offer: AnyOffer) -> str:
    """The offer's job hash."""
    return str(fed_term(offer.profile, "receipt", "job_hash", Sources(offer)))


def request_hash(asker: Claim | Result) -> str | None:
    """The hash of the message's payment request, if it has one."""
    return creq_hash(asker.creq) if asker.creq else None


def delivered(result: Result, profile: str | None = None) -> tuple[str, str]:
    """The hash and the kind of what is paid for. A result that is not signed needs `profile`."""
    sources = Sources(result=result)
    profile = profile or result.profile
    return (
        fed_term(profile, "receipt", "delivery_hash", sources),
        fed_term(profile, "receipt", "delivery_kind", sources),
    )


def target_of(contribution: Contribution | None) -> list[str]:
    """A contribution's repository and base, in the form in which two of them are compared."""
    if contribution is None:
        return []
    return [
        contribution.owner,
        trim(contribution.clone_url),
        trim(contribution.base_branch),
        contribution.base_oid,
    ]


def signed_terms(offer: AnyOffer, result: Result, request: str | None) -> bytes:
    """What both parties sign for this result. `request` is the `request_hash` of its turn."""
    return terms_of(offer, result.author, delivered(result), request)


def terms_of(offer: AnyOffer, seller: str, delivery: tuple[str, str], request: str | None) -> bytes:
    """What both parties sign for a delivery, which is given as `delivered` gives it."""
    return _preimage(offer, delivery, seller=seller, creq_hash=request, job_hash=hash_of(offer))


def _preimage(offer: AnyOffer, delivery: tuple[str, str], **known: object) -> bytes:
    known["delivery_hash"], known["delivery_kind"] = delivery
    terms = fed(offer.profile, "receipt", Sources(offer), **known)
    return preimage(offer.profile, "receipt", terms)


class Request(NamedTuple):
    """How a claim, or the result of a later turn, asks to be paid."""

    hash: str | None
    mints: Collection[str]  # in the order in which they were named


class JobTerms:
    """The terms of one offer, and of the claims and results that answer it."""

    def __init__(self, offer: AnyOffer) -> None:
        self.offer = offer
        self.agent = wanted_agent(offer)
        self.capabilities = sorted(set(offer.capabilities))
        self.ways_to_deliver = dict.fromkeys(("git", *offer.accepts_delivery))
        self.target = target_of(offer.contribution) if isinstance(offer, Offer) else []
        self._mint = offer.mint if isinstance(offer, Offer) else None
        self._requests: dict[str | None, Request] = {}  # by event id; None is for no request
        self._deliveries: dict[str, tuple[str, str]] = {}  # by the result's id
        self._hash_through_mint = sha256()
        self._has_hashed_mint = False

    @cached_property
    def job_hash(self) -> str:
        return hash_of(self.offer)

    def request(self, asker: Claim | Result) -> Request:
        # Without a request of its own, each message has the same one: the offer's mint.
        key = asker.id if asker.creq else None
        request = self._requests.get(key)
        if request is None:
            request = Request(request_hash(asker), dict.fromkeys(mints_of(self.offer, asker)))
            if isinstance(asker, Claim) or len(asker.creq or "") > _MAX_REREAD_LENGTH:
                self._requests[key] = request
        return request

    def request_hashes(self, claims: Sequence[Claim], result: Result) -> list[str | None]:
        """The request hashes that a result's terms may have. The list is empty if none is known."""
        # A later turn's request is the result's own, and no claim's (SES-3).
        if result.creq:
            return [self.request(result).hash]
        if result.follow_up_id:
            return [None]
        return [self.request(claim).hash for claim in claims]

    def delivered(self, result: Result) -> tuple[str, str]:
        if len(result.answer or "") <= _MAX_REREAD_LENGTH:
            return delivered(result)
        if result.id not in self._deliveries:
            self._deliveries[result.id] = delivered(result)
        return self._deliveries[result.id]

    def shown(self, result: Result, request: str | None) -> bytes:
        """What `signed_terms` gives, with no more of the offer's mint than a finding can show."""
        return self._preimage(result, request, (self._mint or "")[:_MAX_REREAD_LENGTH])

    def _preimage(self, result: Result, request: str | None, mint: str) -> bytes:
        return _preimage(
            self.offer,
            self.delivered(result),
            seller=result.author,
            creq_hash=request,
            job_hash=self.job_hash,
            mint=mint,
        )

    def signed_digest(self, result: Result, request: str | None) -> bytes:
        """The SHA-256 of what `signed_terms` gives."""
        terms = self._preimage(result, request, _MINT_PLACEHOLDER)
        if self._mint is None:
            return sha256(terms).digest()
        # The mint is the one term of any length. All up to it is the offer's, and is hashed once.
        before, _, after = terms.partition(compact(_MINT_PLACEHOLDER))
        if not self._has_hashed_mint:
            self._hash_through_mint.update(before + compact(self._mint))
            self._has_hashed_mint = True
        whole = self._hash_through_mint.copy()
        whole.update(after)
        return whole.digest()
