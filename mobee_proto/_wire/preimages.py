"""The hashes and co-signatures of a trade. Each layout comes from its profile's manifest.

A **preimage** is the bytes that a hash covers: constants and named **terms**, in a fixed order. A
term's **feeds** say where a job has its value: in a field of one of its messages, or in the hash of
another preimage.
"""

from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from mobee_wire import Receipt
from mobee_wire._tables import Feed, Term

from .._text import printable, shorten
from . import keys
from .envelope import compact
from .paths import getter
from .profiles import get_profile

_LONGEST_SHOWN = 800  # An honest preimage is shorter.


def preimage(profile: str | None, name: str, terms: Mapping[str, Any]) -> bytes:
    """The bytes that a hash covers. Terms that the profile's layout lacks are ignored."""
    manifest = get_profile(profile)
    layout = manifest.preimages[name]
    items = []
    for part in layout.parts:
        if isinstance(part, str):
            items.append(part)
            continue
        value = terms.get(part.name)
        if value is None:
            if not part.optional:
                raise ValueError(f"the {name} preimage of {manifest.name} needs {part.name}")
        elif layout.encoding == "bytes":
            items.append(_as_bytes(part, value))
        else:
            items.append(value)
    if layout.encoding == "array":
        return compact(items)
    return b"".join(item if isinstance(item, bytes) else str(item).encode() for item in items)


def _as_bytes(term: Term, value: Any) -> Any:
    if term.type == "hex":
        return bytes.fromhex(value)
    if term.type == "u64":
        return value.to_bytes(8, "big")
    return value


@cache
def _feeds(profile: str, name: str) -> dict[str, tuple[Feed, ...]]:
    """The feeds of each term of a preimage."""
    parts = get_profile(profile).preimages[name].parts
    return {part.name: part.feeds for part in parts if isinstance(part, Term)}


class Sources(NamedTuple):
    """The messages of a job that feed the terms of its preimages."""

    offer: Any = None
    claim: Any = None
    result: Any = None
    task: Any = None


def fed(profile: str, name: str, sources: Sources, **known: object) -> dict[str, Any]:
    """The terms of a preimage: each from `known`, or else from its first feed that has a value."""
    terms = dict(known)
    for term in _feeds(profile, name):
        if term not in known:
            terms[term] = fed_term(profile, name, term, sources)
    return terms


def fed_term(profile: str, name: str, term: str, sources: Sources) -> Any:
    """The value of one term. None if no feed has one, or if the preimage has no such term."""
    for feed in _feeds(profile, name).get(term, ()):
        value = _feed_value(profile, feed, sources)
        if value is not None:
            return value
    return None


def _feed_value(profile: str, feed: Feed, sources: Sources) -> Any:
    if feed.preimage:
        terms = fed(profile, feed.preimage, sources)
        return sha256(preimage(profile, feed.preimage, terms)).hexdigest()
    value = getter(str(feed.field))(sources)
    if value is None:
        return None
    if feed.hashed:
        return text_hash(value)
    return feed.spelled.get(value, value)


def _checked_amount(amount: int) -> int:
    # 21.0 and "21" would each hash to something that no other implementation computes.
    if type(amount) is not int:
        raise TypeError(f"an amount is an int, not {type(amount).__name__}")
    return amount


def text_hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def job_hash(
    offer_id: str, task: str | None = None, amount: int | None = None, *, profile: str | None = None
) -> str:
    """The hash that binds a result and a receipt to the offer. Version 2 needs only its id."""
    terms: dict[str, object] = {"offer_id": offer_id, "task": task}
    if amount is not None:
        terms["amount"] = _checked_amount(amount)
    return sha256(preimage(profile, "job", terms)).hexdigest()


def creq_hash(creq: str) -> str:
    """The hash of a payment request as it was published, never of a re-encoding (SIG-2)."""
    return text_hash(creq)


def receipt_preimage(
    *,
    job_hash: str,
    offer_id: str,
    amount: int,
    buyer: str,
    seller: str,
    delivery_hash: str,
    delivery_kind: str = "fork",
    creq_hash: str | None = None,
    mint: str | None = None,
    profile: str | None = None,
) -> bytes:
    """What buyer and seller both sign (SIG-3). Terms that the profile lacks are ignored."""
    terms = {
        "job_hash": job_hash,
        "offer_id": offer_id,
        "amount": _checked_amount(amount),
        "buyer": buyer,
        "seller": seller,
        "delivery_hash": delivery_hash,
        "delivery_kind": delivery_kind,
        "creq_hash": creq_hash,
        "mint": mint,
    }
    return preimage(profile, "receipt", terms)


def own_preimage(receipt: Receipt) -> bytes:
    """The preimage that a decoded receipt's own tags give. The receipt must name its delivery."""
    stated = {term: getattr(receipt, term) for term in _feeds(receipt.profile, "receipt")}
    return preimage(receipt.profile, "receipt", stated)


def contribution_preimage(
    *,
    offer_id: str,
    seller: str,
    owner: str,
    clone_url: str,
    base_oid: str,
    repo: str,
    branch: str,
    commit: str,
    profile: str | None = None,
) -> bytes:
    """What a seller signs to tie its commit to the repository that the offer named (SIG-5)."""
    terms = {
        "offer_id": offer_id,
        "seller": seller,
        "owner": owner,
        "clone_url": clone_url,
        "base_oid": base_oid,
        "repo": repo,
        "branch": branch,
        "commit": commit,
    }
    return preimage(profile, "contribution", terms)


def signed_digest(preimage: bytes) -> bytes:
    """The digest of a preimage, which is what a co-signature signs."""
    return sha256(preimage).digest()


def expected_signature(digest: bytes, pubkey: str, preimage: bytes) -> str:
    """What a finding says in place of a wrong signature. The text shows a writer its slip."""
    text = shorten(
        printable(preimage[: 4 * _LONGEST_SHOWN].decode(errors="ignore")), _LONGEST_SHOWN
    )
    return f"a signature by {pubkey} of {digest.hex()}, which is the SHA-256 of {text}"


def cosign(preimage: bytes, key: keys.SecretKey) -> str:
    """A BIP-340 signature of the preimage's SHA-256, in hex."""
    return keys.signature(keys.private_key(key), signed_digest(preimage))


def verify_cosignature(preimage: bytes, signature: str, pubkey: str) -> bool:
    """Whether `signature` is this key's co-signature of the preimage. Malformed hex is False."""
    return keys.verify(pubkey, signed_digest(preimage), signature)
