from contextlib import ExitStack
from functools import cache

import pytest

import stacks
from reviewing import reviewing
from scoresheet import Archive
from scoresheet.files.places import events_folder
from scoresheet.review import server as module
from scoresheet.review.app import create_app
from scoresheet.review.listening import Listener


@pytest.fixture
def folder(tmp_path, monkeypatch):
    stacks.replace_models(monkeypatch)
    return Archive(tmp_path / "archive", create=True).folder


@pytest.fixture
def reviewer(folder):
    with reviewing(folder) as reviewer:
        yield reviewer


@pytest.fixture
def serve(browser, monkeypatch):
    """`serve(folder)(**device)` opens a tab. A script's error, or a request elsewhere, fails the test."""
    from benchmarks.browser import running
    from browsing import PATIENCE_MS

    monkeypatch.setattr(
        module, "create_app", lambda *given: create_app(*given, workers=stacks.thread_workers)
    )
    faults = []

    @cache
    def start(folder):
        address = stack.enter_context(running(module.Server(folder, port=0)))

        def open_tab(at="", url=address, **device):
            page = stack.enter_context(browser.new_context(**device)).new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", faults.append)
            page.on(
                "console", lambda said: "Content Security Policy" in said.text and faults.append(said.text)
            )
            own = (url, "data:", "blob:")
            page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent))
            page.goto(f"{url}#{at}")
            return page

        return open_tab

    with ExitStack() as stack:
        yield start
    assert not faults


@pytest.fixture
def network(monkeypatch):
    """Phones are let in at this machine's own address, so that no test listens on a network."""
    monkeypatch.setattr("scoresheet.review.phones.EVERY_ADDRESS", "127.0.0.1")
    monkeypatch.setattr(
        Listener, "on_network", lambda self, token: [self.url.replace(self.access.token, token)]
    )


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SCORESHEET_HOME", str(tmp_path / "Événements"))
    return events_folder()


@pytest.fixture
def quick_looks(monkeypatch):
    monkeypatch.setattr("scoresheet.archive.watching.WATCH_SECONDS", 0.05)
