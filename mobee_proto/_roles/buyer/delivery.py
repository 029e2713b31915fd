"""Fetches a result's commit, and keeps its files if they pass (DEL-5, DEL-6)."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from mobee_wire import Offer, Result

from ..._clients.git import Limits, Malformed, Repository
from ..._errors import Stop
from ..._text import quote
from ..._wire.delivery_files import layout
from ..._wire.keys import PrivateKey
from .. import failpoints
from ..home import Home
from ..policy import Policy
from . import rules
from .record import Fault

_SCRATCH = ".fetch-"


def folder_of(home: Home) -> Path:
    return home.folder / "deliveries"


def remove_leftovers(home: Home) -> None:
    """Removes the scratch folders of fetches that were killed. A live one holds its job's lock."""
    for scratch in folder_of(home).glob(f"{_SCRATCH}*"):
        job_id = scratch.name.removeprefix(_SCRATCH).partition("-")[0]
        with suppress(Stop), home.lock(job_id or "fetch", busy="the fetch is still going on"):
            shutil.rmtree(scratch, ignore_errors=True)


def fetch(
    offer: Offer, result: Result, folder: Path, policy: Policy, limits: Limits, key: PrivateKey
) -> Fault | None:
    """Leaves the files in `folder`, or returns their fault. Raises a `Stop` if it cannot tell."""
    assert result.repo is not None
    assert result.branch is not None
    url = policy.remote(result.repo)
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f"{_SCRATCH}{offer.id}-") as scratch:
        repository = Repository.create(Path(scratch, "git"), limits, key)
        if not repository.is_branch(result.branch):
            return Fault(
                "verify_tip_mismatch", "no branch can have that name", quote(result.branch)
            )
        try:
            tip, parents = repository.fetch(url, result.branch)
        except Malformed as error:
            return Fault("verify_content_refused", "the commit is malformed", str(error))
        files = Path(scratch, "files")
        repository.extract(tip, files)
        failpoints.reached("delivery.extracted")
        sentinel_path = files / layout(offer.profile, "sentinel").path
        sentinel = sentinel_path.read_bytes() if sentinel_path.is_file() else b""
        if fault := rules.commit_fault(offer, result, tip, parents, sentinel):
            return fault
        shutil.rmtree(folder, ignore_errors=True)
        files.rename(folder)
    failpoints.reached("delivery.verified")
    return None
