"""The `audit` command."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, get_args

import click

from mobee_wire._states import State

from .._audit.auditor import Auditor
from .._audit.outcomes import Counts
from .._audit.parties import Role
from .._audit.report import Report, json_pieces
from .._audit.selection import AmbiguousPrefix, Selection
from .._input.inputs import STDIN, Inputs
from .._input.streams import Unreadable
from .._output.terminal import ProgressBar, Style
from .._text import count
from .._trade import Job
from .options import CannotRun, collect_rarely, fail_on_option, format_option, profile_option, show
from .values import EVENT_ID, KEY_VARIABLE, LAST_TIME, PUBLIC_KEY, RELAY_URL, TIME, secret_key

if TYPE_CHECKING:
    from .._audit.relays import Gatherer

_FILE = click.Path(dir_okay=False, path_type=Path)


class _OrItsStart(click.ParamType):  # type: ignore[type-arg]
    """An id or a key, or else its first hex digits, as the reports print them."""

    def __init__(self, whole: click.ParamType, nip19_prefix: str) -> None:  # type: ignore[type-arg]
        self.name = whole.name
        self._whole = whole
        self._nip19_prefix = nip19_prefix

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> object:
        text = str(value).strip().lower()
        if re.fullmatch("[0-9a-f]{1,63}", text):
            return text
        try:
            return self._whole.convert(value, param, ctx)
        except click.BadParameter:
            # The text is not repeated, as it may be a secret key given by mistake.
            expected = f"64 hex digits or the first few of them, or a whole {self._nip19_prefix}1…"
            self.fail(f"expected {expected}", param, ctx)


class _View(NamedTuple):
    """How the report is to be printed."""

    format: str
    by: Role | None
    every: bool
    followed: bool


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--relay", "relays", type=RELAY_URL, multiple=True, help="Read this relay too.")
@profile_option("Read every job as this profile, instead of the one that it shows.")
@click.option("--now", type=TIME, help="Judge deadlines at this time, not at the present.")
@format_option("text", "json", "html", "csv")
@fail_on_option
@click.option("--by", type=click.Choice(["buyer", "seller"]), help="Add the jobs up for each key.")
@click.option(
    "--job",
    "jobs",
    type=_OrItsStart(EVENT_ID, "note"),
    multiple=True,
    help="Only this job. The id's start will do.",
)
@click.option(
    "--author",
    "authors",
    type=_OrItsStart(PUBLIC_KEY, "npub"),
    multiple=True,
    help="Only jobs that this key wrote in. Its start will do.",
)
@click.option(
    "--state",
    "states",
    type=click.Choice(get_args(State)),
    multiple=True,
    help="Only jobs in this state.",
)
@click.option("--since", type=TIME, help="Only jobs with an event at or after this time.")
@click.option("--until", type=LAST_TIME, help="Only jobs with an event at or before this time.")
@click.option("--save", type=_FILE, help="Add the relays' events to this JSON Lines file.")
@click.option(
    "--key-file",
    type=_FILE,
    help=f"A secret key, for private jobs and NIP-42. {KEY_VARIABLE} serves NIP-42 alone.",
)
@click.option("--follow", is_flag=True, help="Keep watching, and print findings and new states.")
@click.option("--all", "every", is_flag=True, help="In text, show jobs with no finding too.")
def audit(
    files: tuple[str, ...],
    relays: tuple[str, ...],
    profile: str | None,
    now: int | None,
    format_: str,
    fail_on: str,
    by: Role | None,
    jobs: tuple[str, ...],
    authors: tuple[str, ...],
    states: tuple[str, ...],
    since: int | None,
    until: int | None,
    save: Path | None,
    key_file: Path | None,
    follow: bool,
    every: bool,
) -> None:
    """Say what happened to each job, and whether any buyer awarded twice.

    FILE is read as by validate. With no FILE and no relay, or with -, standard input is read.
    Exits 3 if no error was found, but not all was read: a relay's history was cut short, or a job
    is on a wire that this audit does not know.
    """
    if not relays and (save or follow):
        raise click.UsageError("--save and --follow need a --relay")
    if follow and format_ not in ("text", "json"):
        raise click.UsageError(f"--follow prints text or json, not {format_}")
    if since is not None and until is not None and since > until:
        raise click.UsageError("--since is after --until")

    def clock() -> int:
        return int(time.time()) if now is None else now

    with ExitStack() as stack:
        # Private text is shown only when it is asked for, never because a variable is set.
        content_key = secret_key(key_file) if key_file else None
        auditor = Auditor(profile, Selection(jobs, authors, since, until, states), content_key)
        stack.callback(auditor.close)
        try:
            gatherer = _gatherer(stack, auditor, relays, content_key, save) if relays else None
            inputs = Inputs(files) if files or not relays else None
            if follow:
                _read(auditor, inputs, None)  # Following reads the relays' history itself.
            else:
                collect_rarely()
                _read(auditor, inputs, gatherer)
                _resolve_prefixes(auditor)
        except Unreadable as error:
            raise CannotRun(str(error)) from None
        if follow and gatherer:
            _follow(auditor, gatherer, format_, clock)
        if not auditor.input_count() and not relays:
            raise CannotRun("there are no events in the input")
        moment = clock()
        report, counts = auditor.report(
            moment, brief=format_ == "text", by_party=bool(by) or format_ == "html"
        )
        # Whoever names a job or a state wants to see those jobs, unless a table is asked for.
        every = every or (bool(jobs or states) and not by)
        _print(auditor, report, counts, moment, _View(format_, by, every, follow))
    if counts.unchecked and report.complete:
        raise CannotRun(counts.unchecked if auditor.input_count() else "the relays have no events")
    if any(found.severity in ("error", fail_on) for found in report.all_findings()):
        sys.exit(1)
    if not report.complete:
        sys.exit(3)


def _gatherer(
    stack: ExitStack, auditor: Auditor, urls: Iterable[str], key: str | None, save: Path | None
) -> "Gatherer":
    from .._audit.archive import Archive
    from .._audit.relays import Gatherer

    auth_key = key or secret_key(None)  # for NIP-42
    archive = stack.enter_context(closing(Archive(save))) if save else None
    return Gatherer(auditor, list(urls), auth_key, archive)


def _read(auditor: Auditor, inputs: Inputs | None, gatherer: "Gatherer | None") -> None:
    """Reads the files and then the relays' history, and shows the progress."""
    # Nobody knows beforehand how much a relay has.
    progress = ProgressBar(inputs.total if inputs and not gatherer else None)

    def show_progress() -> None:
        progress.update(inputs.done if inputs else 0, count(auditor.input_count(), "event"))

    try:
        if inputs:
            if STDIN in inputs.paths and os.isatty(0):
                click.echo("Reading events from the terminal. End with Ctrl-D.", err=True)
            for batch in inputs.batches():
                auditor.add_records(batch.records)
                show_progress()
        if gatherer:
            gatherer.read(show_progress)
    finally:
        progress.clear()


