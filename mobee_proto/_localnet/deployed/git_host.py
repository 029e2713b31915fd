"""Git's smart HTTP: this decides who may ask, and `git http-backend` answers."""

import re
import subprocess
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ..._clients import git
from ..._process import inherited, supervised
from .proofs import Refused, http_key
from .repositories import Repositories

ANNOUNCED_ROOT = "/git/"
PRIVATE_ROOT = "/private/"
_FETCH = "git-upload-pack"
_PUSH = "git-receive-pack"
_HEX = re.compile(r"[0-9a-f]{64}")


def git_host(origin: str, repositories: Repositories) -> Starlette:
    """The application. `origin` is the scheme, host and port that clients reach it at."""

    async def announced(request: Request) -> Response:
        owner, name = request.path_params["owner"], request.path_params["name"]
        remote = f"{origin}{ANNOUNCED_ROOT}{owner}/{name}"
        try:
            key = http_key(request.headers.get("Authorization", ""), remote)
        except Refused as error:
            raise HTTPException(401, str(error), {"WWW-Authenticate": "Nostr"}) from None
        path = repositories.announced(owner, name.removesuffix(".git"))
        if path is None:
            advice = "its owner must announce it, under a name that is sound and not taken"
            raise HTTPException(404, f"there is no such repository: {advice}")
        if _service(request) == _PUSH and key != owner:
            raise HTTPException(403, "only the repository's owner may push")
        return await _answer(request, path)

    async def private(request: Request) -> Response:
        buyer, job = request.path_params["owner"], request.path_params["name"].removesuffix(".git")
        if not (_HEX.fullmatch(buyer) and _HEX.fullmatch(job)):
            raise HTTPException(404, "a private repository is named by a buyer's key and a job")
        return await _answer(request, repositories.private(buyer, job))

    pattern = "{owner}/{name}/{action:path}"
    return Starlette(
        routes=[
            Route(ANNOUNCED_ROOT + pattern, announced, methods=["GET", "POST"]),
            Route(PRIVATE_ROOT + pattern, private, methods=["GET", "POST"]),
        ]
    )


def _service(request: Request) -> str:
    """Whether a request is part of a fetch or of a push. Anything else is refused."""
    service: str | None = request.path_params["action"]
    if service == "info/refs":
        service = request.query_params.get("service")
    if service not in (_FETCH, _PUSH):
        raise HTTPException(404, "only git's smart protocol is served")
    return service


async def _answer(request: Request, repository: Path) -> Response:
    variables = {
        "GIT_PROJECT_ROOT": str(repository),
        "GIT_HTTP_EXPORT_ALL": "1",
        "REMOTE_USER": "client",  # Git takes a push only from a named user.
        "REQUEST_METHOD": request.method,
        "PATH_INFO": f"/{request.path_params['action']}",
        "QUERY_STRING": f"service={_service(request)}",
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
    }
    try:
        body = await request.body()
    except ClientDisconnect:
        raise HTTPException(400) from None
    return await run_in_threadpool(_http_backend, variables, body)


def _http_backend(variables: dict[str, str], body: bytes) -> Response:
    """Runs git's own server as a CGI program."""
    with supervised(
        [git.program(), "http-backend"],
        env=inherited() | git.ISOLATED | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as child:
        output, _ = child.communicate(body)
    head, _, content = output.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
    status = headers.pop("Status", "200").split()[0]
    return Response(content, int(status), headers)
