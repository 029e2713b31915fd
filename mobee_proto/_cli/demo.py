"""The `demo` command."""

import sys
from pathlib import Path

import click

from .._output.terminal import Style
from .options import show
from .trading import say, stopping, writable_option


@click.command()
@writable_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Leave events.jsonl and report.html in this folder.",
)
def demo(profile: str, out: Path | None) -> None:
    """Show one buyer, two competing sellers and one paid trade, and then audit it.

    On a profile that has private jobs, the trade is a private one with one seller.

    All of it runs on loopback, with play money. The first run sets up the mint.
    """
    from .._demo import Demo

    if out:
        out.mkdir(parents=True, exist_ok=True)
    with stopping():
        passed = Demo(profile, Style.detect(), show).run(out, say)
    if not passed:
        sys.exit(1)
