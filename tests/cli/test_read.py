import io
import json
import re

import numpy as np
import pytest
from PIL import Image

from scoresheet import print_sheets
from written import SAMPLES, own_sheet, sample_moves, saved

# Either rook can go to e1, and nothing later says which did.
AMBIGUOUS = "e4 e5 Nf3 Nc6 Bc4 Bc5 Nc3 Nf6 d3 d6 Be3 Be6 Qd2 Qd7 O-O O-O Re1 h6 h3 a6"


@pytest.fixture(scope="module")
def doubtful(tmp_path_factory):
    """The arguments for a sheet with that one doubt: the other moves are pinned."""
    moves = AMBIGUOUS.split()
    pins = [f"--fix={n // 2 + 1}{'wb'[n % 2]}={move}" for n, move in enumerate(moves) if move != "Re1"]
    return [saved(own_sheet(moves), tmp_path_factory.mktemp("sheets") / "doubtful.png"), *pins]


def test_the_game_goes_to_standard_output_and_the_rest_to_standard_error(command):
    run = command("read", SAMPLES / "photo.jpg", "--tag", 'white=A "B"')
    assert run.code == 0
    assert run.out.startswith('[Event "Sample Open"]') and run.out.rstrip().endswith("1-0")
    assert '[White "A \\"B\\""]' in run.out
    assert "33 plies read" in run.err


def test_the_report_and_the_debug_picture_are_written(command, tmp_path):
    run = command(
        "read",
        SAMPLES / "scan.png",
        "-o",
        tmp_path / "game.pgn",
        "--json",
        tmp_path / "game.json",
        "--debug",
        tmp_path / "look",
    )
    report = json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))
    assert (run.code, run.out, report["language"]) == (0, "", "de")
    assert [move["move"] for move in report["moves"]] == sample_moves()
    picture = np.asarray(Image.open(tmp_path / "look" / "debug-1.png"))
    assert (picture[..., 0] != picture[..., 1]).any()


def test_a_doubt_is_shown_with_its_alternative_and_a_fix_settles_it(command, doubtful):
    run = command("read", *doubtful)
    assert "9w R" in run.err and "Rae1" in run.err and "Rfe1" in run.err and "doubtful" in run.out
    assert "doubtful" not in command("read", *doubtful, "--plain").out
    fixed = command("read", *doubtful, "--fix", "9w=Rae1").out
    assert "Rae1" in fixed and "doubtful" not in fixed


@pytest.mark.parametrize(("typed", "move"), [("\n", "1"), ("2\n", "2"), ("Ke5\nRae1\n", "Rae1")])
def test_interactive_takes_enter_a_digit_or_a_move_and_asks_again_after_an_illegal_one(
    command, doubtful, monkeypatch, typed, move
):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    run = command("read", *doubtful, "--interactive")
    offered = dict(re.findall(r"(\d)\) (\S+)", run.err))
    assert f"9. {offered.get(move, move)} h6" in run.out.replace("\n", " ")


def test_interactive_keeps_the_doubt_when_input_ends(command, doubtful, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    run = command("read", *doubtful, "--interactive")
    assert run.code == 0 and "doubtful" in run.out


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (None, 3, "no such file"),
        (b"", 3, "empty"),
        (b"1. e4 e5", 3, "not a JPEG"),
        ("white", 5, "blank"),
        ("form", 6, "no moves"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_output_alone(command, tmp_path, content, code, cause):
    path, output = tmp_path / "input", tmp_path / "game.pgn"
    if content == "white":
        Image.new("L", (900, 1200), 255).save(path, "PNG")
    elif content is not None:
        path.write_bytes(print_sheets().pdf if content == "form" else content)
    output.write_text("precious")
    run = command("read", path, "-o", output)
    assert (run.code, run.err.count("\n"), output.read_text()) == (code, 1, "precious")
    assert str(path) in run.err and cause in run.err


def test_no_question_is_asked_for_a_format_that_the_game_does_not_have(command, doubtful):
    run = command("read", *doubtful, "--interactive", "--to", "ggf")
    assert (run.code, run.err.count("\n")) == (2, 1) and "ggf" in run.err
