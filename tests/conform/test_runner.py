"""The runner against commands that misbehave."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest

from mobee_proto._conform.vectors import index, suite
from tests.support import COMMAND, PATIENCE

from .running import BROKEN, OURS, SHORT, conform, having, ids, reported, scripted

pytestmark = pytest.mark.slow

JOBS = ("--select", "hash/job")
COUNT = len(index().select(["hash/job"]))


@pytest.mark.parametrize(
    ("fault", "cause", "words"),
    [
        ("crash", "crash", "exited with status 1"),
        ("signal", "crash", "signal 9"),
        ("close", "crash", "closed its standard output"),
        ("no-line-feed", "hang", "with no line feed"),
        ("flood-log", "hang", "no answer in 2 s"),
        ("flood-blank", "hang", "no answer in 2 s"),
        ("noise-before", "noise", r"debug \u001b[2J"),
        ("noise-after", "noise", "after its answer"),
        ("noise-instead", "noise", "debug"),
        ("twice", "noise", "after its answer"),
        ("not-utf-8", "noise", "\ufffd"),
        ("deep", "noise", "[[["),
        ("wrong-id", "noise", "9999"),
        ("flood-lines", "noise", '"y"'),
        ("flood-line", "noise", "over 8 MiB"),
        ("error", "error", r"no \u001b[2J"),
        ("no-output", "malformed", "neither"),
    ],
)
def test_a_breakdown_is_charged_to_its_case_and_the_run_goes_on(fault, cause, words):
    timeout = SHORT if cause == "hang" else PATIENCE
    status, report = reported(scripted(fault), *JOBS, timeout=timeout)
    [case] = having(report, "errored")
    assert (case["id"], case["cause"]) == (BROKEN, cause)
    assert words in case["message"]
    assert (status, report["passed"], report["failed"]) == (1, COUNT - 1, 0)


def test_noise_after_the_last_answer_is_seen():
    status, report = reported(scripted("noise-after"), "--select", BROKEN)
    assert (status, ids(report, "errored")) == (1, [BROKEN])


def test_a_wrong_answer_fails_and_is_no_error():
    status, report = reported(scripted("wrong"), *JOBS)
    assert (status, ids(report, "failed"), report["errored"]) == (1, [BROKEN], 0)


def test_blank_lines_and_a_long_log_do_no_harm():
    status, report = reported(scripted("blank-and-log", "all"), *JOBS)
    assert (status, report["passed"]) == (0, COUNT)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["no-such-adapter"], "cannot be started: No such file"),
        ([""], "cannot be started"),
        ([__file__], "cannot be started: Permission denied"),
        (["true"], "exited with status 0"),
        (["cat"], 'neither an "output"'),
        (["yes"], 'wrote "y"'),
        (["sh", "-c", "echo lost >&2; exit 3"], "stderr: lost"),
        (scripted("noise-before", "hello"), "debug"),
        (scripted("flood-line", "hello"), "over 8 MiB"),
    ],
)
def test_a_failed_handshake_ends_the_run(command, words):
    done = conform(command)
    assert (done.returncode, done.stdout) == (2, "")
    assert "handshake" in done.stderr
    assert words in done.stderr


def test_silence_fails_the_handshake():
    done = conform(scripted("hang", "hello"), timeout=0.2)
    assert done.returncode == 2
    assert "no answer in 0.2 s" in done.stderr


@pytest.mark.parametrize(
    ("hello", "words"),
    [
        ({"protocol": 2}, "states 2"),
        ({"operations": "read"}, "$.operations"),
        ({"profiles": [0]}, "$.profiles"),
    ],
)
def test_a_wrong_hello_is_explained(hello, words):
    done = conform(scripted("none"), hello=hello)
    assert done.returncode == 2
    assert words in done.stderr


def test_null_in_a_hello_is_an_empty_list():
    status, report = reported(scripted("none"), *JOBS, hello={"profiles": None, "name": None})
    assert (status, report["passed"]) == (0, COUNT)


def test_what_is_not_declared_is_skipped():
    hello = {"operations": ["job-hash", "registry"], "profiles": ["mobee-0"]}
    _, report = reported(scripted("none"), hello=hello)
    assert (report["passed"], ids(report, "failed")) == (COUNT, ["registry/mobee-0/kinds"])
    assert report["skipped"] == len(suite()) - COUNT - 1
    reasons = {case["id"]: case["message"] for case in having(report, "skipped")}
    assert reasons["registry/mobee-dvm/kinds"] == "the profile mobee-dvm is not declared"
    assert reasons["envelope/id/tab"] == "the operation event-id is not declared"


def test_a_run_that_executes_nothing_fails():
    done = conform(scripted("none"), hello={"operations": ["jobhash"]})
    assert done.returncode == 2
    assert "no case was executed" in done.stderr
    assert 'the operation "jobhash", which no case has' in done.stderr


def test_an_operation_that_always_crashes_is_given_up():
    hello = {"operations": ["verify"]}
    status, report = reported(scripted("crash", "all"), "--select", "envelope", hello=hello)
    causes = [case["cause"] for case in having(report, "errored")]
    assert (status, causes.count("crash"), set(causes)) == (1, 50, {"crash", "not-run"})


def test_an_operation_that_always_hangs_is_given_up_sooner():
    _, report = reported(scripted("hang", "all"), *JOBS, timeout=SHORT)
    causes = [case["cause"] for case in having(report, "errored")]
    assert sorted(causes) == ["hang"] * 3 + ["not-run"] * (COUNT - 3)


def test_an_adapter_that_crashes_on_everything_is_given_up():
    hello = {"operations": sorted({case.operation for case in suite()})}
    _, report = reported(scripted("crash", "all"), hello=hello)
    assert [case["cause"] for case in having(report, "errored")].count("crash") == 100


def test_noise_on_every_case_errs_on_every_case():
    hello = {"operations": ["job-hash", "verify"]}
    _, report = reported(scripted("noise-before", "all"), hello=hello)
    assert {case["cause"] for case in having(report, "errored")} == {"noise"}
    assert report["passed"] + report["failed"] == 0


def test_a_request_that_is_never_read_does_not_block_the_runner():
    options, hello = ("--select", "envelope/limits/largest"), {"operations": ["verify"]}
    _, report = reported(scripted("deaf", "hello"), *options, hello=hello, timeout=SHORT)
    assert [case["cause"] for case in report["cases"]] == ["hang"]


@pytest.fixture
def held(tmp_path):
    """A named pipe, and a wait for its next bytes. It ends when all who hold it have."""
    os.mkfifo(path := tmp_path / "held")
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)

    def read():
        assert select.select([descriptor], [], [], PATIENCE)[0]
        return os.read(descriptor, 100)

    yield str(path), read
    os.close(descriptor)


@pytest.mark.parametrize(("fault", "errored"), [("child", 0), ("child-and-crash", 1)])
def test_no_child_of_the_adapter_is_left(held, fault, errored):
    path, read = held
    _, report = reported(scripted(fault, "one", path), *JOBS)
    assert [case["cause"] for case in having(report, "errored")] == ["crash"] * errored
    assert (read(), read()) == (b"started\n", b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_no_child_is_left_when_the_runner_is_stopped(held, number):
    path, read = held
    adapter = scripted("child-and-hang", "one", path)
    command = [*COMMAND, "conform", "--timeout", str(PATIENCE), "--", *adapter]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as runner:
        assert read() == b"started\n"
        runner.send_signal(number)
        assert runner.wait(PATIENCE) == 128 + number
    assert read() == b""


@pytest.mark.parametrize("valid", [True, False])
def test_an_adapter_that_answers_everything_alike_fails_every_operation(valid):
    operations = sorted({case.operation for case in suite()})
    profiles = sorted({name for case in suite() for name in case.profiles})
    output = {"protocol": 1, "operations": operations, "profiles": profiles, "filters": [{}]}
    output |= dict.fromkeys(["valid", "taken", "fits", "verified"], valid)
    script = (
        "import sys\nfor number, _ in enumerate(sys.stdin):\n"
        """    print('{"id":%d,"output":%s}' % (number, sys.argv[1]), flush=True)"""
    )
    _, report = reported([sys.executable, "-c", script, json.dumps(output)])
    failed = set(ids(report, "failed"))
    assert sorted({case.operation for case in suite() if case.id in failed}) == operations


def test_requests_give_nothing_away(tmp_path):
    sent = tmp_path / "sent.jsonl"
    conform(["sh", "-c", 'tee "$0" | "$@"', str(sent), *OURS])
    assert sent.read_bytes().isascii()
    _, *requests = map(json.loads, sent.read_bytes().splitlines())
    assert [list(request) for request in requests] == [["id", "op", "input"]] * len(suite())
    assert [request["id"] for request in requests] == list(range(1, len(suite()) + 1))
    by_input = {json.dumps([case.operation, case.input]): case for case in suite()}
    asked = [by_input[json.dumps([request["op"], request["input"]])] for request in requests]
    for case, request in zip(asked, requests, strict=True):
        text = json.dumps(request)
        assert not [hint for hint in (case.id, case.title, case.rule) if hint and hint in text]
        assert not case.expected.keys() & request["input"].keys() - {"mint"}
    # Were like cases sent together, the last verdict would foretell the next.
    verdicts = [case.expected["valid"] for case in asked if case.operation == "read"]
    changes = sum(map(bool.__ne__, verdicts, verdicts[1:]))
    assert changes > len(verdicts) / 4
