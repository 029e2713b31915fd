"""Trades of version 2, and sessions, with every tag spelled out.

A `Turn` builds the tags of version 1, and `_public` makes them into the public form of version 2.
A `PrivateTurn` overrides each message that the private form lays out in another way.

Nothing here reads the schemas or uses mobee_proto, so it can be a witness against both.
"""

import base64
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from .drafts import Draft, Key, Tag, compact, digest
from .trades import BASE, EXECUTION, FORK, UPSTREAM, Trade, creq_of

SERVICE = Key(5)
GIT_HOST = "https://relay.example/git"
V1 = [["t", "maxplayer"], ["v", "1"]]


def _without_repeats(tags: list[Tag]) -> list[Tag]:
    """The tags, each once. In version 2, a self-trade has one p tag for both roles (MSG-9)."""
    distinct = []
    for tag in tags:
        if tag not in distinct:
            distinct.append(tag)
    return distinct


@dataclass(frozen=True)
class Content:
    """A body in its envelope. The nonce comes from the body, so that a trade is reproducible."""

    body: dict[str, Any]

    @cached_property
    def _data(self) -> bytes:
        return compact(self.body).encode()

    @cached_property
    def nonce(self) -> str:
        return digest(f"nonce of {self.body['message_id']}")

    @cached_property
    def commitment(self) -> str:
        framed = bytes.fromhex(self.nonce) + len(self._data).to_bytes(8, "big") + self._data
        return sha256(b"maxplayer/content/v2\0" + framed).hexdigest()

    @property
    def envelope(self) -> str:
        head = {"schema": "maxplayer.content-envelope.v2", "nonce": self.nonce}
        return compact(head | {"body_b64": base64.b64encode(self._data).decode()})

    @property
    def tags(self) -> list[Tag]:
        return [["content-id", self.body["message_id"]], ["content-commitment", self.commitment]]


