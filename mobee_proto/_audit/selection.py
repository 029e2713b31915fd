"""Which jobs an audit is about."""

from collections.abc import Iterable
from dataclasses import dataclass

from mobee_wire import Heartbeat, Message
from mobee_wire._registry import NAMESPACE_TAG

from .._batches import batches
from .._trade import InvalidInput, Job
from .._trade.job import AnyOffer
from .._wire.matching import Filter
from .._wire.profiles import CODECS, NAMESPACES, OWN_KINDS

# Credit and swarms have no part in any job, so a relay is not asked for them.
_WANTED_KINDS = {
    codec.kind
    for codec in CODECS
    if issubclass(codec.cls, AnyOffer | Heartbeat) or hasattr(codec.cls, "offer_id")
}
_OWN_KINDS = sorted(_WANTED_KINDS & OWN_KINDS)
_SHARED_KINDS = sorted(_WANTED_KINDS - OWN_KINDS)  # Other protocols use these too.
_MAX_IDS_IN_FILTER = 100


def _market_filters(limits: Filter) -> list[Filter]:
    """The filters for the market's events within these limits.

    Its own kinds are asked for without the namespace, so that an event which lacks that is seen.
    """
    return [
        {"kinds": _OWN_KINDS, **limits},
        {"kinds": _SHARED_KINDS, f"#{NAMESPACE_TAG}": list(NAMESPACES), **limits},
    ]


def job_filters(job_ids: list[str]) -> list[Filter]:
    """The filters for the offers of these jobs, and for every event that names one of them."""
    filters: list[Filter] = []
    for batch in batches(job_ids, _MAX_IDS_IN_FILTER):
        filters.append({"kinds": _OWN_KINDS + _SHARED_KINDS, "ids": batch})
        filters.append({"kinds": _OWN_KINDS + _SHARED_KINDS, "#e": batch})
    return filters


def party_filter(job: Job) -> Filter:
    """The filter for what a job's buyer and chosen sellers have published, which none can crowd."""
    parties = sorted({job.buyer or "", *job.sellers})
    return {"kinds": _OWN_KINDS + _SHARED_KINDS, "#e": [job.id], "authors": parties}


@dataclass(frozen=True)
class Selection:
    """The audit's filters. A job is selected if one of its events matches, and is judged whole."""

    jobs: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    since: int | None = None
    until: int | None = None

    @property
    def everything(self) -> bool:
        return self == Selection()

    def first_filters(self) -> list[Filter]:
        """The filters by which a relay's history shows the selected jobs."""
        if self.jobs:
            return job_filters(list(self.jobs))
        limits: dict[str, object] = {}
        if self.authors:
            limits["authors"] = list(self.authors)
        if self.since is not None:
            limits["since"] = self.since
        if self.until is not None:
            limits["until"] = self.until
        return _market_filters(limits)

    def live_filters(self) -> list[Filter]:
        """The filters to watch: the whole market, as others' events go on with a selected job."""
        return _market_filters({})

    def _matches(self, author: str, time: int) -> bool:
        return (
            (not self.authors or author in self.authors)
            and (self.since is None or time >= self.since)
            and (self.until is None or time <= self.until)
        )

    def selects(self, job_id: str, events: Iterable[Message | InvalidInput]) -> bool:
        if self.jobs and job_id not in self.jobs:
            return False
        return any(self._matches(event.author, event.created_at) for event in events)
