"""A scanner's folder. Each step of a script is done between two looks at it."""

import io

import pytest

import stacks
from scoresheet.archive import watching
from stacks import ENGLISH, MATE, SPANISH, WON, games_in, picture, write


@pytest.fixture
def scanner(tmp_path):
    (tmp_path / "scanner").mkdir()
    return tmp_path / "scanner"


@pytest.fixture
def watch(monkeypatch, command, folder, scanner):
    stacks.replace_models(monkeypatch)

    def run(script, *options):
        def sleep(_):
            if next(script, "over") == "over":
                raise KeyboardInterrupt

        monkeypatch.setattr(watching, "sleep", sleep)
        return command("ingest", folder, scanner, "--watch", *options)

    return run


def test_files_are_read_as_they_arrive_for_the_pairings_round(watch, folder, scanner, tmp_path):
    def script():
        yield from range(3)
        write(scanner / "later" / "b.png", picture(ENGLISH, tags={"Board": "2", **WON}))
        (scanner / "c.png.part").write_bytes(b"not yet")
        yield from range(4)

    write(scanner / "a.png", picture(MATE, tags={"Board": "1"}))
    (pairings := tmp_path / "r3.csv").write_text(
        "Round,Board,White,Black\n3,1,Bishop,Knight\n3,2,Castle,Gambit\n"
    )
    run = watch(script(), "--pairings", pairings)
    assert run.code == 0 and "c.png" not in run.out
    assert [(game.round, game.first) for game, *_ in games_in(folder)] == [("3", "Bishop"), ("3", "Castle")]


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "JPEG", "PDF"])
def test_a_file_is_taken_only_once_it_is_whole(scanner, tmp_path, monkeypatch, kind):
    picture(MATE).save(file := io.BytesIO(), kind)
    content, path, looks = file.getvalue(), scanner / f"scan.{kind.lower()}", []

    def sleep(_):
        looks.append(path.write_bytes(content) if len(looks) == 10 else None)

    path.write_bytes(content[: len(content) * 4 // 5])
    monkeypatch.setattr(watching, "sleep", sleep)
    assert next(watching.arrivals([scanner], tmp_path / "archive")) == [path] and len(looks) > 10


def test_a_file_that_stays_cut_short_is_refused_in_the_end(watch, scanner):
    (scanner / "cut.pdf").write_bytes(b"%PDF-1.7\n")
    assert "cut.pdf: the PDF file is truncated" in watch(iter(range(100))).out


def test_the_folders_earlier_files_keep_their_round(watch, folder, scanner):
    write(scanner / "a.png", picture(SPANISH, tags=WON))
    for round in (1, 2):
        watch(iter(range(4)), "--round", round)
    assert [game.round for game, *_ in games_in(folder)] == ["1"]


def test_only_a_folder_is_watched(command, folder, scanner):
    assert command("ingest", folder, write(scanner / "a.png", picture(MATE)), "--watch").code == 2
