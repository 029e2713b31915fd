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
    demos = {profile: partial(_seconds, profile) for profile in _PROFILES}
    fastest = interleaved(demos, rounds)
    for profile, seconds in fastest.items():
        yield Figure(f"`demo --profile {profile}`, from start to exit", seconds, "s", at_most=15)
