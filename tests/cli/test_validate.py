import gzip
import json
import os
import select
import signal
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from mobee_proto import audit, validate
from tests.support import COMMAND, PATIENCE, check_output, lines, rows, run
from tools.drafts import BUYER, Draft, compact
from tools.trades import Trade

TRADE = Trade()
GOOD = lines(TRADE.healthy())
NOTE = Draft(BUYER, 1, 1, [])
JOBS = pytest.mark.parametrize("jobs", [1, 2])


def jsonl(*arguments, **more):
    done = run("validate", "--format", "jsonl", *arguments, **more)
    return done.returncode, rows(done.stdout)


def test_each_input_gets_one_row_in_order(tmp_path):
    (tmp_path / "a.jsonl").write_text(f"\n{TRADE.award.json()}\nnonsense\n")
    (tmp_path / "b").write_bytes(gzip.compress(f"[{NOTE.json()}]".encode("utf-16")))
    wrong = TRADE.offer.without("output")
    code, found = jsonl("a.jsonl", "-", "b", stdin=wrong.json(), cwd=tmp_path)
    for row in found:
        check_output("validate", row)
    assert code == 1
    assert found[0] == {
        "source": "a.jsonl",
        "line": 2,
        "id": TRADE.award.id,
        "profile": "mobee-0",
        "message": "award",
        "valid": True,
        "findings": [],
    }
    assert [list(row.values())[:6] for row in found[1:]] == [
        ["a.jsonl", 3, None, None, None, False],
        ["-", 1, wrong.id, "mobee-0", "offer", False],
        ["b", 1, NOTE.id, None, None, True],
    ]


@pytest.mark.parametrize(
    ("text", "options", "code"),
    [
        (GOOD, ["--strict", "--fail-on", "warning"], 0),
        (TRADE.offer.later(3600).json(), [], 0),
        (TRADE.offer.later(3600).json(), ["--fail-on", "warning"], 1),
        (TRADE.offer.plus(["x"]).json(), [], 0),
        (TRADE.offer.plus(["x"]).json(), ["--strict"], 1),
        (f'["EVENT","s",{NOTE.json()[:-1]},"kind":1}}]', ["--strict"], 1),
        (GOOD, ["--profile", "maxplayer-1"], 1),
        (GOOD, ["--profile", "mobee-9"], 2),
        (GOOD, ["--jobs", "0"], 0),
    ],
    ids=range(9),
)
def test_exit_status(text, options, code):
    assert run("validate", *options, stdin=text).returncode == code


@pytest.mark.parametrize("text", ["", '[]\n["EOSE","sub"]\n'])
def test_nothing_to_check_exits_2(text):
    done = run("validate", stdin=text)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no events" in done.stderr


@pytest.mark.parametrize(("name", "cause"), [("no\x1b", "no\\u001b: No such"), (".", "directory")])
def test_a_bad_path_stops_the_run_before_it_starts(tmp_path, name, cause):
    (tmp_path / "good").write_text(GOOD)
    done = run("validate", "--all", "good", name, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@JOBS
@pytest.mark.parametrize("trades", [1, 50])
def test_an_unreadable_file_loses_no_earlier_verdict(tmp_path, jobs, trades):
    (tmp_path / "good").write_text(GOOD * trades)
    (tmp_path / "zip").write_bytes(b"PK\x03\x04")
    code, found = jsonl("--jobs", jobs, "good", "zip", cwd=tmp_path)
    assert (code, len(found)) == (2, 6 * trades)


@pytest.mark.spec("ENV-7")
def test_a_forged_copy_does_not_stand_for_the_real_one():
    forged = compact(NOTE.signed() | {"content": "forged"})
    _, found = jsonl(stdin="\n".join([forged, NOTE.json(), forged]))
    assert [(row["id"], row["valid"]) for row in found] == [(NOTE.id, v) for v in (0, 1, 0)]


def forgeries():
    """Each kind of signature, well formed but of something else, beside its good twin."""
    built = Trade(contribution=True)
    other = built.receipt.tag("sig", "buyer")[2]
    for draft in (NOTE, *built.healthy()):
        yield from (compact(draft.signed() | {"sig": other}), draft.json())
    yield built.result.put(
        ["sig", "seller-contribution", other], "sig", "seller-contribution"
    ).json()
    yield built.receipt.put(["sig", "seller", other], "sig", "seller").json()
    yield built.receipt.put(["sig", "buyer", "1" * 128], "sig", "buyer").json()
    yield compact(NOTE.signed() | {"sig": other, "extra": 1})
    yield compact(NOTE.signed() | {"sig": None})


@JOBS
@pytest.mark.parametrize("strict", [False, True])
def test_an_event_among_many_gets_the_verdict_that_it_gets_alone(tmp_path, jobs, strict):
    events = [line for forgery in forgeries() for line in (forgery, *GOOD.splitlines() * 5)]
    (tmp_path / "events").write_text("\n".join(events))
    _, found = jsonl("--jobs", jobs, *["--strict"] * strict, tmp_path / "events")
    alone = [validate(event, strict=strict) for event in events]
    assert [
        (row["line"], row["valid"], [f["message"] for f in row["findings"]]) for row in found
    ] == [
        (line, verdict.valid, [f.message for f in verdict.findings])
        for line, verdict in enumerate(alone, 1)
    ]
    rules = Counter(f["rule"] for row in found for f in row["findings"])
    assert (rules["event.signature"], rules["receipt.cosignature"]) == (8, 2)
    assert rules["contribution.signature"] == 1
    assert audit("\n".join(events), now=0) == audit(events, now=0)


@pytest.mark.parametrize("format_", ["text", "jsonl", "junit", "sarif", "github"])
def test_jobs_change_nothing_in_the_output(tmp_path, format_):
    edited = compact(TRADE.offer.signed() | {"content": "x"})
    path = tmp_path / "events"
    path.write_text((GOOD * 20 + f"{edited}\n{TRADE.claim.without('p').json()}\n{{\n") * 12)
    options = ["validate", "--all", "--show-hashed", "--format", format_, path]
    one, several = run(*options), run(*options, "--jobs", 3)
    assert (several.returncode, several.stdout, several.stderr) == (1, one.stdout, "")
    assert one.stdout.count("event.json") >= 12


@contextmanager
def live(*options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "validate", *map(str, options)], bufsize=0, **pipes) as child:
        try:
            yield child
        finally:
            child.kill()


