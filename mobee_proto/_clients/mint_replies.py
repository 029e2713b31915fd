"""What a mint sends and takes. A reply is read as widely as the NUTs allow (PAY-13)."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

ProofState = Literal["UNSPENT", "PENDING", "SPENT"]
_Count = Annotated[int, Meta(ge=0)]


class KeysetInfo(Struct):
    """A keyset as the mint lists it, without its keys (NUT-02)."""

    id: str
    unit: str
    active: bool
    input_fee_ppk: _Count | None = None
    final_expiry: int | None = None


class Output(Struct):
    """A blinded message, for the mint to sign (NUT-00)."""

    amount: int
    id: str
    B_: str


class DleqProof(Struct):
    """The proof that a signature was made with the mint's published key (NUT-12)."""

    e: str
    s: str


class Signature(Struct):
    """The mint's blind signature on one output (NUT-00)."""

    C_: str
    dleq: DleqProof | None = None


class Quote(Struct):
    """The mint's offer to issue ecash once an invoice is paid (NUT-04, NUT-23).

    Mints have said how far it has got in three ways: the two amounts, which are the current way,
    then `state`, and at first `paid`.
    """

    amount_paid: _Count | None = None
    amount_issued: _Count | None = None
    state: str | None = None
    paid: bool | None = None
    expiry: int | None = None

    @property
    def is_issued(self) -> bool:
        return bool(self.amount_issued) or self.state == "ISSUED"

    @property
    def is_paid(self) -> bool:
        """Whether any of the three says so. If it is wrong, the mint only refuses to sign."""
        return bool(self.amount_paid or self.paid) or self.state == "PAID" or self.is_issued


class NewQuote(Struct):
    quote: Annotated[str, Meta(min_length=1)]
    request: str  # The invoice.


class Info(Struct):
    nuts: dict[str, Any] | None = None


class Keysets(Struct):
    keysets: list[KeysetInfo]


class Keyset(Struct):
    id: str
    keys: dict[int, str]


class Keys(Struct):
    keysets: list[Keyset]


class Signed(Struct):
    signatures: list[Signature]


class RestoredOutput(Struct):
    B_: str


class Restored(Struct):
    """NUT-09. `promises` is the earlier name of `signatures`."""

    outputs: list[RestoredOutput]
    signatures: list[Signature] | None = None
    promises: list[Signature] | None = None


class State(Struct):
    Y: str
    state: ProofState


class States(Struct):
    states: list[State]


class Error(Struct):
    """NUT-00 has `detail` and `code`. Older mints, and web frameworks, send other shapes."""

    detail: Any = None
    error: Any = None
    code: Any = None
