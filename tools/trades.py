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

# Each profile's namespace and version.
IDENTITIES = {
    "mobee-0": ("mobee", "0"),
    "maxplayer-1": ("maxplayer", "1"),
    "mobee-0-legacy": ("mobee", "0"),
    "mobee-dvm": ("mobee", "1"),
}
_MOBEE_0_KINDS = {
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
    "mobee-0": _MOBEE_0_KINDS,
    "maxplayer-1": _MOBEE_0_KINDS | {"reject": 3407},
    "mobee-0-legacy": _MOBEE_0_KINDS | {"accept": 3405},
    "mobee-dvm": {
        "offer": 5109,
        "result": 6109,
        "receipt": 3400,
        "claim": 7000,
        "accept": 7000,
        "feedback": 7000,
    },
}
MINT = "https://mint.example"
UPSTREAM = "https://git.example/up.git"
FORK = "https://git.example/fork.git"
COMMIT = "22" * 20
BASE = "33" * 20
# The execution metadata of a result.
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
    """The key as NIP-19's `nprofile`, with no relay."""
    groups = convertbits(b"\x00\x20" + bytes.fromhex(pubkey), 8, 5)
    return str(bech32_encode("nprofile", groups, Encoding.BECH32))


def creq_of(fields: object) -> str:
    """A payment request with these fields, in NUT-18's encoding."""
    return "creqA" + base64.urlsafe_b64encode(cbor2.dumps(fields)).decode()


