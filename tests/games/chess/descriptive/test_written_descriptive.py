from dataclasses import replace

import numpy as np
import pytest

from scoresheet.correction import correct
from scoresheet.evidence import Evidence, evidence_from_text
from scoresheet.games import get_game
from scoresheet.games.chess.descriptive.spelling import DIALECTS

CHESS = get_game("chess")
GAME = """
e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7
Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#
"""


def read(cells, **options):
    record = correct(CHESS, [evidence_from_text(cells)], **options)
    return record, [move.move for move in record.moves if not move.flagged]


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("language", [None, "descriptive"])
def test_every_dialect_is_found_and_read_without_a_doubt(dialect, language):
    record, sure = read(CHESS.spell(GAME.split(), dialect), language=language)
    assert (record.language, sure) == ("descriptive", GAME.split())


def test_the_habits_of_old_sheets_are_read():
    cells = (
        "PK4,PK4,Kt-B3,Kt-QB3,B-Kt5,Kt-B3,Castles,KtxP,R-K,Kt-Q3,KtxKP,B-K2,B-B sq,Kt(B3)xKt,RxKt,Castles KR"
    )
    assert (
        " ".join(read(cells.split(","))[1])
        == "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 Re1 Nd6 Nxe5 Be7 Bf1 Nxe5 Rxe5 O-O"
    )


def test_a_move_that_nothing_settles_is_flagged_with_its_rival():
    record, _ = read(["P-K3", "P-K3", "P-Q3", "P-Q3", "P-R3", "B-K2", "B-K2", "K-B1"])
    assert record.moves[4].flagged
    assert {record.moves[4].move, record.moves[4].alternatives[0].move} == {"a3", "h3"}


def test_a_fix_may_be_descriptive():
    record, _ = read(["P-K3", "P-K3", "P-Q3", "P-Q3", "P-R3", "B-K2"], fixes={5: "P-QR3"})
    assert record.moves[4].move == "a3"


@pytest.mark.parametrize(
    ("cells", "capture"),
    [
        ("e4 e5 Qh5 Nc6 QxKP+ Be7", "Qxe5+"),
        ("e4 e5 Qh5 Nc6 QxBP+ Kxf7", "Qxf7+"),
        ("e4 e5 Qh5 Nc6 QxRP Nf6", "Qxh7"),
        ("e4 d5 c4 e6 BPxP Nf6", "cxd5"),
        ("e4 d5 c4 e6 KPxP Nf6", "exd5"),
        ("e4 e5 Nf3 Nf6 KtxP d6", "Nxe5"),
        ("e4 e5 Dh5 Cc6 DxPA+ Rxf7", "Qxf7+"),
    ],
)
def test_an_algebraic_sheet_may_have_a_descriptive_capture(cells, capture):
    assert read(cells.split())[0].moves[4].move == capture


def test_a_hand_that_the_reader_forces_into_algebraic_letters_is_still_followed():
    cells = "Ph4 Ph4 NKf3 Pθ3 Pg4 Bh5 PxP BxN QxB PxP BQb4 NKb3 QQh3 Qh2 Nb3 Pb3 BKh5 Ph4 NxP PxN"
    record, _ = read(cells.split())
    assert (record.language, [move.move for move in record.moves][:16]) == ("descriptive", GAME.split()[:16])


def in_a_strange_hand(cells: list[str], clear: int) -> Evidence:
    """After the clear cells, the reader gives four fifths of each character to a letter of no move."""
    page = evidence_from_text(cells)
    chances = np.exp(page.log_probs)
    lost = 0.8 * chances[clear:, :, 1:]
    chances[clear:, :, 1:] -= lost
    chances[clear:, :, page.alphabet.index("y") + 1] += lost.sum(axis=2)
    return replace(page, log_probs=np.log(chances))


def test_a_game_is_followed_where_the_reader_gives_every_move_a_small_chance():
    record = correct(CHESS, [in_a_strange_hand(CHESS.spell(GAME.split(), "descriptive"), clear=10)])
    assert [move.move for move in record.moves] == GAME.split()


def test_such_moves_in_no_order_are_not_taken_for_the_rest_of_the_game():
    cells = CHESS.spell(GAME.split(), "descriptive")
    record = correct(CHESS, [in_a_strange_hand(cells[:10] + cells[:9:-1], clear=10)])
    assert not record.complete
    assert all(move.flagged for move in record.moves[10:])
