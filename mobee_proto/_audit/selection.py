"""Which jobs an audit is about."""

from collections.abc import Iterable
from dataclasses import dataclass

from mobee_wire import Heartbeat, Message
from mobee_wire._registry import NAMESPACE_TAG, PROFILES

from .._trade import InvalidInput
from .._trade.job import AnyOffer
from .._wire.matching import Filter
from .._wire.profiles import NAMESPACES, OWN_KINDS

_CODECS = [codec for profile in PROFILES.values() for codec in profile.codecs]
# Credit and swarms have no part in any job, so a relay is not asked for them.
_READ = {
    codec.kind
    for codec in _CODECS
    if issubclass(codec.cls, AnyOffer | Heartbeat) or hasattr(codec.cls, "offer_id")
}
_OWN, _SHARED = sorted(_READ & OWN_KINDS), sorted(_READ - OWN_KINDS)
_MOST_IDS = 100


def _market(**more: object) -> list[Filter]:
    """Own kinds are asked for without the namespace, so that an event that lacks it is seen."""
    shared = {"kinds": _SHARED, f"#{NAMESPACE_TAG}": list(NAMESPACES)}
    return [{"kinds": _OWN, **more}, {**shared, **more}]


def job_filters(ids: list[str]) -> list[Filter]:
    filters: list[Filter] = []
    for start in range(0, len(ids), _MOST_IDS):
        some = ids[start : start + _MOST_IDS]
        filters += [{"ids": some}, {"kinds": _OWN + _SHARED, "#e": some}]
    return filters


@dataclass(frozen=True)
class Selection:
    """A job is selected when one of its events matches, and is then judged whole."""

    jobs: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    since: int | None = None
    until: int | None = None

    @property
    def everything(self) -> bool:
        return self == Selection()

    def first_filters(self) -> list[Filter]:
        if self.jobs:
            return job_filters(list(self.jobs))
        given = {"authors": list(self.authors) or None, "since": self.since, "until": self.until}
        return _market(**{key: value for key, value in given.items() if value is not None})

    def live_filters(self) -> list[Filter]:
        """A selected job goes on with other authors' events, so all is watched."""
        return _market()

    def admits(self, author: str, time: int) -> bool:
        return (
            (not self.authors or author in self.authors)
            and (self.since is None or time >= self.since)
            and (self.until is None or time <= self.until)
        )

    def selects(self, job_id: str, events: Iterable[Message | InvalidInput]) -> bool:
        if self.jobs and job_id not in self.jobs:
            return False
        return any(self.admits(event.author, event.created_at) for event in events)
