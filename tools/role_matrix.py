"""Runs `conform --role` on the reference roles and the minimal ones, and prints a row for each.

With --repeat, it runs each reference role that many times, beside a busy process for each core,
and compares the verdicts. Exits 1 if a run fails, or if a verdict changes.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from mobee_proto._process import supervised
from mobee_proto._wire.profiles import traded_profiles

from .site import ROOT

ROLES = ("buyer", "seller")
_BIN = Path(sys.executable).parent


def reference(role: str) -> str:
    return str(ROOT / "conformance" / "roles" / f"reference-{role}")


def conform(role: str, options: list[str], command: list[str]) -> tuple[dict[str, Any], float]:
    """The JSON report of a whole run, and its seconds."""
    arguments = ["conform", "--role", role, "--format", "json", *options, "--", *command]
    started = time.perf_counter()
    done = subprocess.run(
        [_BIN / "mobee-proto", *arguments],
        env=os.environ | {"PATH": f"{_BIN}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
    )
    if done.returncode > 1:
        raise SystemExit(done.stderr.decode())
    return json.loads(done.stdout), time.perf_counter() - started


def _row(name: str, report: dict[str, Any], seconds: float) -> None:
    counts = [f"{report[key]} {key}" for key in ("passed", "warned", "failed", "known", "errored")]
    print(f"{name}: {', '.join(counts)}, in {seconds:.0f} s", flush=True)
    for case in report["cases"]:
        if case["status"] in ("failed", "errored"):
            print(f"  {case['id']}: {case.get('message') or case['breaches'][0]}", flush=True)
    for stale in report["stale"]:
        print(f"  stale: {stale['entry']}", flush=True)


def _matrix() -> Iterator[tuple[str, str, list[str], list[str]]]:
    """The name, the role, the options and the command of each run."""
    for role in ROLES:
        known = ROOT / "examples" / "minimal" / f"{role}.known-failing"
        minimal = [sys.executable, str(known.with_suffix(".py"))]
        yield f"minimal {role}", role, ["--known-failing", str(known)], minimal
        for profile in traded_profiles():
            for market in ([], ["--deployed"]):
                name = " ".join(["reference", role, profile, *market])
                yield name, role, ["--profile", profile, *market], [reference(role)]


def _passes_matrix() -> bool:
    passes = True
    for name, role, options, command in _matrix():
        report, seconds = conform(role, options, command)
        _row(name, report, seconds)
        passes &= not (report["failed"] or report["errored"] or report["stale"])
    return passes


def _verdicts(report: dict[str, Any]) -> list[tuple[str, str, list[str]]]:
    return [
        (case["id"], case["status"], [breach["requirement"] for breach in case.get("breaches", [])])
        for case in report["cases"]
    ]


def _is_steady(role: str, command: list[str], runs: int) -> bool:
    first = None
    is_steady = True
    for number in range(1, runs + 1):
        report, seconds = conform(role, [], command)
        _row(f"run {number}", report, seconds)
        first = first or _verdicts(report)
        for before, now in zip(first, _verdicts(report), strict=True):
            if before != now:
                print(f"  CHANGED: {before} became {now}", flush=True)
                is_steady = False
    return is_steady


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.role_matrix", description=__doc__)
    parser.add_argument("--repeat", type=int, metavar="RUNS")
    runs = parser.parse_args().repeat
    if not runs:
        return 0 if _passes_matrix() else 1
    with ExitStack() as stack:
        for _ in range(os.cpu_count() or 1):
            stack.enter_context(supervised([sys.executable, "-c", "while True: pass"]))
        steady = [_is_steady(role, [reference(role)], runs) for role in ROLES]
    return 0 if all(steady) else 1


if __name__ == "__main__":
    sys.exit(main())
