"""Writes the `zz_` files of `sdk/go/`: the names, the messages' types, and the wire as tables.

The hand-written files beside them read and write events by the tables. No Go is needed to generate
them, so the text is laid out here as gofmt lays it out.
"""

from ..model import Model
from .declarations import render_messages, render_names
from .tables import render_tables


def go_sources(model: Model) -> dict[str, str]:
    """The text of each file, by its name."""
    return {
        "zz_messages.go": render_messages(model),
        "zz_names.go": render_names(model),
        "zz_tables.go": render_tables(model),
    }
