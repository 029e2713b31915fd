"""A Cashu mint's HTTP interface. Each answer is bounded in size and time, and has a known shape."""

import math
import time
import urllib.parse
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

import httpx
import msgspec

from .._batches import batches
from .._errors import NoAnswer, Refused, Stop
from .._process import in_thread
from .._text import quote
from . import mint_replies as replies
from .mint_pace import pace_of
from .mint_replies import KeysetInfo, NewQuote, Output, ProofState, Quote, Signature
from .pacing import http_time, retry_after

SECONDS = 20  # The longest that a request may take.
LARGEST = 4 << 20  # The largest answer, in bytes.
_PATIENCE = 6  # The longest that a call waits for its turn, in seconds.
_BATCH = 200  # Mints refuse a longer list: Nutshell from 1,000 on.
# No cause is given (0, and CDK's 50000 and 99999), or an input, an output or a quote is pending.
_PASSING_CODES = (None, 0, 50000, 99999, 11002, 11004, 20005)
_NO_MINT_STATUSES = (401, 403, 404, 405)
_T = TypeVar("_T")


class MintError(Stop):
    """The mint answered, but not with what was asked. That does not prove that it has not acted."""


class MintRefused(MintError, Refused):
    """The error names a fault in the request."""


class MintBusy(MintError, NoAnswer):
    """The error is of a kind that passes, such as a locked database or a garbled answer."""


class MintUnreachable(NoAnswer):
    """No reply came at all."""


class MintPaced(NoAnswer):
    """The request was not sent, as its turn has not come (PAY-12)."""


class _Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes


@cache
def _client(secure: bool) -> httpx.Client:
    # Plain HTTP is only ever loopback, which needs neither a proxy nor certificates.
    headers = {"Accept-Encoding": "identity", "Connection": "close"}
    unproxied = dict.fromkeys(["all://127.0.0.1", "all://localhost"])
    return httpx.Client(headers=headers, trust_env=secure, verify=secure, mounts=unproxied)


def _exchange(url: str, body: object) -> _Reply:
    method = "GET" if body is None else "POST"
    data = b""
    client = _client(url.startswith("https:"))
    with client.stream(method, url, json=msgspec.to_builtins(body), timeout=SECONDS) as reply:
        for chunk in reply.iter_raw():
            data += chunk
            if len(data) > LARGEST:
                raise ValueError(f"over {LARGEST:,} bytes")
    return _Reply(reply.status_code, reply.headers, data)


