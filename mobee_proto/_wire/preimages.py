"""The hashes and co-signatures of a trade. Each layout comes from its profile's manifest."""

from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from mobee_wire import Receipt
from mobee_wire._tables import Feed, Term

from . import keys
from .envelope import compact
from .paths import getter
from .profiles import get_profile


def preimage(profile: str | None, name: str, terms: Mapping[str, Any]) -> bytes:
    """The bytes that a hash covers. Terms that the profile's layout lacks are ignored."""
    layout = get_profile(profile).preimages[name]
    items = []
    for part in layout.parts:
        if isinstance(part, str):
            items.append(part)
        elif (value := terms.get(part.name)) is not None:
            items.append(value if layout.encoding != "bytes" else _as_bytes(part, value))
        elif not part.optional:
            raise ValueError(
                f"the {name} preimage of {get_profile(profile).name} needs {part.name}"
            )
    if layout.encoding == "array":
        return compact(items)
    return b"".join(item if isinstance(item, bytes) else str(item).encode() for item in items)


def _as_bytes(term: Term, value: Any) -> Any:
    if term.type == "hex":
        return bytes.fromhex(value)
    return value.to_bytes(8, "big") if term.type == "u64" else value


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
    """Each term of a preimage: from `known`, or else from the first feed that has a value."""
    return known | {
        term: fed_term(profile, name, term, sources)
        for term in _feeds(profile, name)
        if term not in known
    }


def fed_term(profile: str, name: str, term: str, sources: Sources) -> Any:
    """None if no feed has a value, or if the preimage has no such term."""
    for feed in _feeds(profile, name).get(term, ()):
        if (value := _fed_by(profile, feed, sources)) is not None:
            return value
    return None


def _fed_by(profile: str, feed: Feed, sources: Sources) -> Any:
    if feed.preimage:
        terms = fed(profile, feed.preimage, sources)
        return sha256(preimage(profile, feed.preimage, terms)).hexdigest()
    value = getter(str(feed.field))(sources)
    if value is None:
        return None
    return text_hash(value) if feed.hashed else feed.spelled.get(value, value)


def _whole(amount: int) -> int:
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
    terms = {
        "offer_id": offer_id,
        "task": task,
        "amount": None if amount is None else _whole(amount),
    }
    return sha256(preimage(profile, "job", terms)).hexdigest()


def creq_hash(creq: str) -> str:
    """The hash of a payment request as it was published, never of a re-encoding."""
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
    """What buyer and seller both sign. Terms that the profile does not cover are ignored."""
    terms = {
        "job_hash": job_hash,
        "offer_id": offer_id,
        "amount": _whole(amount),
        "buyer": buyer,
        "seller": seller,
        "delivery_hash": delivery_hash,
        "delivery_kind": delivery_kind,
        "creq_hash": creq_hash,
        "mint": mint,
    }
    return preimage(profile, "receipt", terms)


def own_preimage(receipt: Receipt) -> bytes:
    """What the tags of a decoded receipt, if it names its delivery, say was signed."""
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
    """What a seller signs to tie its commit to the repository that the offer named."""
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


def cosign(preimage: bytes, key: keys.SecretKey) -> str:
    """A BIP-340 signature of the preimage's SHA-256, in hex."""
    return keys.signature(keys.private_key(key), sha256(preimage).digest())


def verify_cosignature(preimage: bytes, signature: str, pubkey: str) -> bool:
    """Whether `signature` is this key's co-signature of the preimage. Malformed hex is False."""
    return keys.verify(pubkey, sha256(preimage).digest(), signature)
