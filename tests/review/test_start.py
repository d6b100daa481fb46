"""The start page."""

import shutil
import subprocess
import sys
import threading
import webbrowser
from contextlib import contextmanager
from pathlib import Path

import httpx
import platformdirs
import pytest

from reviewing import reviewing
from scoresheet import Archive
from scoresheet.files.places import events_folder, state_folder
from scoresheet.review.recent import new_event, recent_archives, remember
from scoresheet.review.server import Server
from scoresheet.review.start import only_start_page

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def start():
    with only_start_page(port=0) as page:
        (thread := threading.Thread(target=page.run)).start()
        with httpx.Client(base_url=page.url, trust_env=False, timeout=120) as client:
            yield client
        page.stop()
        thread.join()


def names():
    return [recent.folder.name for recent in recent_archives()]


def test_events_are_kept_in_the_documents_folder(monkeypatch):
    monkeypatch.delenv("SCORESHEET_HOME")
    assert events_folder() == Path(platformdirs.user_documents_dir(), "Scoresheet")


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("League 2025/26", "League 2025-26"),
        ("../up", "-up"),
        (" Open: A. ", "Open- A"),
        ("CON", "CON_"),
        ("象棋", "象棋"),
    ],
)
def test_any_name_makes_one_folder_that_windows_allows(home, name, folder):
    assert new_event(name) == home / folder
    assert names() == [folder]


def test_long_names_in_any_script_stay_distinct():
    long = "Первенство области по быстрым шахматам среди {} до 12 лет, заключительный этап, группа {}"
    folders = {new_event(long.format(who, group)) for who in ("юношей", "девушек") for group in "АБ"}
    assert len(folders) == 4 and all(len(folder.name.encode()) <= 100 for folder in folders)
    assert sum("группа Б" in folder.name for folder in folders) == 2


def test_an_events_whole_name_is_shown_and_heads_pairings_that_have_none(home):
    name = "Первенство области по быстрым шахматам среди юношей до 12 лет: заключительный этап"
    with reviewing(folder := new_event(name)) as reviewer:
        reviewer.drop("r1.csv", "Round,Board,White,Black\n1,1,Bishop,Knight\n")
        assert reviewer.overview()["name"] == reviewer.overview()["rows"][0]["event"] == name
    with reviewing(folder.rename(home / "Renamed")) as reviewer:
        assert reviewer.overview()["name"] == "Renamed"


def test_a_players_own_games_are_one_archive_in_any_language(start):
    first, second = (
        start.post("/api/own-games", json={"name": name}).json() for name in ("My games", "Мои партии")
    )
    assert first == second and names() == ["My games"]


def test_the_list_has_the_latest_first_and_only_archives_that_are_there(home, tmp_path):
    first, gone = new_event("First"), new_event("Gone")
    (home / "notes").mkdir()
    with Archive(tmp_path / "Elsewhere", create=True).open() as elsewhere:
        pass
    for folder in (gone, elsewhere.folder):
        remember(folder)
    shutil.rmtree(gone)
    assert set(names()) == {"Elsewhere", "First"}
    remember(first)
    assert names()[0] == "First"


def test_a_damaged_list_loses_no_event_of_the_events_folder():
    remember(new_event("Open"))
    (state_folder() / "recent.json").write_text("[1, 2]")
    assert names() == ["Open"]


def test_each_event_has_one_address_which_leads_back(start, home):
    spring, autumn = (
        start.post("/api/events", json={"name": name}).json()["url"] for name in ("Spring", "Autumn")
    )
    again = start.post("/api/events/open", json={"folder": f'"{home / "Spring"}"'})
    assert again.json()["url"] == spring != autumn
    assert start.get(f"{spring}api/site").json()["start_page"] == str(start.base_url)


def test_a_name_that_is_taken_or_empty_and_a_folder_that_is_no_archive_are_refused(start, home):
    new_event("Open")
    assert "already an event" in start.post("/api/events", json={"name": "Open"}).json()["detail"]
    assert "needs a name" in start.post("/api/events", json={"name": " .. "}).json()["detail"]
    assert "not an archive" in start.post("/api/events/open", json={"folder": "Typo"}).json()["detail"]
    assert not (home / "Typo").exists()


def test_another_site_cannot_quit_it(start):
    assert start.post("/api/quit", headers={"Origin": "http://localhost:1"}).status_code == 403


def test_the_start_page_and_its_events_need_their_tokens(start):
    event = httpx.URL(start.post("/api/events", json={"name": "Open"}).json()["url"])
    for page in (start.base_url, event):
        assert start.get(page).status_code == 200
        assert start.get(page.join("/")).status_code == start.post(page.join("/api/quit")).status_code == 401
    assert start.get(event.join(start.base_url.path)).status_code == 401


def test_a_second_double_click_opens_it_with_no_typing(start, command, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    command("review")
    assert start.base_url.path not in opened[0]
    assert start.get(opened[0], follow_redirects=True).url == start.base_url


@contextmanager
def served(folder, port):
    server = Server(folder, port=port)
    (thread := threading.Thread(target=server.run)).start()
    try:
        yield httpx.URL(server.url)
    finally:
        server.stop()
        thread.join()


def test_a_tab_that_was_left_open_cannot_edit_the_next_event_on_its_port(tmp_path):
    with served(tmp_path / "spring", 0) as tab:
        pass
    with served(tmp_path / "autumn", tab.port) as new:
        sent = [httpx.post(url.join("api/uploads?name=a.txt"), trust_env=False) for url in (tab, new)]
    assert [response.status_code for response in sent] == [401, 200]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_other_users_can_read_neither_its_address_nor_its_events(start, home):
    start.post("/api/events", json={"name": "Open"})
    files = [path for path in home.rglob("*") if path.suffix != ".lock"]
    assert {"address.txt", "archive.sqlite"} < {path.name for path in files}
    assert [path for path in files if path.stat().st_mode & 0o077] == []


def test_it_is_not_offered_to_the_network(command):
    run = command("review", "--host", "0.0.0.0")
    assert (run.code, "name an archive" in run.err) == (2, True)


def test_a_second_start_finds_the_first_and_quit_ends_it_with_its_events(command):
    line = [sys.executable, "-m", "scoresheet", "review", "--no-browser", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as first:
        try:
            url = first.stdout.readline().split()[-1]
            assert command("review", "--no-browser").out == f"Already running at {url}\n"
            with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
                assert (
                    "<html"
                    in client.get(client.post("/api/events", json={"name": "Open"}).json()["url"]).text
                )
                client.post("/api/quit")
            assert first.wait(120) == 0
        finally:
            first.kill()
    with only_start_page(port=0) as page:  # The address that the first left behind is not believed.
        page.stop()
        page.run()


def test_a_newcomer_makes_an_event_tries_the_samples_and_quits(start, browser):
    from browsing import PATIENCE_MS, button, check_access, expect

    page = browser.new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.goto(str(start.base_url))
    page.get_by_label("Name of the new event").fill("Club & <Co>")
    check_access(page)
    page.keyboard.press("Enter")
    button(page, "Try the sample sheets").click()
    expect(page.locator(".moves")).to_contain_text("d8#")
    button(page, "Back to the games").click()
    page.get_by_role("link", name="All events").click()
    expect(page.locator(".recent b")).to_have_text(["Club & -Co-"])
    button(page, "Quit").click()
    expect(page.get_by_text("scoresheet has quit")).to_be_visible()
