"""The audit's HTML report on 20,000 jobs: how long a browser takes to open and to filter it."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from .measure import COMMAND, Figure, interleaved

_JOBS = 20_000
# Sets a control, and waits until its jobs are listed.
_FILTER = """([id, value]) => new Promise((done) => {
  new MutationObserver(() => done()).observe(document.getElementById("list"), { childList: true });
  const control = document.getElementById(id);
  control.value = value;
  control.dispatchEvent(new Event("input"));
})"""
_DRAWN = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    path = corpus.with_name("report.html")
    with path.open("wb") as file:
        command = [*COMMAND, "audit", "--format", "html"]
        subprocess.run(command, input=b"".join(_first_jobs(large)), stdout=file, check=True)
    yield Figure(f"The report on {_JOBS:,} jobs", path.stat().st_size / 1e6, "MB")

    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if chromium is None:
        raise SystemExit("Chromium is not on PATH, and CHROMIUM does not name it")
    with sync_playwright() as playwright:
        measure = partial(_seconds, playwright.chromium.launch(executable_path=chromium), path)
        seconds = interleaved(
            {
                "open": measure,
                "state": partial(measure, "state", "failed"),
                # Few jobs have this in an id, so each is in a pack of its own: the worst case.
                "scattered": partial(measure, "search", "abcd"),
            },
            rounds,
        )
    yield Figure("Opening it", seconds["open"], "s", at_most=1)
    yield Figure("Filtering by state", seconds["state"], "s", at_most=0.25)
    yield Figure("Searching for jobs that lie far apart", seconds["scattered"], "s", at_most=0.25)


def _first_jobs(path: Path) -> Iterator[bytes]:
    """The lines of the corpus's first jobs."""
    offers = 0
    with path.open("rb") as file:
        for line in file:
            offers += b'"kind":3401' in line
            if offers > _JOBS:
                return
            yield line
    raise SystemExit(f"The large corpus has under {_JOBS:,} jobs. Raise --events.")


def _seconds(browser: Browser, path: Path, *control_and_value: str) -> float:
    """The tab's CPU time to open the report or, with a control and its value, to filter it."""
    with browser.new_page() as page:
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def spent_once_drawn() -> float:
            page.evaluate(_DRAWN)
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            return next(float(row["value"]) for row in metrics if row["name"] == "TaskDuration")

        page.goto(path.as_uri())
        opened = spent_once_drawn()
        if not control_and_value:
            return opened
        page.evaluate(_FILTER, list(control_and_value))
        return spent_once_drawn() - opened
