"""The page at `/`, in a browser."""

import json

import pytest

from tests.browser import SCREENS, check_legible, chromium, new_tab
from tests.support import lines
from tools.drafts import STRANGER, Draft
from tools.sessions import PrivateTurn
from tools.trades import Trade

T = Trade()
HOSTILE = "</textarea><img src=x onerror=alert(1)><script>alert(1)</script>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module", params=SCREENS)
def tab(request, browser, url):
    with new_tab(browser, url, **SCREENS[request.param]) as tab:
        yield tab


def paste(tab, url, text):
    """Sends the text, and returns the verdict's level and words."""
    tab.goto(url)
    # The box is hidden first, as a browser takes long to lay megabytes out.
    tab.eval_on_selector(
        "textarea", "(box, text) => { box.style.display = 'none'; box.value = text }", text
    )
    with tab.expect_navigation():
        tab.click("button")
    return verdict(tab)


def verdict(tab):
    return tab.get_attribute(".verdict", "class").split()[-1], tab.inner_text("#verdict")


def is_in_view(locator):
    return 0 <= round(locator.bounding_box()["y"]) < locator.page.viewport_size["height"]


def test_each_finding_stands_beside_its_tag(tab, url):
    text = lines([T.award.plus(["x"]), T.offer.put(["amount", HOSTILE, "sat"]).without("output")])
    assert paste(tab, url, text + HOSTILE) == ("error", "3 errors, 1 note")
    assert "3 events: 1 valid, 2 invalid" in tab.inner_text(".verdict")
    row = tab.locator(".part", has_text="tag.value")
    assert row.locator("code").first.inner_text() == f'["amount", "{HOSTILE}", "sat"]'
    assert row.locator("mark").inner_text() == f'"{HOSTILE}"'
    assert tab.input_value("textarea") == text + HOSTILE
    assert tab.locator("img, script").count() == 0
    check_legible(tab)
    tab.check("[name=strict]")
    tab.click("button")
    tab.wait_for_selector("text=canonical.form")
    assert tab.is_checked("[name=strict]")


def test_the_duplicate_award_is_an_error_with_its_timeline(tab, url):
    tab.goto(url)
    with tab.expect_navigation():
        tab.click("text=a duplicate award")
    assert verdict(tab) == ("error", "1 error")
    assert is_in_view(tab.locator("#first-fault"))
    assert tab.locator(".timeline li.error b").all_inner_texts() == ["award", "award"]
    tab.click("#first-fault")
    assert is_in_view(tab.locator(".job .finding"))
    tab.click("text=What AWD-1 says")
    assert tab.is_visible("text=MUST NOT sign more than one award")
    check_legible(tab)


@pytest.mark.spec("AWD-5")
def test_a_legacy_pair_is_not_shown_as_two_awards(tab, url):
    tab.goto(f"{url}/?example=legacy-pair")
    for names in (".timeline b", ".event summary > b"):
        assert tab.locator(names).all_inner_texts()[2::2] == ["award or accept"] * 2
    assert "legacy wire" in tab.inner_text(".verdict.note")


@pytest.mark.spec("OBS-7")
def test_an_unknown_kind_is_not_green(tab, url):
    level, words = paste(tab, url, T.accept.but(kind=3460).json())
    assert (level, words) == ("warning", "Not all was checked, 1 note")
    assert tab.inner_text(".event .chip") == "unchecked"


def test_the_one_bad_event_of_an_array_is_named_and_reached(tab, url):
    drafts = [T.but(task=str(number)).offer for number in range(113)]
    drafts[3] = drafts[3].put(["param", "deadline", "1"])
    drafts[99] = drafts[99].without("output").plus(*[["x"]] * 70)
    text = json.dumps([draft.signed() for draft in drafts])
    assert paste(tab, url, text) == ("error", "1 error, 1 warning")
    assert tab.inner_text("#first-fault").endswith("tag.missing (event 100)")
    tab.click("#first-fault")
    assert is_in_view(tab.locator("#event-100 .finding"))
    assert "and 19 more tags" in tab.inner_text("#event-100")


def test_a_paste_that_is_too_long_gets_a_short_page(tab, url):
    line = f"{T.offer.json()}\n"
    for size, words in ((6_500_000, "limit of 8 MiB"), (5_000_000, "over 1,000 events")):
        assert paste(tab, url, line * (size // len(line))) == ("warning", "Nothing was checked")
        assert words in tab.inner_text(".verdict")
        assert len(tab.content()) < 50_000


@pytest.mark.parametrize(
    ("form", "status", "words"),
    [
        ({"events": " "}, 400, "no events"),
        ({"events": "{}\n" * 1001}, 413, "over 1,000"),
        ({"events": "[kept]", "profile": "none"}, 400, "Expected the profile"),
        ({"events": "BZh"}, 415, "bzip2"),
    ],
    ids=["none", "many", "profile", "archive"],
)
def test_the_page_says_why_it_checked_nothing_and_keeps_the_paste(client, form, status, words):
    answer = client.post("/", data=form)
    assert (answer.status_code, words in answer.text) == (status, True)
    assert f"\n{form['events']}</textarea>" in answer.text


def test_the_link_names_the_first_fault_on_the_page(client):
    assert "first error: tag.value (line 1)" in client.get("/?example=broken").text


def test_a_long_paste_in_any_script_arrives_whole(client):
    offer = T.but(task="م+%41&👩 =" * 3000).offer
    assert "1 valid, 0 invalid" in client.post("/", data={"events": offer.json()}).text


def test_every_error_that_a_person_meets_is_a_page(client):
    as_browser = {"accept": "text/html"}
    for answer, status in [
        (client.post("/"), 400),
        (client.put("/"), 405),
        (client.get("/?example=none"), 404),
        (client.get("/a/b", headers=as_browser), 404),
    ]:
        assert (answer.status_code, "<textarea" in answer.text) == (status, True)
        assert "default-src 'none'" in answer.headers["content-security-policy"]
    assert 'action="../"' in answer.text
    assert client.get("/v1/none", headers=as_browser).json()["status"] == 404


@pytest.mark.parametrize(
    ("drafts", "level", "words"),
    [
        (T.healthy(), "ok", "No error found<"),
        ([*T.healthy(), T.claim.later(1)], "warning", "No error found, 1 warning<"),
        ([*T.healthy()[:3], T.result.without("job-hash")], "error", ">1 error<"),
        ([Draft(STRANGER, 1, 1, [], "hello")], "warning", "no event is the market"),
        ([*T.healthy(), Draft(STRANGER, 1, 1, [], "hello")], "ok", "content of 1 event"),
        ([T.award], "note", "1 job with no valid offer"),
        (PrivateTurn().healthy(), "ok", "the text of 1 private job"),
        ([T.offer.put(["v", "9"])], "error", "1 job unread"),
        ([T.offer.without("output"), T.accept.but(kind=3460)], "error", ">1 error, 1 note<"),
    ],
)
def test_the_verdict_counts_each_fault_once_and_says_what_it_left(client, drafts, level, words):
    text = client.post("/", data={"events": lines(drafts)}).text
    assert f'class="verdict {level}"' in text
    assert words in text
