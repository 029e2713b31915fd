"""Headless Chromium, for the pages."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def browser_page(*allowed, **options):
    """Fails on a script error, a dialog, or a request for a URL that starts otherwise."""
    names = [os.environ.get("CHROMIUM", "chromium"), "google-chrome", "chromium-browser"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("Chromium is not on PATH, and CHROMIUM does not name it")
    troubles = []

    def route(each):
        if each.request.url.startswith(allowed):
            each.continue_()
        else:
            troubles.append(f"request for {each.request.url}")
            each.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        page = browser.new_page(**options)
        page.set_default_timeout(60_000)
        page.route("**", route)
        page.on("pageerror", lambda error: troubles.append(f"script error: {error}"))
        page.on("dialog", lambda dialog: (troubles.append("a dialog"), dialog.dismiss()))
        yield page
        browser.close()
    assert troubles == []


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > window.innerWidth")
