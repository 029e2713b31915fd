"""Writes `sdk/rust/src/generated/`: the types of the messages, and the wire as tables.

The hand-written modules beside that folder read and write events by the tables. Generating needs
no Rust toolchain, so rustfmt is told to leave these files alone.
"""

from ..model import Model
from .tables import render_tables
from .text import module
from .types import render_types


def rust_sources(model: Model) -> dict[str, str]:
    """The text of each file, by its name."""
    return {
        "mod.rs": module(["pub mod types;\npub mod wire;"]),
        "types.rs": render_types(model),
        "wire.rs": render_tables(model),
    }
