"""The events that are authentic and invalid, and the job that each one belongs to.

An invalid event may not say plainly which job it is about. It is therefore kept under every id that
it might mean, and is given to one job only when that job is folded.
"""

import re
from collections.abc import Container, Iterator

from mobee_wire import Event
from mobee_wire._registry import PROFILES

from .._trade import InvalidInput
from .._wire.checker import Checked

_OFFER_KINDS = frozenset(profile.kinds["offer"] for profile in PROFILES.values())
_ID_LENGTH = 64
_ID = re.compile("[0-9a-f]{64}")
_MAX_CANDIDATES = 8


class InvalidInputs:
    """The invalid events of one audit."""

    def __init__(self, job_ids: Container[str], offer_ids: Container[str]) -> None:
        """`job_ids` and `offer_ids` are live views of the jobs and the valid offers seen so far."""
        self._job_ids = job_ids
        self._offer_ids = offer_ids
        self._by_id: dict[str, InvalidInput] = {}
        self._candidates: dict[str, list[str]] = {}  # the job ids that each event might mean
        self._by_candidate: dict[str, list[InvalidInput]] = {}
        self._unread_offers: list[InvalidInput] = []
        self._new: list[InvalidInput] = []  # those added since the last `take_new`

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[InvalidInput]:
        return iter(self._by_id.values())

    def add(self, checked: Checked, event: Event) -> None:
        findings = tuple(checked.findings)
        invalid = InvalidInput(
            event.id, event.pubkey, event.created_at, event.kind, checked.message, findings
        )
        self._by_id[event.id] = invalid
        self._new.append(invalid)
        candidates = _candidate_jobs(checked, event)
        self._candidates[event.id] = candidates
        for job_id in set(candidates):
            self._by_candidate.setdefault(job_id, []).append(invalid)
        if event.kind in _OFFER_KINDS and invalid.on_unknown_wire:
            self._unread_offers.append(invalid)

    def take_new(self) -> list[InvalidInput]:
        """The events that were added since the last call."""
        new = self._new
        self._new = []
        return new

    def candidates(self, event_id: str) -> list[str]:
        """The ids of the jobs that an invalid event might be about, known or not."""
        # A tag may hold any text, and a relay refuses a filter with an id that is not hex.
        return [job_id for job_id in self._candidates[event_id] if _ID.fullmatch(job_id)]

    def job_of(self, event_id: str) -> str | None:
        """The id of the job that an invalid event belongs to, if it names a known one."""
        known = [job_id for job_id in self._candidates[event_id] if job_id in self._job_ids]
        # A job with an offer comes first, and then one whose offer is invalid, since anyone can
        # make an orphan under any id.
        for job_id in known:
            if job_id in self._offer_ids:
                return job_id
        for job_id in known:
            if job_id in self._by_id and self._by_id[job_id].kind in _OFFER_KINDS:
                return job_id
        return known[0] if known else None

    def of_job(self, job_id: str) -> list[InvalidInput]:
        """The events that belong to this job."""
        return [event for event in self.naming(job_id) if self.job_of(event.id) == job_id]

    def naming(self, job_id: str) -> list[InvalidInput]:
        """The events that might mean this job, whether or not it is known."""
        return self._by_candidate.get(job_id, [])

    def of_no_job(self) -> list[InvalidInput]:
        return [event for event in self if self.job_of(event.id) is None]

    def unread_offers(self) -> list[InvalidInput]:
        """The offers on a wire that this audit does not know (OBS-7)."""
        return self._unread_offers


def _candidate_jobs(checked: Checked, event: Event) -> list[str]:
    """The ids of the jobs that an invalid event might be about."""
    if event.kind in _OFFER_KINDS:
        return [event.id]
    offer_id = getattr(checked.decoded, "offer_id", None)
    if offer_id and "offer_id" not in checked.faulted:
        return [offer_id]
    ids = [tag[1].lower() for tag in event.tags if len(tag) > 1 and len(tag[1]) == _ID_LENGTH]
    return ids[:_MAX_CANDIDATES]
