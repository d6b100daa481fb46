"""What the sheets say of a game that has been found on them, besides its moves."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from scoresheet.correction import same_ink
from scoresheet.correction.arrangement import is_full
from scoresheet.errors import MoveError
from scoresheet.games.protocol import Game
from scoresheet.games.record import GameRecord
from scoresheet.reading.clocks import with_clocks
from scoresheet.reading.decisions import Decision
from scoresheet.reading.line import Line, line_of
from scoresheet.reading.page import PageReading
from scoresheet.reading.places import cells_at, cells_left
from scoresheet.reading.search import MoveSearch

_CLEAR = 0.9
"""A cell is clear if each character of its plain reading, and each gap, is at least this likely."""


def sheet_line(search: MoveSearch, record: GameRecord, plies: Mapping[Decision, int]) -> Line:
    pages, texts = list(search.pages.values()), {one.cell: one.text for one in record.unplaced}
    left_out = [texts[cell] for cell in max(cells_left(record), key=len, default=[])]
    line = line_of(search.game, with_clocks(record, pages), plies, left_out)
    last_plies = {cell.page: move.ply for move in record.moves for cell in move.cells}
    last_pages = {copy[-1] for copy in record.copies} & last_plies.keys()
    # A carbon or a second scan is no second witness.
    last = [pages[cell.page].evidence for move in record.moves[-1:] for cell in move.cells]
    is_witnessed = line.end == "open" and any(not same_ink(*both) for both in combinations(last, 2))
    return replace(
        line,
        pages=tuple(search.pages),
        end="witnessed" if is_witnessed else line.end,
        breaks=tuple(sorted({last_plies[n] for n in last_pages if is_full(pages[n].evidence)})),
        illegal=tuple(_illegal(search.game, pages, record)),
        looked_again=search.looked_again,
    )


def _illegal(game: Game, pages: Sequence[PageReading], record: GameRecord) -> Iterator[tuple[int, str]]:
    moves = [move.move for move in record.moves]
    spelled = [*game.spell(moves, record.language), ""]
    for ply in [*(move.ply for move in record.moves[1:] if move.flagged), len(moves) + 1]:
        # The search may have put in a move for each side, to make this one legal later.
        cells = cells_at(record, ply) or cells_at(record, ply + 2)
        texts = {_clear_text(pages[cell.page], cell.cell) for cell in cells} - {""}
        letters = iter(spelled[ply - 1])
        # A move that only lacks its file or rank is ambiguous, and not illegal.
        if len(texts) != 1 or ply == 1 or all(letter in letters for letter in min(texts)):
            continue
        if not game.is_spelled_in(min(texts), record.language):
            continue
        try:
            game.parse_move(moves[: ply - 1], min(texts), record.language)
        except MoveError:
            yield ply, min(texts)


def _clear_text(page: PageReading, cell: int) -> str:
    looks = page.evidence.mixture
    is_clear = np.exp(looks.log_probs[looks.cell == cell][0].max(axis=1).min()) > _CLEAR
    return text if is_clear and len(text := page.evidence.readings[cell]) > 1 else ""
