from collections import Counter

import pytest

from scoresheet import Archive
from scoresheet.archive.boards import open_boards
from scoresheet.archive.editing.sources import type_in
from scoresheet.archive.editing.tags import tag_games
from scoresheet.archive.store.event import load_event
from scoresheet.errors import MoveError, OptionError
from stacks import MATE, QUIET, UNCLEAR, WON, boards_in, found_in, games_in, picture

SHORT = QUIET[:8]


@pytest.fixture
def live(tmp_path):
    """Writes a live board's file, with a clock time on each move."""

    def write(moves, result="1-0", board=1):
        text = " ".join(f"{move} {{[%clk 1:{59 - ply}:00]}}" for ply, move in enumerate(moves))
        tags = f'[Event "Open"]\n[Round "2.{board}"]\n[White "Bishop"]\n[Black "Knight"]\n[Result "{result}"]'
        (path := tmp_path / "live.pgn").write_text(f"{tags}\n\n{text} {result}\n")
        return path

    return write


@pytest.fixture
def archive(ingest, folder, tmp_path):
    (path := tmp_path / "pairings.csv").write_text(
        "Round,Board,White,Black,Result\n2,1,Bishop,Knight,\n2,2,Castle,Gambit,0-1\n"
    )
    ingest("--pairings", path)
    return Archive(folder)


def only_game(archive):
    ((entry, _, _),) = games_in(archive.folder)
    return entry, found_in(archive.folder, entry.id)


def doubts(archive):
    return [(doubt.ply, str(doubt)) for doubt in only_game(archive)[1].record.findings]


def answer(archive, action, ply, move=""):
    archive.correct(only_game(archive)[0].id, ply, move, action=action)


def test_a_live_boards_file_can_be_given_again_as_it_grows(archive, ingest, command, folder, live):
    ingest(live(SHORT[:4], "*"))
    assert only_game(archive)[0].status == "review"
    ingest(live(SHORT))
    assert "0 files added, 1 already" in ingest(live(SHORT)).out
    entry, _ = only_game(archive)
    assert (entry.status, entry.board, entry.plies) == ("ready", "1", 8)
    assert "Be7 { [%clk 1:52:00] } 1-0" in " ".join(command("export", folder).out.split())
    assert command("check", folder).code == 0


def test_a_pgn_file_with_no_moves_gives_its_results_unless_it_lies_among_scans(ingest, live, tmp_path):
    (scans := tmp_path / "scans").mkdir()
    path = live([]).rename(scans / "live.pgn")
    assert "Pairings: 1 new" in ingest(scans).out
    assert "Only a result: 1 game" in ingest(path).out


def test_a_pgn_file_that_is_not_unicode_gets_a_note(ingest, live):
    path = live(SHORT)
    path.write_bytes(path.read_bytes().replace(b"Open", "Münchner Frühjahrsturnier".encode("cp1252")))
    assert "--encoding" in ingest(path).err


def test_two_finished_games_of_one_pair_stay_two(ingest, folder, live):
    for moves in (SHORT, QUIET):
        path = live(moves)
        path.write_text(path.read_text().replace('"2.1"', '"?"'))
        ingest(path)
    assert [entry.plies for entry, _, _ in games_in(folder)] == [8, 20]


def test_a_breach_of_the_draw_rules_is_told_at_ingest_and_at_export(ingest, command, folder, live):
    assert "Against the draw rules: 1" in ingest(live(["Nf3", "Nf6", "Ng1", "Ng8"] * 5)).out
    assert "Against the draw rules: 1" in command("export", folder).err


