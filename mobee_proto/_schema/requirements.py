"""The numbered requirements of the specification, which ships with the package."""

import re
from dataclasses import dataclass
from functools import cache

from .._resources import shipped

# A requirement is its id, whom it is for, and a text that runs to the next id or heading.
REQUIREMENT = re.compile(
    r'^<a id="(?P<id>[A-Z]+-[0-9]+)"></a>\*\*\1\.\*\* \*\((?P<classes>[a-z, ]+)\)\*\s'
    r"(?P<text>.*?)(?=^<a id=|^#+ |\Z)",
    re.MULTILINE | re.DOTALL,
)
_LINK = re.compile(r"\[([^\]]+)\]\([^)]+\)")


@dataclass(frozen=True)
class Requirement:
    """One numbered requirement, with its text as Markdown."""

    id: str
    file: str
    classes: tuple[str, ...]  # The conformance classes that it is for, or another label.
    text: str

    @property
    def place(self) -> str:
        return f"spec/{self.file}#{self.id}"

    @property
    def blocks(self) -> list[str]:
        """The requirement's paragraphs, lists and tables, without links or emphasis."""
        return _LINK.sub(r"\1", self.text).replace("**", "").split("\n\n")


@cache
def requirements() -> dict[str, Requirement]:
    """Every requirement, by its id."""
    found = [
        Requirement(
            match["id"], path.name, tuple(match["classes"].split(", ")), match["text"].strip()
        )
        for path in sorted(shipped("spec").glob("*.md"))
        for match in REQUIREMENT.finditer(path.read_text(encoding="utf-8"))
    ]
    return {requirement.id: requirement for requirement in found}
