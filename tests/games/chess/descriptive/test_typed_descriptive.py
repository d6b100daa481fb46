import random

import chess
import pytest

from scoresheet import convert
from scoresheet.errors import MoveError
from scoresheet.games import get_game
from scoresheet.games.chess.rules import start_tags
from scoresheet.games.record import GameRecord, Move

ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+ Bd2 Bxd2+ Nbxd2 d5 exd5 Nxd5 O-O O-O"


def moves(text, **options):
    (record,) = convert(text, **options)
    assert not record.warnings
    return record.text("san").strip()


def played(fen, text):
    return moves(f'[FEN "{fen}"]\n1. {text}', language="descriptive")


@pytest.mark.parametrize(
    "text",
    [
        "1. P-K4 P-K4 2. Kt-KB3 Kt-QB3 3. B-B4 B-B4 4. P-B3 Kt-B3 5. P-Q4 PxP 6. PxP B-Kt5ch 7. B-Q2 BxB ch "
        "8. QKtxB P-Q4 9. PxP KKtxP 10. Castles KR Castles",
        "1. P - K 4 P - K 4 2. Kt - K B 3 Kt - Q B 3 3. B - B 4 B - B 4 4. P - B 3 Kt - B 3 5. P - Q 4 P x P "
        "6. P x P B - Kt 5 ch 7. B - Q 2 B x B ch 8. Q Kt x B P - Q 4 9. P x P K Kt x P 10. O - O O - O",
        "PK4 PK4 NKB3 NQB3 BB4 BB4 PB3 NB3 PQ4 PxP PxP BN5+ BQ2 BxB+ N/1xB PQ4 PxP N(KB3)xP 0-0 0-0",
        "1.p-k4 p-k4 2.n-kb3 n-qb3 3.b-b4 b-b4 4.p-b3 n-b3 5.p-q4 kpxp 6.bpxp b-n5 7.b-q2 bxb 8.qnxb p-q4 "
        "9.pxqp nxp(q4) 10.o-o o-o",
        "1 P to K4 P to K4 2 N to KB3 N to QB3 3 B B4 B B4 4 P B3 N B3 5 P Q4 P takes P 6 P takes P B N5 "
        "7 B Q2 B×B 8 QN×B P–Q4 9 P×P KN×P 10 Castles Castles",
        "1. P4R P4R 2. C3AR C3AD 3. A4A A4A 4. P3A C3A 5. P4D PxP 6. PxP A5C+ 7. A2D AxA j 8. CDxA P4D "
        "9. PxPD CRxP 10. Enroque 0-0",
        "1. P 4 R P 4 R 2. C 3 A R C 3 A D 3. A 4 A A-4A 4. P 3 A C 3 A 5. P 4 D P x P 6. P x P A 5 C "
        "7. A 2 D A x A 8. C(1C) x A P 4 D 9. P x P C R x P 10. 0-0 0-0",
    ],
)
@pytest.mark.parametrize("language", [None, "descriptive"])
def test_every_house_style_gives_the_same_game(text, language):
    assert moves(text, language=language) == ITALIAN
    assert convert(text)[0].language == "descriptive"


@pytest.mark.parametrize(
    ("fen", "text", "san"),
    [
        ("3r4/4P3/8/8/8/k7/8/K7 w - - 0 1", "P-K8(Q)", "e8=Q"),
        ("3r4/4P3/8/8/8/k7/8/K7 w - - 0 1", "P - K 8 = Kt", "e8=N"),
        ("3r4/4P3/8/8/8/k7/8/K7 w - - 0 1", "PxR(R)", "exd8=R"),
        ("3r4/4P3/8/8/8/k7/8/K7 w - - 0 1", "P8R=D", "e8=Q"),
        ("7k/8/8/3R4/8/8/8/R6K w - - 0 1", "R(1)-Q1", "Rad1"),
        ("7k/8/8/3R4/8/8/8/R6K w - - 0 1", "R/5-Q", "Rdd1"),
        ("7k/8/8/3R4/8/8/8/R6K w - - 0 1", "R(R1)-Q sq", "Rad1"),
        ("7k/8/8/1p1pP3/2P5/8/8/7K w - d6 0 1", "PxP e.p. K-N1", "exd6 Kg8"),
        ("7k/8/8/1p1p4/2P5/8/8/7K w - - 0 1", "PxKtP", "cxb5"),
        ("7k/8/8/1p1p4/2P5/8/8/7K w - - 0 1", "PxP(Q4)", "cxd5"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "Castles QR K-B2", "O-O-O Kf7"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w Kkq - 0 1", "Castles QR-Kt1", "O-O Rb8"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w Kkq - 0 1", "Castles K - Q 2", "O-O Kd7"),
    ],
)
def test_a_move_may_say_which_man_and_what_it_becomes(fen, text, san):
    assert played(fen, text) == san


