"""Chess behind the Game protocol."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import chess

from scoresheet.findings import Finding
from scoresheet.games.chess import draws
from scoresheet.games.chess.descriptive.spelling import DESCRIPTIVE, DIALECTS, ENGLISH, SPANISH
from scoresheet.games.chess.descriptive.writing import described
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.rules import decided_result, replay, start_tags, starting_board
from scoresheet.games.chess.spelling import facts, fide_spelling
from scoresheet.games.pgn import DRAW_OFFER_SIGN, write_pgn
from scoresheet.games.protocol import BoardMove, BoardSet, Game, Repair
from scoresheet.games.record import GameRecord
from scoresheet.tags import export_tags

if TYPE_CHECKING:
    from scoresheet.games.search import Search

_DESCRIPTIVE_FORMATS = {"descriptive": ENGLISH, "descriptive-es": SPANISH}


class Chess(Game):
    """Moves are SAN. `pgn` is export format; `san` and `uci` are a line a game; the rest, a row a move."""

    name = "chess"
    sides = ("White", "Black")
    languages = (*LANGUAGES, DESCRIPTIVE)
    formats = ("pgn", "san", "uci", "fide", *_DESCRIPTIVE_FORMATS)
    spaced_language = DESCRIPTIVE
    any_start = True

    def __init__(self, start: chess.Board) -> None:
        self._start, self.start_tags, self.plies_before = start, start_tags(start), start.ply()

    def starting_from(self, tags: Mapping[str, str]) -> Game:
        named = start_tags(starting_board(tags))
        return _set_up(tuple(named.items())) if named else GAME

    @cached_property
    def search(self) -> Search:
        from scoresheet.games.chess.search import ChessSearch

        return ChessSearch(self._start)

    def parse(self, text: str, language: str | None, repair: Repair | None) -> list[GameRecord]:
        from scoresheet.games.chess.typed.games import parse_games

        return parse_games(text, language, repair)

    def write(self, record: GameRecord, format: str | None = None, *, plain: bool = False) -> str:
        board = starting_board(record.tags)
        if format == "san":
            return " ".join(move.move for move in record.moves) + "\n"
        if format == "uci":
            return " ".join(board.push_san(move.move).uci() for move in record.moves) + "\n"
        tags = self.export_tags(record)
        if format == "fide":
            return _rows(record, "en", plain) + f"{tags['Result']}\n"
        if format in _DESCRIPTIVE_FORMATS:
            start = "".join(f'[{name} "{value}"]\n' for name, value in start_tags(board).items())
            return start + _rows(record, _DESCRIPTIVE_FORMATS[format], plain) + f"{tags['Result']}\n"
        return write_pgn(record, tags, plain=plain, plies_before=board.ply())

    def export_tags(self, record: GameRecord) -> dict[str, str]:
        board = replay([move.move for move in record.moves], starting_board(record.tags))
        tags = export_tags(record.tags, self.sides, decided_result(board))
        if "FEN" in tags:
            tags.pop("FEN")
            if board.chess960:
                tags["Variant"] = "Chess960"
            tags |= {"SetUp": "1", "FEN": board.root().fen(en_passant="fen")}
        return tags

    def is_spelled_in(self, text: str, language: str) -> bool:
        from scoresheet.games.chess.typed.patterns import patterns

        return bool(patterns(text.rstrip("+#"), language))

    def parse_move(self, moves: Sequence[str], text: str, language: str | None = None) -> str:
        from scoresheet.games.chess.typed.single import parse_single_move

        return parse_single_move(self._after(moves), text, language)

    def spell(self, moves: Sequence[str], language: str | None = None) -> list[str]:
        if language in DIALECTS:
            return list(described(self._start, moves, language))
        board = self._start.copy()
        return [_spell_and_push(board, san, language or "en") for san in moves]

    def result(self, moves: Sequence[str]) -> str | None:
        return decided_result(self._after(moves))

    def draw_claims(self, moves: Sequence[str]) -> dict[int, str]:
        return draws.draw_claims(self._after(moves))

    def breaches(self, moves: Sequence[str], result: str | None) -> list[Finding]:
        return draws.breaches(self._after(moves), result)

    def board_moves(self, moves: Sequence[str]) -> list[BoardMove]:
        board, names = self._after(moves), chess.SQUARE_NAMES
        return [
            BoardMove(board.san(move), names[move.from_square], names[move.to_square])
            for move in board.legal_moves
        ]

    def fen(self, moves: Sequence[str]) -> str:
        return self._after(moves).fen()

    def positions(self, moves: Sequence[str]) -> Iterator[dict[str, str]]:
        board = self._start.copy()
        for move in (None, *moves):
            if move:
                board.push_san(move)
            yield {chess.square_name(square): piece.symbol() for square, piece in board.piece_map().items()}

    def board_set(self) -> BoardSet:
        from scoresheet.games.chess.board import board_set

        return board_set()

    def _after(self, moves: Sequence[str]) -> chess.Board:
        return replay(moves, self._start.copy())


@lru_cache(maxsize=64)
def _set_up(tags: tuple[tuple[str, str], ...]) -> Chess:
    """One object for each start, so that it can be told by identity and its search is made once."""
    return Chess(starting_board(dict(tags)))


def _spell_and_push(board: chess.Board, san: str, language: str) -> str:
    move = board.parse_san(san)
    text = fide_spelling(facts(board, move), language)
    board.push(move)
    return text + ("#" if board.is_checkmate() else "+" if board.is_check() else "")


def _rows(record: GameRecord, language: str, plain: bool) -> str:
    game, rows = GAME.starting_from(record.tags), list[str]()
    texts = game.spell([move.move for move in record.moves], language)
    for before, (move, text) in enumerate(zip(record.moves, texts, strict=True), game.plies_before):
        if before % 2 == 0 or not rows:
            rows.append(f"{before // 2 + 1}{'...' if before % 2 else '.'}")
        rows[-1] += f" {text}"
        if move.draw_offer and not plain:
            rows[-1] += f" {DRAW_OFFER_SIGN}"
    return "".join(f"{row}\n" for row in rows)


GAME = Chess(chess.Board())
