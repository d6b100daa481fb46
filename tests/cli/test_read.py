import io
import json

import numpy as np
import pytest
from PIL import Image

from scoresheet import print_sheets
from written import SAMPLES, own_sheet, sample_moves, saved

# Either knight can go to d2, and nothing later says which did.
AMBIGUOUS = ["d4", "d5", "Nf3", "Nf6", "e3", "e6", "c4", "c6", "a3", "Nd7", "h3", "h6"]


@pytest.fixture(scope="module")
def doubtful(tmp_path_factory):
    return saved(own_sheet(AMBIGUOUS), tmp_path_factory.mktemp("sheets") / "doubtful.png")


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
    run = command("read", doubtful)
    assert "5b Nbd7 is doubtful" in run.err and "Nfd7" in run.err and "doubtful" in run.out
    assert "doubtful" not in command("read", doubtful, "--plain").out
    fixed = command("read", doubtful, "--fix", "5b=Nfd7").out
    assert "Nfd7" in fixed and "doubtful" not in fixed


@pytest.mark.parametrize(("typed", "move"), [("\n", "Nbd7"), ("2\n", "Nfd7"), ("Ke2\nNfd7\n", "Nfd7")])
def test_interactive_takes_enter_a_digit_or_a_move_and_asks_again_after_an_illegal_one(
    command, doubtful, monkeypatch, typed, move
):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    run = command("read", doubtful, "--interactive")
    assert f"a3 {move} 6." in run.out


def test_interactive_keeps_the_doubt_when_input_ends(command, doubtful, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    run = command("read", doubtful, "--interactive")
    assert run.code == 0 and "doubtful" in run.out


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (None, 3, "no such file"),
        (b"", 3, "empty"),
        (b"1. e4 e5", 3, "not a JPEG"),
        ("white", 5, "blank"),
        ("form", 6, "blank"),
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


@pytest.mark.parametrize(
    "option",
    [
        ("--fix", "Nf3"),
        ("--fix", "0x=Nf3"),
        ("--tag", "White"),
        ("--corners", "1,2"),
        ("--engine", "eyes"),
        ("--language", "xx"),
    ],
)
def test_a_malformed_option_is_refused(command, option):
    run = command("read", SAMPLES / "scan.png", *option)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
