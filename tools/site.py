"""Gathers docs/, spec/ and schemas/ into one tree for MkDocs.

Links are written to work in the repository, so each is moved with its target. Each schema lands
at the path of its `$id`.
"""

import json
import posixpath
import re
import shutil
import sys
from pathlib import Path

from mobee_proto._schema.requirements import REQUIREMENT, requirements

ROOT = Path(__file__).parents[1]
# A fenced block is matched first, so that nothing in it is taken for a link.
_LINK = re.compile(r"^```.*?^```|(?<=\]\()([^():#\s]+)(?=[)#])", re.MULTILINE | re.DOTALL)
# A requirement's id in running text: not in code, a link, or its own definition.
_CITATION = re.compile(
    r"^```.*?^```|`[^`]*`|\[[^\]]*\]\([^)]*\)|(?<![\w*\"#])([A-Z]{3,4}-[0-9]+)\b",
    re.MULTILINE | re.DOTALL,
)

# The checklists quote the specification, and would come before it in the results of a search.
_CHECKLISTS = "docs/reference/traceability.md"
_NOT_SEARCHED = "---\nsearch:\n  exclude: true\n---\n"


def _site_path(name: str) -> str:
    """The path in the site of a file of the repository."""
    return name.removeprefix("docs/")


def _with_citations_linked(name: str, text: str) -> str:
    """The page's text, with a link in place of each requirement's id."""

    def link(match: re.Match[str]) -> str:
        requirement = requirements().get(match[1])
        if requirement is None:
            return match[0]
        target = posixpath.relpath(requirement.place, posixpath.dirname(name))
        return f"[{requirement.id}]({target})"

    return _CITATION.sub(link, text)


def _with_requirements_as_headings(text: str) -> str:
    """With a heading, each requirement has a permanent link and a search result of its own."""

    def section(match: re.Match[str]) -> str:
        heading = f"#### {match['id']} {{#{match['id']} .requirement}}"
        return f"{heading}\n\n{match['classes']}\n{{.classes}}\n\n{match['text']}"

    return REQUIREMENT.sub(section, text)


def _with_links_moved(name: str, text: str) -> tuple[str, set[str]]:
    """The page's text with links that work in the site, and the files that they point to."""
    targets = set()

    def move(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[1]))
        if not (ROOT / target).is_file():
            raise SystemExit(f"{name} links to {target}, which is no file")
        targets.add(target)
        return posixpath.relpath(_site_path(target), posixpath.dirname(_site_path(name)) or ".")

    return _LINK.sub(move, text), targets


def _requirements_script() -> str:
    """What `site.mjs` shows when a requirement's id is searched for."""
    found = {
        name: {
            "place": requirement.place.replace(".md#", ".html#"),
            "text": " ".join(requirement.blocks[0].replace("`", "").split()),
        }
        for name, requirement in requirements().items()
    }
    return f"export default {json.dumps(found)};\n"


def gather(out: Path) -> None:
    """Fills `out` with the three folders, and with each other file that a page links to."""
    shutil.rmtree(out, ignore_errors=True)
    paths = [path for top in ("docs", "spec", "schemas") for path in (ROOT / top).rglob("*")]
    names = {path.relative_to(ROOT).as_posix() for path in paths if path.is_file()}
    pages = {}
    linked: set[str] = set()
    for name in sorted(names):
        if name.endswith(".md"):
            text = _with_citations_linked(name, (ROOT / name).read_text(encoding="utf-8"))
            text = _with_requirements_as_headings(text)
            if name == _CHECKLISTS:
                text = _NOT_SEARCHED + text
            pages[name], targets = _with_links_moved(name, text)
            linked |= targets
    for name in names | linked:
        path = out / _site_path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if name in pages:
            path.write_bytes(pages[name].encode())
        else:
            shutil.copyfile(ROOT / name, path)
    (out / "requirements.mjs").write_text(_requirements_script(), encoding="utf-8")


if __name__ == "__main__":
    gather(Path(sys.argv[1]))