@dataclass(frozen=True)
class Turn(Trade):
    """One turn of a job, in the public form of version 2 or in `maxplayer-1`.

    A later turn shares its offer, its claim and its award with turn 1.
    """

    profile: str = "maxplayer-2"
    session: bool = False  # whether the claim offers a session
    number: int = 1
    first: "Turn | None" = None  # turn 1, if this is a later turn
    last_result: str | None = None  # the id of the result of the turn before

    def next(self) -> "Turn":
        return self.but(
            number=self.number + 1,
            first=self.first or self,
            last_result=self.result.id,
            commit=digest(self.commit)[:40],
        )

    @property
    def is_v2(self) -> bool:
        return self.profile == "maxplayer-2"

    @cached_property
    def job(self) -> str:
        """The value of the `job` tag."""
        return digest(f"job of {self.buyer.pubkey} at {self.start}")

    @property
    def turn_start(self) -> int:
        return self.start + 1000 * (self.number - 1)

    def _event(self, kind: int, key: Key, delay: int, tags: list[Tag], content: str = "") -> Draft:
        return Draft(key, self.turn_start + delay, kind, tags, content)

    def _public(self, tags: list[Tag]) -> list[Tag]:
        """The tags of version 1, made into the public form if this job is of version 2."""
        if not self.is_v2:
            return tags
        kept = [tag for tag in _without_repeats(tags) if tag != ["v", "1"]]
        return [*kept, ["v", "2"], ["visibility", "public"], ["job", self.job]]

    def _reply(self, event_id: str) -> list[Tag]:
        """The reference to the event that this one answers. Only a later turn has it."""
        return [["e", event_id, "", "reply"]] if self.first else []

    @property
    def _follow_up_reference(self) -> list[Tag]:
        """The reference to the turn's follow-up. Only a later turn has it."""
        return self._reply(self.follow_up.id) if self.first else []

    @property
    def _session(self) -> list[Tag]:
        return [["session", "1"]] if self.session else []

    def content(self, body_type: str, author: Key, text: str, **more: object) -> Content:
        """A body of this turn, with its keys in the order in which writers emit them (CON-1)."""
        recipients = {self.buyer.pubkey, self.seller.pubkey, *self._other_recipients}
        awarded = body_type not in ("task", "claim_details")
        contribution = more.pop("contribution", None)
        body = {
            "schema": "maxplayer.content.v2",
            "job_id": self.job,
            "offer_id": None if body_type == "task" else self.offer.id,
            "award_id": self.award.id if awarded else None,
            "message_id": digest(f"{body_type} {self.number} of {self.job} by {author.pubkey}"),
            "type": body_type,
            "revision": 0,
            "supersedes": None,
            "author": author.pubkey,
            "recipients": sorted(recipients),
            "text": text,
            **more,
            "attachments": [],
        }
        if contribution is not None:
            body["contribution"] = contribution
        return Content(body)

    @property
    def _other_recipients(self) -> list[str]:
        """The recipients of a body, other than the two parties."""
        return []

    @cached_property
    def answer_content(self) -> Content:
        return self.content("answer", self.seller, self.answer or f"delivery commit {self.commit}")

    @cached_property
    def offer(self) -> Draft:
        return self.first.offer if self.first else self._offer()

    def _offer(self) -> Draft:
        tags = self._offer_terms + V1 + self._contribution
        return self._event(3401, self.buyer, 0, self._public(tags))

    @property
    def _opening(self) -> Draft:
        """The event that asks for this turn."""
        return self.follow_up if self.first else self.offer

    @cached_property
    def creq(self) -> str | None:
        return None if self.free else creq_of(self.request(i=self._opening.id))

    @cached_property
    def claim(self) -> Draft:
        return self.first.claim if self.first else self._claim()

    def _claim(self) -> Draft:
        tags = [["status", "processing"], self._root, *self._parties, *self._payment]
        return self._event(3402, self.seller, 5, self._public([*tags, *self._session, *V1]))

    @cached_property
    def award(self) -> Draft:
        if self.first:
            return self.first.award
        return self._event(3405, self.buyer, 10, self._choice_tags([]))

    @cached_property
    def accept(self) -> Draft:
        return self._event(3406, self.buyer, 446, self._choice_tags(self._reply(self.result.id)))

    def _choice_tags(self, reply: list[Tag]) -> list[Tag]:
        """The tags of an award or an accept."""
        tags = [["status", "accepted"], self._root, ["e", self.claim.id], *self._parties]
        return self._public([*tags, *reply, *V1])

    @property
    def _follow_up_tags(self) -> list[Tag]:
        """The tags that a follow-up starts with."""
        return [
            self._root,
            *self._reply(str(self.last_result)),
            ["status", "turn"],
            ["turn", str(self.number)],
            ["param", "deadline", str(self.turn_start + 3600)],
        ]

    @cached_property
    def follow_up(self) -> Draft:
        tags = [*self._follow_up_tags, ["i", "Now do it better."], ["p", self.seller.pubkey], *V1]
        return self._event(3412, self.buyer, 0, tags)

    @cached_property
    def close(self) -> Draft:
        tags = [self._root, ["status", "close"], ["p", self.seller.pubkey], *V1]
        return self._event(3412, self.buyer, 900, tags)

    @cached_property
    def job_hash(self) -> str:
        if not self.is_v2:
            return digest(f"{self.offer.id}|{self.task}|{self.amount}")
        return sha256(b"maxplayer/job/v2\0" + bytes.fromhex(self.offer.id)).hexdigest()

    @property
    def _delivered(self) -> tuple[str, str]:
        if self.is_v2 and self.answer is not None:
            return self.answer_content.commitment, "inline"
        return super()._delivered

    @property
    def _receipt_domain(self) -> str:
        version = "v2" if self.is_v2 else "v1"
        return f"maxplayer/{version}/receipt-preimage"

    @property
    def repo(self) -> str:
        return FORK

    @property
    def branch(self) -> str:
        name = f"maxplayer/{self.offer.id[:8]}"
        return f"{name}-t{self.number}" if self.first else name

    @property
    def _place(self) -> list[Tag]:
        """The tags that say where a delivery by git is."""
        if self.answer is not None:
            return []
        return [["commit", self.commit], ["repo", self.repo], ["branch", self.branch]]

    @property
    def _turn_tags(self) -> list[Tag]:
        """The tags that the result of a later turn adds (SES-3)."""
        if self.first and self.creq:
            return [*self._follow_up_reference, ["creq", self.creq]]
        return self._follow_up_reference

    @property
    def _contribution_signature(self) -> list[Tag]:
        if not self.contribution:
            return []
        domain = "maxplayer/v1/contribution-tuple"
        return [self._signed_contribution(domain, self.repo, self.branch)]

    @cached_property
    def result(self) -> Draft:
        job_hash = ["job-hash", self.job_hash]
        tags = [
            self._root,
            ["p", self.buyer.pubkey],
            ["delivery", "git" if self.answer is None else "inline"],
            ["output", "text/plain"],
            *self._place,
            ["amount", str(self.amount), "sat"],
            job_hash,
            self._seller_signature,
            *EXECUTION,
            *self._turn_tags,
            *V1,
            *self._contribution,
            *self._contribution_signature,
        ]
        content = self.answer or f"delivery commit {self.commit}"
        if self.is_v2:
            # The public form has the job hash at the end (PUB-1).
            tags.remove(job_hash)
            tags = [*self._public(tags), ["award", self.award.id], job_hash]
        if self.is_v2 and self.answer is not None:
            tags += self.answer_content.tags
            content = self.answer_content.envelope
        return self._event(3403, self.seller, 400, tags, content)

    @cached_property
    def receipt(self) -> Draft:
        return self._event(3400, self.buyer, 450, self._public([*self._receipt_tags, *V1]))

    @property
    def _feedback_tags(self) -> list[Tag]:
        """The tags that a feedback starts with."""
        reason = ["reason_code", "execution_failed"]
        return [["status", "error"], self._root, *self._parties, reason, *self._follow_up_reference]

    @cached_property
    def feedback(self) -> Draft:
        tags = self._public([*self._feedback_tags, *V1])
        return self._event(3404, self.seller, 300, tags, "the agent stopped")

    @cached_property
    def reject(self) -> Draft:
        tags = self._public([*self._reject_tags, *V1])
        return self._event(3407, self.buyer, 420, tags, "the tip has moved")

    def healthy(self) -> list[Draft]:
        """This turn's own events, when it goes well."""
        events = [self.follow_up] if self.first else [self.offer, self.claim, self.award]
        events += [self.result, self.accept]
        if not self.free:
            events.append(self.receipt)
        return events

    def turns(self, count: int) -> list["Turn"]:
        """This turn, and those that follow it."""
        turns = [self]
        while len(turns) < count:
            turns.append(turns[-1].next())
        return turns


