import hashlib
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from reviewing import fixed, moves, reviewing
from scoresheet import Archive
from scoresheet.archive.store import migrations
from scoresheet.archive.store.originals import original_path
from scoresheet.files.places import DATABASE
from stacks import MATE, QUIET, boards_in, games_in, picture
from written import SAMPLES

FORMAT_1, FORMAT_7 = (Path(__file__).with_name(f"format-{number}") for number in (1, 7))
LATEST = max(migrations.MIGRATIONS)


def query(database, sql):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql).fetchall()


def contents(database):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("PRAGMA user_version").fetchone(), list(connection.iterdump())


def restored(folder, dump):
    folder.mkdir()
    with closing(sqlite3.connect(folder / DATABASE)) as connection:
        connection.executescript(dump)
    return folder


@pytest.fixture
def released(folder):
    return restored(folder, (FORMAT_1 / "archive.sql").read_text("utf-8"))


@pytest.fixture
def real(data, folder):
    """`real(7)` copies that format's sample to the folder, and returns its export and its log."""

    def copy(format):
        sample = data.parent / "released" / f"archive-{format}"
        shutil.copytree(sample, folder, copy_function=shutil.copyfile)
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o700)
        return [sample.with_suffix(suffix).read_text("utf-8") for suffix in (".pgn", ".log")]

    return copy


def games_of(text):
    """Each game's tags, in any order, and its movetext."""
    return [sorted(block.splitlines()) if block[0] == "[" else block for block in text.strip().split("\n\n")]


def test_a_released_archive_opens_with_its_games_and_log(released, command):
    assert games_of(command("export", released).out) == games_of((FORMAT_1 / "export.pgn").read_text("utf-8"))
    assert command("log", released).out == (FORMAT_1 / "log.txt").read_text("utf-8")
    assert query(released / DATABASE, "PRAGMA user_version") == [(LATEST,)]


def test_format_7_opens_whole_and_without_its_folders(folder, command):
    restored(folder, (FORMAT_7 / "archive.sql").read_text("utf-8"))
    exported, before = command("export", folder, "--all").out, (FORMAT_7 / "export.pgn").read_text("utf-8")
    assert games_of(exported)[2:] == games_of(before)[2:]
    assert "1-0 by 07.png, 0-1 by 07.png (2) } 1. d4" in " ".join(exported.split())
    assert "{ a pin } 4... Bb4 *" in " ".join(exported.split())
    assert command("log", folder).out == (FORMAT_7 / "log.txt").read_text("utf-8").replace(
        "Private folder/", ""
    )
    assert [(one.board, one.result) for one in boards_in(folder)][3:] == [("4", "forfeit"), ("5", "1/2-1/2")]
    with Archive(folder).open() as db:
        assert b"Private folder" not in db.as_file()
    assert (
        command("undo", folder, 7).code
        == command("undo", folder, 5).code
        == command("undo", folder, 8).code
        == 0
    )
    exported = command("export", folder, "--all").out
    assert exported.count('[Site "Hall"]') == 3 and "1. f3 e5" in exported
    assert boards_in(folder)[-1].status == "missing"


def test_a_released_result_overrules_the_pairings_until_they_have_another(folder, command, tmp_path):
    dump = (FORMAT_7 / "archive.sql").read_text("utf-8")
    given = "INSERT INTO decisions VALUES (2, 'tag Result', '0-1');"
    restored(folder, f"{dump}{given} UPDATE pairings SET result = '1-0' WHERE id = 3;")
    assert Archive(folder).record(1).doubts == ()
    (later := tmp_path / "later.csv").write_text("Round,Board,White,Black,Result\n1,3,Outpost,Tempo,draw\n")
    assert command("ingest", folder, "--pairings", later).code == 0
    assert Archive(folder).record(1).doubts == (
        "the results disagree: 1/2-1/2 by the pairings, 0-1 by an earlier answer",
    )


@pytest.mark.parametrize("format", [1, 7])
def test_a_real_released_archive_opens_unchanged(real, folder, command, format):
    exported, log = real(format)
    assert games_of(command("export", folder, "--all", "--plain").out) == games_of(exported)
    assert command("log", folder).out == log
    assert command("check", folder).code == 0


def test_every_edit_of_a_real_format_7_archive_is_undone_and_redone(real, folder, command):
    real(7)
    before = command("export", folder, "--all").out
    assert [command("undo", folder).code for _ in range(11)] == [0] * 10 + [2]
    bare = command("export", folder, "--all").out
    assert not any(text in bare for text in ("Town hall", "A remark", "Oops", "Player O"))
    assert [command("redo", folder).code for _ in range(10)] == [0] * 10
    assert command("export", folder, "--all").out == before


