import pytest

from stacks import ENGLISH, MATE, QUIET, WON, blank, boards_in, games_in, picture, write

HEAD = "Round,Board,White,WhiteFideId,Black,BlackFideId\n"
CODE = {"Round": "1", "Board": "1", "White": "Zugzwong, Ann", "Black": "Knight, Bo"}


@pytest.fixture
def pair(ingest, tmp_path):
    def run(rows, *more, **pictures):
        (path := tmp_path / "pairings.csv").write_text(HEAD + rows)
        return ingest("--pairings", path, *more, **pictures)

    return run


def traces(folder, word):
    return [path.name for path in folder.rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


@pytest.fixture
def namesakes(pair):
    rows = '1,1,"Li, Wei",11,Knight,\n1,2,"Wei, Li",22,Gambit,\n1,3,"Li, Na",33,"Li, Na",44'
    boards = enumerate((MATE, QUIET[:6], ENGLISH[:6]), 1)
    pair(rows, **{f"b{board}": picture(moves, tags={"Board": str(board), **WON}) for board, moves in boards})


def test_a_name_as_written_comes_before_one_in_another_order(namesakes, command, folder):
    assert "Wei, Li" not in command("export", folder, "--player", "Li, Wei").out
    assert command("remove", folder, "--player", "Li, Wei", "--yes").code == 0
    assert [one.first for one, _, _ in games_in(folder)] == ["Wei, Li", "Li, Na"]


@pytest.mark.parametrize(("name", "ids"), [("Li, Na", ("33", "44")), ("Wei Li", ("11", "22"))])
def test_a_name_that_fits_two_people_is_refused_and_an_id_is_taken(namesakes, command, folder, name, ids):
    for run in (
        command("export", folder, "--player", name),
        command("remove", folder, "--player", name, "--yes"),
    ):
        assert run.code == 2 and all(f"ID {id}" in run.err for id in ids)
    assert command("export", folder, "--player", ids[1]).out.count("[White ") == 1
    assert command("remove", folder, "--player", ids[1], "--yes").code == 0 and len(games_in(folder)) == 2


def test_the_name_goes_from_unwritten_sheets_old_pairings_and_comments(
    pair, ingest, command, folder, tmp_path
):
    pages = [
        picture([], code=CODE),
        picture([], code=CODE, page=2),
        picture(MATE, tags={"Board": "2"}),
        blank(),
    ]
    files = [write(tmp_path / "stack.tif", *pages), tmp_path / "notes.pgn"]
    files[1].write_text('[White "Pin"]\n\n1. g3 { as Ann Zugzwang plays it } e5 { A. Zugzwang } 1-0')
    rows = '1,1,"Zugzwong, Ann",,"Knight, Bo",\n1,2,Castle,,Gambit,'
    pair(rows, *files)
    pair(rows := rows.replace("wong", "wang"))
    assert command("remove", folder, "--player", "Zugzwang, Ann", "--yes").code == 0
    left = boards_in(folder)
    assert traces(folder, "ugzw") == [] and [one.first for one in left] == ["Castle", "Pin"]
    assert "{ as … plays it }" in command("export", folder, "--all").out

    assert "0 files added" in pair(rows, *files).out
    ingest(tmp_path)
    assert traces(folder, "ugzw") == [] and boards_in(folder) == left


def test_the_file_that_is_kept_up_to_date_loses_the_game_too(ingest, command, folder, tmp_path, monkeypatch):
    ingest(a=picture(MATE, code=CODE))
    live, seen = tmp_path / "live.pgn", []

    def wait(_):
        seen.append("Zugzwong" in live.read_text("utf-8"))
        if seen[1:]:
            raise KeyboardInterrupt
        command("remove", folder, "--player", "Zugzwong, Ann", "--yes")

    monkeypatch.setattr("scoresheet.archive.watching.sleep", wait)
    command("export", folder, "-o", live, "--watch")
    assert seen == [True, False]


@pytest.mark.parametrize("meanwhile", [("pairings", 1, "--round", 2), ("undo",)])
def test_old_pairings_bring_no_name_back_whatever_became_of_their_list(pair, command, folder, meanwhile):
    pair(rows := '1,1,"Zugzwang, Ann",,Knight,\n1,2,Castle,,Gambit,')
    command(meanwhile[0], folder, *meanwhile[1:])
    assert command("remove", folder, "--player", "Zugzwang, Ann", "--yes").code == 0
    assert "1 left out" in pair(rows).out and traces(folder, "ugzw") == []
    pair("1,1,Newcomer,,Knight,")
    assert "Newcomer" in [one.first for one in boards_in(folder)]


def test_a_like_name_that_stays_is_named_first(pair, command, folder):
    pair('1,1,"Zugzwang, Ann",,Knight,\n2,1,Ann Zugzwang,,Gambit,')
    assert (
        "may be the same person: Ann Zugzwang"
        in command("remove", folder, "--player", "Zugzwang, Ann", "--yes").out
    )


def test_a_name_goes_from_the_title_of_other_boards_too(pair, command, folder):
    pair('1,1,"Zugzwang, Ann",,Knight,\n1,2,Castle,,Gambit,', "--tag", "Event=Ann Zugzwang Simul")
    assert command("remove", folder, "--player", "Zugzwang, Ann", "--yes").code == 0
    assert traces(folder, "Zugzwang") == [] and "Simul" in command("pairings", folder).out
