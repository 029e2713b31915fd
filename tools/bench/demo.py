"""How long the demo takes, once the mint is set up."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .measure import COMMAND, Figure, interleaved, run

_PROFILES = ("mobee-0", "maxplayer-1")


def _seconds(profile: str) -> float:
    return run([*COMMAND, "demo", "--profile", profile]).seconds


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    _seconds(_PROFILES[0])  # This one may set up the mint.
    medians = interleaved({each: partial(_seconds, each) for each in _PROFILES}, rounds)
    for profile, seconds in medians.items():
        yield Figure(f"`demo --profile {profile}`, from start to exit", seconds, "s", at_most=15)
