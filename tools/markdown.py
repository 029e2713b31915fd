"""Pieces of generated Markdown."""

from collections.abc import Iterable, Sequence

from mobee_proto._schema.requirements import requirements


def requirement_link(name: str, folder: str) -> str:
    """A link to the requirement. `folder` is the path of spec/ from the page."""
    return f"[{name}]({folder}/{requirements()[name].file}#{name})"


def code(text: str) -> str:
    return f"`{text}`"


def _cell(text: str) -> str:
    # GitHub ends a cell at a bar even inside backticks, and MkDocs shows an escaped one as typed.
    if text.startswith("`") and "|" in text:
        return f"<code>{text.strip('`').replace('|', '&#124;')}</code>"
    return text.replace("|", "\\|")


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = []
    for row in [head, ["---"] * len(head), *rows]:
        cells = " | ".join(_cell(text) for text in row)
        lines.append(f"| {cells} |")
    return "\n".join(lines)


def page(title: str, blocks: Iterable[str]) -> str:
    notice = "<!-- Written by `make generate`. Do not edit. -->"
    return "\n\n".join([notice, f"# {title}", *blocks]) + "\n"