@dataclass(frozen=True)
class Trade:
    """One job, with a draft for each of its messages. Each is made when it is first asked for.

    `Trade().healthy()` is a paid job in mobee-0, and `but` gives one with other terms.
    """

    profile: str = "mobee-0"
    buyer: Key = BUYER
    seller: Key = SELLER
    task: str = "Add a line that says hello to README.md."
    amount: int = 21
    start: int = 1785000000
    target: Key | None = None  # set for an offer to one seller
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
    def _is_dvm(self) -> bool:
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
    def _is_early(self) -> bool:
        """Whether claims and feedback lack the root marker, and feedback its reason code."""
        return self.profile in ("mobee-0-legacy", "mobee-dvm")

    @property
    def _reference(self) -> Tag:
        """The tag in which a claim or a feedback names the offer."""
        return ["e", self.offer.id] if self._is_early else self._root

    @property
    def _payment(self) -> list[Tag]:
        """The tags in which a claim says how it is paid."""
        if self.creq:
            return [["creq", self.creq]]
        if self.free:
            return [["payment", "none"]]
        return []

    @property
    def _contribution(self) -> list[Tag]:
        if not self.contribution:
            return []
        return [
            ["job-class", "contribution"],
            ["target-repo", self.buyer.pubkey, UPSTREAM],
            ["base", "main", BASE],
            ["accepts", "fork"],
        ]

    def _draft(self, name: str, key: Key, delay: int, tags: list[Tag], content: str = "") -> Draft:
        return Draft(key, self.start + delay, KINDS[self.profile][name], tags, content)

    @property
    def _offer_terms(self) -> list[Tag]:
        """The tags of an offer that come before its namespace and version."""
        tags = [
            ["i", self.task],
            ["output", "text/plain"],
            ["amount", str(self.amount), "sat"],
            ["param", "deadline", str(self.start + 3600)],
        ]
        if self.answer is not None:
            tags.append(["param", "accepts-delivery", "inline"])
        if self.free:
            tags.append(["param", "payment", "none"])
        if self._is_dvm:
            tags.append(["mint", MINT])
        if self.target:
            tags.append(["p", self.target.pubkey])
        return tags

    @cached_property
    def offer(self) -> Draft:
        tags = self._offer_terms + self._identity + self._contribution
        return self._draft("offer", self.buyer, 0, tags)

    def request(self, **changes: object) -> dict[str, object]:
        """The fields of the claim's payment request, under NUT-18's keys."""
        transport = {"t": "nostr", "a": nprofile(self.seller.pubkey), "g": [["n", "17"]]}
        fields = {
            "i": self.offer.id,
            "a": self.amount,
            "u": "sat",
            "s": True,
            "m": [MINT],
            "d": None,
            "t": [transport],
        }
        return fields | changes

    @cached_property
    def creq(self) -> str | None:
        return None if self.free or self._is_dvm else creq_of(self.request())

    @cached_property
    def claim(self) -> Draft:
        tags = [["status", "processing"], self._reference, *self._parties, *self._payment]
        return self._draft("claim", self.seller, 5, tags + self._identity)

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
    def _delivered(self) -> tuple[str, str]:
        """The hash and the kind of what is paid for."""
        if self.answer is None:
            return self.commit, "fork"
        return digest(self.answer), "inline"

    @property
    def _receipt_domain(self) -> str:
        return f"{self.namespace}/v1/receipt-preimage"

    @cached_property
    def preimage(self) -> list[object]:
        """The array that both parties co-sign (SIG-3)."""
        terms = [self._receipt_domain, self.job_hash, self.offer.id, self.amount, "sat"]
        if self._is_dvm:
            terms.append(MINT)
        terms += [self.buyer.pubkey, self.seller.pubkey, *self._delivered, "none"]
        if self.creq:
            terms.append(digest(self.creq))
        return terms

    @cached_property
    def _seller_signature(self) -> Tag:
        return ["sig", "seller", self.seller.sign(digest(compact(self.preimage)))]

    def _signed_contribution(self, domain: str, repo: str, branch: str) -> Tag:
        """The tag with the seller's signature of its contribution (SIG-5)."""
        terms = [domain, self.offer.id, self.seller.pubkey, self.buyer.pubkey]
        terms += [UPSTREAM, BASE, repo, branch, self.commit]
        return ["sig", "seller-contribution", self.seller.sign(digest(compact(terms)))]

    @cached_property
    def result(self) -> Draft:
        branch = f"{self.namespace}/{self.offer.id[:8]}"
        if self.answer is None:
            delivery = "git"
            place = [["commit", self.commit], ["repo", FORK], ["branch", branch]]
            content = f"delivery commit {self.commit}"
        else:
            delivery = "inline"
            place = []
            content = self.answer
        tags = [
            self._root,
            ["p", self.buyer.pubkey],
            ["delivery", delivery],
            ["output", "text/plain"],
            *place,
            ["amount", str(self.amount), "sat"],
            ["job-hash", self.job_hash],
            self._seller_signature,
            *EXECUTION,
            *self._identity,
            *self._contribution,
        ]
        if self.contribution:
            domain = f"{self.namespace}/v1/contribution-tuple"
            tags.append(self._signed_contribution(domain, FORK, branch))
        return self._draft("result", self.seller, 400, tags, content)

    @property
    def _receipt_tags(self) -> list[Tag]:
        tags = [
            ["job-hash", self.job_hash],
            ["amount", str(self.amount), "sat"],
            self._root,
            ["e", self.result.id, "", "reply"],
            *self._parties,
            ["mint", MINT],
            self._seller_signature,
            ["sig", "buyer", self.buyer.sign(digest(compact(self.preimage)))],
        ]
        if self.creq:
            tags.append(["creq-hash", digest(self.creq)])
        delivery_hash, delivery_kind = self._delivered
        return [*tags, ["delivery_integrity_hash", delivery_hash], ["delivery_kind", delivery_kind]]

    @cached_property
    def receipt(self) -> Draft:
        return self._draft("receipt", self.buyer, 450, self._receipt_tags + self._identity)

    @cached_property
    def feedback(self) -> Draft:
        tags = [["status", "error"], self._reference, *self._parties]
        if not self._is_early:
            tags.append(["reason_code", "execution_failed"])
        return self._draft("feedback", self.seller, 300, tags + self._identity, "the agent stopped")

    @property
    def _reject_tags(self) -> list[Tag]:
        return [
            ["status", "rejected"],
            self._root,
            ["e", self.result.id, "", "reply"],
            ["p", self.seller.pubkey],
            ["commit", self.commit],
            ["reason_code", "verify_tip_mismatch"],
        ]

    @cached_property
    def reject(self) -> Draft:
        tags = self._reject_tags + self._identity
        return self._draft("reject", self.buyer, 420, tags, "the tip has moved")

    @cached_property
    def old_heartbeat(self) -> Draft:
        """The heartbeat in the form that has `protocol_versions` in place of a `v` tag."""
        namespace, version = IDENTITIES[self.profile]
        tags = [
            ["d", f"{namespace}-seller"],
            ["t", namespace],
            ["accepting", "y"],
            ["queue_depth", "0"],
            ["rate", "5"],
            ["protocol_versions", version],
        ]
        return self._draft("heartbeat", self.seller, -60, tags)

    @cached_property
    def heartbeat(self) -> Draft:
        if self.profile != "maxplayer-1":
            return self.old_heartbeat
        tags = [
            ["d", "maxplayer-seller"],
            *self._identity,
            ["rate", "5"],
            ["accepting", "y"],
            ["queue_depth", "0"],
            ["accepted_mints", MINT],
        ]
        return self.old_heartbeat.but(tags=tags)

    def message(self, name: str) -> Draft:
        draft: Draft = getattr(self, name)
        return draft

    def healthy(self) -> list[Draft]:
        """The events of a trade that goes well: offer, claim, award, result, accept and receipt.

        mobee-dvm has no award, and a free job has no receipt.
        """
        events = [self.offer, self.claim]
        if not self._is_dvm:
            events.append(self.award)
        events += [self.result, self.accept]
        if not self.free:
            events.append(self.receipt)
        return events