@dataclass(frozen=True)
class PrivateTurn(Turn):
    """One turn of a private job. The offer is targeted if it has a `target`, and else open."""

    def _private_tags(self, tags: list[Tag]) -> list[Tag]:
        return [["t", "maxplayer"], ["v", "2"], ["job", self.job], *_without_repeats(tags)]

    def _private(self, kind: int, key: Key, delay: int, tags: list[Tag]) -> Draft:
        return self._event(kind, key, delay, self._private_tags(tags))

    @property
    def _other_recipients(self) -> list[str]:
        return [SERVICE.pubkey]

    @property
    def _task_terms(self) -> dict[str, object]:
        terms: dict[str, object] = {"requested_output": "text/plain", "dispatch": {}}
        if self.contribution:
            target = {"target_owner_pubkey": self.buyer.pubkey, "target_clone_url": UPSTREAM}
            base = {"base_branch": "main", "base_oid": BASE, "accepts": ["fork"]}
            terms["contribution"] = target | base
        return terms

    @cached_property
    def task_content(self) -> Content:
        return self.content("task", self.buyer, self.task, **self._task_terms)

    @cached_property
    def claim_content(self) -> Content:
        return self.content("claim_details", self.seller, "", dispatch={"agent": "my-agent"})

    @cached_property
    def follow_up_content(self) -> Content:
        return self.content("follow_up", self.buyer, "Now do it better.")

    @cached_property
    def feedback_content(self) -> Content:
        return self.content("feedback", self.seller, "the agent stopped")

    @cached_property
    def reject_content(self) -> Content:
        return self.content("rejection", self.buyer, "the tip has moved")

    def _offer(self) -> Draft:
        tags = [
            ["visibility", "private"],
            ["discovery", "targeted" if self.target else "open"],
            ["output", "text"],
            ["amount", str(self.amount), "sat"],
            ["param", "deadline", str(self.start + 3600)],
        ]
        if self.free:
            tags.append(["param", "payment", "none"])
        if self.answer is not None:
            tags.append(["param", "accepts-delivery", "inline"])
        if self.contribution:
            tags.append(["job-class", "contribution"])
        if self.target:
            tags += [["p", self.target.pubkey], *self.task_content.tags]
        else:
            task = {"schema": "maxplayer.public-task.v2", "text": self.task} | self._task_terms
            tags.append(["i", compact(task)])
        return self._private(3401, self.buyer, 0, tags)

    def _claim(self) -> Draft:
        tags = [["status", "processing"], self._root, *self._parties, *self._payment]
        return self._private(
            3402, self.seller, 5, [*tags, *self._session, *self.claim_content.tags]
        )

    def _choice_tags(self, reply: list[Tag]) -> list[Tag]:
        tags = [["status", "accepted"], self._root, ["e", self.claim.id], *self._parties, *reply]
        return self._private_tags(tags)

    @cached_property
    def follow_up(self) -> Draft:
        tags = [*self._follow_up_tags, ["p", self.seller.pubkey], *self.follow_up_content.tags]
        return self._private(3412, self.buyer, 0, tags)

    @cached_property
    def close(self) -> Draft:
        tags = [self._root, ["status", "close"], ["p", self.seller.pubkey]]
        return self._private(3412, self.buyer, 900, tags)

    @property
    def repo(self) -> str:
        return f"{GIT_HOST}/{self.buyer.pubkey}/{self.job}"

    @property
    def branch(self) -> str:
        return f"refs/heads/delivery/{self._opening.id}"

    @cached_property
    def result(self) -> Draft:
        tags = [
            self._root,
            ["p", self.buyer.pubkey],
            ["delivery", "git" if self.answer is None else "inline"],
            *self._place,
            ["amount", str(self.amount), "sat"],
            ["job-hash", self.job_hash],
            self._seller_signature,
            *self._turn_tags,
            *self._contribution_signature,
            ["output", "text"],
            ["award", self.award.id],
            *self.answer_content.tags,
        ]
        return self._private(3403, self.seller, 400, tags)

    @cached_property
    def receipt(self) -> Draft:
        return self._private(3400, self.buyer, 450, self._receipt_tags)

    @cached_property
    def feedback(self) -> Draft:
        tags = [*self._feedback_tags, ["award", self.award.id], *self.feedback_content.tags]
        return self._private(3404, self.seller, 300, tags)

    @cached_property
    def reject(self) -> Draft:
        return self._private(3407, self.buyer, 420, [*self._reject_tags, *self.reject_content.tags])
