"""Reads files as a git ref has them. The work tree is not touched."""

import io
import os
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

from .._text import decode_text, quote
from .files import display_path
from .findings import CannotGate


def files_at(ref: str, is_wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """The content of the wanted files at a ref, by the paths that a report gives them."""
    tree = _resolve(ref)
    root = _root()
    blob_ids = {}
    for entry in _git("ls-tree", "-rz", "--full-tree", tree).split(b"\0")[:-1]:
        header, _, name = entry.partition(b"\t")
        mode, _type, blob_id = header.split()
        path = display_path(root / os.fsdecode(name))
        is_regular_file = mode.startswith(b"100")
        if is_regular_file and is_wanted(path):
            blob_ids[path] = blob_id
    request = b"".join(blob_id + b"\n" for blob_id in blob_ids.values())
    # Each answer is a line "<id> blob <size>", the content and a line feed, or "<id> missing".
    answers = io.BytesIO(_git("cat-file", "--batch", stdin=request))
    files = {}
    for path in blob_ids:
        size = answers.readline().split()[-1]
        if not size.isdigit():
            raise CannotGate(f"git lacks the text of {path} at {quote(ref)}")
        files[path] = answers.read(int(size))
        answers.readline()
    return files


def working_files() -> list[str]:
    """The paths of the repository's files, committed or not, without those that git ignores."""
    root = _root()
    listing = _git("-C", str(root), "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return [display_path(root / os.fsdecode(name)) for name in listing.split(b"\0")[:-1]]


def _root() -> Path:
    return Path(os.fsdecode(_git("rev-parse", "--show-cdup").strip()))


def _resolve(ref: str) -> str:
    """The id of the object that a ref names."""
    answer = _git("rev-parse", "--verify", "--quiet", "--end-of-options", ref)
    object_id = decode_text(answer).strip()
    # rev-parse passes any full object id unseen, such as the one that a forced push left behind.
    is_id = re.fullmatch("[0-9a-f]+", object_id)
    if is_id and b"missing" not in _git("cat-file", "--batch-check", stdin=answer):
        return object_id
    problem = f"git knows no ref {quote(ref)}"
    if _git("rev-parse", "--is-shallow-repository").strip() == b"true":
        problem += ": this clone is shallow, so fetch it first"
    raise CannotGate(problem)


def _git(*arguments: str, stdin: bytes = b"") -> bytes:
    try:
        done = subprocess.run(["git", *arguments], input=stdin, capture_output=True)
    except FileNotFoundError:
        raise CannotGate("--against needs git, which is not on the PATH") from None
    # `rev-parse --quiet` fails without a word, and its caller has a better message.
    if done.returncode and done.stderr:
        raise CannotGate(f"git: {decode_text(done.stderr).strip()}")
    return done.stdout
