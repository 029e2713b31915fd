"""Renders the two HTML pages, the audit's report and the service's form, with Jinja2.

A page is a template that extends `_output/base.html`, and is named by its path in the package.
Events are written by strangers, so every value that a template prints is made safe in two steps
that no template has to ask for: `_visible` spells out control and direction characters, and
autoescape then escapes the markup. The filter `prose` is for running text, which keeps its layout.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from .._schema.requirements import requirements
from .._text import count, printable
from .dates import date
from .prose import prose

if TYPE_CHECKING:
    from jinja2 import Environment

_PACKAGE = Path(__file__).parent.parent
_BUFFERED_FRAGMENTS = 500


class _Prose(str):
    """Text in which all that is unsafe has been spelled out already."""


def render(template: str, **values: object) -> str:
    """The whole page."""
    return _environment().get_template(template).render(values)


def render_lines(template: str, **values: object) -> Iterator[str]:
    """The page line by line, without line feeds. It is rendered only as far as it is read."""
    stream = _environment().get_template(template).stream(values)
    stream.enable_buffering(_BUFFERED_FRAGMENTS)
    unfinished = ""
    for text in stream:
        *lines, unfinished = (unfinished + text).split("\n")
        yield from lines
    yield unfinished


@cache
def _environment() -> "Environment":
    import jinja2  # It is slow to import, and most runs make no page.

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PACKAGE),
        autoescape=True,
        finalize=_visible,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["counted"] = count
    environment.filters["thousands"] = "{:,}".format
    environment.filters["date"] = date
    environment.filters["prose"] = lambda text: _Prose(prose(text))
    environment.globals["requirements"] = requirements()
    return environment


def _visible(value: object) -> object:
    """A value as printable text. Markup, such as a macro's output, is left as it is."""
    if isinstance(value, _Prose) or hasattr(value, "__html__"):
        return value
    return printable(str(value))
