import pytest

from tests.browser import browser_page, overflows
from tests.support import lines
from tools.trades import Trade

T = Trade()
HOSTILE = "</textarea><img src=x onerror=alert(1)><script>alert(1)</script>"


@pytest.mark.parametrize("width", [1200, 360])
def test_each_finding_stands_beside_its_tag(url, width):
    text = lines([T.award.plus(["x"]), T.offer.put(["amount", HOSTILE, "sat"]).without("output")])
    with browser_page(url, viewport={"width": width, "height": 900}) as page:
        page.goto(url)
        page.fill("textarea", text + HOSTILE)
        page.click("button")
        assert page.inner_text(".verdict") == "3 events: 1 valid, 2 invalid"
        row = page.locator(".part", has_text="tag.value")
        assert row.locator("code").inner_text() == f'["amount", "{HOSTILE}", "sat"]'
        assert row.locator("mark").inner_text() == f'"{HOSTILE}"'
        assert page.locator(".finding b:visible").all_inner_texts() == [
            *("error tag.value", "error tag.missing", "error event.json")
        ]
        assert page.input_value("textarea") == text + HOSTILE
        assert (page.locator("img, script").count(), overflows(page)) == (0, False)
        page.check("[name=strict]")
        page.click("button")
        page.wait_for_selector("text=canonical.form")
        assert page.is_checked("[name=strict]")
        page.click("text=a healthy trade")
        page.wait_for_selector("text=6 events: 6 valid, 0 invalid")


@pytest.mark.parametrize(
    ("events", "words"), [(" ", "no events"), ("{}\n" * 1001, "over 1,000")], ids=["none", "many"]
)
def test_the_page_says_why_it_checked_nothing(client, events, words):
    assert words in client.post("/", data={"events": events}).text
