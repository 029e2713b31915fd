"""Gathers docs/, spec/ and schemas/ into one tree for MkDocs.

Links are written to work in the repository, so each is moved with its target. Each schema lands
at the path of its `$id`.
"""

import posixpath
import re
import shutil
import sys
from pathlib import Path

from mobee_proto._schema.requirements import requirements

ROOT = Path(__file__).parents[1]
# A fenced block is matched first, so that nothing in it is taken for a link.
_LINK = re.compile(r"^```.*?^```|(?<=\]\()([^():#\s]+)(?=[)#])", re.MULTILINE | re.DOTALL)
# A requirement's id in running text: not in code, a link, or its own definition.
_CITATION = re.compile(
    r"^```.*?^```|`[^`]*`|\[[^\]]*\]\([^)]*\)|(?<![\w*\"#])([A-Z]{3,4}-[0-9]+)\b",
    re.MULTILINE | re.DOTALL,
)


def _place(name: str) -> str:
    return name.removeprefix("docs/")


def _moved(name: str, linked: set[str]) -> str:
    """The page's text. `linked` gains each file that it points to."""

    def move(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[1]))
        if not (ROOT / target).is_file():
            raise SystemExit(f"{name} links to {target}, which is no file")
        linked.add(target)
        return posixpath.relpath(_place(target), posixpath.dirname(_place(name)) or ".")

    def cite(match: re.Match[str]) -> str:
        if not (cited := requirements().get(match[1])):
            return match[0]
        return f"[{cited.id}]({posixpath.relpath(cited.place, posixpath.dirname(name))})"

    return _LINK.sub(move, _CITATION.sub(cite, (ROOT / name).read_text(encoding="utf-8")))


def gather(out: Path) -> None:
    shutil.rmtree(out, ignore_errors=True)
    paths = (path for top in ("docs", "spec", "schemas") for path in (ROOT / top).rglob("*"))
    names = {path.relative_to(ROOT).as_posix() for path in paths if path.is_file()}
    pages = {name: _moved(name, names) for name in sorted(names) if name.endswith(".md")}
    for name in names:
        (path := out / _place(name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pages[name].encode() if name in pages else (ROOT / name).read_bytes())


if __name__ == "__main__":
    gather(Path(sys.argv[1]))
