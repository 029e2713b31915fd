import json
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest

from tests.browser import browser_page, overflows
from tests.support import ROOT
from tools.site import gather


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    gather(folder / "build/docs")
    shutil.copy(ROOT / "mkdocs.yml", folder)
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder / "site"


@pytest.fixture
def url(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_each_schema_is_served_at_its_id(site):
    for path in ROOT.glob("schemas/**/*.json"):
        served = site / urlsplit(json.loads(path.read_bytes())["$id"]).path.lstrip("/")
        assert served.read_bytes() == path.read_bytes()


def test_search_finds_a_requirement_and_not_the_checklists_quotation_of_it(site):
    index = json.loads((site / "search/search_index.json").read_bytes())
    words = "MUST NOT sign more than one award"
    places = [entry["location"] for entry in index["docs"] if words in entry["text"]]
    assert places == ["spec/award-and-accept.html#AWD-1"]


def test_search_and_the_diagram_need_nothing_from_outside(url):
    with browser_page(url, viewport={"width": 1300, "height": 900}) as page:
        page.goto(f"{url}spec/lifecycle.html")
        assert page.eval_on_selector("article img", "image => image.naturalWidth") > 0
        page.wait_for_selector(".md-search-result__meta:has-text('Type to')", state="attached")
        page.locator(".md-search__input").press_sequentially("sentinel")
        page.wait_for_selector(".md-search-result__link[href*='spec/delivery.html']")


def test_a_requirements_id_finds_its_requirement_first(url):
    places = {"[AWD-1]": "award-and-accept.html#AWD-1", "job 1": "lifecycle.html#JOB-1"}
    with browser_page(url, viewport={"width": 1300, "height": 900}) as page:
        for typed, place in places.items():
            page.goto(f"{url}reference/rules.html")
            page.wait_for_selector(".md-search-result__meta:has-text('Type to')", state="attached")
            page.locator(".md-search__input").press_sequentially(typed)
            page.wait_for_selector(".md-search-result__meta:has-text('matching')")
            first = page.locator(".md-search-result__link").first
            assert first.get_attribute("href") == f"{url}spec/{place}"
            page.keyboard.press("Enter")
            page.wait_for_url(f"{url}spec/{place}")
            assert page.inner_text("h4:target").startswith(place.partition("#")[2])


def test_no_page_overflows_a_phone(site, url):
    pages = [path.relative_to(site).as_posix() for path in site.rglob("*.html")]
    with browser_page(url, viewport={"width": 360, "height": 700}, color_scheme="dark") as page:
        for name in set(pages) - {"404.html"}:
            page.goto(url + name)
            assert not overflows(page), name
            assert page.get_attribute("body", "data-md-color-scheme") == "slate"
