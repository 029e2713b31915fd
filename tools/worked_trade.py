"""Writes the specification's worked trade. It takes no wire value from the package's own code."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha1
from pathlib import Path
from typing import Any

import jinja2
from coincurve import PrivateKey, PublicKey

from mobee_proto._roles.wallet import cashu
from mobee_proto._wire.curve import ORDER

from .drafts import Draft, Tag, compact, digest
from .markdown import NOTICE, event_block
from .sessions import Turn
from .trades import EXECUTION, MINT, Trade

_FEE_PPK = 100
_MINT_SECRET = 1000
_AMOUNTS = (1, 2, 4)
_WORK = b"hello\n"


def _git_id(kind: str, data: bytes) -> str:
    return sha1(f"{kind} {len(data)}\0".encode() + data, usedforsecurity=False).hexdigest()


@dataclass(frozen=True)
class _PlainTrade(Turn):
    """A public job with no session, whose result has no optional tag."""

    @cached_property
    def result(self) -> Draft:
        whole = super().result
        return whole.but(tags=[tag for tag in whole.tags if tag not in EXECUTION])

    def _choice_tags(self, reply: list[Tag]) -> list[Tag]:
        return super()._choice_tags([])

    @property
    def sentinel(self) -> str:
        first_line = f"maxplayer-execution-sentinel/v1 job-hash={self.job_hash}"
        return f"{first_line}\nmode: from-scratch\nfiles: 1\nbytes: {len(_WORK)}\n"

    @property
    def commit_text(self) -> str:
        files = {"MAXPLAYER_EXECUTION_SENTINEL": self.sentinel.encode(), "hello.txt": _WORK}
        tree = b"".join(
            f"100644 {name}\0".encode() + bytes.fromhex(_git_id("blob", data))
            for name, data in files.items()
        )
        key = self.seller.pubkey[:16]
        who = (
            f"maxplayer-seller-{key} <{key}@seller.maxplayer.invalid> {self.award.created_at} +0000"
        )
        head = f"tree {_git_id('tree', tree)}\nauthor {who}\ncommitter {who}\n"
        return f"{head}\nmaxplayer delivery: {self.task}\n"


def _mint_key(amount: int) -> PrivateKey:
    return PrivateKey.from_int(_MINT_SECRET + amount)


def _public(key: PrivateKey) -> str:
    return key.public_key.format().hex()


_KEYS = ",".join(f"{amount}:{_public(_mint_key(amount))}" for amount in _AMOUNTS)
_KEYSET_TEXT = f"{_KEYS}|unit:sat|input_fee_ppk:{_FEE_PPK}"
_KEYSET_ID = f"01{digest(_KEYSET_TEXT)}"


def _mint_signs(amount: int, blinded: str) -> dict[str, Any]:
    """The mint's signature of an output (NUT-00), with its DLEQ proof (NUT-12)."""
    key = _mint_key(amount)
    output = PublicKey(bytes.fromhex(blinded))
    signed = output.multiply(key.secret)
    nonce = PrivateKey.from_hex(digest(f"nonce for {blinded}"))
    points = (nonce.public_key, output.multiply(nonce.secret), key.public_key, signed)
    e = digest("".join(point.format(compressed=False).hex() for point in points))
    s = (nonce.to_int() + int(e, 16) * key.to_int()) % ORDER
    dleq = {"e": e, "s": f"{s:064x}"}
    return {"amount": amount, "id": _KEYSET_ID, "C_": signed.format().hex(), "dleq": dleq}


def _proof(amount: int, secret: str, r: str) -> dict[str, Any]:
    signature = _mint_signs(amount, cashu.blind(secret.encode(), r))
    point = cashu.unblind(signature["C_"], r, _public(_mint_key(amount)))
    dleq = signature["dleq"] | {"r": r}
    return {"amount": amount, "id": _KEYSET_ID, "secret": secret, "C": point, "dleq": dleq}


def _money(trade: _PlainTrade) -> dict[str, object]:
    """The payment, and the swap in which the seller redeems it."""
    proofs = []
    inputs = []
    for amount in cashu.split(trade.amount):
        lock = {"nonce": digest(f"nonce {amount}"), "data": f"02{trade.seller.pubkey}"}
        secret = compact(["P2PK", lock])
        proof = _proof(amount, secret, digest(f"r {amount}"))
        proofs.append(proof)
        witness = compact({"signatures": [trade.seller.sign(digest(secret))]})
        inputs.append({key: proof[key] for key in proof if key != "dleq"} | {"witness": witness})
    fee = cashu.fee([_FEE_PPK] * len(inputs))
    [earned] = cashu.split(trade.amount - fee)
    own_secret = digest("the seller's secret")
    own_r = digest("the seller's r")
    blinded = cashu.blind(own_secret.encode(), own_r)
    documents = {
        "payment": {
            "id": trade.offer.id,
            "memo": None,
            "mint": MINT,
            "unit": "sat",
            "proofs": proofs,
        },
        "swap": {
            "inputs": inputs,
            "outputs": [{"amount": earned, "id": _KEYSET_ID, "B_": blinded}],
        },
        "reply": {"signatures": [_mint_signs(earned, blinded)]},
        "earned": _proof(earned, own_secret, own_r),
    }
    return {name: json.dumps(document, indent=2) for name, document in documents.items()} | {
        "first_secret": proofs[0]["secret"],
        "inputs": len(inputs),
        "fee": fee,
        "own_secret": own_secret,
        "own_r": own_r,
    }


def _hashed(title: str, text: str) -> str:
    return f'```text title="{title}"\n{text}\n```\n\nSHA-256: `{digest(text)}`'


def worked_trade_page() -> str:
    trade = _PlainTrade(task="Write hello to hello.txt.", amount=5)
    trade = trade.but(commit=_git_id("commit", trade.commit_text.encode()))
    offer = trade.offer
    serialised = [0, trade.buyer.pubkey, offer.created_at, offer.kind, offer.tags, offer.content]
    source = Path(__file__).with_name("worked_trade.md.in").read_text(encoding="utf-8")
    template = jinja2.Template(source, undefined=jinja2.StrictUndefined, keep_trailing_newline=True)
    text = template.render(
        trade=trade,
        heartbeat=Trade(profile="maxplayer-1").heartbeat,
        event=event_block,
        hashed=_hashed,
        offer_text=compact(serialised),
        request=json.dumps(trade.request()),
        job_bytes=b"maxplayer/job/v2\0".hex() + offer.id,
        sentinel=trade.sentinel,
        commit=trade.commit_text,
        preimage=compact(trade.preimage),
        fee_ppk=_FEE_PPK,
        mint_secret=_MINT_SECRET,
        keyset_text=_KEYSET_TEXT,
        **_money(trade),
    )
    return f"{NOTICE}\n\n{text}"
