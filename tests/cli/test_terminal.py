"""Colour and progress, on a real pseudo-terminal."""

import os
import pty
import select
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest

from tests.support import COMMAND, PATIENCE, ROOT, rows, run
from tools.trades import Trade

BROKEN = ROOT / "examples" / "broken.jsonl"
SETTINGS = ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE")
PLAIN = {key: value for key, value in os.environ.items() if key not in SETTINGS} | {"TERM": "xterm"}
HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"


@contextmanager
def on_terminal(stream, *arguments, env=PLAIN):
    """The command with this one stream on a terminal, and the terminal's other end."""
    screen, device = pty.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | {stream: device}
    command = [*COMMAND, "validate", *map(str, arguments)]
    with subprocess.Popen(command, env=env, bufsize=0, **streams) as child:
        os.close(device)
        try:
            yield child, screen
        finally:
            child.kill()
            os.close(screen)


def rest_of(screen):
    shown = b""
    with suppress(OSError):  # Linux ends a terminal with EIO.
        while select.select([screen], [], [], PATIENCE)[0] and (more := os.read(screen, 4096)):
            shown += more
    return shown


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_a_terminal_gets_colour_and_wrapped_text(env, coloured):
    with on_terminal("stdout", BROKEN, env=PLAIN | env) as (_, screen):
        shown = rest_of(screen).decode()
    assert ("\x1b[31m\x1b[1merror tag.value" in shown, "\x1b" in shown) == (coloured, coloured)
    assert max(len(line) for line in shown.splitlines() if line.startswith("    ")) <= 80


def test_a_pipe_gets_colour_only_when_forced():
    assert "\x1b" not in run("validate", BROKEN, env=PLAIN).stdout
    assert "\x1b[31m" in run("validate", BROKEN, env=PLAIN | {"FORCE_COLOR": "1"}).stdout


def test_a_long_run_shows_progress_and_takes_it_away():
    line, shown, sent = f"{Trade().offer.json()}\n".encode(), b"", 0
    with on_terminal("stderr", "--format", "jsonl") as (child, screen):
        deadline = time.monotonic() + PATIENCE
        while b" event" not in shown and time.monotonic() < deadline:
            child.stdin.write(line)
            sent += 1
            assert rows(child.stdout.readline().decode())[0]["line"] == sent
            if select.select([screen], [], [], 0.05)[0]:
                shown += os.read(screen, 4096)
        child.stdin.close()
        shown += rest_of(screen)
        assert (child.wait(PATIENCE), child.stdout.read()) == (0, b"")
    assert b" event" in shown
    assert shown.rindex(SHOW_CURSOR) > shown.rindex(HIDE_CURSOR)
    assert shown.endswith(b"\x1b[2K")


def test_someone_who_gave_no_input_is_told_so():
    with on_terminal("stdin") as (child, screen):
        assert b"Ctrl-D" in child.stderr.readline()
        os.write(screen, b"\x04")
        assert child.wait(PATIENCE) == 2


def test_a_closed_standard_output_stops_a_command_before_it_acts():
    command = ["sh", "-c", '"$@" >&-', "sh", *COMMAND, "explain", "3406"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith("Error: standard output is closed")
