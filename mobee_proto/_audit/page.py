"""`audit --format html`: one page that needs nothing from outside."""

import base64
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path

from .._findings import Finding
from .._output.html import finding_block, stylesheet, text
from .._text import count, shorten
from .._trade import Job
from .outcomes import Counts
from .report import Report
from .timeline import Step, date, short, steps, task_of
from .wording import AWARD_KIND, SEVERITIES, caveats, verdict, worst

# A browser labours past this. The totals still count every job.
MOST_JOBS = 2000
_MOST_FINDINGS = 200
_SURPLUS = {
    "repeated": "a second award",
    "ambiguous": "legacy: may be the accept",
    "void": "void, or of no known offer",
}


def html_report(
    report: Report, counts: Counts, job: Callable[[str], Job], now: int
) -> Iterator[str]:
    style, script = stylesheet(__file__), Path(__file__).with_suffix(".js").read_text("utf-8")
    allowed = f"'sha256-{base64.b64encode(sha256(script.encode()).digest()).decode()}'"
    level, words = verdict(report, counts)
    totals = report.totals
    policy = f"default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src {allowed}"
    yield f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,"><title>Market audit: {text(words)}</title>
<style>{style}</style><noscript><style>.more[hidden] {{ display: table-row }}</style></noscript>
</head><body><header><h1>Market audit</h1>
<p class="verdict {level}" id="verdict">{text(words)}</p>
<p class="quiet">{count(totals.jobs, "job")} in {count(totals.events, "valid event")};
{count(totals.rejected, "input")} rejected. Deadlines are judged at {date(now)}. Times are UTC.</p>
</header><main><div class="cards">"""
    yield from _funnel(report, counts)
    yield from _awards(counts)
    yield '</div><ul class="caveats">'
    yield from (f"<li>{text(each)}</li>" for each in caveats(report, counts))
    yield "</ul>"
    yield from _jobs(report, counts, job)
    if report.findings:
        yield '<section id="loose"><h2>Outside any job</h2>'
        yield from (*_findings(list(report.findings)), "</section>")
    yield f"</main><script>{script}</script></body></html>"


def _bar(label: str, number: int, most: int, tone: str = "") -> str:
    width = f"{100 * number / (most or 1):.1f}%"
    fill = f'<span class="fill {tone}" style="width:{width}"></span>'
    return f'<div class="bar"><span>{label}</span><span>{fill}</span><b>{number:,}</b></div>'


def _funnel(report: Report, counts: Counts) -> Iterator[str]:
    yield '<section class="card" id="funnel"><h2>From offer to settlement</h2>'
    for stage, number in counts.funnel.items():
        yield _bar(stage, number, counts.funnel["offered"], "ok" * (stage == "settled"))
    yield f"<p>At least <b>{report.totals.settled_sats:,} sat</b> settled.</p></section>"


def _awards(counts: Counts) -> Iterator[str]:
    naive, true = counts.award_events.total(), counts.award_events["first"]
    yield f"""<section class="card" id="awards"><h2>Awards</h2><div class="pair">
<p><b id="true-awards">{true:,}</b>true count, one a job</p>
<p class="quiet"><b id="naive-awards">{naive:,}</b>naive count of {AWARD_KIND}</p></div>"""
    for name, label in _SURPLUS.items():
        if number := counts.award_events[name]:
            yield _bar(label, number, naive - true, "error" if name == "repeated" else "muted")
    if others := counts.funnel["awarded"] - true:
        yield f"<p>{count(others, 'more job')} had a seller chosen by an accept alone.</p>"
    yield "</section>"


def _jobs(report: Report, counts: Counts, job: Callable[[str], Job]) -> Iterator[str]:
    shown = sorted(report.jobs, key=worst)[:MOST_JOBS]
    states = "".join(f"<option>{state}</option>" for state in sorted(counts.states))
    yield f"""<section id="jobs"><h2>Jobs</h2><div class="controls">
<input type="search" id="search" aria-label="Filter" placeholder="Filter by id, key, task or rule">
<select id="state" aria-label="State"><option value="">any state</option>{states}</select>
<label><input type="checkbox" id="flagged"> with findings</label>
<span id="shown" class="quiet" role="status"></span></div>"""
    if len(shown) < len(report.jobs):
        yield f"""<p class="quiet">Here are {len(shown):,} of {len(report.jobs):,} jobs, those with
findings first. Use <code>--format json</code> for all, or <code>--job</code> for one.</p>"""
    yield """<table><thead><tr><th>Job</th><th>State</th><th class="wide">Task</th>
<th class="number wide">Sat</th><th class="wide">Buyer</th><th class="wide">Seller</th>
<th>Findings</th></tr></thead>"""
    for number, each in enumerate(shown):
        yield from _job(job(each.id), is_open=len(shown) == 1 or (number < 10 and worst(each) < 2))
    yield "</table></section>"


def _key(key: str | None) -> str:
    return f'<code title="{text(key)}">{text(short(key))}</code>' if key else ""


def _chips(findings: list[Finding]) -> str:
    levels = {each.rule: each.severity for each in reversed(findings)}
    ranked = sorted(levels.items(), key=lambda each: (SEVERITIES.index(each[1]), each[0]))
    return " ".join(f'<span class="chip {level}">{text(rule)}</span>' for rule, level in ranked)


def _job(job: Job, is_open: bool) -> Iterator[str]:
    task = shorten(task_of(job) or "", 2000)
    amount = f"{job.offer.amount:,}" if job.offer else ""
    timeline = steps(job)
    keys = dict.fromkeys([job.id, *(key for step in timeline for key in (step.id, step.author))])
    yield f"""<tbody class="job" data-state="{job.state}" data-keys="{text(" ".join(keys))}"><tr>
<td><button aria-expanded="{str(is_open).lower()}">{_key(job.id)}</button></td>
<td><span class="state {job.state}">{job.state}</span></td>
<td class="task wide">{text(shorten(" ".join(task.split()), 120))}</td>
<td class="number wide">{amount}</td><td class="wide">{_key(job.buyer)}</td>
<td class="wide">{_key(job.seller)}</td><td>{_chips(job.findings)}</td></tr>
<tr class="more"{" hidden" * (not is_open)}><td colspan="7">
<p class="quiet">{text(job.profile)} job <code>{text(job.id)}</code></p>"""
    if task:
        yield f"<blockquote>{'<br>'.join(map(text, task.splitlines()))}</blockquote>"
    yield from ('<ol class="timeline">', *map(_step, timeline), "</ol>")
    yield from (*_findings(job.findings), "</td></tr></tbody>")


def _step(step: Step) -> str:
    level = step.findings[0].severity if step.findings else ""
    detail = "" if step.name == "offer" else text(step.detail)
    return f"""<li class="{level}{" void" * step.void}"><time>{step.time}</time>
<b>{text(step.name)}</b> {_key(step.id)} <span class="quiet">by the {step.role}
{_key(step.author)}</span> <span>{detail}{" (void)" * step.void}</span>
{_chips(step.findings)}</li>"""


def _findings(findings: list[Finding]) -> Iterator[str]:
    for each in findings[:_MOST_FINDINGS]:
        yield finding_block(each, " ".join(map(_key, each.events[:8])))
    if len(findings) > _MOST_FINDINGS:
        yield f"<p>And {len(findings) - _MOST_FINDINGS:,} more, in <code>--format json</code>.</p>"
