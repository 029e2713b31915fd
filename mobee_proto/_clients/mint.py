"""A Cashu mint's HTTP interface. Each answer is bounded in size and time, and has a known shape."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from typing import Annotated, Any, Literal, TypeVar

import httpx
import msgspec
from msgspec import Meta, Struct

from .._errors import NoAnswer, Refused
from .._text import quote

SECONDS = 20  # The longest that a request may take.
LARGEST = 4 << 20  # The largest answer, in bytes.
ProofState = Literal["UNSPENT", "PENDING", "SPENT"]
_T = TypeVar("_T")
_Count = Annotated[int, Meta(ge=0)]
_Name = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_=-]+\Z")]


class MintRefused(Refused):
    """The mint answered with an error of its own."""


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

    amount: int
    id: str
    C_: str
    dleq: DleqProof | None = None


class Quote(Struct):
    """The mint's offer to issue ecash once the invoice in `request` is paid (NUT-04)."""

    quote: _Name
    request: str
    state: str
    expiry: int | None = None


class _Info(Struct):
    nuts: dict[str, Any]


class _Keysets(Struct):
    keysets: list[KeysetInfo]


class _Keyset(Struct):
    keys: dict[int, str]


class _Keys(Struct):
    keysets: Annotated[list[_Keyset], Meta(min_length=1)]


class _Signed(Struct):
    signatures: list[Signature]
    outputs: list[Output] = []


class _State(Struct):
    Y: str
    state: ProofState


class _States(Struct):
    states: list[_State]


class _Error(Struct):
    code: int
    detail: str = ""


@cache
def _client(secure: bool) -> httpx.Client:
    # Plain HTTP is only ever loopback, which needs neither a proxy nor certificates.
    headers = {"Accept-Encoding": "identity", "Connection": "close"}
    return httpx.Client(headers=headers, trust_env=secure, verify=secure)


def _exchange(url: str, body: object) -> tuple[int, bytes]:
    """The status and the body of the answer to one HTTP request."""
    method = "GET" if body is None else "POST"
    data = b""
    client = _client(url.startswith("https:"))
    with client.stream(method, url, json=msgspec.to_builtins(body), timeout=SECONDS) as reply:
        for chunk in reply.iter_raw():
            data += chunk
            if len(data) > LARGEST:
                raise ValueError(f"over {LARGEST:,} bytes")
    return reply.status_code, data


def _with_timeout(work: Callable[[], _T]) -> _T:
    """Gives up on the work after `SECONDS`. httpx bounds each read, but not their sum."""
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(SECONDS)


class Mint:
    """One mint. Each method is one request, and raises `MintRefused` or `NoAnswer`."""

    def __init__(self, url: str) -> None:
        self.url = url

    def _call(self, path: str, shape: type[_T], body: object = None) -> _T:
        """Makes one request. After any failure but the mint's own error, it may have acted."""
        try:
            status, data = _with_timeout(partial(_exchange, f"{self.url}/v1/{path}", body))
            if status == 200:
                return msgspec.json.decode(data, type=shape)
            if status != 400:
                raise ValueError(f"HTTP status {status}")
            error = msgspec.json.decode(data, type=_Error)
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, RecursionError) as cause:
            reason = quote(str(cause) or type(cause).__name__)
            raise NoAnswer(f"the mint {self.url} gave no usable answer: {reason}") from None
        raise MintRefused(f"the mint {self.url} refused: {quote(error.detail)} ({error.code})")

    def supported(self) -> set[str]:
        """The numbers of the optional NUTs that the mint supports."""
        return {
            number
            for number, setting in self._call("info", _Info).nuts.items()
            if isinstance(setting, dict) and setting.get("supported")
        }

    def keysets(self) -> list[KeysetInfo]:
        return self._call("keysets", _Keysets).keysets

    def keys(self, keyset_id: str) -> dict[int, str]:
        return self._call(f"keys/{keyset_id}", _Keys).keysets[0].keys

    def new_quote(self, amount: int, unit: str) -> Quote:
        return self._call("mint/quote/bolt11", Quote, {"amount": amount, "unit": unit})

    def quote(self, quote_id: str) -> Quote:
        return self._call(f"mint/quote/bolt11/{quote_id}", Quote)

    def issue(self, quote_id: str, outputs: list[Output]) -> list[Signature]:
        body = {"quote": quote_id, "outputs": outputs}
        return self._call("mint/bolt11", _Signed, body).signatures

    def swap(self, inputs: list[dict[str, Any]], outputs: list[Output]) -> list[Signature]:
        return self._call("swap", _Signed, {"inputs": inputs, "outputs": outputs}).signatures

    def restore(self, outputs: list[Output]) -> list[Signature]:
        """NUT-09: what it has already signed of these outputs, in their order."""
        found = self._call("restore", _Signed, {"outputs": outputs})
        blinded = [output.B_ for output in found.outputs]
        signed = dict(zip(blinded, found.signatures, strict=False))
        return [signed[output.B_] for output in outputs if output.B_ in signed]

    def states(self, points: list[str]) -> list[ProofState]:
        """NUT-07: the state of the proof that each point stands for. If unsaid, it is pending."""
        reply = self._call("checkstate", _States, {"Ys": points})
        known = {entry.Y: entry.state for entry in reply.states}
        return [known.get(point, "PENDING") for point in points]
