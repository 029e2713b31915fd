"""The parts for a buyer or a seller of your own. The names in `__all__` are public, and stable.

It needs the `trade` extra. `examples/minimal/` has a whole buyer and a whole seller made of these.
"""

from ._errors import NoAnswer, Refused, Stop
from ._roles.parts import (
    Relay,
    Wallet,
    has_sentinel,
    kind_of,
    public_key,
    unwrap_payment,
    wrap_payment,
    write_sentinel,
)

__all__ = [
    "NoAnswer",
    "Refused",
    "Relay",
    "Stop",
    "Wallet",
    "has_sentinel",
    "kind_of",
    "public_key",
    "unwrap_payment",
    "wrap_payment",
    "write_sentinel",
]
