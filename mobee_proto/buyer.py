"""The buyer's budget. The names in `__all__` are public, and stable."""

from ._roles.buyer.ledger import InsufficientAvailable, Ledger

__all__ = ["InsufficientAvailable", "Ledger"]
