"""Puts questions to an SDK through its conformance adapter."""

import json
import shutil
import subprocess

import pytest

from tests.support import ROOT, rows
from tools.sdks import BUILD_SECONDS, SDKS


def require(sdk):
    """The SDK, built. The test is skipped if its toolchain is missing."""
    missing = sdk.missing_programs()
    if missing:
        pytest.skip(f"the {sdk.name} SDK needs {' and '.join(missing)}")
    sdk.adapter()
    return sdk


def ask(adapter, requests):
    """The output for each pair of an operation and its input. An error is `{"error": text}`."""
    lines = [
        json.dumps({"id": number, "op": operation, "input": given}) + "\n"
        for number, (operation, given) in enumerate(requests)
    ]
    done = subprocess.run(
        [adapter], input="".join(lines).encode(), capture_output=True, timeout=BUILD_SECONDS
    )
    answers = rows(done.stdout.decode())
    assert len(answers) == len(lines), f"it ended at {lines[len(answers)]}{done.stderr.decode()}"
    return [answer.get("output", {"error": answer.get("error")}) for answer in answers]


def copy_sources(root, *folders):
    """Copies folders of this checkout to another root, without anything that was built in them."""
    built = shutil.ignore_patterns("__pycache__", *(name for sdk in SDKS for name in sdk.built))
    for folder in folders:
        shutil.copytree(ROOT / folder, root / folder, ignore=built)


def shell(command, folder, **more):
    """What a shell command prints. It must succeed."""
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", command],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=BUILD_SECONDS,
        **more,
    )
    assert done.returncode == 0, f"$ {command}\n{done.stdout}{done.stderr}"
    return done.stdout
