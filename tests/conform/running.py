"""Runs `conform` as a user would."""

import json
import os
import sys
from pathlib import Path

from tests.support import COMMAND, PATIENCE, check_output, run

OURS = [*COMMAND, "adapter"]
BROKEN = "hash/job/separator"
# What a test waits for a hang. It covers the adapter's start too, so it is not very short.
SHORT = 2


def scripted(*arguments):
    return [sys.executable, "-I", "-S", str(Path(__file__).with_name("scripted.py")), *arguments]


def conform(command, *options, hello=None, timeout=PATIENCE):
    environment = os.environ | {"HELLO": json.dumps(hello or {})}
    return run("conform", "--timeout", timeout, *options, "--", *command, env=environment)


def reported(command, *options, **more):
    """The exit status, and the JSON report."""
    done = conform(command, "--format", "json", *options, **more)
    report = json.loads(done.stdout)
    check_output("conform", report | {"cases": having(report, "failed", "errored", "known")[:20]})
    return done.returncode, report


def having(report, *statuses):
    return [case for case in report["cases"] if case["status"] in statuses]


def ids(report, *statuses):
    return [case["id"] for case in having(report, *statuses)]
