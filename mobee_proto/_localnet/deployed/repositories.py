"""The git host's repositories: the announced ones, and those of private jobs."""

import re
import time
from pathlib import Path

from mobee_wire import Event

from ..._clients import git
from ..._wire import envelope, keys
from ..._wire.profiles import get_profile
from .proofs import first_value

ANNOUNCEMENT = get_profile(None).borrowed["repository"]
_STATE = 30618  # NIP-34's repository state, which only a relay publishes here.
_NAME = re.compile(r"[A-Za-z0-9._-]{1,64}")


class Repositories:
    """Only the event loop's thread uses this, so a name cannot be given out twice."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._key = keys.new_key()
        self._owners: dict[str, str] = {}  # By the repository's name.

    def announce(self, announcement: Event) -> Event | None:
        """Makes the repository if its name is sound and free, and returns its state event."""
        name = first_value(announcement, "d") or ""
        if not _NAME.fullmatch(name) or name in self._owners:
            return None
        git.Repository.create(self._announced_path(name), git.Limits())
        self._owners[name] = announcement.pubkey
        tags = [["d", name], ["p", announcement.pubkey]]
        draft = Event("", keys.public_hex(self._key), int(time.time()), _STATE, tags, "", "")
        return envelope.signed_event(draft, self._key)

    def announced(self, owner: str, name: str) -> Path | None:
        if self._owners.get(name) != owner:
            return None
        return self._announced_path(name)

    def private(self, buyer: str, job: str) -> Path:
        """A private job's repository, which is made on first use."""
        path = self._folder / "private" / buyer / f"{job}.git"
        if not path.exists():
            git.Repository.create(path, git.Limits())
        return path

    def _announced_path(self, name: str) -> Path:
        # A folder named by the hex cannot clash on a file system that ignores case.
        return self._folder / "announced" / f"{name.encode().hex()}.git"
