"""Runs each page's code blocks, in order, in a scratch folder."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from mobee_proto import validate
from tests.support import PATIENCE, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("spec/*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .+? -->\n)?```(\w*)([^\n]*)\n(.*?)^```", re.M | re.S)
PROMPT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+)\n)?", re.M)
INERT = {"text", "json", "toml", "yaml", "rust", "go", "js", "javascript", "typescript"}


def blocks(page):
    found = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(language, title, text) for excuse, language, title, text in found if not excuse]


def execute(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {k: v for k, v in os.environ.items() if k != "FORCE_COLOR"} | {"PATH": path}
    with (folder.parent / "output").open("w+", encoding="utf-8") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        child = subprocess.Popen(
            command, cwd=folder, env=environment, start_new_session=True, **streams
        )
        try:
            status = child.wait(5 * PATIENCE)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGTERM)
        output.seek(0)
        return status, output.read()


def shown(expected, output):
    """Whether the output is these lines, where `...` stands for any number of lines."""
    parts = ["(?:.*\n)*?" if s == "..." else f"{re.escape(s)}\n" for s in expected.splitlines()]
    return bool(re.fullmatch("".join(parts), output))


def check_console(text, folder):
    """A command must exit 0, unless `$ echo $?` follows it and shows another status."""
    for command, expected, stated_status in PROMPT.findall(text):
        status, output = execute(["bash", "-o", "pipefail", "-c", command], folder)
        assert shown(expected, output), f"$ {command}\n{output}"
        assert status == int(stated_status or 0), f"$ {command}\nexited with {status}"


@pytest.mark.parametrize("text", ["$ false\n", "$ false | cat\n", "$ true\n$ echo $?\n1\n"])
def test_a_wrong_exit_status_fails(text, tmp_path):
    (folder := tmp_path / "work").mkdir()
    check_console("$ exit 3\n$ echo $?\n3\n", folder)
    with pytest.raises(AssertionError, match="exited with"):
        check_console(text, folder)


def test_the_comparison_can_fail():
    assert shown("a\n...\nd", "a\nb\nc\nd\n")
    assert not shown("a\n...\nd", "a\nb\nd\ne\n")
    assert not shown("a", "ab\n")


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(language not in INERT for language, *_ in blocks(page))],
    ids=lambda page: page.name,
)
def test_a_pages_code_runs_and_prints_what_it_shows(page, tmp_path):
    folder = tmp_path / "work"
    for name in ("examples", "schemas"):
        shutil.copytree(ROOT / name, folder / name)
    for language, title, text in blocks(page):
        if named := re.search(r'title="([\w./-]+\.\w+)"', title):
            (folder / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / named[1]).write_text(text, encoding="utf-8")
        elif language == "console":
            check_console(text, folder)
        elif language not in INERT:
            runner = {"sh": ["bash", "-euo", "pipefail"], "python": [sys.executable]}[language]
            status, output = execute([*runner, "-c", text], folder)
            assert status == 0, f"{text}\n{output}"


def test_every_example_event_is_valid():
    pages = [*PAGES, *ROOT.glob("docs/reference/*.md")]
    shown_ = [text for page in pages for language, _, text in blocks(page) if language == "json"]
    events = [json.loads(text) for text in shown_ if '"sig":' in text]
    assert len(events) > 30
    for path in ROOT.glob("examples/*.jsonl"):
        if path.stem != "broken":
            events += path.read_bytes().splitlines()
    assert [verdict for verdict in map(validate, events) if verdict.findings] == []