@pytest.mark.parametrize("sheet_first", [True, False])
def test_a_sheet_that_differs_from_the_pgn_is_a_doubt(archive, ingest, command, folder, live, sheet_first):
    sheet = picture([*SHORT[:7], "h6"], tags={"Board": "1"})
    steps = [lambda: ingest("--round", 2, a=sheet), lambda: ingest(live(SHORT))]
    for step in steps if sheet_first else reversed(steps):
        step()
    assert doubts(archive) == [(8, "the sheet has h6")]
    assert only_game(archive)[1].record.moves[7].cells
    answer(archive, "move", 8, "h6")
    assert "h6 { [%clk 1:52:00] } 1-0" in " ".join(command("export", folder).out.split())
    command("undo", folder)
    assert doubts(archive) == [(8, "the sheet has h6")]


@pytest.mark.parametrize(
    ("written", "typed", "reason"),
    [(6, 8, "the sheet ends before this move"), (8, 6, "from here on, only the sheet has the moves")],
)
def test_a_sheet_of_another_length_is_a_doubt(archive, ingest, live, written, typed, reason):
    ingest(live(SHORT[:typed]), "--round", 2, a=picture(SHORT[:written], tags={"Board": "1"}))
    assert doubts(archive) == [(7, reason)]
    answer(archive, "move", 7, "Bg5")
    assert (only_game(archive)[0].status, only_game(archive)[0].plies) == ("ready", 8)


def test_another_game_on_the_same_board_is_not_joined(archive, ingest, folder, live):
    ingest(live(SHORT), "--round", 2, a=picture(MATE, tags={"Board": "1"}))
    assert [entry.status for entry, _, _ in games_in(folder)] == ["review", "review"]


def missing(archive, board):
    with archive.open() as db:
        return load_event(db).paired[board - 1]


def counts(archive):
    return Counter(one.status for one in boards_in(archive.folder))


def test_a_result_alone_is_in_the_table_and_gives_way_to_a_sheet(archive, ingest, command, folder):
    archive.edit(type_in, missing(archive, 1), "", "½-½")
    assert counts(archive) == {"result": 1, "missing": 1}
    assert "Bishop,,,Knight,,,½–½,0.5,0.5,result" in command("export", folder, "--csv", "-").out
    assert "1 with only a result" in command("export", folder).err
    with pytest.raises(OptionError, match="has a game already"):
        archive.edit(type_in, missing(archive, 1), "", "1-0")
    ingest("--round", 2, a=picture(SHORT, tags={"Board": "1", **WON}))
    entry, _ = only_game(archive)
    assert entry.plies == 8 and "1/2-1/2 by the typed result" in entry.dispute


def test_a_missing_board_is_given_its_result_by_command(archive, command, folder):
    assert "no pairings have board 9" in command("tag", folder, "Result=1-0", "--board", 9).err
    assert (
        command("tag", folder, "Result=1-0", "--board", 1).out
        == "Game 1 has only a result.\ngame 1 (round 2, board 1, Bishop - Knight): 1-0\n"
    )
    assert counts(archive) == {"result": 1, "missing": 1}


def test_a_late_sheet_can_be_given_a_board_that_has_only_a_result(archive, ingest):
    archive.edit(type_in, missing(archive, 1), "", "1-0")
    assert "Boards missing: 1" in ingest("--round", 2, a=picture(SHORT)).out
    with archive.open() as db:
        archive.edit(tag_games, [2], open_boards(db)[0].tags)
    entry, _ = only_game(archive)
    assert (entry.first, entry.result, entry.status) == ("Bishop", "1-0", "ready")


@pytest.mark.parametrize(
    ("tags", "moves"),
    [
        ('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40"]', "40... Kd7 41. e4 (41. e3 Kd6) Ke6 $2"),
        ('[Game "Othello"]', "1. f5 d6 2. c3 d3"),
        ('[Game "Chinese Chess"]', "1. h2e2 h9g7 2. h0g2 i9h9"),
    ],
)
def test_any_game_from_any_start_comes_out_as_it_went_in(ingest, command, folder, tmp_path, tags, moves):
    (path := tmp_path / "game.pgn").write_text(f'{tags}\n[Result "1-0"]\n\n{moves} 1-0\n')
    ingest(path)
    assert command("export", folder).out == command("convert", path).out != ""


