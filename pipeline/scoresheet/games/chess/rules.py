"""Where a game starts, and what its last position decides."""

import re
from collections.abc import Iterable, Mapping

import chess

from scoresheet.errors import InputError, MoveError
from scoresheet.tags import tag_name
from scoresheet.tags.results import DRAW

_STANDARD = {"", "standard", "normal", "chess", "fromposition", "classical"}
_CHESS960 = {"chess960", "960", "fischerandom", "fischerrandom", "freestyle"}
_UNPLAYABLE = (
    chess.Status.MISSING_KING
    | chess.Status.TOO_MANY_KINGS
    | chess.Status.PAWNS_ON_BACKRANK
    | chess.Status.OPPOSITE_CHECK
)


def starting_board(tags: Mapping[str, str]) -> chess.Board:
    """The position that the FEN and Variant tags set up, or the usual one. Raises InputError.

    In place of a FEN, a Chess960 position may be given by its number or its back rank.
    """
    tags = {tag_name(name): value for name, value in tags.items()}
    variant = re.sub(r"\W", "", tags.get("Variant", "")).lower()
    if variant not in _STANDARD | _CHESS960:
        raise InputError(
            f"the variant {tags['Variant']!r} is not supported", remedy="only chess and Chess960 are"
        )
    fen = tags.get("FEN", "").strip("? ") or chess.STARTING_FEN
    try:
        board = chess.Board(fen, chess960=True) if "/" in fen else _chess960_start(fen)
    except ValueError as error:
        raise InputError(f"the FEN tag {fen!r} is not a position", remedy="correct it") from error
    if board.status() & _UNPLAYABLE:
        raise InputError(f"the FEN tag {fen!r} is not a legal position", remedy="correct it")
    board.chess960 = variant in _CHESS960 or "/" not in fen or _castles_as_in_chess960(board)
    return board


def _chess960_start(name: str) -> chess.Board:
    """By its number, or by its back rank, such as BBQNNRKR. Raises ValueError."""
    if name.isdecimal():
        return chess.Board.from_chess960_pos(int(name))
    board = chess.Board(
        f"{name.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{name.upper()} w KQkq - 0 1", chess960=True
    )
    if board.chess960_pos() is None:
        raise ValueError(f"no Chess960 game starts with {name}")
    return board


def _castles_as_in_chess960(board: chess.Board) -> bool:
    """Whether the castling rights need Chess960's rule, and are not just a stale KQkq."""
    if board.castling_rights != board.clean_castling_rights() or not board.has_chess960_castling_rights():
        return False
    kings = (board.king(side) or 0 for side in chess.COLORS if board.has_castling_rights(side))
    return len(set(map(chess.square_file, kings))) == 1 or board.pawns == chess.BB_RANK_2 | chess.BB_RANK_7


def start_tags(board: chess.Board) -> dict[str, str]:
    """The tags from which `starting_board` gives this position: none for the usual one."""
    fen = board.fen(en_passant="fen")
    if board.chess960:
        return {"Variant": "Chess960", "FEN": fen}
    return {} if fen == chess.STARTING_FEN else {"FEN": fen}


def replay(moves: Iterable[str], board: chess.Board | None = None) -> chess.Board:
    """The board after moves in SAN. A given board is played on. Raises MoveError."""
    board = chess.Board() if board is None else board
    for ply, san in enumerate(moves, 1):
        try:
            move = board.parse_san(san)
        except ValueError:
            move = chess.Move.null()
        if not move:
            raise MoveError(f"{numbered(board, san)} is illegal", ply)
        board.push(move)
    return board


def numbered(board: chess.Board, text: str) -> str:
    """A move about to be played, as a book quotes it: `12.Nd2` or `12...Nd7`."""
    return f"{board.fullmove_number}{'.' if board.turn else '...'}{text}"


def decided_result(board: chess.Board) -> str | None:
    """The result of mate or stalemate. Other draws are left to the record: games do go on past them."""
    if any(board.generate_legal_moves()):
        return None
    return DRAW if not board.is_check() else "0-1" if board.turn else "1-0"
