"""Selecting, browsing, the three formats, and the known-failing file."""

import json
import shlex
from xml.etree import ElementTree

import pytest

from mobee_proto._conform.vectors import suite
from tests.support import check_output, run

from .running import BROKEN, conform, ids, reported, scripted

pytestmark = pytest.mark.slow

JOBS = ("--select", "hash/job")


def listed(*options):
    return run("conform", "--list", *options).stdout.split()


def test_every_case_is_listed():
    assert listed() == [case.id for case in suite()]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--select", BROKEN], [BROKEN]),
        (["--select", "hash/cosign/"], ["hash/cosign/buyer", "hash/cosign/odd-key"]),
        (["--select", "*/cosign", "--exclude", "*key"], ["hash/cosign/buyer"]),
        (["--select", "hash/*/sep?rator", "--select", BROKEN], [BROKEN]),
        (["--select", "registry/mobee-0", "--exclude", "*follow*"], ["registry/mobee-0/kinds"]),
    ],
)
def test_patterns_select(options, expected):
    assert listed(*options) == expected


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--select", "hsah/*", "--", "cat"], 'no case matches "hsah/*"'),
        (["--exclude", "hash/jo", "--", "cat"], "no case matches"),
        (["--exclude", "*", "--", "cat"], "leaves no case"),
        (["--show", ""], "no case matches"),
        (["--update", "--", "cat"], "--known-failing"),
        (["--known-failing", "absent.txt", "--", "cat"], "absent.txt: No such file"),
        (["--timeout", "nan", "--", "cat"], "--timeout"),
        (["--list", "--format", "junit"], "text or json"),
        ([], "name the adapter"),
    ],
)
def test_a_mistaken_command_line_exits_2(arguments, words):
    done = run("conform", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_a_case_is_shown_in_full():
    shown = run("conform", "--show", "read/mobee-0/offer/wrong-amount").stdout
    for part in ("checks:    VAL-3", "trips:     tag.value", '"021", "sat"]', "valid: false"):
        assert part in shown


def test_shown_cases_cannot_act_on_a_terminal():
    shown = run("conform", "--show", "envelope").stdout
    assert shown.replace("\n", "").isprintable()


def test_cases_are_browsed_as_json():
    shown = json.loads(run("conform", "--format", "json", "--show", "hash/creq").stdout)
    brief = json.loads(run("conform", "--format", "json", "--list", "--select", "hash/creq").stdout)
    for document in (shown, brief):
        check_output("conform-cases", document)
    assert [case["id"] for case in brief["cases"]] == listed("--select", "hash/creq")
    assert shown["cases"][0]["expected"]["hash"].startswith("96a4742a127c")


def test_a_failure_shows_both_values_and_a_command_that_repeats_it():
    text = conform(scripted("wrong"), "--select", "hash").stdout
    [expected] = [case.expected["hash"] for case in suite() if case.id == BROKEN]
    assert f'      expected "{expected}"\n      actual   "<\\u001b>"\n' in text
    assert 'The adapter says: "so"' in text
    assert "Operations that are not declared: contribution-preimage, cosign," in text
    [line] = [line for line in text.splitlines() if "run alone: " in line]
    again = run(*shlex.split(line.partition("run alone: mobee-proto")[2]))
    assert again.stdout.endswith("scripted: 0 passed, 1 failed, 0 errored, 0 skipped\n")


def test_failures_are_grouped_and_cut_short():
    few, every = (
        conform(scripted("wrong", "all"), *JOBS, *more).stdout for more in ([], ["--all"])
    )
    assert few.startswith("failed job-hash [SIG-1] (12 cases)\n")
    assert "and 9 more" in few
    assert (few.count("run alone"), every.count("run alone")) == (3, 12)


def test_what_an_adapter_writes_stays_text():
    text = conform(scripted("crash"), *JOBS, hello={"name": "a\x1b[2J\nb"}).stdout
    assert "stderr: the \\u001b[31mstack trace" in text
    assert text.endswith("a\\u001b[2J\\nb: 11 passed, 0 failed, 1 errored, 0 skipped\n")


@pytest.mark.parametrize(("fault", "element"), [("wrong", "failure"), ("noise-before", "error")])
def test_junit_keeps_the_outcomes_apart(fault, element):
    done = conform(scripted(fault), "--format", "junit", *JOBS, "--select", "hash/creq")
    [tests] = ElementTree.fromstring(done.stdout)
    counts = {"failures": "0", "errors": "0", f"{element}s": "1", "tests": "15", "skipped": "3"}
    assert counts.items() <= tests.attrib.items()
    [broken] = tests.findall(f"testcase[{element}]")
    assert (done.returncode, broken.get("name")) == (1, BROKEN)
    assert f"--select {BROKEN}" in broken[0].text


def test_the_whole_json_report_fits_its_schema():
    _, report = reported(scripted("crash"), "--select", "hash")
    check_output("conform", report)
    counts = [report[key] for key in ("passed", "failed", "errored", "skipped", "known")]
    assert sum(counts) == len(report["cases"]) == len(listed("--select", "hash"))


@pytest.fixture
def known(tmp_path):
    return tmp_path / "known.txt"


@pytest.mark.parametrize("fault", ["wrong", "crash"])
def test_a_known_failing_file_is_written_excuses_and_goes_stale(known, fault):
    options = (*JOBS, "--known-failing", known)
    assert conform(scripted(fault), *options, "--update").returncode == 0
    assert known.read_text().splitlines()[1:] == [BROKEN]
    status, report = reported(scripted(fault), *options)
    assert (status, ids(report, "known"), report["failed"] + report["errored"]) == (0, [BROKEN], 0)
    assert conform(scripted(fault, "all"), *options).returncode == 1
    mended = conform(scripted("none"), *options)
    assert mended.returncode == 1
    assert f"stale {known}:2: {BROKEN} now passes" in mended.stdout
    junit = conform(scripted("none"), *options, "--format", "junit").stdout
    assert ElementTree.fromstring(junit).get("failures") == "1"


def test_an_entry_is_stale_if_it_names_no_case_or_any_that_passes(known):
    known.write_text("hash/job/gone\nhash/job/s*\nhash/job\nread/mobee-0\n")
    status, report = reported(scripted("wrong"), *JOBS, "--known-failing", known)
    stale = [(entry["line"], len(entry["passing"])) for entry in report["stale"]]
    assert (status, stale) == (1, [(1, 0), (3, 11)])


def test_an_update_keeps_comments_and_what_was_not_run(known):
    known.write_text("# ours\n\nread/mobee-0  # later\nhash/job/gone\nhash/[jc][or][be]*\n")
    done = conform(scripted("wrong"), *JOBS, "--known-failing", known, "--update")
    unrun = sorted(listed("--select", "hash/creq"))
    assert known.read_text().splitlines() == ["# ours", "", "read/mobee-0  # later", *unrun, BROKEN]
    assert done.returncode == 0


def test_a_failed_handshake_leaves_the_file_alone(known):
    known.write_text(BROKEN)
    assert conform(["true"], "--known-failing", known, "--update").returncode == 2
    assert known.read_text() == BROKEN


def test_cases_that_were_given_up_are_never_excused(known):
    known.write_text("envelope\n")
    options, hello = ("--known-failing", known), {"operations": ["verify"]}
    status, report = reported(scripted("crash", "all"), *options, hello=hello)
    assert (status, report["known"]) == (1, 50)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_is_read(known, encoding):
    known.write_bytes(f" {BROKEN}\t# caf\xe9\r\n\r\n".encode(encoding))
    assert conform(scripted("wrong"), *JOBS, "--known-failing", known).returncode == 0


def test_a_file_that_is_no_text_is_refused(known):
    known.write_bytes(b"\x1f\x8b\x08")
    done = conform(scripted("none"), "--known-failing", known)
    assert done.returncode == 2
    assert "is not UTF-8 text" in done.stderr
