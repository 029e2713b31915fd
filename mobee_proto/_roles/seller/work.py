"""Runs the operator's command on a task, and commits what it leaves. This is no sandbox."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from mobee_wire import Claim, Execution, Offer, Result

from ..._clients.git import Author, Repository
from ..._errors import Stop
from ..._process import inherited, last_lines, supervised, wait
from ..._text import printable, quote
from ..._trade.terms import hash_of, request_hash, terms_of
from ..._wire.delivery_files import layout, sentinel
from ..._wire.preimages import cosign
from ..._wire.profiles import get_profile
from ..home import key_variable

_LONGEST_LOG = 16 << 20
_INTERPRETER = re.compile(r"python[0-9.]*|(ba|da|z)?sh|node|ruby|perl")


FailureCode = Literal["execution_failed", "delivery_failed", "no_sentinel"]


class Failed(Exception):
    """A job cannot be done. The buyer is told `code` alone, as the message may hold output."""

    def __init__(self, code: FailureCode, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Command:
    """The operator's program, how long it may take, and the environment variables it may see."""

    arguments: tuple[str, ...]
    seconds: float = 600
    passed: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str, seconds: float, passed: tuple[str, ...]) -> Self:
        try:
            name, *rest = shlex.split(text) or [""]
        except ValueError as error:
            raise Stop(f"cannot split the command {quote(text)}: {error}") from None
        program = shutil.which(name)
        if program is None:
            raise Stop(f"{quote(name)} is not a program that can be run. No shell reads --exec")
        if keys := {key_variable("buyer"), key_variable("seller")} & set(passed):
            raise Stop(f"{min(keys)} is a secret key, and is never passed to the command")
        # The command runs in another folder. Any other argument may name a file to write there.
        if rest and _INTERPRETER.fullmatch(Path(name).name) and os.path.isfile(rest[0]):
            rest[0] = str(Path(rest[0]).absolute())
        return cls((str(Path(program).absolute()), *rest), seconds, passed)


def branches_of(offer: Offer, commit: str) -> tuple[str, str]:
    """The usual name of a delivery's branch, and one that no other commit has (DEL-4)."""
    usual = f"{get_profile(offer.profile).namespace}/{offer.id[:8]}"
    return usual, f"{usual}-{commit}"


def run(
    command: Command,
    offer: Offer,
    scratch: Path,
    log: Path,
    time_left: int,
    beat: Callable[[], object],
) -> Path:
    """Runs the command on the task (SEL-9), and returns the folder with its work."""
    work = scratch / "work"
    task = scratch / "task.txt"
    home = scratch / "home"
    work.mkdir()
    home.mkdir()
    task.write_bytes(offer.task.encode())
    own = {"HOME": home, "TMPDIR": home, "MOBEE_TASK_FILE": task, "MOBEE_JOB_ID": offer.id}
    env = own | inherited("LANG", "LC_ALL", "TZ", *command.passed)
    seconds = min(command.seconds, time_left)
    give_up_at = time.monotonic() + seconds

    def meanwhile() -> None:
        if time.monotonic() > give_up_at:
            raise Failed("execution_failed", f"the command was stopped after {seconds:g} s")
        if log.stat().st_size > _LONGEST_LOG:
            raise Failed("execution_failed", f"the command printed over {_LONGEST_LOG:,} bytes")
        beat()

    with task.open("rb") as given, log.open("wb") as out:
        streams = {"stdin": given, "stdout": out, "stderr": subprocess.STDOUT}
        try:
            with supervised(command.arguments, cwd=work, env=env, **streams) as child:
                status = wait(child, meanwhile)
        except OSError as error:
            raise Failed("execution_failed", f"the command did not start: {error}") from None
    if status:
        raise Failed("execution_failed", f"the command exited with {status}: {last_lines(log)}")
    return work


def snapshot(repository: Repository, work: Path, offer: Offer, seller: str, when: int) -> str:
    """Commits the work with its sentinel, and returns the commit's id."""
    path = layout(offer.profile, "sentinel").path
    namespace = get_profile(offer.profile).namespace
    try:
        sizes = repository.stage(work, without=path)
        if not sizes:
            raise Failed("no_sentinel", "the command left no file in its working folder")
        text = sentinel(offer.profile, hash_of(offer), "from-scratch", len(sizes), sum(sizes))
        author = Author(
            f"{namespace}-seller-{seller[:16]}", f"{seller[:16]}@seller.{namespace}.invalid"
        )
        title = printable(offer.task.strip().partition("\n")[0].strip()[:72])
        # DEL-4: the subject is cut at 72 bytes, which may fall inside a character.
        subject = f"{namespace} delivery: {title}".encode()[:72].decode(errors="ignore")
        repository.add_file(path, text)
        return repository.commit(author, when, subject)
    except (Stop, OSError) as error:
        raise Failed("delivery_failed", str(error)) from None


def result(
    offer: Offer,
    claim: Claim,
    secret: bytes,
    repo: str,
    branch: str,
    commit: str,
    wall_time_ms: int,
) -> Result:
    """The result that announces a commit, with the seller's co-signature (SIG-3)."""
    terms = terms_of(offer, claim.author, (commit, "fork"), request_hash(claim))
    return Result(
        offer_id=offer.id,
        buyer=offer.author,
        amount=offer.amount,
        job_hash=hash_of(offer),
        seller_sig=cosign(terms, secret),
        commit=commit,
        repo=repo,
        branch=branch,
        execution=Execution(
            harness="exec", usage_transport="side-channel", wall_time_ms=wall_time_ms
        ),
    )


@contextmanager
def scratch_folder(offer: Offer, seller: str) -> Iterator[Path]:
    """A folder for one run. It is outside the home, so that the command is not beside the key."""
    prefix = f"mobee-proto-job-{offer.id[:16]}-{seller[:16]}-"
    for leftover in Path(tempfile.gettempdir()).glob(f"{prefix}*"):  # of a run that was killed
        if not leftover.is_symlink() and leftover.stat().st_uid == os.getuid():
            _remove(leftover)
    folder = Path(tempfile.mkdtemp(prefix=prefix))
    try:
        yield folder
    finally:
        _remove(folder)


def _remove(folder: Path) -> None:
    """Removes even folders that are read-only, or are nested too deep for Python."""
    for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
        subprocess.run([*command, folder], stderr=subprocess.DEVNULL, check=False)
