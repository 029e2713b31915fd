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
from typing import Literal, NamedTuple, Self

from mobee_wire._values import is_written_text

from ..._clients.git import Author, Repository
from ..._errors import Stop
from ..._process import inherited, last_lines, supervised, wait
from ..._text import printable, quote
from ..._trade.job import AnyOffer, is_private
from ..._trade.terms import hash_of
from ..._wire.delivery_files import ANSWER_FILE, layout, sentinel
from ..._wire.profiles import get_profile
from ..home import key_variable

_LONGEST_LOG = 16 << 20
_LONGEST_ANSWER = 4076  # In bytes.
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


class Assignment(NamedTuple):
    """A job as it is run. `repo` is where a commit would go, and None if there is no such place."""

    offer: AnyOffer
    task: str
    repo: str | None

    @property
    def may_be_inline(self) -> bool:
        return "inline" in self.offer.accepts_delivery


class Left(NamedTuple):
    """What a run has left: its working folder, and the file that has its standard output."""

    folder: Path
    printed: Path


def branches_of(offer: AnyOffer, commit: str) -> list[str]:
    """The usual name of a delivery's branch, and then one that no other commit has (DEL-4)."""
    if is_private(offer):
        return [f"delivery/{offer.id}"]
    usual = f"{get_profile(offer.profile).namespace}/{offer.id[:8]}"
    return [usual, f"{usual}-{commit}"]


def run(
    command: Command,
    assignment: Assignment,
    scratch: Path,
    log: Path,
    time_left: int,
    beat: Callable[[], object],
) -> Left:
    """Runs the command on the task (SEL-9)."""
    work = scratch / "work"
    task = scratch / "task.txt"
    home = scratch / "home"
    printed = log.with_suffix(".out") if assignment.may_be_inline else log
    work.mkdir()
    home.mkdir()
    task.write_bytes(assignment.task.encode())
    ways = {"git": assignment.repo, "inline": assignment.may_be_inline}
    own = {
        "HOME": home,
        "TMPDIR": home,
        "MOBEE_TASK_FILE": task,
        "MOBEE_JOB_ID": assignment.offer.id,
        "MOBEE_DELIVERY": " ".join(way for way, is_open in ways.items() if is_open),
    }
    env = own | inherited("LANG", "LC_ALL", "TZ", *command.passed)
    seconds = min(command.seconds, time_left)
    give_up_at = time.monotonic() + seconds

    def meanwhile() -> None:
        if time.monotonic() > give_up_at:
            raise Failed("execution_failed", f"the command was stopped after {seconds:g} s")
        if max(log.stat().st_size, printed.stat().st_size) > _LONGEST_LOG:
            raise Failed("execution_failed", f"the command printed over {_LONGEST_LOG:,} bytes")
        beat()

    log.write_bytes(b"")
    printed.write_bytes(b"")
    # The two may be one file, so each appends.
    with task.open("rb") as given, printed.open("ab") as out, log.open("ab") as errors:
        streams = {"stdin": given, "stdout": out, "stderr": errors}
        try:
            with supervised(command.arguments, cwd=work, env=env, **streams) as child:
                status = wait(child, meanwhile)
        except OSError as error:
            raise Failed("execution_failed", f"the command did not start: {error}") from None
    if status:
        raise Failed("execution_failed", f"the command exited with {status}: {last_lines(log)}")
    return Left(work, printed)


def answer_in(left: Left, assignment: Assignment) -> str | None:
    """The text to deliver inline (SEL-14), or None if the work is to be a commit."""
    if not assignment.may_be_inline:
        return None
    files = list(left.folder.iterdir())
    if files and assignment.repo:
        return None
    source = files[0] if files else left.printed
    answer = _short_text(source) if len(files) <= 1 else None
    if answer is None and assignment.repo is None:
        problem = "the job has no repository, and the command did not leave one text"
        raise Failed("delivery_failed", f"{problem} of at most {_LONGEST_ANSWER:,} bytes")
    if answer is None and left.printed.read_bytes().strip():
        shutil.copyfile(left.printed, left.folder / ANSWER_FILE)
    return answer


def _short_text(path: Path) -> str | None:
    """The file's text, if an inline answer can hold it. A link could lead to any file at all."""
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _LONGEST_ANSWER:
        return None
    try:
        text = path.read_bytes().decode()
    except UnicodeDecodeError:
        return None
    return text if is_written_text(text) else None


def snapshot(
    repository: Repository, work: Path, assignment: Assignment, seller: str, when: int
) -> str:
    """Commits the work with its sentinel, and returns the commit's id."""
    offer = assignment.offer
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
        title = printable(assignment.task.strip().partition("\n")[0].strip()[:72])
        if is_private(offer):  # More keys may be able to read the repository than the task.
            title = "a private job"
        # DEL-4: the subject is cut at 72 bytes, which may fall inside a character.
        subject = f"{namespace} delivery: {title}".encode()[:72].decode(errors="ignore")
        repository.add_file(path, text)
        return repository.commit(author, when, subject)
    except (Stop, OSError) as error:
        raise Failed("delivery_failed", str(error)) from None


@contextmanager
def scratch_folder(offer: AnyOffer, seller: str) -> Iterator[Path]:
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
