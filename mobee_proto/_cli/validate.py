"""The `validate` command."""

import os
import sys
from collections.abc import Iterator

import click

from .._input.inputs import STDIN, Inputs
from .._input.streams import Unreadable
from .._output import ci_format
from .._output.base import Format, JsonLines, Tally
from .._output.terminal import ProgressBar, Style
from .._output.text import Text
from .._text import count
from .._validate import Piece, Validation
from .options import CannotRun, collect_rarely, fail_on_option, format_option, profile_option


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@profile_option("Read market events as this profile, whichever one they name.")
@click.option("--strict", is_flag=True, help="Want exactly what a writer emits.")
@click.option(
    "--jobs",
    type=click.IntRange(0, 256),
    default=1,
    show_default=True,
    help="Check in this many processes; 0 is one for each core.",
)
@format_option("text", "jsonl", "junit", "sarif", "github")
@fail_on_option
@click.option(
    "--show-hashed", is_flag=True, help="With a wrong id, show the bytes that were hashed."
)
@click.option(
    "--all/--findings-only",
    "list_valid",
    default=None,
    help="Whether text lists valid events too. By default it does for a pipe.",
)
def validate(
    files: tuple[str, ...],
    profile: str | None,
    strict: bool,
    jobs: int,
    format_: str,
    fail_on: str,
    show_hashed: bool,
    list_valid: bool | None,
) -> None:
    """Check events one by one, and say what is wrong with each.

    FILE contains JSON Lines, an array, concatenated objects or relay frames, plain or gzipped.
    With no FILE, or with -, standard input is read.
    """
    tally = Tally()
    collect_rarely()
    try:
        inputs = Inputs(files)
        if STDIN in inputs.paths and os.isatty(0):
            click.echo("Reading events from the terminal. End with Ctrl-D.", err=True)
        if list_valid is None:
            list_valid = inputs.total is None  # Only a pipe has no size.
        if jobs == 0:
            jobs = os.cpu_count() or 1
        output = _output_format(format_, fail_on, list_valid)
        validation = Validation(output, profile, strict, show_hashed)
        pieces = _with_progress(validation.pieces(inputs, jobs), inputs, tally)
        output.write(sys.stdout.buffer, pieces, tally)
    except Unreadable as error:
        raise CannotRun(str(error)) from None
    if not tally.checked:
        raise CannotRun("there are no events in the input")
    if tally.fails(fail_on):
        sys.exit(1)


def _output_format(name: str, fail_on: str, list_valid: bool) -> Format:
    if name == "text":
        return Text(Style.detect(), list_valid)
    if name == "jsonl":
        return JsonLines()
    return ci_format(name, "mobee-proto validate", fail_on)


def _with_progress(pieces: Iterator[Piece], inputs: Inputs, tally: Tally) -> Iterator[bytes]:
    """The output of each piece. Meanwhile it adds up `tally`, and draws the progress bar."""
    progress = ProgressBar(inputs.total)
    shares_terminal = sys.stdout.isatty()
    try:
        for piece in pieces:
            tally.merge(piece.tally)
            if piece.output and shares_terminal:
                progress.clear()
            yield piece.output
            progress.update(inputs.done, count(tally.checked, "event"))
    finally:
        progress.clear()
