"""Print, fill in, photograph and read, for each sheet and notation of Othello and xiangqi."""

import re

import cv2
import numpy as np
import pytest

import scoresheet
from benchmarks.game_sheets import KINDS, Sample, photographs
from scoresheet.errors import NoMovesError
from training.fill import rasterise
from training.hands import Hands

GAMES = {
    "othello": re.findall("..", "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7c5b4e8d8b5c6b6"),
    "xiangqi": re.findall("....", "h2e2h9g7h0g2i9h9i0h0b9c7c3c4g6g5h0h6h7i7h6g6i7i8b2d2c7e8a0a1i8g8"),
}


def read(tmp_path, grey, **options):
    (tmp_path / "sheet.png").write_bytes(cv2.imencode(".png", grey)[1].tobytes())
    return scoresheet.read(tmp_path / "sheet.png", **options)


@pytest.mark.parametrize("name", ["othello-list", "othello-diagram", "wxf", "iccs"])
def test_a_photo_of_a_handwritten_sheet_gives_its_game_with_no_options(name, tmp_path):
    kind, rng = KINDS[name], np.random.default_rng(1)
    (photo,) = photographs(kind, Sample(GAMES[kind.game]), Hands().pick(rng), rng)
    record = read(tmp_path, photo)
    assert (record.game, [move.move for move in record.moves]) == (kind.game, GAMES[kind.game])


@pytest.mark.parametrize("language", ["chinese", "traditional"])
def test_a_sheet_printed_in_chinese_is_read(language, tmp_path):
    (tmp_path / "game.txt").write_text(" ".join(GAMES["xiangqi"]))
    printout = scoresheet.print_sheets(game="xiangqi", from_pgn=tmp_path / "game.txt", language=language)
    record = read(tmp_path, rasterise(printout.pdf, dpi=150))
    assert (record.language, [move.move for move in record.moves]) == ("chinese", GAMES["xiangqi"])


def test_a_diagram_with_no_code_is_found_even_upside_down(tmp_path):
    (tmp_path / "game.txt").write_text("".join(GAMES["othello"]))
    page = rasterise(
        scoresheet.print_sheets(template="othello-diagram", from_pgn=tmp_path / "game.txt").pdf, dpi=100
    )
    board = page[len(page) // 5 : -len(page) // 10]
    record = read(tmp_path, board[::-1, ::-1], game="othello")
    assert [move.move for move in record.moves] == GAMES["othello"]


def test_a_page_whose_code_is_lost_takes_its_game_from_another_page(tmp_path):
    (tmp_path / "game.txt").write_text(" ".join(GAMES["xiangqi"]))
    printout = scoresheet.print_sheets(game="xiangqi", from_pgn=tmp_path / "game.txt", language="zh")
    blotted = rasterise(printout.pdf, dpi=150)
    blotted[120:330, -260:-50] = 255
    cv2.imwrite(tmp_path / "front.png", blotted)
    cv2.imwrite(
        tmp_path / "back.png", rasterise(scoresheet.print_sheets(game="xiangqi", pages=2).pdf, 1, 150)
    )
    with pytest.raises(NoMovesError, match="not with moves of chess"):
        scoresheet.read(tmp_path / "front.png")
    record = scoresheet.read([tmp_path / "front.png", tmp_path / "back.png"])
    assert [move.move for move in record.moves] == GAMES["xiangqi"]


def test_a_sheet_can_be_read_turned_to_start_at_f5(command, tmp_path):
    (tmp_path / "game.txt").write_text("e6f4c3c4d3d6f6c6f5g5g4f7")
    page = rasterise(scoresheet.print_sheets(game="othello", from_pgn=tmp_path / "game.txt").pdf, dpi=120)
    assert [move.move for move in read(tmp_path, page, normalize=True).moves] == GAMES["othello"][:12]
    run = command("read", tmp_path / "sheet.png", "--normalize", "--to", "compact")
    assert run.out.strip() == "".join(GAMES["othello"][:12]) and "1.e6 2.f4" in run.err
