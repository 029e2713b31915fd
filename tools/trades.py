"""Whole trades with every tag spelled out, for tests, vectors, examples and benchmarks.

Nothing here reads the schemas or uses mobee_proto, so it can be a witness against both.
"""

import base64
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Self

import cbor2
from bech32m.codecs import Encoding, bech32_encode, convertbits

from .drafts import BUYER, SELLER, Draft, Key, Tag, compact, digest

IDENTITIES = {
    "mobee-0": ("mobee", "0"),
    "maxplayer-1": ("maxplayer", "1"),
    "mobee-0-legacy": ("mobee", "0"),
    "mobee-dvm": ("mobee", "1"),
}
_SPLIT = {
    "offer": 3401,
    "claim": 3402,
    "award": 3405,
    "result": 3403,
    "accept": 3406,
    "feedback": 3404,
    "receipt": 3400,
    "heartbeat": 30340,
}
KINDS = {
    "mobee-0": _SPLIT,
    "maxplayer-1": _SPLIT | {"reject": 3407},
    "mobee-0-legacy": _SPLIT | {"accept": 3405},
    "mobee-dvm": {"offer": 5109, "result": 6109, "receipt": 3400}
    | dict.fromkeys(["claim", "accept", "feedback"], 7000),
}
MINT, UPSTREAM, FORK = (
    "https://mint.example",
    "https://git.example/up.git",
    "https://git.example/fork.git",
)
COMMIT, BASE = "22" * 20, "33" * 20
EXECUTION = [
    ["harness", "claude-agent-acp"],
    ["usage_transport", "side-channel"],
    ["metadata_trust", "seller-claimed"],
    ["wall_time", "48210", "ms"],
    ["model", "example-model"],
    ["tokens", "1500", "total"],
    ["tokens", "1200", "input"],
    ["tokens", "300", "output"],
]


@cache
def nprofile(pubkey: str) -> str:
    groups = convertbits(b"\x00\x20" + bytes.fromhex(pubkey), 8, 5)
    return str(bech32_encode("nprofile", groups, Encoding.BECH32))


def creq_of(fields: object) -> str:
    return "creqA" + base64.urlsafe_b64encode(cbor2.dumps(fields)).decode()


