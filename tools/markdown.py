"""Pieces of generated Markdown, and the requirements of the specification."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SPEC = Path(__file__).parents[1] / "spec"
# A requirement runs from its id to the next id or heading.
_REQUIREMENT = re.compile(
    r'^<a id="([A-Z]+-[0-9]+)"></a>\*\*\1\.\*\* (.*?)(?=^<a id=|^#|\Z)', re.MULTILINE | re.DOTALL
)


@dataclass(frozen=True)
class Requirement:
    id: str
    file: str
    text: str


@cache
def requirements() -> list[Requirement]:
    return [
        Requirement(match[1], path.name, match[2].strip())
        for path in sorted(SPEC.glob("*.md"))
        for match in _REQUIREMENT.finditer(path.read_text(encoding="utf-8"))
    ]


def requirement_link(name: str, folder: str) -> str:
    for each in requirements():
        if each.id == name:
            return f"[{name}]({folder}/{each.file}#{name})"
    raise LookupError(f"spec/ has no requirement {name}")


def code(text: str) -> str:
    return f"`{text}`"


def _cell(text: str) -> str:
    # GitHub ends a cell at a bar even inside backticks, and MkDocs shows an escaped one as typed.
    if text.startswith("`") and "|" in text:
        return f"<code>{text.strip('`').replace('|', '&#124;')}</code>"
    return text.replace("|", "\\|")


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in body)


def page(title: str, blocks: Iterable[str]) -> str:
    notice = "<!-- Written by `make generate`. Do not edit. -->"
    return "\n\n".join([notice, f"# {title}", *blocks]) + "\n"
