import os
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from .._audit.auditor import Auditor
from .._audit.outcomes import Counts
from .._audit.report import Report
from .._audit.selection import Selection
from .._input.inputs import STDIN, Inputs
from .._input.streams import Unreadable
from .._output.terminal import Progress, Style
from .._text import count
from .options import CannotRun, collect_rarely, fail_on_option, format_option, profile_option, show
from .values import EVENT_ID, KEY_VARIABLE, LAST_TIME, PUBLIC_KEY, RELAY_URL, TIME, secret_key

if TYPE_CHECKING:
    from .._audit.relays import Gatherer

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--relay", "relays", type=RELAY_URL, multiple=True, help="Read this relay too.")
@profile_option("Read every job as this profile, instead of the one that it shows.")
@click.option("--now", type=TIME, help="Judge deadlines at this time, not at the present.")
@format_option("text", "json", "html")
@fail_on_option
@click.option("--job", "jobs", type=EVENT_ID, multiple=True, help="Only this job, by its full id.")
@click.option(
    "--author", "authors", type=PUBLIC_KEY, multiple=True, help="Only jobs that this key wrote in."
)
@click.option("--since", type=TIME, help="Only jobs with an event at or after this time.")
@click.option("--until", type=LAST_TIME, help="Only jobs with an event at or before this time.")
@click.option("--save", type=_FILE, help="Add the relays' events to this JSON Lines file.")
@click.option(
    "--key-file",
    type=_FILE,
    help=f"A secret key, for private jobs and NIP-42. {KEY_VARIABLE} serves NIP-42 alone.",
)
@click.option("--follow", is_flag=True, help="Keep watching, and print findings as they arise.")
@click.option("--all", "every", is_flag=True, help="In text, show jobs with no finding too.")
def audit(
    files: tuple[str, ...],
    relays: tuple[str, ...],
    profile: str | None,
    now: int | None,
    format_: str,
    fail_on: str,
    jobs: tuple[str, ...],
    authors: tuple[str, ...],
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
    if follow and format_ == "html":
        raise click.UsageError("--follow prints text or json, not html")
    if since is not None and until is not None and since > until:
        raise click.UsageError("--since is after --until")

    def clock() -> int:
        return int(time.time()) if now is None else now

    with ExitStack() as stack:
        # Private text is shown only when it is asked for, never because a variable is set.
        opener = secret_key(key_file) if key_file else None
        auditor = Auditor(profile, Selection(jobs, authors, since, until), opener)
        stack.callback(auditor.close)
        try:
            gatherer = _gatherer(stack, auditor, relays, opener, save) if relays else None
            if not follow:
                collect_rarely()
            inputs = Inputs(files) if files or not relays else None
            _read(auditor, inputs, None if follow else gatherer)
        except Unreadable as error:
            raise CannotRun(str(error)) from None
        if follow and gatherer:
            _follow(auditor, gatherer, format_, clock)
        if not auditor.inputs and not relays:
            raise CannotRun("there are no events in the input")
        moment = clock()
        report, counts = auditor.report(moment)
        _print(auditor, report, counts, moment, format_, every, follow)
    if counts.unchecked and report.complete:
        raise CannotRun(counts.unchecked if auditor.inputs else "the relays hold no events")
    if {"error", fail_on} & {each.severity for each in report.all_findings()}:
        sys.exit(1)
    if not report.complete:
        sys.exit(3)


def _gatherer(
    stack: ExitStack, auditor: Auditor, urls: Iterable[str], key: str | None, save: Path | None
) -> "Gatherer":
    from .._audit.relays import Archive, Gatherer

    secret = key or secret_key(None)
    archive = stack.enter_context(closing(Archive(save))) if save else None
    return Gatherer(auditor, list(urls), secret, archive)


def _read(auditor: Auditor, inputs: Inputs | None, gatherer: "Gatherer | None") -> None:
    progress = Progress(inputs.total if inputs and not gatherer else None)

    def tick() -> None:
        progress.update(inputs.done if inputs else 0, count(auditor.inputs, "event"))

    try:
        if inputs:
            if STDIN in inputs.paths and os.isatty(0):
                click.echo("Reading events from the terminal. End with Ctrl-D.", err=True)
            for batch in inputs.batches():
                auditor.add_records(batch.records)
                tick()
        if gatherer:
            gatherer.read(tick)
    finally:
        progress.clear()


def _follow(auditor: Auditor, gatherer: "Gatherer", format_: str, now: Callable[[], int]) -> None:
    from .._audit.following import Follower

    follower = Follower(auditor, Style.detect() if format_ == "text" else None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        for turn, _ in enumerate(gatherer.follow()):
            show(follower.news(now()))
            if not turn:
                read = count(auditor.inputs, "event")
                click.echo(f"Read {read}. Watching for more; Ctrl-C ends.", err=True)


def _print(
    auditor: Auditor,
    report: Report,
    counts: Counts,
    now: int,
    format_: str,
    every: bool,
    followed: bool,
) -> None:
    lines: Iterator[str]
    if format_ == "json":
        sys.stdout.buffer.write(msgspec.json.encode(report))
        lines = iter([""])
    elif format_ == "html":
        from .._audit.page import html_report

        lines = html_report(report, counts, lambda job: auditor.job(job, now), now)
    else:
        from .._audit.text import text_report, totals

        style = Style.detect()
        lines = text_report(report, counts, lambda job: auditor.job(job, now), style, every)
        lines = totals(report, counts, style) if followed else lines
    while some := list(islice(lines, 1000)):
        show(some)
