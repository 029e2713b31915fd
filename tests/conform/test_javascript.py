"""An implementation that is written from the specification and the schemas passes the suite."""

import json
import shutil
import subprocess

import pytest

from tests.support import PATIENCE, ROOT, run

ADAPTER = "conformance/javascript"
# The first part of the ids of the cases that read, write, hash or handle content.
COVERED = {"envelope", "read", "strict", "decode", "write", "hash", "content"}

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("node") and shutil.which("npm")), reason="node or npm is missing"
    ),
]


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    """The suite's results. The adapter's copy has nothing of the project but the schemas."""
    folder = tmp_path_factory.mktemp("javascript")
    shutil.copytree(ROOT / "schemas", folder / "schemas")
    shutil.copytree(ROOT / ADAPTER, folder / ADAPTER, ignore=shutil.ignore_patterns("node_modules"))
    install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"]
    done = subprocess.run(
        install, cwd=folder / ADAPTER, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr
    adapter = ["node", folder / ADAPTER / "adapter.js"]
    done = run("conform", "--format", "json", "--timeout", PATIENCE, "--", *adapter)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)["cases"]


def test_no_case_fails_or_errors(cases):
    assert cases
    assert [case for case in cases if case["status"] not in ("passed", "skipped")] == []


@pytest.mark.parametrize("group", sorted(COVERED))
def test_no_case_of_a_covered_group_is_skipped(cases, group):
    statuses = [case["status"] for case in cases if case["id"].startswith(f"{group}/")]
    assert statuses
    assert "skipped" not in statuses
