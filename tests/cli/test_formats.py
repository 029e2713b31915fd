import json
import os
import re
from xml.etree import ElementTree

import pytest

from tests.support import check_output, lines, rows, run
from tools.drafts import BUYER, Draft, compact, digest
from tools.trades import Trade

TRADE = Trade()
HOSTILE = '\x1b[2J\x9b\u202e\0\uffff\r\n::error::x %0A ##[y] <failure a="&"/>]]> [a](b)'
NAME = "a b,c:%é&\x1b\n.jsonl"
MIXED = [TRADE.award, TRADE.offer.later(3600), TRADE.offer.put(["amount", HOSTILE, "sat"])]


@pytest.fixture
def report(tmp_path):
    """The output for a valid event, a warning, an error and a broken line, in an awkward file."""
    (tmp_path / NAME).write_text(lines(MIXED) + "\x1b]0;title\x07\n", encoding="utf-8")

    def report(*options, **more):
        done = run("validate", NAME, *options, cwd=tmp_path, **more)
        assert (done.returncode, done.stderr) == (1, "")
        return done.stdout

    return report


@pytest.mark.parametrize("format_", ["text", "jsonl", "junit", "sarif", "github"])
def test_an_events_text_stays_text_in_any_locale(report, format_):
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    output = report("--format", format_, env=plain)
    assert "\\u001b[2J" in output
    assert output.replace("\n", "").isprintable()


def test_text_marks_the_offending_element_and_sums_up():
    drafts = [TRADE.award, TRADE.offer.put(["amount", "021", "sat"])]
    output = run("validate", "--findings-only", stdin=lines(drafts)).stdout.splitlines()
    assert output[:2] == [
        f"-:2: offer {drafts[1].id[:12]} (mobee-0)",
        "  error tag.value at /tags/2/1 [VAL-1]",
    ]
    assert output[3:] == [
        '    | ["amount", "021", "sat"]',
        "    |            ^^^^^",
        "",
        "2 events: 1 valid, 1 invalid",
        "  messages: award 1",
        "  findings: tag.value 1",
        "For more on a rule, run: mobee-proto explain tag.value",
    ]


def test_text_lists_a_files_valid_events_only_when_asked(report):
    assert "(mobee-0) valid" not in report()
    assert report("--all").count("(mobee-0) valid") == 1


def test_text_shows_tags_of_any_shape():
    wide = Trade("maxplayer-1").heartbeat.put(["accepted_mints", *["a://b"] * 20, "x" * 9999])
    malformed = TRADE.offer.signed() | {"tags": [7, ["a", None]]}
    output = run("validate", stdin=f"{wide.json()}\n{compact(malformed)}").stdout
    assert "    | 7\n" in output
    assert '    | ["a", null]\n    |       ^^^^\n' in output
    assert max(map(len, output.splitlines())) < 400


def test_a_wrong_id_can_show_the_bytes_that_were_hashed():
    draft = Draft(BUYER, 1, 1, [], "é\u2028\n")
    text = compact(draft.signed() | {"id": "0" * 64})
    [row] = rows(run("validate", "--show-hashed", "--format", "jsonl", stdin=text).stdout)
    check_output("validate", row)
    assert digest(row["findings"][0]["hashed"]) == draft.id
    shown = f'hashed: [0,"{BUYER.pubkey}",1,1,[],"é<U+2028>\\n"]\n'
    assert shown in run("validate", "--show-hashed", stdin=text).stdout
    assert "hashed:" not in run("validate", stdin=text).stdout


@pytest.mark.parametrize(
    ("fail_on", "second", "failures"), [("error", "system-out", "2"), ("warning", "failure", "3")]
)
def test_junit(report, fail_on, second, failures):
    root = ElementTree.fromstring(report("--format", "junit", "--fail-on", fail_on))
    [suite] = root
    for element in (root, suite):
        assert (element.get("tests"), element.get("failures")) == ("4", failures)
    assert [[child.tag for child in case] for case in suite] == [[], [second], *[["failure"]] * 2]
    assert [case.get("line") for case in suite] == ["1", "2", "3", "4"]
    assert suite[2][0].get("type") == "tag.value"
    assert '<failure a=\\"&\\"/>]]>' in suite[2][0].text


def test_sarif(report):
    document = json.loads(report("--format", "sarif"))
    [only] = document["runs"]
    results = only["results"]
    places = [each["locations"][0]["physicalLocation"] for each in results]
    assert document["version"] == "2.1.0"
    assert [(each["ruleId"], each["level"]) for each in results] == [
        ("offer.deadline", "warning"),
        ("tag.value", "error"),
        ("event.json", "error"),
    ]
    assert [place["region"]["startLine"] for place in places] == [2, 3, 4]
    assert places[0]["artifactLocation"]["uri"].startswith("a%20b%2Cc%3A%25%C3%A9%26")
    assert {rule["id"] for rule in only["tool"]["driver"]["rules"]} == {
        r["ruleId"] for r in results
    }
    assert "[a\\](b)" in results[1]["message"]["text"]


def test_a_clean_run_leaves_whole_documents():
    def output(format_):
        done = run("validate", "--format", format_, stdin=TRADE.award.json())
        assert done.returncode == 0
        return done.stdout

    assert json.loads(output("sarif"))["runs"][0]["results"] == []
    assert ElementTree.fromstring(output("junit")).get("failures") == "0"
    assert output("github") == ""


def test_github(report):
    commands = report("--format", "github").splitlines()
    form = r"::(\w+) file=a b%2Cc%3A%25é&[^,:]+,line=(\d),title=([a-z.]+)::.+"
    assert [re.fullmatch(form, line).groups() for line in commands] == [
        ("warning", "2", "offer.deadline"),
        ("error", "3", "tag.value"),
        ("error", "4", "event.json"),
    ]
    assert "%250A" in commands[1]
    assert "##[" not in commands[1]
