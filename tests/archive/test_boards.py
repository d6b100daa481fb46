import pytest

from scoresheet import Archive
from scoresheet.archive.boards import offered_boards
from scoresheet.archive.editing.tags import tag_games
from scoresheet.archive.ingest import scans
from scoresheet.archive.store.event import load_event
from stacks import ENGLISH, MATE, QUIET, WON, games_in, picture, scan_page


@pytest.fixture
def pairings(tmp_path):
    path = tmp_path / "pairings.csv"
    path.write_text("Round,Board,White,Black\n2,1,Bishop,Knight\n2,2,Castle,Gambit\n2,3,Outpost,Tempo\n")
    return path


def seats(folder):
    return {pages[0]: (entry.round, entry.board, entry.first) for entry, _, pages in games_in(folder)}


def test_a_guess_is_offered_and_set_only_when_confirmed(ingest, folder, pairings):
    run = ingest(
        *("--pairings", pairings),
        a=picture(MATE, tags={"Board": "1"}),
        b=picture(QUIET, tags=WON, guesses={"White": "Outpcst"}),
        c=picture(ENGLISH, tags=WON),
    )
    assert "Boards to confirm: 2" in run.out
    assert seats(folder) == {"a.png": ("2", "1", "Bishop"), "b.png": ("2", "", ""), "c.png": ("2", "", "")}
    with Archive(folder).open() as archive:
        for game, board in offered_boards(archive).items():
            Archive(folder).edit(tag_games, [game], board.tags)
        assert offered_boards(archive) == {}
    assert [seats(folder)[name] for name in ("b.png", "c.png")] == [
        ("2", "3", "Outpost"),
        ("2", "2", "Castle"),
    ]


def test_boards_come_from_file_names_when_asked_and_can_be_undone(ingest, command, folder, pairings):
    stack = {"R2B3": picture(MATE), "other": picture(QUIET, tags=WON)}
    ingest("--pairings", pairings, **stack)
    assert seats(folder)["R2B3.png"] == ("2", "", "")
    run = ingest("--boards-from", "names", **stack)
    assert seats(folder) == {"R2B3.png": ("2", "3", "Outpost"), "other.png": ("2", "", "")}
    assert "other.png: its name has no board" in run.err
    assert command("undo", folder).code == 0
    assert seats(folder)["R2B3.png"] == ("2", "", "")


def test_a_second_stack_goes_on_from_the_first(ingest, folder, pairings):
    options = ("--pairings", pairings, "--boards-from", "order")
    run = ingest(*options, s10=picture(QUIET, tags=WON), s1=picture(MATE), s2=picture(MATE, hand=1))
    assert "the stack ends at board 2" in run.err
    ingest(*options, late=picture(ENGLISH, tags=WON))
    assert {name: seat[2] for name, seat in seats(folder).items()} == {
        "s1.png": "Bishop",
        "s10.png": "Castle",
        "late.png": "Outpost",
    }


def test_the_order_is_not_used_past_a_file_that_could_not_be_read(ingest, folder, pairings, tmp_path):
    (lost := tmp_path / "b.jpg").write_bytes(b"\xff\xd8\xff")
    run = ingest(lost, "--pairings", pairings, "--boards-from", "order", a=picture(MATE), c=picture(QUIET))
    assert "a file that could not be read may be a game" in run.err
    assert seats(folder)["c.png"] == ("2", "", "")


def test_a_list_is_not_moved_onto_the_boards_of_another(ingest, command, folder, tmp_path):
    rows = "Round,Section,Board,White,Black\n2,Open,1,Bishop,Knight\n2,Minor,1,Castle,Gambit\n"
    (path := tmp_path / "sections.csv").write_text(rows)
    ingest("--pairings", path)
    run = command("pairings", folder, 2, "--section", "Open")
    assert run.code == 2 and "have the same boards" in run.err


def test_without_pairings_the_order_counts_from_one(ingest, folder):
    ingest("--boards-from", "order", b=picture(MATE), a=picture(QUIET, tags=WON))
    assert {name: seat[1] for name, seat in seats(folder).items()} == {"b.png": "1", "a.png": "2"}


def test_an_order_that_a_header_contradicts_is_not_used(ingest, folder, pairings):
    stack = {"a": picture(MATE), "b": picture(QUIET, tags={"Board": "3", **WON})}
    run = ingest("--pairings", pairings, "--boards-from", "order", **stack)
    assert "a.png on, the order is not used" in run.err
    assert seats(folder) == {"a.png": ("2", "", ""), "b.png": ("2", "3", "Outpost")}


def test_a_list_of_players_is_kept_and_unnamed_sheets_are_read_against_it(
    ingest, folder, tmp_path, monkeypatch
):
    lists = []
    monkeypatch.setattr(
        scans, "scan_page", lambda page, players, **rest: lists.append(players) or scan_page(page)
    )
    ingest(a=picture(MATE, guesses={"White": "Temqo"}))
    (path := tmp_path / "players.txt").write_text("Tempo, Spare\nBishop, Dark\n")
    ingest("--players", path)
    ingest("--players", path)
    assert lists == [[], ["Bishop, Dark", "Tempo, Spare"]]
    with Archive(folder).open() as archive:
        assert load_event(archive).names == ["Bishop, Dark", "Tempo, Spare"]


def test_pairings_that_come_later_are_compared_with_a_result_that_was_given(
    ingest, command, folder, pairings
):
    def state_after(*arguments):
        assert command(arguments[0], folder, *arguments[1:]).code == 0
        (game,) = Archive(folder).games()
        return game.status, game.result, Archive(folder).record(game.id).doubts

    ingest("--pairings", pairings, a=picture(ENGLISH, tags={"Board": "1"}))
    assert state_after("tag", "Result=0-1") == ("ready", "0-1", ())
    pairings.write_text("Round,Board,White,Black,Result\n2,1,Bishop,Knight,1-0\n2,2,Castle,Gambit,0-1\n")
    doubt = "the results disagree: 1-0 by the pairings, 0-1 by an earlier answer"
    assert state_after("ingest", "--pairings", pairings) == ("review", "0-1", (doubt,))
    assert state_after("tag", "Result=0-1") == ("ready", "0-1", ())