def test_a_real_released_archive_keeps_its_decisions_through_new_searches(real, folder, command):
    real(1)
    ready = command("export", folder, "--plain").out
    with reviewing(folder) as reviewer:
        # This one was ended by hand and fits no pairing, and that one has no result either.
        for id in (3, 5):
            game = reviewer.change(
                reviewer.change(reviewer.game(id), "reread"), "tags", tags={"Site": "Hall"}
            )
            assert game["status"] == "ready" and all(step["cells"] for step in game["steps"][:-1])
            reviewer.change(game, "undo")
        assert command("export", folder, "--plain").out == ready
        game = reviewer.game(4)
        assert (fixed(game), moves(game)[10], game["steps"][10]["cells"]) == ([11], "O-O", [])
        game = reviewer.change(reviewer.change(game, "undo"), "undo")
        assert (fixed(game), game["steps"][10]["cells"]) == ([], [{"page": 5, "cell": 10}])
        assert moves(reviewer.change(reviewer.game(3), "undo", edit=3))[20:]
        assert '[Site "Mistake"]' in reviewer.change(reviewer.game(5), "undo", edit=8)["text"]


def test_released_decisions_go_onto_every_copy(released, command):
    command("list", released)
    rows = query(
        released / DATABASE, "SELECT source, kind, name, value FROM decisions WHERE kind != 'confirm'"
    )
    each = [("move", "", "d4"), ("tag", "Site", "Club room")]
    assert rows == [(source, *row) for source in (1, 2) for row in each]


def test_a_migrated_archive_has_the_tables_of_a_new_one(released, tmp_path):
    schemas = []
    for folder in (released, tmp_path / "new"):
        with Archive(folder, create=True).open():
            schemas.append(query(folder / DATABASE, "SELECT name, sql FROM sqlite_master ORDER BY name"))
    assert schemas[0] == schemas[1]
    assert not (tmp_path / "new" / "backups").exists()


def test_the_database_is_backed_up_first(released, command):
    before = contents(released / DATABASE)
    command("list", released)
    assert contents(released / "backups" / "format-1.sqlite") == before


def test_a_ready_game_stays_ready_when_it_is_searched_again_with_a_fault(released, command, monkeypatch):
    with Archive(released).open() as archive:
        for scan in (SAMPLES / "photo.jpg", SAMPLES / "scan.png"):
            original = original_path(archive, hashlib.sha256(scan.read_bytes()).hexdigest())
            original.parent.mkdir(parents=True)
            shutil.copy(scan, original)
    monkeypatch.setattr("scoresheet.reading.scanner.grid_fault", lambda *_: "the grid is cut off")
    assert command("undo", released).out == "Undid 2: Site Club room\n"
    before = (FORMAT_1 / "export.pgn").read_text("utf-8").replace("Club room", "?")
    assert games_of(command("export", released).out) == games_of(before)


def test_a_migration_that_fails_leaves_the_archive_as_it_was(released, command, monkeypatch, tmp_path):
    before, broken = contents(released / DATABASE), tmp_path / "broken.sql"
    broken.write_text("DELETE FROM decisions;\nALTER TABLE nothing_here ADD COLUMN x;\n")
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "MIGRATIONS", {**migrations.MIGRATIONS, LATEST + 1: broken})
        assert command("list", released).code == 13
    assert contents(released / DATABASE) == before
    assert command("list", released).code == 0


def test_a_new_column_in_every_table_breaks_nothing(ingest, command, folder, monkeypatch, tmp_path):
    ingest(a=picture(QUIET))
    tables = query(
        folder / DATABASE, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    wider, pairings = tmp_path / "wider.sql", tmp_path / "pairings.csv"
    wider.write_text("".join(f"ALTER TABLE {table} ADD COLUMN extra;\n" for (table,) in tables))
    pairings.write_text("Board,White,Black\n1,Player A,Player B\n2,Player C,Player D\n")
    monkeypatch.setattr(migrations, "MIGRATIONS", {**migrations.MIGRATIONS, LATEST + 1: wider})
    assert ingest("--pairings", pairings, b=picture(MATE, tags={"Board": "1"})).code == 0
    assert {entry.first: played for entry, played, _ in games_in(folder)} == {"": QUIET, "Player A": MATE}
    assert command("export", folder).code == command("log", folder).code == 0


def test_a_newer_format_is_refused_and_left_alone(released, command):
    query(released / DATABASE, f"PRAGMA user_version = {LATEST + 1}")
    before = contents(released / DATABASE)
    run = command("list", released)
    assert run.code == 13 and f"has format {LATEST + 1}" in run.err and "upgrade scoresheet" in run.err
    assert contents(released / DATABASE) == before


def test_another_programs_database_is_refused(folder, command):
    folder.mkdir()
    query(folder / DATABASE, "CREATE TABLE recipes (name)")
    assert "belongs to another program" in command("list", folder).err
