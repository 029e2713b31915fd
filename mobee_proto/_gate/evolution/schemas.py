"""A set of schemas, from a folder or from a git ref."""

import copy
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ..._schema.load import load_wire
from ..._schema.model import Wire
from ..._schema.source import SchemaError, Source
from ..._text import quote
from ..config import shown
from ..findings import CannotGate

MANIFESTS = "profiles/*/manifest.json"
_PLACE = re.compile(r"(.*?\.json)(?:#(.*?))?: (.*)", re.DOTALL)
_REPAIRS = 40


@dataclass(frozen=True)
class Fault:
    """Something in the schemas that the model does not understand."""

    path: str
    pointer: str
    problem: str

    @classmethod
    def of(cls, error: Exception) -> "Fault":
        found = _PLACE.fullmatch(str(error))
        return cls(found[1], found[2] or "", found[3]) if found else cls("", "", str(error))

    @property
    def steps(self) -> list[str]:
        return [s.replace("~1", "/").replace("~0", "~") for s in self.pointer.split("/")[1:]]


@dataclass
class Schemas:
    """With a fault, `wire` is what remains without the part at fault, if anything does."""

    folder: Path
    texts: Mapping[str, bytes]
    source: Source = field(init=False)
    wire: Wire | None = field(init=False)
    fault: Fault | None = field(init=False)

    def __post_init__(self) -> None:
        self.source, self.wire, self.fault = _load(frozenset(self.texts.items()))

    @classmethod
    def read(cls, folder: Path) -> "Schemas":
        paths = [path for path in folder.rglob("*.json") if path.is_file()]
        return cls(folder, {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths})

    @classmethod
    def at(cls, ref: str, folder: Path) -> "Schemas | None":
        """None if the ref has no profile there."""
        texts = _committed(ref, folder)
        return cls(folder, texts) if any(Path(name).match(MANIFESTS) for name in texts) else None

    def place(self, path: str, *keys: str) -> tuple[str, int]:
        """A file as the user sees it, and the line of the last of these keys."""
        text, at = self.texts.get(path, b"").decode(errors="replace"), 0
        for key in keys:
            found = re.compile(rf'"{re.escape(key)}"\s*:').search(text, at)
            at = found.start() if found else at
        return shown(self.folder / path), text.count("\n", 0, at) + 1


@lru_cache(maxsize=2)
def _load(texts: frozenset[tuple[str, bytes]]) -> tuple[Source, Wire | None, Fault | None]:
    """Most commits leave the schemas alone, so both sides of a comparison are loaded as one."""
    source = Source({})
    try:
        source = Source(dict(texts))
        return source, load_wire(source), None
    except SchemaError as error:
        return source, _salvage(source, Fault.of(error)), Fault.of(error)


def _salvage(source: Source, fault: Fault) -> Wire | None:
    """Drops what is not understood, so that the checks of all the rest still run."""
    for _ in range(_REPAIRS):
        try:
            *steps, last = fault.steps
            files, source = source.files, Source({})
            source.files = files | {fault.path: copy.deepcopy(files[fault.path])}
            holder = source.files[fault.path]
            for step in steps:
                holder = holder[int(step) if isinstance(holder, list) else step]
            del holder[int(last) if isinstance(holder, list) else last]
            return load_wire(source)
        except SchemaError as error:
            fault = Fault.of(error)
        except (LookupError, TypeError, ValueError):
            break
    return None


def _git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, input=stdin, capture_output=True)
    except FileNotFoundError:
        raise CannotGate("--against needs git, which is not on the PATH") from None
    if done.returncode and done.stderr:
        raise CannotGate(f"git: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def _committed(ref: str, folder: Path) -> dict[str, bytes]:
    """The JSON files below a folder, as a ref has them. The work tree is not touched."""
    here, name = Path.cwd(), shown(folder)
    found = _git(here, "rev-parse", "--verify", "--quiet", "--end-of-options", ref)
    tree = found.decode().strip()
    # git passes any full object id unseen, such as the one that a forced push left behind.
    if not re.fullmatch("[0-9a-f]+", tree) or b"missing" in _git(
        here, "cat-file", "--batch-check", stdin=found
    ):
        shallow = _git(here, "rev-parse", "--is-shallow-repository").strip() == b"true"
        advice = ": this clone is shallow, so fetch it first" * shallow
        raise CannotGate(f"git knows no ref {quote(ref)}{advice}")
    blobs = {}
    for entry in _git(here, "--literal-pathspecs", "ls-tree", "-rz", tree, "--", name).split(b"\0"):
        facts, _, path = entry.partition(b"\t")
        if path.endswith(b".json"):
            inside = Path(shown(path.decode(errors="surrogateescape"))).relative_to(name)
            blobs[inside.as_posix()] = facts.split()[2]
    data = _git(here, "cat-file", "--batch", stdin=b"".join(b + b"\n" for b in blobs.values()))
    texts, at = {}, 0
    for inside_name in blobs:
        start = data.index(b"\n", at) + 1
        size = data[at:start].split()[-1]
        if not size.isdigit():
            raise CannotGate(f"git lacks the text of {name}/{inside_name} at {quote(ref)}")
        at = start + int(size) + 1
        texts[inside_name] = data[start : at - 1]
    return texts
