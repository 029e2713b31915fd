"""Reads a folder's JSON files as a git ref has them. The work tree is not touched."""

import io
import os
import re
import subprocess
from pathlib import Path

from ..._text import decode_text, quote
from ..files import display_path
from ..findings import CannotGate


def committed_files(ref: str, folder: Path) -> dict[str, bytes]:
    """The JSON files below a folder at a ref, by their path below it."""
    folder_name = display_path(folder)
    blob_ids = _blob_ids(_resolve(ref), folder_name)
    request = b"".join(blob_id + b"\n" for blob_id in blob_ids.values())
    # Each answer is a line "<id> blob <size>", the content and a line feed, or "<id> missing".
    answers = io.BytesIO(_git("cat-file", "--batch", stdin=request))
    files = {}
    for name in blob_ids:
        size = answers.readline().split()[-1]
        if not size.isdigit():
            raise CannotGate(f"git lacks the text of {folder_name}/{name} at {quote(ref)}")
        files[name] = answers.read(int(size))
        answers.readline()
    return files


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


def _blob_ids(tree: str, folder_name: str) -> dict[str, bytes]:
    blob_ids = {}
    listing = _git("--literal-pathspecs", "ls-tree", "-rz", tree, "--", folder_name)
    for entry in listing.split(b"\0"):
        header, _, path = entry.partition(b"\t")
        if path.endswith(b".json"):
            _mode, _type, blob_id = header.split()
            name = Path(display_path(os.fsdecode(path))).relative_to(folder_name)
            blob_ids[name.as_posix()] = blob_id
    return blob_ids


def _git(*arguments: str, stdin: bytes = b"") -> bytes:
    try:
        done = subprocess.run(["git", *arguments], input=stdin, capture_output=True)
    except FileNotFoundError:
        raise CannotGate("--against needs git, which is not on the PATH") from None
    # `rev-parse --quiet` fails without a word, and its caller has a better message.
    if done.returncode and done.stderr:
        raise CannotGate(f"git: {decode_text(done.stderr).strip()}")
    return done.stdout
