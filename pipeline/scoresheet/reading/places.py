"""Where a game's plies are on its pages."""

from collections.abc import Mapping
from dataclasses import replace

from scoresheet.games.record import CellRef, GameRecord
from scoresheet.reading.page import PageReading
from scoresheet.reading.verdicts import START, Verdict, place_of


def cells_at(record: GameRecord, ply: int) -> tuple[CellRef, ...]:
    """Where a ply is written. Past the last one, that is each copy's next cell that is not accounted for."""
    if ply <= len(record.moves):
        return record.moves[ply - 1].cells
    used = {cell for move in record.moves for cell in move.cells}
    following: list[CellRef] = []
    for pages in record.copies if not record.complete else ():
        left = {each.cell for each in record.unplaced}
        written = sorted((pages.index(cell.page), cell.cell) for cell in used | left if cell.page in pages)
        cells = [CellRef(pages[index], cell) for index, cell in written]
        start = max((index + 1 for index, cell in enumerate(cells) if cell in used), default=0)
        following += cells[start : start + 1]
    return tuple(dict.fromkeys(following))


def on_cell(pages: Mapping[int, PageReading], cell: CellRef) -> Verdict:
    """A verdict with only its place. `pages` are in the order of the record's page indexes."""
    id = list(pages)[cell.page]
    return Verdict("ply", id, place_of(pages[id].grid, cell.cell))


def spots(pages: Mapping[int, PageReading], record: GameRecord, ply: int) -> list[Verdict]:
    """The same for a ply, on each copy: at its cell, or else counted from the last one before it."""
    for move in reversed(record.moves[:ply]):
        if move.cells:
            return [replace(on_cell(pages, cell), after=ply - move.ply, ply=ply) for cell in move.cells]
    firsts = [copy[0] for copy in record.copies] or [0]
    return [Verdict("ply", list(pages)[first], START, ply, ply=ply) for first in firsts]
