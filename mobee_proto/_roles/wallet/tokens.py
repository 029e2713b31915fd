"""Ecash as a `cashuB` token, which any wallet takes (NUT-00)."""

import base64
from collections import defaultdict
from collections.abc import Iterable

import cbor2

from mobee_wire import Proof

from ..._wire.creq import UNIT


def encode_token(mint: str, proofs: Iterable[Proof]) -> str:
    by_keyset = defaultdict(list)
    for proof in proofs:
        by_keyset[proof.keyset_id].append(_fields(proof))
    groups = [{"i": bytes.fromhex(keyset), "p": members} for keyset, members in by_keyset.items()]
    data = cbor2.dumps({"m": mint, "u": UNIT, "t": groups})
    return "cashuB" + base64.urlsafe_b64encode(data).decode().rstrip("=")


def _fields(proof: Proof) -> dict[str, object]:
    fields: dict[str, object] = {
        "a": proof.amount,
        "s": proof.secret,
        "c": bytes.fromhex(proof.signature),
    }
    if dleq := proof.dleq:
        parts = {"e": dleq.e, "s": dleq.s, "r": dleq.r}
        fields["d"] = {name: bytes.fromhex(value) for name, value in parts.items()}
    return fields
