"""The `serve` command."""

from contextlib import suppress

import click

from .options import show


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on; 0 picks a free one.",
)
def serve(host: str, port: int) -> None:
    """Validate and audit over HTTP, with a page to paste events into.

    The routes are described at /openapi.json. There is no authentication.
    """
    from .._service import server

    with suppress(KeyboardInterrupt):
        server.serve(host, port, lambda url: show([f"Serving on {url}"]))
