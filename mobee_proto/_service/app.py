"""The routes."""

from asyncio import CancelledError
from collections.abc import AsyncIterator, Callable, Mapping
from functools import cache
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from anyio import BrokenWorkerProcess, move_on_after, to_process, to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from mobee_wire._registry import PROFILES
from mobee_wire._runtime import CREATED_AT

from .._schema.published import message_schema
from .._text import either, quote
from .._wire.envelope import compact
from . import lookups, page
from .openapi import document
from .workers import AUDIT_BYTES, VALIDATE_BYTES, Problem, audited, audited_apart, validated

_JSON = "application/json"
# Up to the first, an event costs less to check than to hand over. Past the second, an audit
# would hold the GIL for long enough to be felt.
_INLINE, _THREAD = 8 << 10, 128 << 10


async def _apart(body: bytes, profile: str | None, now: int | None) -> bytes:
    try:
        return await to_process.run_sync(audited_apart, body, profile, now, cancellable=True)
    # The last two are how Ctrl-C shows when it finds a worker that is still starting.
    except (CancelledError, BrokenWorkerProcess, ProcessLookupError, KeyboardInterrupt):
        raise Problem(503, "The audit was stopped before it finished.") from None


async def _too_long(request: Request, chunks: AsyncIterator[bytes], most: int) -> Problem:
    # To close on a client that is still sending would reset it before it reads the answer.
    if request.headers.get("connection", "").lower() == "close" and "expect" not in request.headers:
        with move_on_after(1):
            async for _ in chunks:
                pass
    return Problem(413, f"The body is longer than the limit of {most:,} bytes.")


async def _body(request: Request, most: int) -> bytes:
    """A stated length is refused unread. An unstated one is refused as soon as it is passed."""
    chunks, body = request.stream(), bytearray()
    if int(request.headers.get("content-length", 0)) > most:
        raise await _too_long(request, chunks, most)
    async for chunk in chunks:
        body += chunk
        if len(body) > most:
            raise await _too_long(request, chunks, most)
    if not body.strip():
        raise Problem(400, "The body is empty, so there is nothing to check.")
    return bytes(body)


def _query(request: Request, *known: str) -> dict[str, str]:
    """A misspelt option must not pass for the default."""
    given = request.query_params
    for name in given:
        if name not in known:
            raise Problem(400, f"There is no option {quote(name)}: expected {either(known)}.")
        if len(given.getlist(name)) > 1:
            raise Problem(400, f"The option {name} is given twice.")
    return dict(given)


def _choice(options: Mapping[str, str], name: str, choices: Mapping[str, object]) -> str | None:
    if name in options and options[name] not in choices:
        raise Problem(400, f"Expected {either(choices)} for {name}, found {quote(options[name])}.")
    return options.get(name)


async def _validate(request: Request) -> Response:
    options = _query(request, "profile", "strict")
    profile = _choice(options, "profile", PROFILES)
    strict = _choice(options, "strict", {"true": 1, "false": 0}) == "true"
    body = await _body(request, VALIDATE_BYTES)
    if len(body) <= _INLINE:
        return Response(validated(body, profile, strict), media_type=_JSON)
    return Response(await to_thread.run_sync(validated, body, profile, strict), media_type=_JSON)


async def _audit(request: Request) -> Response:
    options = _query(request, "profile", "now")
    profile, now = _choice(options, "profile", PROFILES), options.get("now")
    digits = now is not None and now.isascii() and now.isdigit() and len(now) < 20
    seconds = int(now) if now and digits else None
    if now is not None and (seconds is None or seconds not in CREATED_AT):
        raise Problem(400, f"Expected Unix seconds for now, found {quote(now)}.")
    body = await _body(request, AUDIT_BYTES)
    if len(body) > _THREAD:
        return Response(await _apart(body, profile, seconds), media_type=_JSON)
    return Response(await to_thread.run_sync(audited, body, profile, seconds), media_type=_JSON)


async def _page(request: Request) -> Response:
    if request.method == "POST":
        html = await to_thread.run_sync(page.checked, await _body(request, page.FORM_BYTES))
    else:
        html = page.blank(dict(parse_qsl(request.url.query)).get("example"))
    return Response(html, media_type="text/html", headers={"Content-Security-Policy": page.POLICY})


def _lookup(path: str, find: Callable[..., object]) -> Route:
    """Only what is found is cached, so the cache is bounded."""

    @cache
    def encoded(*names: str) -> bytes:
        return compact(find(*names))

    async def get(request: Request) -> Response:
        try:
            return Response(encoded(*request.path_params.values()), media_type=_JSON)
        except LookupError:
            listing = path.partition("/{")[0]
            detail = f"There is nothing at {quote(request.url.path)}. GET {listing} lists them."
            raise Problem(404, detail) from None

    return Route(path, get)


async def _problem(request: Request, error: Exception) -> Response:
    headers: Mapping[str, str] | None = None
    if isinstance(error, Problem):
        status, detail = error.status, error.detail
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        detail = f"No route answers {quote(request.method)} there. /openapi.json lists them."
    elif isinstance(error, ClientDisconnect):
        status, detail = 400, "The body was cut short."
    else:
        status, detail = 500, "The service failed. Its log says why."
    body: dict[str, Any] = {"type": "about:blank", "title": HTTPStatus(status).phrase}
    body |= {"status": status, "detail": detail}
    return Response(compact(body), status, headers, "application/problem+json")


def application() -> Starlette:
    routes = [
        Route("/v1/validate", _validate, methods=["POST"]),
        Route("/v1/audit", _audit, methods=["POST"]),
        _lookup("/v1/profiles", lambda: list(lookups.profiles().values())),
        _lookup("/v1/profiles/{profile}", lambda name: lookups.profiles()[name]),
        _lookup("/v1/schemas", lookups.schemas),
        _lookup("/v1/schemas/{profile}/{message}", message_schema),
        _lookup("/v1/rules", lambda: list(lookups.rule_entries().values())),
        _lookup("/v1/rules/{rule}", lambda name: lookups.rule_entries()[name]),
        _lookup("/openapi.json", document),
        Route("/", _page, methods=["GET", "POST"]),
    ]
    errors = (Problem, HTTPException, ClientDisconnect, Exception)
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(errors, _problem))
    app.router.redirect_slashes = False
    return app
