"""What the written move numbers say about the order of the moves, and about those left out."""

from collections.abc import Sequence
from dataclasses import replace

from scoresheet.games.movetext.tree import TypedMove


def in_order(moves: Sequence[TypedMove], plies_before: int) -> tuple[list[TypedMove], list[str]]:
    """The main line in the order of play, with an empty move where one is left out, and any warning."""
    numbers = [move.number for move in moves]
    if len(moves) > 2 and numbers == list(range(1, len(moves) + 1)):
        return [replace(move, number=None) for move in moves], []
    line: list[TypedMove] = []
    for move in _by_rows(moves):
        if _skips_a_ply(line, move, black_to_move=bool((plies_before + len(line)) % 2)):
            line.append(TypedMove("", move.line))
        line.append(move)
    return line, _jumps(line, plies_before)


def _by_rows(moves: Sequence[TypedMove]) -> Sequence[TypedMove]:
    """Undo the layout of a sheet, where move 21 stands beside move 1."""
    rows: list[tuple[int, list[TypedMove]]] = []
    for move in moves:
        if not rows or move.number not in (None, rows[-1][0]):
            rows.append((move.number or 0, []))
        rows[-1][1].append(move)
    rows.sort(key=lambda row: row[0])
    if [number for number, _ in rows] != list(range(1, len(rows) + 1)):
        return moves
    return [move for _, row in rows for move in row]


def _skips_a_ply(line: Sequence[TypedMove], move: TypedMove, black_to_move: bool) -> bool:
    if move.number is None or move.black == black_to_move:
        return False
    if black_to_move:
        return bool(line) and line[-1].number == move.number - 1
    return not line or (len(line) > 1 and line[-2].number == move.number - 1)


def _jumps(line: Sequence[TypedMove], plies_before: int) -> list[str]:
    # Numbers that do not start with the game count something else, or count from a diagram.
    if not line or line[0].number != plies_before // 2 + 1:
        return []
    for index, move in enumerate(line, plies_before):
        if move.number not in (None, index // 2 + 1):
            return [f"line {move.line}: {move.text} is numbered {move.number} but is move {index // 2 + 1}"]
    return []
