"""Headless Chromium, for the pages."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


# A desktop and a phone, each in light and in dark.
SCREENS = {
    f"{width}-{scheme}": {"viewport": {"width": width, "height": 800}, "color_scheme": scheme}
    for width in (1280, 390)
    for scheme in ("light", "dark")
}
# The lowest contrast of any text that is shown, by WCAG's formula.
_LOWEST_CONTRAST = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function luminance(colours) {
    for (const colour of colours) {
      pen.fillStyle = colour;
      pen.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data]
      .map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }
  let lowest = 21;
  for (const element of document.querySelectorAll("p, b, a, li, td, th, time, code, span")) {
    if (!element.checkVisibility() || !element.textContent) continue;
    const layers = [];
    for (let box = element; box; box = box.parentElement) {
      layers.unshift(getComputedStyle(box).backgroundColor);
    }
    const ratio = luminance(layers) / luminance([getComputedStyle(element).color]);
    lowest = Math.min(lowest, Math.max(ratio, 1 / ratio));
  }
  return lowest;
}"""


@contextmanager
def chromium():
    """A browser. Its event loop runs while it is open, so keep it to one test module."""
    names = [os.environ.get("CHROMIUM", "chromium"), "google-chrome", "chromium-browser"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("Chromium is not on PATH, and CHROMIUM does not name it")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


@contextmanager
def new_tab(browser, *allowed, **options):
    """Fails on a script error, a dialog, or a request for a URL that starts otherwise."""
    troubles = []

    def route(each):
        if each.request.url.startswith(allowed):
            each.continue_()
        else:
            troubles.append(f"request for {each.request.url}")
            each.abort()

    with browser.new_page(**options) as page:
        page.set_default_timeout(60_000)
        page.route("**", route)
        page.on("pageerror", lambda error: troubles.append(f"script error: {error}"))
        page.on("dialog", lambda dialog: (troubles.append("a dialog"), dialog.dismiss()))
        yield page
    assert troubles == []


@contextmanager
def browser_page(*allowed, **options):
    """A tab, as `new_tab` gives it, in a browser of its own."""
    with chromium() as browser, new_tab(browser, *allowed, **options) as page:
        yield page


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > window.innerWidth")


def check_legible(page):
    assert not overflows(page)
    assert page.evaluate(_LOWEST_CONTRAST) >= 4.5
