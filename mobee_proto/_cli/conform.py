"""The `conform` command."""

import json
import math
import os
import sys
from contextlib import closing
from pathlib import Path

import click

from .._conform import vectors
from .._conform.runner import text
from .._conform.runner.known import KnownFailing
from .._conform.runner.report import ConformReport, as_json, write_junit
from .._conform.runner.run import CaseResult, Runner
from .._conform.runner.session import AdapterError, Hello
from .._output.terminal import ProgressBar, Style
from .._process import unwind_on_signals
from .._text import count, printable
from .options import CannotRun, format_option, show

_TIMEOUT = 5.0
_HANDSHAKE_LOG_LINES = 20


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
    known = None
    try:
        cases = vectors.select(select if shown is None else [shown], exclude)
        if known_failing:
            known = KnownFailing.read(known_failing, must_exist=not update)
    except (LookupError, ValueError) as error:
        raise CannotRun(str(error)) from None
    if not cases:
        raise CannotRun("--exclude leaves no case")
    if list_ or shown is not None:
        _browse(cases, format_, in_full=shown is not None)
        return

    hello, results = _run(command, timeout, cases)
    stale = []
    if known:
        if update and any(result.status != "skipped" for result in results):
            known = known.updated(results)
            known.write()
            click.echo(f"Wrote {printable(str(known.path))}", err=True)
        known.excuse(results)
        stale = known.stale_entries(results)
    arguments = ["--", *command]
    if timeout != _TIMEOUT:
        arguments = ["--timeout", f"{timeout:g}", *arguments]
    report = ConformReport(hello, results, arguments, stale, known_failing)
    _print_report(report, format_, every)
    if not report.executed:
        raise CannotRun("no case was executed: the adapter declares nothing that they need")
    sys.exit(1 if report.fails else 0)


def _browse(cases: list[vectors.Case], format_: str, in_full: bool) -> None:
    if format_ == "junit":
        raise click.UsageError("cases are listed and shown as text or json")
    if format_ == "json":
        show([json.dumps({"cases": [vectors.described(case, in_full) for case in cases]})])
    elif in_full:
        show([text.cases_text(cases, Style.detect())])
    else:
        show(case.id for case in cases)


def _run(
    command: tuple[str, ...], timeout: float, cases: list[vectors.Case]
) -> tuple[Hello, list[CaseResult]]:
    if not command:
        raise click.UsageError("name the adapter, as in: mobee-proto conform -- node adapter.js")
    if os.name != "posix":
        raise CannotRun("the runner needs Linux, macOS or WSL")
    unwind_on_signals()
    progress = ProgressBar(len(cases))
    try:
        with closing(Runner(command, timeout)) as runner:
            results = runner.run(cases, lambda done: progress.update(done, count(done, "case")))
            return runner.hello, results
    except AdapterError as error:
        lines = [f"the handshake failed. {error}"]
        for line in error.log.splitlines()[-_HANDSHAKE_LOG_LINES:]:
            lines.append(f"  stderr: {printable(line)}")
        raise CannotRun("\n".join(lines)) from None
    finally:
        progress.clear()


def _print_report(report: ConformReport, format_: str, every: bool) -> None:
    for warning in text.declaration_warnings(report.hello):
        click.echo(warning, err=True)
    if format_ == "json":
        show([json.dumps(as_json(report))])
    elif format_ == "junit":
        write_junit(report, sys.stdout.buffer)
    else:
        show(text.run_text(report, Style.detect(), every))
