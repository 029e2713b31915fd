"""The service's routes."""

from asyncio import CancelledError
from collections.abc import Callable, Mapping
from functools import cache
from http import HTTPStatus
from typing import TypeVar

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process, to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from mobee_wire._registry import PROFILES

from .._schema.published import message_schema
from .._text import either, quote
from .._wire.envelope import compact
from . import lookups, page, workers
from .limits import STALL_SECONDS, Limits
from .openapi import document
from .request import CLOSING_STATUSES, choice_option, read_body, read_options, time_option
from .workers import HttpProblem

_JSON = "application/json"
# Up to this size, an event costs less to check than to hand over to a thread.
_MAX_INLINE_BYTES = 8 << 10
# Past this size, an audit in a thread would hold the GIL for long enough to be felt.
_MAX_THREAD_BYTES = 128 << 10
# A check takes many times its body's memory. Threads share one core, so more would gain nothing.
_THREADS = CapacityLimiter(4)
_Result = TypeVar("_Result")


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
    errors = (HttpProblem, HTTPException, ClientDisconnect, Exception)
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Limits)],
        exception_handlers=dict.fromkeys(errors, _answer_error),
    )
    app.router.redirect_slashes = False
    return app


async def _validate(request: Request) -> Response:
    options = read_options(request, "profile", "strict")
    profile = choice_option(options, "profile", PROFILES)
    strict = choice_option(options, "strict", ("true", "false")) == "true"
    body = await read_body(request, workers.VALIDATE_BYTES)
    if len(body) <= _MAX_INLINE_BYTES:
        answer = workers.validate_json(body, profile, strict)
    else:
        answer = await _in_thread(workers.validate_json, body, profile, strict)
    return Response(answer, media_type=_JSON)


async def _audit(request: Request) -> Response:
    options = read_options(request, "profile", "now")
    profile = choice_option(options, "profile", PROFILES)
    now = time_option(options, "now")
    body = await read_body(request, workers.AUDIT_BYTES)
    if len(body) <= _MAX_THREAD_BYTES:
        answer = await _in_thread(workers.audit_json, body, profile, now)
    else:
        answer = await _audit_in_process(body, profile, now)
    return Response(answer, media_type=_JSON)


async def _in_thread(function: Callable[..., _Result], *arguments: object) -> _Result:
    return await to_thread.run_sync(function, *arguments, limiter=_THREADS)


async def _audit_in_process(body: bytes, profile: str | None, now: int | None) -> bytes:
    try:
        return await to_process.run_sync(
            workers.audit_json_in_worker, body, profile, now, cancellable=True
        )
    # The last two are how Ctrl-C shows when it finds a worker that is still starting.
    except (CancelledError, BrokenWorkerProcess, ProcessLookupError, KeyboardInterrupt):
        raise HttpProblem(503, "The audit was stopped before it finished.") from None


async def _page(request: Request) -> Response:
    if request.method == "POST":
        body = await read_body(request, page.FORM_BYTES)
        status, html = await _in_thread(page.submitted, body)
    else:
        status, html = await _in_thread(page.initial, request.query_params.get("example"))
    return _page_response(status, html)


def _page_response(status: int, html: str, headers: Mapping[str, str] | None = None) -> Response:
    all_headers = {"Content-Security-Policy": page.POLICY, **(headers or {})}
    return Response(html, status, all_headers, "text/html")


def _lookup(path: str, find: Callable[..., object]) -> Route:
    """A GET route that answers with what `find` gives for the parameters in the path."""

    @cache  # Only what is found is cached, so the cache is bounded.
    def encoded(*names: str) -> bytes:
        return compact(find(*names))

    async def get(request: Request) -> Response:
        try:
            return Response(encoded(*request.path_params.values()), media_type=_JSON)
        except LookupError:
            listing = path.partition("/{")[0]
            detail = f"There is nothing at {quote(request.url.path)}. GET {listing} lists them."
            raise HttpProblem(404, detail) from None

    return Route(path, get)


async def _answer_error(request: Request, error: Exception) -> Response:
    status, detail, headers = _described(request, error)
    path = request.url.path
    # The routes for programs answer in JSON, whoever asks.
    is_browser = "text/html" in request.headers.get("accept", "") and not path.startswith("/v1/")
    if path == "/" or is_browser:
        html = page.refusal(status, detail, path, has_paste=request.method == "POST")
        return _page_response(status, html, headers)
    # This is the form of RFC 9457.
    title = HTTPStatus(status).phrase
    body = {"type": "about:blank", "title": title, "status": status, "detail": detail}
    return Response(compact(body), status, headers, "application/problem+json")


def _described(request: Request, error: Exception) -> tuple[int, str, Mapping[str, str] | None]:
    """The status, the explanation and the headers of the answer to an error."""
    if isinstance(error, HttpProblem):
        headers = {}
        if error.status in CLOSING_STATUSES:
            headers["Connection"] = "close"
        if error.status == HTTPStatus.SERVICE_UNAVAILABLE:
            headers["Retry-After"] = str(STALL_SECONDS)
        return error.status, error.detail, headers
    if isinstance(error, HTTPException):
        detail = f"There is nothing at {quote(request.url.path)}. /openapi.json lists the routes."
        if error.headers and "Allow" in error.headers:
            allowed = either(sorted(error.headers["Allow"].split(", ")))
            detail = f"This route takes {allowed}, not {quote(request.method)}."
        return error.status_code, detail, error.headers
    if isinstance(error, ClientDisconnect):
        return 400, "The body was cut short.", None
    return 500, "The service failed. Its log says why.", None
