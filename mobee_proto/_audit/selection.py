"""Which jobs an audit is about."""

from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, replace

from mobee_wire import Heartbeat, Message
from mobee_wire._registry import NAMESPACE_TAG

from .._batches import batches
from .._output.dates import date
from .._text import count
from .._trade import InvalidInput, Job
from .._trade.job import AnyOffer
from .._wire.matching import Filter
from .._wire.profiles import CODECS, NAMESPACES, OWN_KINDS
from .timeline import short

# Credit and swarms have no part in any job, so a relay is not asked for them.
_WANTED_KINDS = {
    codec.kind
    for codec in CODECS
    if issubclass(codec.cls, AnyOffer | Heartbeat) or hasattr(codec.cls, "offer_id")
}
_OWN_KINDS = sorted(_WANTED_KINDS & OWN_KINDS)
_SHARED_KINDS = sorted(_WANTED_KINDS - OWN_KINDS)  # Other protocols use these too.
_MAX_IDS_IN_FILTER = 100
_FULL_LENGTH = 64  # of an id or a public key
_MAX_CANDIDATES_NAMED = 10


class AmbiguousPrefix(ValueError):
    """The start of an id or a key fits more than one."""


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
    """The audit's filters. A job is selected if one of its events matches, and is judged whole.

    Each of `jobs` and `authors` is a whole id or key, or the start of one.
    """

    jobs: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    since: int | None = None
    until: int | None = None
    states: tuple[str, ...] = ()

    @property
    def everything(self) -> bool:
        """Whether every job must be read. Only then is its state known."""
        return self == Selection(states=self.states)

    @property
    def named_jobs(self) -> tuple[str, ...]:
        """The ids of the selected jobs, if a relay can be asked for just those."""
        return self.jobs if _are_whole(self.jobs) else ()

    def resolved(
        self, job_ids: Collection[str], orphan_ids: Container[str], authors: Collection[str]
    ) -> "Selection":
        """The same, with each prefix made whole if it fits one of these ids or keys."""
        return replace(
            self,
            jobs=tuple(_resolve(prefix, job_ids, "job", orphan_ids) for prefix in self.jobs),
            authors=tuple(_resolve(prefix, authors, "author") for prefix in self.authors),
        )

    def prefixes(self) -> list[str]:
        """The ids and keys that are not whole."""
        return [text for text in self.jobs + self.authors if len(text) < _FULL_LENGTH]

    def options(self) -> str:
        """The filters as the command's options, for a report to name. Empty if there is none."""
        options = [f"--job {short(job)}" for job in self.jobs]
        options += [f"--author {short(author)}" for author in self.authors]
        if self.since is not None:
            options.append(f'--since "{date(self.since)}"')
        if self.until is not None:
            options.append(f'--until "{date(self.until)}"')
        options += [f"--state {state}" for state in self.states]
        return " ".join(options)

    def first_filters(self) -> list[Filter]:
        """The filters by which a relay's history shows the selected jobs."""
        if self.named_jobs:
            return job_filters(list(self.jobs))
        limits: dict[str, object] = {}
        if self.authors and _are_whole(self.authors):  # NIP-01 has no filter by prefix.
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
            (not self.authors or author.startswith(self.authors))
            and (self.since is None or time >= self.since)
            and (self.until is None or time <= self.until)
        )

    def selects(self, job_id: str, events: Iterable[Message | InvalidInput]) -> bool:
        if self.jobs and not job_id.startswith(self.jobs):
            return False
        return any(self._matches(event.author, event.created_at) for event in events)

    def takes_state(self, state: str) -> bool:
        return not self.states or state in self.states


def _are_whole(texts: Iterable[str]) -> bool:
    return all(len(text) == _FULL_LENGTH for text in texts)


def _resolve(prefix: str, known: Collection[str], noun: str, orphans: Container[str] = ()) -> str:
    if len(prefix) == _FULL_LENGTH:
        return prefix
    candidates = sorted({text for text in known if text.startswith(prefix)})
    if len(candidates) <= 1:
        return candidates[0] if candidates else prefix
    # Anyone can make an orphan under an id that looks like another, so the real jobs come first.
    named = [text for text in candidates if text not in orphans]
    named += [f"{text} (an orphan)" for text in candidates if text in orphans]
    named = named[:_MAX_CANDIDATES_NAMED]
    if len(candidates) > len(named):
        named.append(f"and {len(candidates) - len(named):,} more")
    head = f"{prefix} is ambiguous, as it is the start of {count(len(candidates), noun)}:"
    raise AmbiguousPrefix("\n  ".join([head, *named]))
