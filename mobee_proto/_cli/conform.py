import json
import math
import os
import signal
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from .._conform import vectors
from .._conform.runner import text
from .._conform.runner.known import KnownFailing
from .._conform.runner.report import Report, as_json, write_junit
from .._conform.runner.run import Outcome, Runner
from .._conform.runner.session import Hello, Trouble
from .._output.terminal import Progress, Style
from .._text import count, printable
from .options import CannotRun, format_option, show

_TIMEOUT = 5.0


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, metavar="-- COMMAND...")
@format_option("text", "json", "junit")
@click.option(
    "--select",
    multiple=True,
    metavar="PATTERN",
    help="Take only these cases: an id, a folder of ids, or a wildcard. May be repeated.",
)
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave these cases out.")
@click.option("--list", "list_", is_flag=True, help="Print the ids of the cases, and run none.")
@click.option("--show", "shown", metavar="PATTERN", help="Print these cases in full, and run none.")
@click.option(
    "--known-failing",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Excuse the cases in this file, and fail if one of them passes.",
)
@click.option("--update", is_flag=True, help="Write the known-failing file from this run.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86400, min_open=True),
    default=_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for each answer, the handshake included.",
)
@click.option("--all", "every", is_flag=True, help="Show every failure, not a few of each group.")
def conform(
    command: tuple[str, ...],
    format_: str,
    select: tuple[str, ...],
    exclude: tuple[str, ...],
    list_: bool,
    shown: str | None,
    known_failing: Path | None,
    update: bool,
    timeout: float,
    every: bool,
) -> None:
    """Run the conformance suite against an implementation in any language.

    COMMAND starts an adapter, which answers requests in JSON Lines on its standard input and
    output. `mobee-proto adapter` is one.
    """
    if update and not known_failing:
        raise click.UsageError("--update writes the file that --known-failing names")
    if math.isnan(timeout):
        raise click.UsageError("--timeout is a number of seconds")
    try:
        cases = vectors.select(select if shown is None else [shown], exclude)
        known = known_failing and KnownFailing.read(known_failing, must_exist=not update)
    except (LookupError, ValueError) as error:
        raise CannotRun(str(error)) from None
    if not cases:
        raise CannotRun("--exclude leaves no case")
    if list_ or shown is not None:
        _browse(cases, format_, in_full=shown is not None)
        return
    hello, outcomes = _run(command, timeout, cases)
    if known and update and any(each.status != "skipped" for each in outcomes):
        (known := known.updated(outcomes)).write()
        click.echo(f"Wrote {printable(str(known.path))}", err=True)
    arguments = [*["--timeout", f"{timeout:g}"] * (timeout != _TIMEOUT), "--", *command]
    stale = known.excuse(outcomes) if known else []
    _conclude(Report(hello, outcomes, arguments, stale, str(known_failing)), format_, every)


def _browse(cases: list[vectors.Case], format_: str, in_full: bool) -> None:
    if format_ == "junit":
        raise click.UsageError("cases are listed and shown as text or json")
    if format_ == "json":
        show([json.dumps({"cases": [vectors.described(case, in_full) for case in cases]})])
    elif in_full:
        show([text.cases_text(cases, Style.detect())])
    else:
        show(case.id for case in cases)


def _leave(number: int, _: Any) -> None:
    sys.exit(128 + number)


def _run(
    command: tuple[str, ...], timeout: float, cases: list[vectors.Case]
) -> tuple[Hello, list[Outcome]]:
    if not command:
        raise click.UsageError("name the adapter, as in: mobee-proto conform -- node adapter.js")
    if os.name != "posix":
        raise CannotRun("the runner needs Linux, macOS or WSL")
    # The adapter is in a session of its own, which no signal to this one reaches.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, _leave)
    progress = Progress(len(cases))
    try:
        with closing(Runner(command, timeout)) as runner:
            return runner.hello, runner.run(cases, lambda n: progress.update(n, count(n, "case")))
    except Trouble as trouble:
        log = [f"  stderr: {printable(line)}" for line in trouble.log.splitlines()[-20:]]
        raise CannotRun("\n".join([f"the handshake failed. {trouble}", *log])) from None
    finally:
        progress.clear()


def _conclude(report: Report, format_: str, every: bool) -> None:
    for warning in text.strangers(report):
        click.echo(warning, err=True)
    if format_ == "json":
        show([json.dumps(as_json(report))])
    elif format_ == "junit":
        write_junit(report, sys.stdout.buffer)
    else:
        show(text.run_text(report, Style.detect(), every))
    if not report.executed:
        raise CannotRun("no case was executed: the adapter declares nothing that they need")
    sys.exit(int(report.fails))
