"""Chess behind the Game protocol."""

from collections.abc import Sequence

import chess

from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.rules import decided_result, replay, starting_board
from scoresheet.games.chess.spelling import facts, fide_spelling
from scoresheet.games.pgn import DRAW_OFFER_SIGN, write_pgn
from scoresheet.games.protocol import BoardMove, BoardView, Game, Repair
from scoresheet.games.record import GameRecord
from scoresheet.tags import export_tags


class Chess(Game):
    """Moves are SAN. `pgn` is export format; `san` and `uci` are a line a game; `fide` is a row a move."""

    name = "chess"
    sides = ("White", "Black")
    languages = tuple(LANGUAGES)
    formats = ("pgn", "san", "uci", "fide")

    def parse(
        self, text: str, language: str | None, repair: Repair | None, code_page: str | None
    ) -> list[GameRecord]:
        from scoresheet.games.chess.typed.games import parse_games

        return parse_games(text, language, repair, code_page)

    def write(self, record: GameRecord, format: str | None = None, *, plain: bool = False) -> str:
        board = starting_board(record.tags)
        if format == "san":
            return " ".join(move.move for move in record.moves) + "\n"
        if format == "uci":
            return " ".join(board.push_san(move.move).uci() for move in record.moves) + "\n"
        tags = self.export_tags(record)
        if format == "fide":
            return _rows(board, record, plain) + f"{tags['Result']}\n"
        return write_pgn(record, tags, plain=plain, plies_before=board.ply())

    def export_tags(self, record: GameRecord) -> dict[str, str]:
        board = replay([move.move for move in record.moves], starting_board(record.tags))
        tags = export_tags(record.tags, self.sides, decided_result(board))
        if "FEN" in tags:
            tags.pop("FEN")
            tags |= {"SetUp": "1", "FEN": board.root().fen(en_passant="fen")}
        return tags

    def legal_moves(self, moves: Sequence[str]) -> list[str]:
        board = replay(moves)
        return [board.san(move) for move in board.legal_moves]

    def parse_move(self, moves: Sequence[str], text: str, language: str | None = None) -> str:
        from scoresheet.games.chess.typed.single import parse_single_move

        return parse_single_move(replay(moves), text, language)

    def spell(self, moves: Sequence[str], language: str | None = None) -> list[str]:
        board = chess.Board()
        return [_spell_and_push(board, san, language or "en") for san in moves]

    def result(self, moves: Sequence[str]) -> str | None:
        return decided_result(replay(moves))

    def board(self, moves: Sequence[str]) -> BoardView:
        from chess import svg

        board = replay(moves)
        picture = svg.board(
            board,
            lastmove=board.peek() if moves else None,
            check=board.king(board.turn) if board.is_check() else None,
            coordinates="inside",
        )
        squares = {
            name: (chess.square_file(square) / 8, (7 - chess.square_rank(square)) / 8, 1 / 8, 1 / 8)
            for square, name in enumerate(chess.SQUARE_NAMES)
        }
        clicks = tuple(
            BoardMove(board.san(move), chess.square_name(move.from_square), chess.square_name(move.to_square))
            for move in board.legal_moves
        )
        return BoardView(picture, squares, clicks)


def _spell_and_push(board: chess.Board, san: str, language: str) -> str:
    move = board.parse_san(san)
    text = fide_spelling(facts(board, move), language)
    board.push(move)
    return text + ("#" if board.is_checkmate() else "+" if board.is_check() else "")


def _rows(board: chess.Board, record: GameRecord, plain: bool) -> str:
    rows: list[str] = []
    for move in record.moves:
        if board.turn == chess.WHITE or not rows:
            rows.append(f"{board.fullmove_number}{'.' if board.turn else '...'}")
        rows[-1] += f" {_spell_and_push(board, move.move, 'en')}"
        if move.draw_offer and not plain:
            rows[-1] += f" {DRAW_OFFER_SIGN}"
    return "".join(f"{row}\n" for row in rows)


GAME = Chess()
