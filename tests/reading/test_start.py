import numpy as np
import pytest

import scoresheet
from scoresheet.errors import DifferentGamesError, InputError, OptionError
from training.fill import BlankSheet
from training.hands import Hands
from written import foreign_form, moves_of, saved

SHUFFLED = "nbrkbrqn/pppppppp/8/8/8/8/PPPPPPPP/NBRKBRQN w KQkq - 0 1"
SHUFFLED_GAME = "f4 d5 c3 Nb6 e4 Bb5 d3 f6 Ng3 dxe4 Qd4+ Qd5 Nxe4 Qxd4 cxd4 Nd5 Bd2 b6 O-O O-O Bc2 c6"
ADJOURNED = "8/5pk1/6p1/R7/5P2/r5P1/6K1/8 b - - 3 41"
ADJOURNED_GAME = "Rb3 Kh3 Rb1 Ra7 Kf6 Ra6+ Kf5 Ra5+ Ke4 Ra7 f6 Ra4+ Kf3"


def own_sheet_from(fen, texts, path):
    rng, blank = np.random.default_rng(0), BlankSheet(scoresheet.print_sheets(tags={"FEN": fen}).pdf, dpi=150)
    return saved(blank.fill(Hands().pick(rng, haste=0.15), rng, texts), path)


def test_our_sheet_gives_its_own_start(tmp_path):
    record = scoresheet.read(own_sheet_from(SHUFFLED, SHUFFLED_GAME.split(), tmp_path / "sheet.png"))
    assert moves_of(record) == SHUFFLED_GAME.split()
    assert {"Variant": "Chess960", "SetUp": "1", "FEN": SHUFFLED}.items() <= record.to_dict()["tags"].items()


def test_moves_are_shown_and_fixed_by_the_numbers_of_the_position(tmp_path, command):
    sheet = own_sheet_from(ADJOURNED, ["", *ADJOURNED_GAME.split()], tmp_path / "sheet.png")
    run = command("read", sheet, "--fix", "47b=Kd3", "--plain")
    assert "41... Rb3 42. Kh3" in run.out and "Kd3 *" in run.out
    assert "41...Rb3 42.Kh3" in run.err


def test_another_clubs_form_takes_its_start_from_a_tag(tmp_path):
    form = saved(foreign_form(SHUFFLED_GAME.split(), seed=21, rows=10, blocks=2).grey, tmp_path / "form.png")
    record = scoresheet.read(form, tags={"fen": "NBRKBRQN"})
    assert (moves_of(record), record.tags["FEN"]) == (SHUFFLED_GAME.split(), SHUFFLED)


def test_sheets_printed_for_different_starts_are_different_games(tmp_path):
    sheets = [own_sheet_from(fen, ["e4", "e5"], tmp_path / f"{fen}.png") for fen in ("0", "1")]
    with pytest.raises(DifferentGamesError, match="printed for different games"):
        scoresheet.read(sheets)


def test_a_bad_start_is_refused_before_any_picture_is_opened():
    with pytest.raises(InputError, match="the FEN tag '8/8' is not a position"):
        scoresheet.read("missing.png", tags={"FEN": "8/8"})
    with pytest.raises(OptionError, match="cannot start from a set-up position"):
        scoresheet.read("missing.png", game="xiangqi", tags={"FEN": SHUFFLED})
