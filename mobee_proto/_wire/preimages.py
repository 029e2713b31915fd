"""The hashes and co-signatures of a trade. Each layout comes from its profile's manifest."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256

from mobee_wire import Receipt

from . import keys
from .envelope import compact
from .profiles import get_profile

Terms = Callable[[str], object]


@cache
def _slots(profile: str | None, name: str) -> tuple[list[object], list[tuple[int, str, bool]]]:
    """A layout's fixed parts, and where each term goes and whether it may be left out."""
    layout = get_profile(profile).preimages[name]
    fixed: list[object] = [layout.domain if part == "{domain}" else part for part in layout.array]
    terms = [
        (index, part.strip("{?}"), part.endswith("?}"))
        for index, part in enumerate(layout.array)
        if part.startswith("{") and part != "{domain}"
    ]
    return fixed, terms


def term_names(profile: str | None, name: str) -> list[str]:
    return [term for _, term, _ in _slots(profile, name)[1]]


def array_preimage(profile: str | None, name: str, terms: Terms) -> bytes:
    fixed, slots = _slots(profile, name)
    parts = fixed.copy()
    for index, term, optional in slots:
        parts[index] = terms(term)
        if parts[index] is None and not optional:
            raise ValueError(f"the {name} preimage of {get_profile(profile).name} needs {term}")
    return compact([part for part in parts if part is not None])


def _whole(amount: int) -> int:
    # 21.0 and "21" would each hash to something that no other implementation computes.
    if type(amount) is not int:
        raise TypeError(f"an amount is an int, not {type(amount).__name__}")
    return amount


def text_hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def job_hash(offer_id: str, task: str, amount: int, *, profile: str | None = None) -> str:
    """The hash that binds a result and a receipt to the offer's terms."""
    template = get_profile(profile).preimages["job"].text or ""
    return text_hash(template.format(offer_id=offer_id, task=task, amount=_whole(amount)))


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
    return array_preimage(profile, "receipt", terms.get)


def own_preimage(receipt: Receipt) -> bytes:
    """What the tags of a decoded receipt, if it names its delivery, say was signed."""
    return array_preimage(receipt.profile, "receipt", receipt.__getattribute__)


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
    return array_preimage(profile, "contribution", terms.get)


def cosign(preimage: bytes, key: keys.SecretKey) -> str:
    """A BIP-340 signature of the preimage's SHA-256, in hex."""
    return keys.signature(keys.private_key(key), sha256(preimage).digest())


def verify_cosignature(preimage: bytes, signature: str, pubkey: str) -> bool:
    """Whether `signature` is this key's co-signature of the preimage. Malformed hex is False."""
    return keys.verify(pubkey, sha256(preimage).digest(), signature)