def test_the_kings_knight_keeps_its_name_on_the_other_wing():
    text = "1. N-KB3 P-KR3 2. N-Q4 P-KR4 3. N-N3 P-R5 4. N-B3 P-R6 5. N-K4 PxP 6. KN-QB5"
    assert moves(text).split()[-1] == "Nbc5"


def test_later_play_settles_an_ambiguous_move_and_nothing_else_does():
    assert moves("1. P-K4 P-K4 2. N-B3 N-QB3 3. NxP") == "e4 e5 Nf3 Nc6 Nxe5"
    with pytest.raises(MoveError, match=r"2\.N-B3 is ambiguous: Nc3 or Nf3"):
        convert("1. P-K4 P-K4 2. N-B3 N-QB3")
    with pytest.raises(MoveError, match="ambiguous: c4 or f4"):
        convert("1. P-B4")


def test_a_fault_is_named_in_the_games_own_notation():
    with pytest.raises(MoveError, match=r"2\.N-KB4 is illegal"):
        convert("1. P-K4 P-K4 2. N-KB4 N-QB3")
    with pytest.raises(MoveError, match=r"2\.Z-KB3 is not a move in descriptive notation"):
        convert("1. P-K4 P-K4 2. Z-KB3 N-QB3 3. B-N5")


def test_a_slip_is_mended_and_flagged():
    (record,) = convert("1. P-K4 P-K4 2. Kt-KB4 Kt-QB3 3. B-Kt5 P-QR3 4. BxKt QPxB 5. KtxP", repair=True)
    assert [move.move for move in record.moves if move.flagged] == ["Nf3"]
    assert record.language == "descriptive"


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("1. e4 e5 2. Qh5 Nc6 3. QxKP+", "Qxe5+"),
        ("1. e4 d5 2. c4 e6 3. BPxP", "cxd5"),
        ("1. e4 e5 2. Dh5 Cc6 3. DxPR+", "Qxe5+"),
    ],
)
def test_an_algebraic_game_may_have_a_descriptive_capture(text, last):
    assert moves(text).split()[-1] == last
    assert convert(text)[0].language != "descriptive"


def test_an_algebraic_game_in_capitals_stays_algebraic():
    assert moves("1. E4 E5 2. NF3 NC6 3. BB5 A6") == "e4 e5 Nf3 Nc6 Bb5 a6"


def test_each_game_of_a_file_has_its_own_notation():
    records = convert("1. P-K4 P-QB4 2. P-QN4 1-0\n1. d4 d5 2. c4 c6 3. Qb3 b5 4. a4 a6 0-1\n1. P4D C3AR")
    assert [(each.language, len(each.moves)) for each in records] == [
        ("descriptive", 3),
        ("en", 8),
        ("descriptive", 2),
    ]


@pytest.mark.parametrize(("text", "san"), [("B-B4", "Bc4"), ("A4A", "Bc4"), ("Bb5", "Bb5"), ("n-kb3", "Nf3")])
def test_a_fix_on_a_descriptive_sheet_may_be_in_either_notation(text, san):
    assert get_game("chess").parse_move(["e4", "e5"], text, "descriptive") == san


def test_a_game_is_written_as_a_book_would_have_it():
    (record,) = convert(ITALIAN)
    assert record.text("descriptive").splitlines()[5:9] == [
        "6. PxP B-N5ch",
        "7. B-Q2 BxBch",
        "8. QNxB P-Q4",
        "9. PxP KNxP",
    ]
    assert record.text("descriptive-es").startswith("1. P4R P4R\n2. C3AR C3AD\n")


@pytest.mark.parametrize("seed", range(12))
def test_any_legal_game_converts_to_descriptive_and_back(seed):
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 3 == 0 else chess.Board()
    tags, sans = start_tags(board), []
    while len(sans) < 220 and not board.is_game_over():
        legal = list(board.legal_moves)
        eager = [1 + 30 * (board.is_castling(move) or board.is_en_passant(move)) for move in legal]
        pushy = [1 + 3 * (board.piece_type_at(move.from_square) == chess.PAWN) for move in legal]
        sans.append(board.san_and_push(rng.choices(legal, map(int.__mul__, eager, pushy))[0]))
    record = GameRecord("chess", "en", tuple(Move(ply, san) for ply, san in enumerate(sans, 1)), tags)
    assert moves(record.text(["descriptive", "descriptive-es"][seed % 2])).split() == sans