def ask(child, text):
    child.stdin.write(text.encode())
    assert select.select([child.stdout], [], [], PATIENCE)[0], "no verdict came"
    return child.stdout.readline().decode()


@JOBS
def test_a_live_pipe_gets_each_verdict_at_once(jobs):
    with live("--format", "jsonl", "--jobs", jobs) as child:
        for text, valid in [
            (f"{NOTE.json()}\n", True),
            (f"{NOTE.json()[:30]}\n", False),
            ("nonsense\n", False),
            (f'["EVENT","sub",{NOTE.json()}]\n', True),
            (json.dumps(NOTE.signed(), indent=2), True),
        ]:
            assert json.loads(ask(child, text))["valid"] is valid
        child.stdin.close()
        assert child.wait(PATIENCE) == 1


@JOBS
def test_a_silent_pipe_holds_back_no_verdict_on_a_damaged_file(tmp_path, jobs):
    (tmp_path / "bad").write_bytes(gzip.compress(GOOD.encode()) + b"garbage!")
    with live("--format", "jsonl", "--jobs", jobs, tmp_path / "bad", "-") as child:
        assert [json.loads(ask(child, ""))["valid"] for _ in range(7)] == [True] * 6 + [False]


@JOBS
def test_ctrl_c_ends_the_run_quietly(jobs):
    with live("--jobs", jobs) as child:
        assert ask(child, f"{NOTE.json()}\n").endswith(" valid\n")
        child.send_signal(signal.SIGINT)
        assert (child.wait(PATIENCE), child.stderr.read()) == (130, b"")


# Marks a Ctrl-C as pending without waking a read, as one that comes just before the read does.
LATE_CTRL_C = """
import _thread, os, sys, threading
from mobee_proto._cli import main

def interrupt():
    os.read(int(sys.argv[1]), 1)
    _thread.interrupt_main()

threading.Thread(target=interrupt, daemon=True).start()
main(["validate"])
"""


def test_a_ctrl_c_that_wakes_no_read_still_ends_the_run():
    theirs, ours = os.pipe()
    command = [sys.executable, "-c", LATE_CTRL_C, str(theirs)]
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, pass_fds=[theirs], **pipes) as child:
        os.close(theirs)
        assert ask(child, f"{NOTE.json()}\n").endswith(" valid\n")
        os.close(ours)
        assert child.wait(PATIENCE) == 130


# Sends a Ctrl-C to itself and to its workers, at each worker's start.
CTRL_C_AT_FORK = """
import multiprocessing, os, signal
from mobee_proto._cli import main

multiprocessing.set_start_method("fork")
os.register_at_fork(after_in_parent=lambda: os.killpg(0, signal.SIGINT))
main(["validate", "--jobs", "2"])
"""


def test_a_ctrl_c_while_the_workers_start_ends_the_run_quietly():
    command = [sys.executable, "-c", CTRL_C_AT_FORK]
    options = {"capture_output": True, "start_new_session": True, "timeout": PATIENCE}
    done = subprocess.run(command, input=GOOD.encode(), **options)
    assert (done.returncode, done.stderr) == (130, b"")


# Its first write is interrupted, as one is that waits for a full pipe.
CTRL_C_IN_WRITE = """
import io, sys
from mobee_proto._cli import main

class Interrupted(io.FileIO):
    def write(self, data):
        self.write = super().write
        raise KeyboardInterrupt

sys.stdout = io.TextIOWrapper(io.BufferedWriter(Interrupted(1, "w", closefd=False)))
main(["validate"])
"""


def test_ctrl_c_ends_a_run_whose_output_is_not_read():
    unread, full = os.pipe()
    with open(unread, "rb"), open(full, "wb", buffering=0) as pipe:
        os.set_blocking(full, False)
        while pipe.write(b"x"):
            pass
        os.set_blocking(full, True)
        command = [sys.executable, "-c", CTRL_C_IN_WRITE]
        done = subprocess.run(command, input=GOOD.encode(), stdout=pipe, timeout=PATIENCE)
    assert done.returncode == 130


@JOBS
def test_a_reader_that_goes_away_ends_the_run_quietly(jobs):
    with live("--jobs", jobs) as child:
        child.stdout.close()
        child.stdin.write(GOOD.encode())
        assert (child.wait(PATIENCE), child.stderr.read()) == (2, b"")


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="workers are found in /proc")
def test_a_worker_that_dies_is_an_error_message():
    with live("--jobs", 2) as child:
        ask(child, f"{NOTE.json()}\n")
        for worker in Path(f"/proc/{child.pid}/task/{child.pid}/children").read_text().split():
            with suppress(ProcessLookupError):
                os.kill(int(worker), signal.SIGKILL)
        _, errors = child.communicate(GOOD.encode(), PATIENCE)
        assert child.returncode == 2
        assert errors.startswith(b"Error: a worker process died")