@pytest.mark.parametrize(
    ("position", "games"),
    [("3k5/9/9/9/9/9/9/9/9/R3K4", 0), ("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR", 1)],
)
def test_xiangqi_from_a_set_up_position_is_refused(ingest, folder, tmp_path, position, games):
    (path := tmp_path / "game.pgn").write_text(
        f'[Game "Chinese Chess"]\n[FEN "{position} w - - 0 1"]\n\n1. a0a1 *'
    )
    assert ("from a set-up position" in ingest(path).out) != games == len(games_in(folder))


def test_a_typed_game_is_corrected_like_any_other_and_can_be_undone(archive, command, folder):
    with pytest.raises(MoveError):
        archive.edit(type_in, missing(archive, 2), "1. e4 e4", "")
    archive.edit(type_in, missing(archive, 2), "1. e4 e5 2. Sf3 Sc6 3. Lb5 a6", "")
    assert (only_game(archive)[0].first, only_game(archive)[0].status) == ("Castle", "ready")
    answer(archive, "move", 1, "d4")
    assert doubts(archive) == [(0, "3w Bb5 cannot be played here, and a6 would follow")]
    answer(archive, "move", 1, "e3")
    assert games_in(folder)[0][1] == ["e3", "e5", "Nf3", "Nc6", "Bb5", "a6"]
    for _ in range(3):
        command("undo", folder)
    assert counts(archive) == {"missing": 2}


def test_a_game_that_is_being_played_in_is_not_ready_until_it_is_ended(archive):
    archive.edit(type_in, missing(archive, 2), "", "")
    assert doubts(archive) == [(0, "it has no moves yet")]
    answer(archive, "move", 1, "e4")
    answer(archive, "move", 2, "e5")
    assert doubts(archive) == [(0, "the moves stop: does the game end here?")]
    answer(archive, "comment", 2, "White left")
    answer(archive, "end", 3)
    entry, found = only_game(archive)
    assert entry.status == "ready" and "e5 { White left } 0-1" in found.record.pgn()


def test_an_illegal_move_that_was_played_ends_the_legal_game(archive, ingest, command, folder):
    ingest("--round", 2, a=picture([*SHORT, "Ke5", "O-O", "Nf3"], tags={"Board": "1", **WON}))
    assert dict(only_game(archive)[1].line.illegal) == {9: "Ke5"}
    answer(archive, "played", 9, "Ke5")
    exported = " ".join(command("export", folder).out.split())
    assert "Be7 { move 5, Ke5, was played and is not legal; then, unchecked: O-O Nf3 } 1-0" in exported
    command("undo", folder)
    assert "was played" not in command("export", folder, "--all").out


def test_an_earlier_move_is_not_rewritten_to_make_a_played_move_legal(archive, ingest, folder):
    written = str.split("e4 e5 Nf3 Nc6 d3 Nf6 Bb5 a6 Bxc6 dxc6 O-O Bd6")
    ingest("--round", 2, a=picture(written, tags={"Board": "1", **WON}))
    for _ in written:
        found = only_game(archive)[1]
        if 7 in dict(found.line.illegal):
            break
        first = found.record.findings[0].ply
        answer(archive, "move", first, written[first - 1])
    answer(archive, "played", 7, "Bb5")
    assert games_in(folder)[0][1] == written[:6] and only_game(archive)[0].status == "ready"


def test_a_comment_stays_with_its_cell_and_can_be_replaced(archive, ingest):
    ingest("--round", 2, a=picture(SHORT, tags={"Board": "1", **WON}))

    def comment(ply, text):
        answer(archive, "comment", ply, text)
        return dict(only_game(archive)[1].line.comments)

    comment(7, "first")
    assert comment(7, "a {pin}\n") == {7: "a {pin}"}
    answer(archive, "insert", 3, "h3")
    answer(archive, "insert", 4, "a6")
    assert "Bg5 { a (pin) }" in only_game(archive)[1].record.pgn()
    assert comment(9, "") == {}


