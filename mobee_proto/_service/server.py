"""Runs the routes on a socket."""

import socket
from collections.abc import Callable

import uvicorn

from .._process import treat_sigterm_as_ctrl_c
from .app import application


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until a signal comes. `announce` is given the URL once it takes connections."""
    # Binding here makes a port in use a plain error, and tells which port 0 stands for.
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise OSError(f"cannot listen on {host!a}, port {port}: {reason}") from None
    # Head and body are two writes, and the second must not wait for the first's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        application(), log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=1
    )
    # uvicorn raises the signal again once it has stopped. To die of it would strand the workers.
    treat_sigterm_as_ctrl_c()
    with listener:
        shown = f"[{host}]" if ":" in host else host
        announce(f"http://{shown}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])
