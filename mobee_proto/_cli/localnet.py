"""The `localnet` command."""

import os
import shlex
import subprocess
import sys
import time

import click

from .options import show
from .trading import say, stopping

_INSTRUCTIONS = """\
The market is up, and Ctrl-C ends it. Paste the lines above into two other terminals, and try:

  mobee-proto seller run --profile maxplayer-2 --open --exec "tee answer.txt"

  mobee-proto buyer fund 100
  mobee-proto buyer hire --profile maxplayer-2 "Say hello." --amount 21
  mobee-proto audit --relay "$MOBEE_RELAY" --all"""


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, metavar="[-- COMMAND...]")
@click.option(
    "--fee-ppk",
    type=click.IntRange(0, 100_000),
    default=0,
    show_default=True,
    help="The mint's fee for each input, in thousandths of a sat.",
)
@click.option(
    "--deployed",
    is_flag=True,
    help="Keep the deployed market's rules: TLS, NIP-42, its limits, and its git host with NIP-98.",
)
def localnet(command: tuple[str, ...], fee_ppk: int, deployed: bool) -> None:
    """Run a relay, a mint and a git host on loopback, with play money.

    It prints the variables that point buyer and seller at them, and runs until it is stopped.
    With a COMMAND, it runs that with the variables set, and exits as that does. All that it
    started or stored goes when it ends.
    """
    from .._localnet import servers
    from .._process import supervised, wait

    with stopping(), servers.localnet(fee_ppk, say, deployed=deployed) as net:
        if command:
            # The command inherits our input, unless that is a terminal. It runs as a background
            # job, which a terminal would stop for reading.
            stdin = subprocess.DEVNULL if os.isatty(0) else None
            with supervised(command, env=os.environ | net.variables(), stdin=stdin) as child:
                status = wait(child, net.check)
            if status < 0:  # A signal ended it, which a shell reports as 128 plus its number.
                status = 128 + abs(status)
            sys.exit(status)
        show(f"export {name}={shlex.quote(value)}" for name, value in net.variables().items())
        click.echo(f"\n{_INSTRUCTIONS}", err=True)
        while True:
            time.sleep(0.5)
            net.check()