def test_a_live_file_that_goes_back_to_an_earlier_version_is_followed(archive, live):
    for result in ("1-0", "0-1", "1-0"):
        assert archive.ingest(live(SHORT, result)).added == 1
        assert only_game(archive)[0].result == result
    assert archive.ingest(live(SHORT)).added == 0


def test_a_result_for_a_board_with_no_game_comes_before_the_pairings(archive, command, folder):
    assert command("tag", folder, "Result=1-0", "--board", 2, "--event", "Typo").code == 2
    assert command("tag", folder, "Result=1-0", "--board", 2).code == 0
    assert [(game.result, game.status) for game in archive.games()] == [("1-0", "result")]


def test_the_table_has_an_unchecked_games_result_only_where_the_pairings_have_the_same(
    archive, ingest, tmp_path
):
    ingest("--round", 2, a=picture(UNCLEAR, tags={"Board": "2"}))
    archive.edit(tag_games, [1], {"Result": "1-0"})
    assert "1–0" not in archive.export(tmp_path / "results.csv").decode()


def test_an_unknown_way_to_find_the_boards_is_refused(archive, live):
    with pytest.raises(OptionError, match="names or order"):
        archive.ingest(live(SHORT), boards_from="name")


def test_a_legal_move_is_not_taken_for_an_illegal_one(archive, ingest, live):
    ingest(live(SHORT))
    with pytest.raises(MoveError, match="is legal there"):
        answer(archive, "played", 3, SHORT[2])
    assert only_game(archive)[0].plies == len(SHORT)


@pytest.mark.parametrize(
    ("movetext", "doubt"),
    [
        ("1. f3 e5 2. g4 Qh4# 1-0", "0-1 by the final position, 1-0 by game.pgn"),
        ("1. e4 e5 0-1", "1-0 by game.pgn, 0-1 by a note after the last move"),
    ],
)
def test_a_file_that_contradicts_its_own_result_is_asked_about(
    ingest, command, folder, tmp_path, movetext, doubt
):
    (path := tmp_path / "game.pgn").write_text(f'[Event "Open"]\n[Result "1-0"]\n\n{movetext}\n')
    ingest(path)
    assert doubts(Archive(folder)) == [(0, f"the results disagree: {doubt}")]
    command("tag", folder, "Result=1-0")
    exported = command("export", folder).out
    assert '[Result "1-0"]' in exported and "WrittenResult" not in exported


def test_a_result_that_stays_from_earlier_pairings_does_not_settle_new_colours(
    archive, ingest, live, tmp_path
):
    for row in ("Bishop,Knight,1-0", "Knight,Bishop,"):
        (path := tmp_path / "again.csv").write_text(f"Round,Board,White,Black,Result\n2,1,{row}\n")
        ingest(live(SHORT), "--pairings", path)
    assert [one.kind for one in only_game(archive)[1].record.findings] == ["whose_result"]
    path.write_text("Round,Board,White,Black,Result\n2,1,Knight,Bishop,0-1\n")
    ingest("--pairings", path)
    assert (only_game(archive)[0].status, only_game(archive)[0].result) == ("ready", "0-1")


def test_an_export_replaces_neither_the_pairings_nor_a_file_of_games(
    archive, ingest, command, live, tmp_path
):
    ingest(games := live(SHORT))
    for path in (games, tmp_path / "pairings.csv"):
        before, run = path.read_bytes(), command("export", archive.folder, "-o", path)
        assert (run.code, path.read_bytes()) == (10, before) and "was read into this archive" in run.err


def test_an_export_that_lies_among_the_scans_can_be_written_again(archive, ingest, live, tmp_path):
    ingest(live(SHORT))
    (scans := tmp_path / "among").mkdir()
    first = archive.export(scans / "round.pgn")
    archive.ingest(scans)
    assert archive.export(scans / "round.pgn", all=True) == first