@dataclass(frozen=True)
class Trade:
    profile: str = "mobee-0"
    buyer: Key = BUYER
    seller: Key = SELLER
    task: str = "Add a line that says hello to README.md."
    amount: int = 21
    start: int = 1785000000
    target: Key | None = None
    contribution: bool = False
    free: bool = False
    answer: str | None = None  # set for an inline delivery
    commit: str = COMMIT

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @property
    def namespace(self) -> str:
        return IDENTITIES[self.profile][0]

    @property
    def _dvm(self) -> bool:
        return self.profile == "mobee-dvm"

    @property
    def _identity(self) -> list[Tag]:
        return [["t", self.namespace], ["v", IDENTITIES[self.profile][1]]]

    @property
    def _parties(self) -> list[Tag]:
        return [["p", self.buyer.pubkey], ["p", self.seller.pubkey]]

    @property
    def _root(self) -> Tag:
        return ["e", self.offer.id, "", "root"]

    @property
    def _reference(self) -> Tag:
        return self._root[:2] if self.profile in ("mobee-0-legacy", "mobee-dvm") else self._root

    @property
    def _contribution(self) -> list[Tag]:
        group = [
            ["job-class", "contribution"],
            ["target-repo", self.buyer.pubkey, UPSTREAM],
            ["base", "main", BASE],
            ["accepts", "fork"],
        ]
        return group if self.contribution else []

    def _draft(self, name: str, key: Key, delay: int, tags: list[Tag], content: str = "") -> Draft:
        return Draft(key, self.start + delay, KINDS[self.profile][name], tags, content)

    @cached_property
    def offer(self) -> Draft:
        tags = [
            ["i", self.task],
            ["output", "text/plain"],
            ["amount", str(self.amount), "sat"],
            ["param", "deadline", str(self.start + 3600)],
            *[["param", "accepts-delivery", "inline"]] * (self.answer is not None),
            *[["param", "payment", "none"]] * self.free,
            *[["mint", MINT]] * self._dvm,
            *([["p", self.target.pubkey]] if self.target else []),
        ]
        return self._draft("offer", self.buyer, 0, tags + self._identity + self._contribution)

    def request(self, **changes: object) -> dict[str, object]:
        transport = {"t": "nostr", "a": nprofile(self.seller.pubkey), "g": [["n", "17"]]}
        fields = {
            "i": self.offer.id,
            "a": self.amount,
            "u": "sat",
            "s": True,
            "m": [MINT],
            "d": None,
        }
        return fields | {"t": [transport]} | changes

    @cached_property
    def creq(self) -> str | None:
        return None if self.free or self._dvm else creq_of(self.request())

    @cached_property
    def claim(self) -> Draft:
        terms = [["creq", self.creq]] if self.creq else [["payment", "none"]] * self.free
        tags = [["status", "processing"], self._reference, *self._parties, *terms, *self._identity]
        return self._draft("claim", self.seller, 5, tags)

    def _choice(self, name: str, delay: int) -> Draft:
        tags = [["status", "accepted"], self._root, ["e", self.claim.id], *self._parties]
        return self._draft(name, self.buyer, delay, tags + self._identity)

    @cached_property
    def award(self) -> Draft:
        return self._choice("award", 10)

    @cached_property
    def accept(self) -> Draft:
        return self._choice("accept", 446)

    @cached_property
    def job_hash(self) -> str:
        return digest(f"{self.offer.id}|{self.task}|{self.amount}")

    @property
    def _delivered(self) -> list[str]:
        return [self.commit, "fork"] if self.answer is None else [digest(self.answer), "inline"]

    @cached_property
    def preimage(self) -> list[object]:
        return [
            f"{self.namespace}/v1/receipt-preimage",
            *(self.job_hash, self.offer.id, self.amount, "sat", *[MINT] * self._dvm),
            *(self.buyer.pubkey, self.seller.pubkey, *self._delivered, "none"),
            *([digest(self.creq)] if self.creq else []),
        ]

    @cached_property
    def _seller_signature(self) -> Tag:
        return ["sig", "seller", self.seller.sign(digest(compact(self.preimage)))]

    @cached_property
    def result(self) -> Draft:
        branch = f"{self.namespace}/{self.offer.id[:8]}"
        place = [["commit", self.commit], ["repo", FORK], ["branch", branch]]
        tags = [
            self._root,
            ["p", self.buyer.pubkey],
            ["delivery", "git" if self.answer is None else "inline"],
            ["output", "text/plain"],
            *(place if self.answer is None else []),
            ["amount", str(self.amount), "sat"],
            ["job-hash", self.job_hash],
            self._seller_signature,
            *EXECUTION,
            *self._identity,
            *self._contribution,
        ]
        if self.contribution:
            signed = [f"{self.namespace}/v1/contribution-tuple", self.offer.id, self.seller.pubkey]
            signed += [self.buyer.pubkey, UPSTREAM, BASE, FORK, branch, self.commit]
            tags.append(["sig", "seller-contribution", self.seller.sign(digest(compact(signed)))])
        content = f"delivery commit {self.commit}" if self.answer is None else self.answer
        return self._draft("result", self.seller, 400, tags, content)

    @cached_property
    def receipt(self) -> Draft:
        tags = [
            ["job-hash", self.job_hash],
            ["amount", str(self.amount), "sat"],
            self._root,
            ["e", self.result.id, "", "reply"],
            *self._parties,
            ["mint", MINT],
            self._seller_signature,
            ["sig", "buyer", self.buyer.sign(digest(compact(self.preimage)))],
            *([["creq-hash", digest(self.creq)]] if self.creq else []),
            ["delivery_integrity_hash", self._delivered[0]],
            ["delivery_kind", self._delivered[1]],
        ]
        return self._draft("receipt", self.buyer, 450, tags + self._identity)

    @cached_property
    def feedback(self) -> Draft:
        coded = [["reason_code", "execution_failed"]] * (self._reference == self._root)
        tags = [["status", "error"], self._reference, *self._parties, *coded, *self._identity]
        return self._draft("feedback", self.seller, 300, tags, "the agent stopped")

    @cached_property
    def reject(self) -> Draft:
        tags = [
            ["status", "rejected"],
            self._root,
            ["e", self.result.id, "", "reply"],
            ["p", self.seller.pubkey],
            ["commit", self.commit],
            ["reason_code", "verify_tip_mismatch"],
        ]
        return self._draft("reject", self.buyer, 420, tags + self._identity, "the tip has moved")

    @cached_property
    def old_heartbeat(self) -> Draft:
        namespace, version = self._identity
        tags = [
            ["d", f"{self.namespace}-seller"],
            namespace,
            ["accepting", "y"],
            ["queue_depth", "0"],
        ]
        tags += [["rate", "5"], ["protocol_versions", version[1]]]
        return self._draft("heartbeat", self.seller, -60, tags)

    @cached_property
    def heartbeat(self) -> Draft:
        if self.profile != "maxplayer-1":
            return self.old_heartbeat
        tags = [["d", "maxplayer-seller"], *self._identity, ["rate", "5"], ["accepting", "y"]]
        return self.old_heartbeat.but(tags=[*tags, ["queue_depth", "0"], ["accepted_mints", MINT]])

    def message(self, name: str) -> Draft:
        draft: Draft = getattr(self, name)
        return draft

    def healthy(self) -> list[Draft]:
        """From the offer to the last event of a trade that goes well."""
        chosen = [] if self._dvm else [self.award]
        paid = [] if self.free else [self.receipt]
        return [self.offer, self.claim, *chosen, self.result, self.accept, *paid]
