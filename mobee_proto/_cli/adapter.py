"""The `adapter` command."""

import os
import sys

import click

from .._conform.adapter.operations import OPERATIONS
from .._conform.adapter.serving import serve


@click.command()
def adapter() -> None:
    """Answer the conformance protocol with this package, on standard input and output.

    Try it with: mobee-proto conform -- mobee-proto adapter
    """
    if os.isatty(0):
        click.echo('Reading requests, such as {"id":0,"op":"hello"}. End with Ctrl-D.', err=True)
    serve("mobee-proto", OPERATIONS, sys.stdin.buffer, sys.stdout.buffer)
