"""Finds a seller's heartbeats that have the same date, which no single event can show (SEL-8)."""

from collections.abc import Iterator
from sys import intern

from mobee_wire import Heartbeat
from mobee_wire._registry import PROFILES

from .._findings import MAX_ALIKE, Finding, finding


class HeartbeatTimes:
    """The ids of the heartbeats that each seller has dated at each second, in each namespace."""

    def __init__(self) -> None:
        self._ids: dict[tuple[str, str, int], list[str]] = {}
        self.clash_count = 0  # of the heartbeats that share their date with an earlier input

    def add(self, heartbeat: Heartbeat) -> None:
        namespace = PROFILES[heartbeat.profile].namespace
        ids = self._ids.setdefault((intern(heartbeat.author), namespace, heartbeat.created_at), [])
        if ids:
            self.clash_count += 1
        ids.append(heartbeat.id)

    def findings(self) -> Iterator[Finding]:
        for (seller, _, _), ids in self._ids.items():
            if len(ids) > 1:
                problem = f"The seller {seller[:8]} gave several heartbeats the same date"
                yield finding("heartbeat.same-time", problem, events=sorted(ids)[:MAX_ALIKE])
