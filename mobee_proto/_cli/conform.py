"""The `conform` command."""

import itertools
import json
import math
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mobee_wire._registry import DEFAULT_PROFILE

from .._conform import vectors
from .._conform.runner import text
from .._conform.runner.known import KnownFailing
from .._conform.runner.report import ConformReport, as_json, write_junit
from .._conform.runner.run import CaseResult, Runner
from .._conform.runner.session import AdapterError, Hello
from .._output.terminal import ProgressBar, Style
from .._process import unwind_on_signals
from .._text import count, printable
from .._wire.profiles import traded_profiles
from .options import CannotRun, format_option, show

if TYPE_CHECKING:
    from .._role_runner.scenario import Role
    from .._role_runner.stage import Settings

_TIMEOUT = 5.0
_ROLE_TIMEOUT = 30.0
_HANDSHAKE_LOG_LINES = 20


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, metavar="-- COMMAND...")
@click.option(
    "--role",
    type=click.Choice(["buyer", "seller"]),
    help="COMMAND is this role, and no adapter: trade with it, under faults.",
)
@click.option(
    "--profile",
    type=click.Choice(traded_profiles()),
    help=f"With --role: the wire to trade on. [default: {DEFAULT_PROFILE}]",
)
@click.option("--deployed", is_flag=True, help="With --role: keep the deployed market's rules.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 64),
    help="With --role: how many scenarios run at once. [default: 4 for each core, up to 16]",
)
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
    metavar="SECONDS",
    help="How long to wait for each answer, the handshake included, or for each step of a role. "
    f"[default: {_TIMEOUT:g}, or {_ROLE_TIMEOUT:g} with --role]",
)
@click.option("--all", "every", is_flag=True, help="Show every failure, not a few of each group.")
def conform(
    command: tuple[str, ...],
    role: "Role | None",
    profile: str | None,
    deployed: bool,
    jobs: int | None,
    format_: str,
    select: tuple[str, ...],
    exclude: tuple[str, ...],
    list_: bool,
    shown: str | None,
    known_failing: Path | None,
    update: bool,
    timeout: float | None,
    every: bool,
) -> None:
    """Run the conformance suite against an implementation in any language.

    COMMAND starts an adapter, which answers requests in JSON Lines on its standard input and
    output. `mobee-proto adapter` is one. With --role, COMMAND is an ordinary buyer or seller,
    which is told of a market on loopback by its environment.
    """
    if update and not known_failing:
        raise click.UsageError("--update writes the file that --known-failing names")
    if not role and (profile or deployed or jobs):
        raise click.UsageError("--profile, --deployed and --jobs go with --role")
    if timeout and math.isnan(timeout):
        raise click.UsageError("--timeout is a number of seconds")
    index = _scenario_index(role) if role else vectors.index()
    known = None
    try:
        cases = index.select(select if shown is None else [shown], exclude)
        if known_failing:
            known = KnownFailing.read(known_failing, index, must_exist=not update)
    except (LookupError, ValueError) as error:
        raise CannotRun(str(error)) from None
    if not cases:
        raise CannotRun("--exclude leaves no case")
    if list_ or shown is not None:
        _browse(cases, format_, role, in_full=shown is not None)
        return

    if not command:
        example = f"--role {role} -- node {role}.js" if role else "-- node adapter.js"
        raise click.UsageError(
            f"name the {role or 'adapter'}, as in: mobee-proto conform {example}"
        )
    if os.name != "posix":
        raise CannotRun("the runner needs Linux, macOS or WSL")
    arguments = ["--", *command]
    if timeout:
        arguments = ["--timeout", f"{timeout:g}", *arguments]
    if role:
        from .._role_runner.stage import Settings

        profile = profile or DEFAULT_PROFILE
        settings = Settings(role, command, profile, timeout or _ROLE_TIMEOUT, deployed)
        hello, results = _run_role(settings, cases, jobs)
        market = ["--profile", profile, "--deployed"] if deployed else ["--profile", profile]
        arguments = ["--role", role, *market, *arguments]
    else:
        hello, results = _run(command, timeout or _TIMEOUT, cases)
    stale = []
    if known:
        if update and any(result.status != "skipped" for result in results):
            known = known.updated(results)
            known.write()
            click.echo(f"Wrote {printable(str(known.path))}", err=True)
        known.excuse(results)
        stale = known.stale_entries(results)
    report = ConformReport(hello, results, arguments, stale, known_failing, index)
    _print_report(report, format_, role, every)
    if not report.executed:
        reason = "each was skipped" if role else "the adapter declares nothing that they need"
        raise CannotRun(f"no case was executed: {reason}")
    sys.exit(1 if report.fails else 0)


def _scenario_index(role: "Role") -> vectors.CaseIndex:
    from .._role_runner.scenarios import SCENARIOS

    cases = [scenario.case for scenario in SCENARIOS[role].values()]
    return vectors.CaseIndex(cases, group_depth=2)


def _browse(cases: list[vectors.Case], format_: str, role: str | None, in_full: bool) -> None:
    if format_ == "junit":
        raise click.UsageError("cases are listed and shown as text or json")
    if format_ == "json":
        show([json.dumps({"cases": [vectors.described(case, in_full) for case in cases]})])
    elif in_full and role:
        from .._role_runner.text import cases_text

        show(cases_text(cases, Style.detect()))
    elif in_full:
        show([text.cases_text(cases, Style.detect())])
    else:
        show(case.id for case in cases)


def _run(
    command: tuple[str, ...], timeout: float, cases: list[vectors.Case]
) -> tuple[Hello, list[CaseResult]]:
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


def _run_role(
    settings: "Settings", cases: list[vectors.Case], jobs: int | None
) -> tuple[Hello, list[CaseResult]]:
    from .._role_runner.run import Trial, run
    from .._role_runner.scenarios import SCENARIOS
    from .._role_runner.text import outcome
    from .trading import say, stopping

    numbers = itertools.count(1)

    def show_progress(result: CaseResult) -> None:
        say(f"{next(numbers):>2}/{len(cases)} {outcome(result):<7} {result.case.id}")

    # A scenario mostly waits.
    jobs = jobs or min(4 * (os.cpu_count() or 1), 16)
    trials = [Trial(SCENARIOS[settings.role][case.id], settings) for case in cases]
    with stopping():
        results = run(trials, jobs, show_progress, say)
    name = f"the {settings.role}, on {settings.profile}"
    return Hello(protocol=1, name=name, profiles=[settings.profile], operations=[]), results


def _print_report(report: ConformReport, format_: str, role: str | None, every: bool) -> None:
    for warning in text.declaration_warnings(report.hello):
        click.echo(warning, err=True)
    if format_ == "json":
        show([json.dumps(as_json(report))])
    elif format_ == "junit":
        write_junit(report, sys.stdout.buffer)
    elif role:
        from .._role_runner.text import run_text

        show(run_text(report, Style.detect(), every))
    else:
        show(text.run_text(report, Style.detect(), every))
