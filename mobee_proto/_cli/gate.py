"""`mobee-proto gate`."""

import json
import sys

import click

from .._output import ci_format
from .._output.base import Tally
from .._output.terminal import Style
from .._text import printable
from .options import CannotRun, collect_rarely, fail_on_option, format_option, show


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
# Not a choice, as a project's own schemas may have profiles that this package lacks.
@click.option("--profile", metavar="P", help="Check the registries against this profile.")
@click.option("--config", metavar="FILE", help="Read this instead of ./mobee-gate.toml.")
@click.option("--against", metavar="REF", help="Compare the code and schemas/ with this git ref.")
@click.option("--diff", nargs=2, metavar="P1 P2", help="Compare two profiles.")
@click.option(
    "--strays",
    "literal_paths",
    multiple=True,
    metavar="PATH",
    help="Report kind literals below PATH that are outside the registries.",
)
@click.option(
    "--scan",
    "scan_paths",
    multiple=True,
    metavar="PATH",
    help="Check the code below PATH too. With no FILE, --against scans the whole project.",
)
@click.option("--list", "list_checked", is_flag=True, help="Show what is checked, and what is not.")
@format_option("text", "json", "junit", "sarif", "github")
@fail_on_option
def gate(
    files: tuple[str, ...],
    profile: str | None,
    config: str | None,
    against: str | None,
    diff: tuple[str, str] | None,
    literal_paths: tuple[str, ...],
    scan_paths: tuple[str, ...],
    list_checked: bool,
    format_: str,
    fail_on: str,
) -> None:
    """Stop a change of a wire value unless every registry agrees.

    FILE is a kind registry in Rust, JavaScript, TypeScript, Go, Python, JSON or TOML. It is read,
    and never run. With no FILE, the registries in mobee-gate.toml are checked. The profiles come
    from ./schemas if it has any, and else from this package.
    """
    collect_rarely()  # The imports make many objects too.
    from .._gate.findings import CannotGate
    from .._gate.report import TextReport, cases_for_annotations, json_report
    from .._gate.run import Gate, GateRequest

    request = GateRequest(
        files, profile, config, against, diff, literal_paths, scan_paths, list_checked
    )
    try:
        report = Gate(request).run()
    except CannotGate as error:
        raise CannotRun(printable(str(error))) from None
    tally = Tally(checked=len(report.cases))
    for case in report.cases:
        tally.count(case.findings)
    if format_ == "text":
        show(TextReport(report, Style.detect()).lines())
    elif format_ == "json":
        show([json.dumps(json_report(report))])
    else:
        output = ci_format(format_, "mobee-proto gate", fail_on)
        cases = report.cases if format_ == "junit" else cases_for_annotations(report)
        output.write(sys.stdout.buffer, [output.render(cases)], tally)
    sys.exit(1 if tally.fails(fail_on) else 0)
