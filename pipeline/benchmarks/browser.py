"""An archive's page in Chromium."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from scoresheet.review.listening import Listener

_OFFLINE = ("gpu", "quic", "background-networking", "component-update", "sync")
_PATIENCE_MS = 300_000
_HAS_SETTLED = """() => {
    const frame = document.querySelector(".questions[aria-busy=false] .asked")?.getBoundingClientRect();
    const isIn = ({ top, bottom }) => top >= frame.top - 1 && bottom <= frame.bottom + 1;
    const unseen = [...document.querySelectorAll(".unseen")];
    return frame && !unseen.some((one) => isIn(one.getBoundingClientRect()));
}"""


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as driver:
        flags = [*(f"--disable-{part}" for part in _OFFLINE), "--no-first-run"]
        yield driver.chromium.launch(executable_path=chromium_path(), args=flags)


@contextmanager
def running(server: Listener) -> Iterator[str]:
    """Its address."""
    (thread := threading.Thread(target=server.run)).start()
    try:
        yield server.url
    finally:
        server.stop()
        thread.join()


def laptop(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(_PATIENCE_MS)
    page.goto(url)
    return page


def settle(page: Page) -> None:
    """Wait until no search goes on, and the questions in view count as seen."""
    page.wait_for_function(_HAS_SETTLED)
