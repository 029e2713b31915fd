"""Reads the body and the options of a request. Each fault raises `HttpProblem`."""

from collections.abc import AsyncIterator, Collection, Mapping

from anyio import move_on_after
from starlette.requests import Request

from mobee_wire._runtime import CREATED_AT

from .._text import either, quote
from .limits import STALL_SECONDS, TRANSFER_SECONDS, Share, Transfer
from .workers import USE_THE_COMMAND, HttpProblem

_DRAIN_SECONDS = 1
_MAX_TIME_DIGITS = 19
# After these answers the connection is closed, as a client that has stalled would keep it for ever.
CLOSING_STATUSES = (408, 503)


async def read_body(request: Request, limit: int) -> bytes:
    """The body, of at most `limit` bytes.

    If its stated length is over that, it is refused unread. If it states none, it is refused as
    soon as it passes the limit. It is also refused if it is too slow, or the service is too full.
    """
    chunks = request.stream()
    share: Share = request.scope["share"]
    body = bytearray()
    try:
        _check_length(int(request.headers.get("content-length", 0)), limit)
        transfer = Transfer()
        while True:
            async with transfer.next_piece():
                chunk = await anext(chunks, None)
            if chunk is None:
                break
            body += chunk
            _check_length(len(body), limit)
            if not share.has_room_for(len(body)):
                raise HttpProblem(503, "The service holds too many other bodies. Try again soon.")
            share.resize(len(body))
        if not body or body.isspace():
            raise HttpProblem(400, "The body is empty, so there is nothing to check.")
        return bytes(body)
    except TimeoutError:
        allowed = f"{TRANSFER_SECONDS} s in all, with no pause of {STALL_SECONDS} s"
        raise HttpProblem(408, f"The body came too slowly. It has {allowed}.") from None
    except HttpProblem as problem:
        body.clear()
        share.resize(0)
        await _drain(request, chunks, problem.status)
        raise
    finally:
        body.clear()  # An error's traceback would keep it until the next garbage collection.


def _check_length(length: int, limit: int) -> None:
    if length > limit:
        detail = f"The body is longer than the limit of {limit >> 20} MiB. {USE_THE_COMMAND}"
        raise HttpProblem(413, detail)


async def _drain(request: Request, chunks: AsyncIterator[bytes], status: int) -> None:
    # To close on a client that is still sending would reset it before it reads the answer.
    asked_to_close = request.headers.get("connection", "").lower() == "close"
    will_close = asked_to_close or status in CLOSING_STATUSES
    if will_close and "expect" not in request.headers:
        with move_on_after(_DRAIN_SECONDS):
            async for _ in chunks:
                pass


def read_options(request: Request, *known: str) -> dict[str, str]:
    """The query's options. An unknown one is refused, so that a typo cannot mean the default."""
    given = request.query_params
    for name in given:
        if name not in known:
            raise HttpProblem(400, f"There is no option {quote(name)}: expected {either(known)}.")
        if len(given.getlist(name)) > 1:
            raise HttpProblem(400, f"The option {name} is given twice.")
    return dict(given)


def choice_option(options: Mapping[str, str], name: str, choices: Collection[str]) -> str | None:
    value = options.get(name)
    if value is not None and value not in choices:
        raise HttpProblem(400, f"Expected {either(choices)} for {name}, found {quote(value)}.")
    return value


def time_option(options: Mapping[str, str], name: str) -> int | None:
    value = options.get(name)
    if value is None:
        return None
    is_number = value.isascii() and value.isdigit() and len(value) <= _MAX_TIME_DIGITS
    if not is_number or int(value) not in CREATED_AT:
        raise HttpProblem(400, f"Expected Unix seconds for {name}, found {quote(value)}.")
    return int(value)
