"""Writes `sdk/typescript/src/generated/`: the types of the messages, and the wire as tables.

The hand-written modules beside that folder read and write events by the tables. No Node is needed
to generate them.
"""

from ..model import Model
from .declarations import render_declarations
from .tables import render_tables


def typescript_sources(model: Model) -> dict[str, str]:
    """The text of each file, by its name."""
    return {"messages.ts": render_declarations(model), "wire.ts": render_tables(model)}
