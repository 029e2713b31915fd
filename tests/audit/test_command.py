import json

import pytest

from mobee_proto._audit import page
from mobee_proto._audit.auditor import Auditor
from mobee_proto._audit.following import Follower
from tests.browser import browser_page, overflows
from tests.support import ROOT, check_output, lines, run
from tools.drafts import RIVAL

from .support import LEGACY, SOON, M, T, rival

HOSTILE = "</td><script>alert(1)</script><img src=//x onerror=alert(1)>\x1b[2J\u202e\n::error::x"


def example(name, *options):
    return run("audit", ROOT / "examples" / f"{name}.jsonl", *options)


def test_the_three_examples():
    assert example("trade", "--fail-on", "warning").returncode == 0
    duplicate = example("duplicate-award")
    assert duplicate.returncode == 1
    assert duplicate.stdout.count("<- award.duplicate") == 2
    legacy = example("legacy-pair", "--format", "json")
    document = json.loads(legacy.stdout)
    check_output("audit", document)
    assert (legacy.returncode, document["totals"]["awarded"]) == (0, 1)
    assert [each["rule"] for each in document["jobs"][0]["findings"]] == ["award.ambiguous"]


@pytest.mark.spec("AWD-5", "OBS-6")
@pytest.mark.parametrize("format_", ["text", "html"])
def test_reports_say_what_cannot_be_known(format_):
    output = example("legacy-pair", "--format", format_).stdout
    assert "cannot be ruled out" in output
    assert "totals are a floor" in output
    assert "no duplicate" not in output.lower()


def test_json_is_the_same_bytes_in_any_order_or_layout():
    events = [*T.healthy(), *M.healthy(), M.award.later(1), M.offer.without("t")]
    one = run("audit", "--format", "json", stdin=lines(events) + "junk\n")
    pretty = "".join(json.dumps(each.signed(), indent=2) + "\n" for each in events[::-1] * 2)
    assert run("audit", "--format", "json", "-", stdin="junk\n" + pretty).stdout == one.stdout


def test_exit_statuses(tmp_path):
    assert run("audit", stdin=f"junk\n{T.offer.json()}").returncode == 0
    assert run("audit", "--fail-on", "warning", stdin=f"junk\n{T.offer.json()}").returncode == 1
    assert run("audit", stdin="junk\n").returncode == 2
    assert example("duplicate-award", "--profile", "maxplayer-1").returncode == 3
    for arguments, cause in [
        ((), "no events"),
        ((tmp_path / "none",), "No such file"),
        (("--now", "soon"), "Unix seconds"),
        (("--job", "12"), "64 hex"),
        (("--relay", "https://relay.example"), "no relay URL"),
        (("--follow",), "need a --relay"),
        (("--since", "9", "--until", "8"), "after"),
    ]:
        done = run("audit", *arguments)
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr


def test_filters_select_whole_jobs():
    late = rival(M.but(start=M.start + 86400))
    text = lines([*T.healthy(), *late.healthy()])

    def selected(*options):
        done = run("audit", "--format", "json", *options, stdin=text)
        return [(job["id"], job["state"]) for job in json.loads(done.stdout)["jobs"]]

    assert selected("--job", T.offer.id.upper()) == [(T.offer.id, "settled")]
    assert selected("--until", T.start) == [(T.offer.id, "settled")]
    assert selected("--until", "2026-07-25") == [(T.offer.id, "settled")]
    assert selected("--author", RIVAL.pubkey) == [(late.offer.id, "settled")]
    assert selected("--since", "2026-07-26") == [(late.offer.id, "settled")]
    assert run("audit", "--job", "00" * 32, stdin=text).returncode == 2


@pytest.mark.spec("SEC-1")
def test_event_text_stays_text_in_a_terminal():
    t = M.but(task=HOSTILE[50:])
    feedback = t.feedback.but(content=HOSTILE[50:], created_at=2**53 - 1)
    events = [t.offer, t.claim, t.award, feedback.put(["reason_code", "\x1b[2J"])]
    output = run("audit", "--all", stdin=lines(events)).stdout
    assert all(line.isprintable() and not line.startswith("::") for line in output.split("\n"))
    assert output.count("\\u001b") == 3


@pytest.mark.spec("SEC-1")
@pytest.mark.parametrize("width", [1200, 360])
@pytest.mark.slow
def test_the_page(tmp_path, width):
    bad = M.but(task=HOSTILE, start=M.start + 1)
    events = [*T.healthy(), *LEGACY.but(task="old").healthy(), *bad.healthy(), bad.award.later(1)]
    events.append(bad.feedback.but(content=HOSTILE).put(["reason_code", HOSTILE]))
    done = run("audit", "--format", "html", stdin=lines(events) + HOSTILE)
    path = tmp_path / "report.html"
    path.write_text(done.stdout, encoding="utf-8")
    with browser_page(path.as_uri(), viewport={"width": width, "height": 900}) as tab:
        tab.goto(path.as_uri())
        assert (tab.locator("script").count(), tab.locator("img").count()) == (1, 0)
        assert (tab.inner_text("#true-awards"), tab.inner_text("#naive-awards")) == ("3", "5")
        assert tab.locator("#funnel .bar b").all_inner_texts() == ["3", "3", "3", "3", "2", "3"]
        first, shown = tab.locator(".job").first, tab.locator(".job:visible")
        assert "<script>alert(1)</script>" in first.locator("blockquote").inner_text()
        assert first.locator(".timeline li.error:visible").count() == 2
        assert not overflows(tab)
        tab.check("#flagged")
        assert shown.count() == 2
        tab.uncheck("#flagged")
        tab.fill("#search", T.award.id)
        assert (shown.count(), tab.inner_text("#shown")) == (1, "1 of 3")
        assert shown.locator(".timeline li:visible").count() == 0
        shown.locator("button").press("Enter")
        assert shown.locator(".timeline li:visible").count() == 6


def test_a_long_page_keeps_the_jobs_with_findings(monkeypatch):
    monkeypatch.setattr(page, "MAX_JOBS", 1)
    auditor, late = Auditor(), M.but(start=M.start + 5)
    for each in (T.offer, late.offer, late.award, late.award.later(1)):
        auditor.add_object(each.signed())
    text = "".join(page.html_report(*auditor.report(SOON), lambda j: auditor.job(j, SOON), SOON))
    assert (late.offer.id in text, T.offer.id in text, "1 of 2 jobs" in text) == (True, False, True)


def test_a_finding_that_only_grows_is_followed_once():
    follower, told = Follower(auditor := Auditor(), None), []
    for each in (*M.healthy(), *(M.award.later(n) for n in range(1, 9))):
        auditor.add_object(each.signed())
        told += follower.news(SOON)
    assert [json.loads(line)["finding"]["rule"] for line in told] == ["award.duplicate"]
