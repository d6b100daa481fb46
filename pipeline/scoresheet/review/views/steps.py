"""Each ply of a game, its end, and the position before one."""

import re

from scoresheet.games import game_of
from scoresheet.games.protocol import BoardMove
from scoresheet.games.record import GameRecord
from scoresheet.phrases import Phrase
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.places import cells_at
from scoresheet.review.views import View
from scoresheet.review.views.lichess import analysis_address

_COMMAND = re.compile(r"\[%[^\]]*\]")
"""What a comment holds for programs, such as a clock's time."""
_LEAST_SHOWN = 0.01
"""No less likely a move is offered."""


class Cell(View):
    page: int
    cell: int


class Candidate(View):
    move: str
    text: str
    """As a person can find it on the sheet. In chess it is SAN, which the page puts into their letters."""


class Step(View):
    """The one after the last move has none."""

    ply: int
    number: int
    side: int
    """0 in the left column, and 1 in the right."""
    cells: list[Cell]
    illegal: str | None
    """What its cell clearly says, if that cannot be played."""
    move: str | None = None
    text: str = ""
    flagged: bool = False
    fixed: bool = False
    note: Phrase | None = None
    candidates: list[Candidate] = []
    """The game's own move first."""
    comment: str = ""
    """A reviewer's."""
    comments: list[str] = []
    draw_offer: bool = False
    claim: str = ""
    """The rule by which a draw may be claimed after it."""


class Position(View):
    fen: str
    pieces: dict[str, str]
    moves: list[BoardMove]
    last: BoardMove | None
    lichess: str | None


def steps_of(found: Conclusion, *, with_cells: bool) -> list[Step]:
    record, line, game = found.record, found.line, game_of(found.record)
    illegal, claims, checked, comments = (
        dict(line.illegal),
        game.draw_claims(line.moves),
        line.checked,
        line.comments,
    )
    steps = []
    for ply in range(1, len(record.moves) + 2):
        side, cells = (game.plies_before + ply + 1) % 2, cells_at(record, ply) if with_cells else ()
        places = [Cell(page=line.pages[cell.page], cell=cell.cell) for cell in cells]
        steps.append(
            Step(
                ply=ply,
                number=game.move_number(ply - side),
                side=side,
                cells=places,
                illegal=illegal.get(ply),
            )
        )
    for step, move, spelled in zip(steps, record.moves, game.for_checking(record).moves, strict=False):
        others = zip(move.alternatives, spelled.alternatives, strict=True)
        step.move, step.text, step.flagged, step.fixed = (
            move.move,
            spelled.move,
            move.flagged,
            move.ply in checked,
        )
        step.note = move.reason.phrase if move.reason and move.reason.kind != "unclear" else None
        step.candidates = [
            Candidate(move=move.move, text=spelled.move),
            *(
                Candidate(move=one.move, text=as_written.move)
                for one, as_written in others
                if one.confidence >= _LEAST_SHOWN
            ),
        ]
        step.comment, step.draw_offer, step.claim = (
            comments.get(move.ply, ""),
            move.draw_offer,
            claims.get(move.ply, ""),
        )
        step.comments = [shown for text in move.comments if (shown := _COMMAND.sub("", text).strip())]
    return steps


def position_before(record: GameRecord, ply: int) -> Position:
    game, played = game_of(record), [move.move for move in record.moves[: max(ply - 1, 0)]]
    *_, pieces = game.positions(played)
    return Position(
        fen=(fen := game.fen(played)),
        pieces=pieces,
        moves=game.board_moves(played),
        last=next((one for one in game.board_moves(played[:-1]) if [one.move] == played[-1:]), None),
        lichess=analysis_address(record, len(played), fen),
    )
