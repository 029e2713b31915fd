"""Pieces of generated Markdown."""

import json
from collections.abc import Iterable, Sequence

from mobee_proto._schema.requirements import requirements

from .drafts import Draft

NOTICE = "<!-- Written by `make generate`. Do not edit. -->"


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


def event_block(draft: Draft) -> str:
    """The signed event as a block of JSON, with a line for each key and for each tag."""
    members = []
    for key, value in draft.signed().items():
        if key == "tags":
            tags = ",\n".join(f"    {json.dumps(tag)}" for tag in value)
            members.append(f'  "tags": [\n{tags}\n  ]')
        else:
            members.append(f'  "{key}": {json.dumps(value)}')
    return "```json\n{\n" + ",\n".join(members) + "\n}\n```"


def page(title: str, blocks: Iterable[str]) -> str:
    return "\n\n".join([NOTICE, f"# {title}", *blocks]) + "\n"
