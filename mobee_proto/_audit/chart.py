"""The figures for the report's chart: jobs and sats, by when each job was offered."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from .._output.dates import date
from .report import JobReport

_DAY = 86400
_MAX_BARS = 60
_MIN_BARS = 12
# The periods that a bar can stand for.
_PERIODS = {
    60: "minute",
    600: "10 minutes",
    3600: "hour",
    6 * 3600: "6 hours",
    _DAY: "day",
    7 * _DAY: "7 days",
    30 * _DAY: "30 days",
    365 * _DAY: "365 days",
}
# Anyone can date an offer in 1970. Offers that lie this far from the middle one are left out, or
# else those that lie this many times the spread of the middle half from it.
_MIN_REACH = 365 * _DAY
_SPREADS = 10
# The outcome that each state is drawn as, from the bottom of a bar up.
OUTCOMES = {
    "done": ("settled", "accepted"),
    "under way": ("open", "awarded", "delivered"),
    "gone wrong": ("failed", "rejected", "overdue"),
    "expired": ("expired",),
}
_OUTCOME_OF = {state: outcome for outcome, states in OUTCOMES.items() for state in states}


@dataclass
class Bar:
    """The jobs that were offered in one period, by outcome, and the sats that they settled for."""

    label: str
    outcomes: Counter[str] = field(default_factory=Counter)
    sats: int = 0

    @property
    def jobs(self) -> int:
        return self.outcomes.total()


class Chart(NamedTuple):
    period: str
    bars: list[Bar]
    left_out: int  # the jobs that are dated far from the rest


def chart_of(jobs: Iterable[JobReport]) -> Chart | None:
    """The chart, or None if no job has an offer."""
    dated = [(job.times.offered, job) for job in jobs if job.times.offered is not None]
    if not dated:
        return None
    times = sorted(time for time, _ in dated)
    quarter, middle, three_quarters = (times[(len(times) - 1) * n // 4] for n in (1, 2, 3))
    reach = max(_MIN_REACH, _SPREADS * (three_quarters - quarter))
    reach = min(reach, max(_PERIODS) * (_MAX_BARS // 2 - 1))
    near = [time for time in times if abs(time - middle) <= reach]

    period = next(length for length in _PERIODS if near[-1] - near[0] < length * (_MAX_BARS - 1))
    first = near[0] // period
    number = max(_MIN_BARS, near[-1] // period - first + 1)
    bars = [Bar(_label((first + index) * period, period)) for index in range(number)]
    for time, job in dated:
        if near[0] <= time <= near[-1]:
            bar = bars[time // period - first]
            bar.outcomes[_OUTCOME_OF[job.state]] += 1
            bar.sats += job.settled_sats
    return Chart(_PERIODS[period], bars, len(times) - len(near))


def _label(start: int, period: int) -> str:
    return date(start).removesuffix(" 00:00:00" if period >= _DAY else ":00")
