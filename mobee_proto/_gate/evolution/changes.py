"""A change of the wire, and who it breaks."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from .ids import change_id, essence
from .witness import Probe

# Readers break when they refuse or misread what an updated writer emits. Writers break when what
# they emit is no longer valid, or no longer the emitted form (EVO-2).
Breaks = tuple[Literal["readers", "writers"], ...]
ADDITIVE: Breaks = ()
READERS: Breaks = ("readers",)
WRITERS: Breaks = ("writers",)
BOTH: Breaks = ("readers", "writers")


def who_breaks(*, readers: bool = False, writers: bool = False) -> Breaks:
    if readers and writers:
        return BOTH
    if readers:
        return READERS
    if writers:
        return WRITERS
    return ADDITIVE


@dataclass(frozen=True)
class Change:
    """One difference. `breaks` is empty if it is additive. See `ids.py` before rewording one."""

    subject: str  # a message, or another part of a profile
    what: str
    breaks: Breaks
    before: str | None = None
    after: str | None = None
    path: str = field(default="", kw_only=True)  # below the schema folder
    # The nested keys that lead to the subject in that file, if the subject is not itself the key.
    keys: tuple[str, ...] = field(default=(), kw_only=True)
    probes: tuple[Probe, ...] = field(default=(), kw_only=True, repr=False)
    # The two states in full, where `before` and `after` only sum them up.
    exactly: object = field(default=None, kw_only=True, repr=False)
    # The case in which an additive change does break somebody, which no schema can show.
    unless: str = field(default="", kw_only=True)

    def id(self, profile: str) -> str:
        """The id of this change and of no other, whatever prose the schemas have around it."""
        states = [self.before, self.after] if self.exactly is None else essence(self.exactly)
        return change_id(f"{profile}/{self.subject}", [self.what, states])


def other_changes(
    subject: str, where: str, old: object, new: object, *compared: str
) -> Iterator[Change]:
    """A breaking change for each field that differs, apart from those that the caller compared.

    This is what stops a new field of the model from passing the gate unseen.
    """
    if old == new:
        return
    before = essence(old)
    after = essence(new)
    for name in sorted({*before, *after} - set(compared)):
        if before.get(name) != after.get(name):
            what = f"{name.replace('_', ' ')} of {where} changed"
            yield Change(
                subject, what, BOTH, json.dumps(before.get(name)), json.dumps(after.get(name))
            )
