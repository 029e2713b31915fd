"""`audit --format html`, in a browser."""

import pytest
from playwright.sync_api import expect

from mobee_proto._audit import page
from mobee_proto._audit.auditor import Auditor
from tests.browser import SCREENS, check_legible, chromium, new_tab
from tests.support import lines, run
from tools.drafts import RIVAL
from tools.sessions import Turn

from .support import DVM, HOSTILE, LEGACY, SOON, M, T, rival

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

LAID_OUT = "Fix:\n    if x:\n\treturn 👨\u200d👩\u200d👧\nمی\u200cشود"
BAD = M.but(task=HOSTILE, start=M.start + 1)
OPEN = M.but(task=LAID_OUT, amount=1800, start=M.start + 86400)
FIRST, SECOND, THIRD = Turn(session=True, seller=RIVAL, amount=900).turns(3)
MANY = [M.but(task=f"number {n} of many", start=M.start - n) for n in range(250)]
INPUTS = {
    "market": [
        *T.healthy(),
        *LEGACY.but(task="old").healthy(),
        *BAD.healthy(),
        BAD.award.later(1),
        BAD.feedback.but(content=HOSTILE).put(["reason_code", HOSTILE]),
        *LEGACY.but(task="twice").healthy()[:3],
        LEGACY.but(task="twice").award.later(1),
        OPEN.offer,
        *FIRST.healthy(),
        *SECOND.healthy(),
        THIRD.follow_up,
        THIRD.feedback,
    ],
    "no-awards": [*DVM.healthy(), *rival(DVM.but(task="other")).healthy()],
    "invalid": [M.offer.without("output")],
    "far": M.but(start=2**52, amount=2**63).healthy(),
    "no-job": [T.heartbeat],
    "unknown-kind": [*T.healthy(), T.accept.but(kind=3460)],
    "orphan": [T.award, T.award.later(1)],
    "legacy": LEGACY.healthy(),
    "healthy": T.healthy(),
    "many": [*(t.offer for t in MANY), MANY[-1].claim],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    runs = {name: ([], lines(events)) for name, events in INPUTS.items()}
    runs["market"] = [], runs["market"][1] + HOSTILE
    runs["no-such-job"] = ["--job", "00" * 32], lines(T.healthy())
    runs["filtered"] = ["--state", "open"], lines(INPUTS["market"])
    runs["junk"] = [], "junk\n"
    for name, (options, text) in runs.items():
        done = run("audit", "--format=html", "--now", SOON, *options, stdin=text)
        (folder / f"{name}.html").write_text(done.stdout, encoding="utf-8")
    return folder.as_uri()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module", params=SCREENS)
def tab(request, browser, folder):
    with new_tab(browser, folder, **SCREENS[request.param]) as tab:
        yield tab


def card(tab, trade):
    return tab.locator(f"#job-{trade.offer.id}")


def unfolded(tab, trade):
    card(tab, trade).locator("summary").first.press("Enter")
    return card(tab, trade)


def broken_numbers(tab):
    """How many numbers run over two lines."""
    count = """boxes => boxes.filter(box => {
      const range = document.createRange();
      range.selectNodeContents(box);
      return new Set([...range.getClientRects()].map(line => line.top)).size > 1;
    }).length"""
    return tab.eval_on_selector_all(".bar b, .pair b, .number, .price", count)


@pytest.mark.spec("SEC-1")
def test_text_stays_text_and_keeps_its_layout(tab, folder):
    tab.goto(f"{folder}/market.html")
    assert (tab.locator("script").count(), tab.locator("img").count()) == (1, 0)
    shown = card(tab, BAD).locator("blockquote").all_inner_texts()
    assert shown == [HOSTILE.replace("\x1b", "\\u001b").replace("\u202e", "\\u202e")] * 2
    assert unfolded(tab, OPEN).locator("blockquote").inner_text() == LAID_OUT


def test_the_figures_and_each_turn(tab, folder):
    tab.goto(f"{folder}/market.html")
    assert tab.inner_text("#verdict") == "1 error, 3 warnings, 1 note"
    assert tab.inner_text("#first-fault").endswith(f"award.duplicate (job {BAD.offer.id[:8]})")
    assert (tab.inner_text("#true-awards"), tab.inner_text("#naive-awards")) == ("5", "8")
    assert tab.locator("#funnel .bar b").all_inner_texts() == ["6", "5", "5", "4", "3", "4"]
    best = tab.locator("#sellers tbody tr").first.inner_text().split()
    assert best[:6] == [RIVAL.pubkey[:8], "1,800", "1", "1", "1", "1"]
    assert tab.locator("#buyers tbody td").first.inner_text() == "1,863"
    assert tab.locator("#chart svg title").all_text_contents() == [
        *("2026-07-25 17:00: 5 jobs", "2026-07-26 17:00: 1 job", "2026-07-25 17:00: 1,863 sat")
    ]
    turns = unfolded(tab, FIRST).locator(".turns .state")
    assert turns.all_inner_texts() == ["settled", "settled", "failed"]


def test_nothing_breaks_hides_or_needs_a_mouse(tab, folder):
    tab.goto(f"{folder}/market.html")
    price = card(tab, OPEN).get_by_text("1,800 sat").first
    assert price.is_visible()
    assert tab.is_visible(".headings") == card(tab, OPEN).locator("summary time").is_visible()
    assert broken_numbers(tab) == 0
    assert tab.locator("summary .chip", has_text="award.duplicate-suspected").is_visible()
    card(tab, BAD).get_by_text("What AWD-1 says").press("Enter")
    assert card(tab, BAD).get_by_text("MUST NOT sign more than one award").is_visible()
    check_legible(tab)


def test_a_huge_time_or_price_stays_in_its_place(tab, folder):
    tab.goto(f"{folder}/far.html")
    assert broken_numbers(tab) == 0
    spilling = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
    assert tab.eval_on_selector_all(".job time", spilling) == 0
    check_legible(tab)


def test_the_first_fault_is_reached_though_a_filter_hides_it(tab, folder):
    tab.goto(f"{folder}/market.html")
    card(tab, BAD).locator("summary").first.click()
    tab.select_option("#state", "open")
    expect(card(tab, BAD)).to_have_count(0)
    tab.click("#first-fault")
    expect(card(tab, BAD).locator(".finding.error")).to_be_in_viewport()


def test_filters_hold_after_going_back(tab, folder):
    tab.goto(f"{folder}/market.html")
    tab.check("#flagged")
    expect(tab.locator("#shown")).to_have_text("3 of 6")
    tab.check("#errors")
    tab.select_option("#state", "settled")
    tab.goto(f"{folder}/junk.html")
    tab.go_back()
    expect(tab.locator("#errors")).to_be_checked()
    expect(tab.locator(".job")).to_have_count(1)
    assert card(tab, BAD).locator(".timeline li.error").count() == 2
    tab.click(f"#sellers a[data-key='{RIVAL.pubkey}']")
    expect(card(tab, FIRST)).to_be_visible()
    assert tab.inner_text("#shown") == "1 of 6"


def test_jobs_past_the_first_hundred_are_found_and_unpacked(tab, folder):
    tab.goto(f"{folder}/many.html")
    expect(tab.locator("#shown")).to_have_text("250 of 250")
    tab.press("#more", "Enter")
    expect(tab.locator(".job")).to_have_count(200)
    expect(card(tab, MANY[100]).locator("summary")).to_be_focused()
    assert tab.locator(".job .task").last.inner_text() == "number 199 of many"
    tab.fill("#search", f"MANY {MANY[-1].claim.id}")
    expect(tab.locator(".job")).to_have_count(1)
    assert unfolded(tab, MANY[-1]).locator(".timeline b").all_inner_texts() == ["offer", "claim"]
    assert not tab.is_visible("#more")


def test_a_wire_with_no_award_has_one_count_of_awards(tab, folder):
    tab.goto(f"{folder}/no-awards.html")
    assert tab.locator("#awards b").all_inner_texts() == ["2"]
    assert "In 2 jobs the buyer chose by an accept alone" in tab.inner_text("#awards")


@pytest.mark.spec("OBS-7")
@pytest.mark.parametrize("name", ["no-such-job", "junk", "invalid", "no-job"])
def test_what_was_not_checked_is_not_headed_free_of_errors(tab, folder, name):
    tab.goto(f"{folder}/{name}.html")
    assert " was checked: " in tab.inner_text(".verdict.warning #verdict")
    assert "No error found" not in tab.content()


@pytest.mark.spec("OBS-7")
@pytest.mark.parametrize(
    ("name", "level", "words"),
    [
        ("unknown-kind", "note", "a kind that no profile has"),
        ("orphan", "note", "1 job with no valid offer"),
        ("legacy", "note", "number of awards in 1 job"),
        ("healthy", "ok", "money moved"),
        ("filtered", "note", "the jobs that these options leave out: --state open"),
    ],
)
def test_the_verdict_says_what_was_not_checked(tab, folder, name, level, words):
    tab.goto(f"{folder}/{name}.html")
    assert tab.get_attribute(".verdict", "class") == f"verdict {level}"
    assert words in tab.locator(".verdict").inner_text()


@pytest.mark.spec("OBS-7")
def test_the_text_names_its_filters_too():
    options = ["--job", T.offer.id[:4], "--author", T.buyer.pubkey, "--since", 0, "--state=settled"]
    text = " ".join(run("audit", *options, stdin=lines(T.healthy())).stdout.split())
    assert (
        f"selected by --job {T.offer.id[:8]} --author {T.buyer.pubkey[:8]} "
        '--since "1970-01-01 00:00:00" --state settled were checked.'
    ) in text
    assert "selected by" not in run("audit", stdin=lines(T.healthy())).stdout


def test_the_verdict_leads_to_a_fault_outside_any_job(tab, folder):
    tab.goto(f"{folder}/junk.html")
    assert tab.locator("#first-fault[href='#loose']").count() == 1


def test_a_long_page_keeps_the_jobs_with_findings(monkeypatch):
    monkeypatch.setattr(page, "MAX_JOBS", 1)
    auditor, early = Auditor(), M.but(start=M.start - 5)
    for draft in (T.offer, early.offer, early.award, early.award.later(1)):
        auditor.add_object(draft.signed())
    text = "".join(page.html_report(*auditor.report(SOON), lambda j: auditor.job(j, SOON), SOON))
    assert early.offer.id in text
    assert T.offer.id not in text
    assert "1 of 2 jobs" in text