class Mint:
    """One mint. A method raises a `MintError`, or `NoAnswer`. After either, it may have acted."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._clock_ahead = 0.0

    def now(self) -> float:
        """The mint's time, by its last answer. What expires at a mint does so by that clock."""
        return time.time() + self._clock_ahead

    def _call(self, path: str, shape: type[_T], body: object = None) -> _T:
        try:
            reply = self._paced_request(path, body)
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as cause:
            raise MintUnreachable(self._unusable(str(cause) or type(cause).__name__)) from None
        if path == "info" and reply.status in _NO_MINT_STATUSES:
            raise Stop(f"{self.url} is no open mint: its /v1/info gives HTTP status {reply.status}")
        if reply.status != 200:
            raise self._error_in(reply)
        try:
            return msgspec.json.decode(reply.body, type=shape)
        except (ValueError, RecursionError) as cause:
            raise MintBusy(self._unusable(str(cause))) from None

    def _paced_request(self, path: str, body: object) -> _Reply:
        """Sends a request when its turn comes, and again if the mint says that it was too soon."""
        pace = pace_of(self.url)
        give_up_at = time.monotonic() + _PATIENCE
        while True:
            pause = pace.seconds_to_wait(path)
            if pause and time.monotonic() + pause > give_up_at:
                turn = time.strftime("%H:%M:%S", time.localtime(math.ceil(time.time() + pause)))
                raise MintPaced(f"the mint {self.url} limits its requests: the next is at {turn}")
            time.sleep(pause)
            pace.count_request(path)
            # httpx bounds each read, but not their sum.
            reply = in_thread(partial(_exchange, f"{self.url}/v1/{path}", body)).result(SECONDS)
            if mints_time := http_time(reply.headers.get("Date", "")):
                self._clock_ahead = mints_time - time.time()
            named_wait = retry_after(reply.headers.get("Retry-After", ""), self.now())
            if reply.status != 429 and not (reply.status == 503 and named_wait):
                pace.note_answer(path)
                return reply
            pace.note_refusal(path, named_wait)

    def _unusable(self, reason: str) -> str:
        return f"the mint {self.url} gave no usable answer: {quote(reason)}"

    def _error_in(self, reply: _Reply) -> Stop:
        if 300 <= reply.status < 400:
            place = quote(reply.headers.get("Location", ""))
            return Stop(f"the mint {self.url} redirects to {place}, and no redirect is followed")
        try:
            error = msgspec.json.decode(reply.body, type=replies.Error)
        except (ValueError, RecursionError):
            error = replies.Error()
        detail = error.detail or error.error or ""
        if not detail and error.code is None:
            return MintBusy(self._unusable(f"HTTP status {reply.status}"))
        text = f"the mint {self.url} refused: {quote(detail)}"
        if error.code is not None:
            text += f" ({quote(error.code)})"
        if error.code in _PASSING_CODES or reply.status >= 500:
            return MintBusy(text)
        return MintRefused(text)

    def supported(self) -> set[str]:
        """The numbers of the optional NUTs that the mint supports."""
        nuts = self._call("info", replies.Info).nuts or {}
        return {
            number
            for number, setting in nuts.items()
            if isinstance(setting, dict) and setting.get("supported")
        }

    def keysets(self) -> list[KeysetInfo]:
        return self._call("keysets", replies.Keysets).keysets

    def keys(self, keyset_id: str) -> dict[int, str]:
        for keyset in self._call(f"keys/{keyset_id}", replies.Keys).keysets:
            if keyset.id == keyset_id:
                return keyset.keys
        raise MintBusy(self._unusable(f"no keys of keyset {keyset_id}"))

    def new_quote(self, amount: int, unit: str) -> NewQuote:
        return self._call("mint/quote/bolt11", NewQuote, {"amount": amount, "unit": unit})

    def quote(self, quote_id: str) -> Quote:
        return self._call(f"mint/quote/bolt11/{urllib.parse.quote(quote_id, safe='=')}", Quote)

    def issue(self, quote_id: str, outputs: list[Output]) -> list[Signature]:
        body = {"quote": quote_id, "outputs": outputs}
        return self._call("mint/bolt11", replies.Signed, body).signatures

    def swap(self, inputs: list[dict[str, Any]], outputs: list[Output]) -> list[Signature]:
        return self._call("swap", replies.Signed, {"inputs": inputs, "outputs": outputs}).signatures

    def restore(self, outputs: list[Output]) -> dict[str, Signature]:
        """NUT-09: the signatures that it has already made on these outputs, by each one's `B_`."""
        signed = {}
        for batch in batches(outputs, _BATCH):
            found = self._call("restore", replies.Restored, {"outputs": batch})
            signatures = found.signatures or found.promises or []
            if len(signatures) != len(found.outputs):
                raise MintBusy(self._unusable("not one signature for each restored output"))
            for output, signature in zip(found.outputs, signatures, strict=True):
                signed[output.B_.lower()] = signature
        return signed

    def states(self, points: list[str]) -> list[ProofState]:
        """NUT-07: the state of the proof that each point stands for. If unsaid, it is pending."""
        known = {}
        for batch in batches(points, _BATCH):
            for entry in self._call("checkstate", replies.States, {"Ys": batch}).states:
                known[entry.Y.lower()] = entry.state
        return [known.get(point, "PENDING") for point in points]