def _resolve_prefixes(auditor: Auditor) -> None:
    try:
        auditor.resolve_prefixes()
    except AmbiguousPrefix as error:
        raise CannotRun(str(error)) from None
    for prefix in auditor.selection.prefixes():
        click.echo(f"Nothing starts with {prefix}. A whole id or key has 64 hex digits.", err=True)


def _follow(auditor: Auditor, gatherer: "Gatherer", format_: str, now: Callable[[], int]) -> None:
    """Prints findings and changes of state as they arise, until Ctrl-C or SIGTERM."""
    from .._audit.following import Follower
    from .._process import treat_sigterm_as_ctrl_c

    follower = Follower(auditor, Style.detect() if format_ == "text" else None)
    treat_sigterm_as_ctrl_c()
    with suppress(KeyboardInterrupt):
        updates = gatherer.follow()
        next(updates)  # The first comes once every history has been read.
        _resolve_prefixes(auditor)
        show(follower.news(now()))
        read = count(auditor.input_count(), "event")
        click.echo(f"Read {read}. Watching for more; Ctrl-C ends.", err=True)
        for _ in updates:
            show(follower.news(now()))


def _print(auditor: Auditor, report: Report, counts: Counts, now: int, view: _View) -> None:
    def job(job_id: str) -> Job:
        return auditor.job(job_id, now)

    if view.format == "json":
        table = {f"{view.by}s": counts.parties.rows(view.by)} if view.by else {}
        sys.stdout.buffer.writelines(json_pieces(report, table))
        show([""])
    elif view.format == "csv":
        _print_csv(report, counts, view.by)
    elif view.format == "html":
        from .._audit.page import html_report

        _show_in_batches(html_report(report, counts, job, now, view.by))
    else:
        from .._audit.text import closing_lines, text_report, totals_lines

        style = Style.detect()
        if view.followed:  # The findings have been printed already.
            show(totals_lines(report, counts, style))
            show(closing_lines(report, counts, style, view.by))
        else:
            _show_in_batches(text_report(report, counts, job, style, view.every, view.by))


def _print_csv(report: Report, counts: Counts, by: Role | None) -> None:
    from .._audit.spreadsheet import job_lines, party_lines
    from .._audit.wording import verdict

    _show_in_batches(party_lines(counts.parties.rows(by)) if by else job_lines(report))
    # The rows have no place for what was dropped, or was not read.
    level, words = verdict(report, counts)
    if level != "ok" and not counts.unchecked:
        click.echo(f"{words}. The other formats have the findings.", err=True)


def _show_in_batches(lines: Iterator[str]) -> None:
    """Prints a report that may be too long to keep in memory."""
    while batch := list(islice(lines, 1000)):
        show(batch)
