"""What a person adds to a game's moves: comments, and an illegal move that was really played."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from scoresheet.errors import MoveError
from scoresheet.games.protocol import Game
from scoresheet.games.record import CellRef, GameRecord
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.page import PageReading
from scoresheet.reading.places import cells_at
from scoresheet.reading.verdicts import START, Verdict, cell_at

_CLEAR = 0.5
"""A cell is clear if each character of its plain reading, and each gap, is at least this likely."""


@dataclass(frozen=True)
class Remark:
    """A `comment` on a ply, or the illegal move that was `played` after it. Its place is as a verdict's."""

    about: Literal["comment", "played"]
    page: int
    place: str
    after: int
    text: str
    ply: int = 0

    @classmethod
    def at(cls, spot: Verdict, about: Literal["comment", "played"], text: str) -> Self:
        return cls(about, spot.page, spot.place, spot.after, text, spot.ply)

    def ply_in(self, record: GameRecord, pages: Mapping[int, PageReading]) -> int | None:
        """None if its cell holds no move of the game now."""
        if self.place == START:
            return self.after
        if self.page not in pages or (cell := cell_at(pages[self.page].grid, self.place)) is None:
            return None
        own = CellRef(list(pages).index(self.page), cell)
        return next((move.ply + self.after for move in record.moves if own in move.cells), None)


def with_remarks(
    found: Conclusion, game: Game, pages: Mapping[int, PageReading], remarks: Sequence[Remark], ended: bool
) -> Conclusion:
    """With the remarks as comments, and the plies at which to offer that an illegal move was played."""
    record = found.record
    said = {(one.about, one.ply_in(record, pages)): one.text for one in reversed(remarks)}
    comments = {move.ply: text for move in record.moves if (text := said.get(("comment", move.ply)))}
    moves = [
        replace(move, comments=(*move.comments, comments[move.ply])) if move.ply in comments else move
        for move in record.moves
    ]
    if ended and moves and (played := said.get(("played", len(moves)))):
        comment = played_comment(game, len(moves) + 1, played, _written_after(record))
        moves[-1] = replace(moves[-1], comments=(*moves[-1].comments, comment))
    return replace(
        found,
        record=replace(record, moves=tuple(moves)),
        comments=tuple((comments | dict(found.comments)).items()),
        illegal=(*found.illegal, *_illegal(game, list(pages.values()), record)),
    )


def played_comment(game: Game, ply: int, played: str, rest: Sequence[str]) -> str:
    """What stands in the PGN for an illegal move and the play after it."""
    after = f"; then, unchecked: {' '.join(rest)}" if rest else ""
    return f"move {game.move_number(ply)}, {played}, was played and is not legal{after}"


def _written_after(record: GameRecord) -> list[str]:
    """The plain readings after the illegal move's cell, on the copy that has the most."""
    used = {cell for move in record.moves for cell in move.cells}
    texts = {one.cell: one.text for one in record.unplaced}
    rests = []
    for pages in record.copies:
        own = (cell for cell in {*used, *texts} if cell.page in pages)
        cells = [CellRef(pages[at], n) for at, n in sorted((pages.index(c.page), c.cell) for c in own)]
        start = max((index + 1 for index, cell in enumerate(cells) if cell in used), default=0)
        rests.append([texts[cell] for cell in cells[start + 1 :]])
    return max(rests, key=len, default=[])


def _illegal(game: Game, pages: Sequence[PageReading], record: GameRecord) -> Iterator[tuple[int, str]]:
    moves = [move.move for move in record.moves]
    for ply in [*(move.ply for move in record.moves[1:] if move.flagged), len(moves) + 1]:
        # The search may have put in a move for each side, to make this one legal later.
        cells = cells_at(record, ply) or cells_at(record, ply + 2)
        texts = {_clear_text(pages[cell.page], cell.cell) for cell in cells} - {""}
        if len(texts) != 1 or ply == 1:
            continue
        try:
            game.parse_move(moves[: ply - 1], text := texts.pop(), record.language)
        except MoveError:
            # A move that only lacks its file or rank is ambiguous, and not illegal.
            spelled = iter(game.spell(moves[:ply], record.language)[-1] if ply <= len(moves) else "")
            if not all(letter in spelled for letter in text):
                yield ply, text


def _clear_text(page: PageReading, cell: int) -> str:
    looks = page.evidence.mixture
    is_clear = np.exp(looks.log_probs[looks.cell == cell][0].max(axis=1).min()) > _CLEAR
    return text if is_clear and len(text := page.evidence.readings[cell]) > 1 else ""
