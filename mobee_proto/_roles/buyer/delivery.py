"""Keeps a result's work in the home: an answer, or a commit's files if they pass (DEL-5, DEL-6)."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mobee_wire import Result

from ..._clients.git import Limits, Malformed, Repository
from ..._errors import Stop
from ..._text import quote
from ..._trade.job import AnyOffer
from ..._wire.delivery_files import ANSWER_FILE, layout
from .. import failpoints
from ..home import Home
from ..policy import Policy
from . import rules
from .record import Fault

_SCRATCH = ".fetch-"
_NO_SENTINEL = (
    "warning: the commit has no sentinel, so nothing in it shows that it was made for this job. "
    "It is taken, as most {} sellers wrote none"
)


def _folder_of(home: Home) -> Path:
    return home.folder / "deliveries"


def remove_leftovers(home: Home) -> None:
    """Removes the scratch folders of fetches that were killed. A live one holds its job's lock."""
    for scratch in _folder_of(home).glob(f"{_SCRATCH}*"):
        job_id = scratch.name.removeprefix(_SCRATCH).partition("-")[0]
        with suppress(Stop), home.lock(job_id or "fetch", busy="the fetch is still going on"):
            shutil.rmtree(scratch, ignore_errors=True)


class Deliveries:
    """Each method leaves the work in the job's folder, or raises a `Stop` if it cannot tell."""

    def __init__(
        self, home: Home, policy: Policy, limits: Limits, say: Callable[[str], object]
    ) -> None:
        self._home = home
        self._policy = policy
        self._limits = limits
        self._say = say

    def folder(self, job_id: str) -> Path:
        return _folder_of(self._home) / job_id

    def save_answer(self, offer: AnyOffer, answer: str) -> None:
        with self._scratch(offer) as scratch:
            files = scratch / "files"
            files.mkdir()
            (files / ANSWER_FILE).write_bytes(answer.encode())
            self._keep(offer, files)

    def fetch(self, offer: AnyOffer, result: Result) -> Fault | None:
        """Returns the commit's fault, if it has one. Nothing is then kept."""
        assert result.repo is not None
        assert result.branch is not None
        url = self._policy.remote(result.repo)
        # A private result names its branch as a whole ref (PRV-2).
        branch = result.branch.removeprefix("refs/heads/") if result.private else result.branch
        with self._scratch(offer) as scratch:
            repository = Repository.create(scratch / "git", self._limits, self._home.key)
            if not repository.is_branch(branch):
                return Fault("verify_tip_mismatch", "no branch can have that name", quote(branch))
            try:
                tip, parents = repository.fetch(url, branch)
            except Malformed as error:
                return Fault("verify_content_refused", "the commit is malformed", str(error))
            files = scratch / "files"
            repository.extract(tip, files)
            failpoints.reached("delivery.extracted")
            sentinel = _contents(files / layout(offer.profile, "sentinel").path)
            if fault := rules.commit_fault(offer, result, tip, parents, sentinel):
                return fault
            if sentinel is None:
                self._say(_NO_SENTINEL.format(offer.profile))
            self._keep(offer, files)
        return None

    @contextmanager
    def _scratch(self, offer: AnyOffer) -> Iterator[Path]:
        remove_leftovers(self._home)
        parent = _folder_of(self._home)
        parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent, prefix=f"{_SCRATCH}{offer.id}-") as scratch:
            yield Path(scratch)

    def _keep(self, offer: AnyOffer, files: Path) -> None:
        shutil.rmtree(self.folder(offer.id), ignore_errors=True)
        files.rename(self.folder(offer.id))
        failpoints.reached("delivery.verified")


def _contents(path: Path) -> bytes | None:
    """None if nothing has that name. A folder of that name holds no sentinel's line."""
    if not path.exists():
        return None
    return path.read_bytes() if path.is_file() else b""
