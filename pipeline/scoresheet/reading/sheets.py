"""A picture to the sheets in it. Nearly every picture has one, and then costs little more than its page."""

from collections.abc import Callable
from dataclasses import dataclass

from scoresheet.errors import NoGridError, NoMovesError
from scoresheet.games import get_game
from scoresheet.reading.outlines import find_outlines, form_corners
from scoresheet.reading.page import PageReading
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import flatten
from scoresheet.scanning.finder import Finder
from scoresheet.scanning.identify import find_markers
from scoresheet.scanning.outlines import Table, cut_out, erased, is_scattered, leaves_room
from scoresheet.scanning.page import Page

Outline = list[list[float]]
"""A sheet's four corners in the picture as it was given."""

_MOST_ROWS_OF_A_SCRAP = 12
"""So few rows, numbered from where no form starts a page, are the corner of a sheet."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """A page that has been read. Without an outline, it is the whole picture."""

    page: Page
    reading: PageReading
    outline: Outline | None = None


def scan_sheets(picture: Page, scan: Callable[[Page], PageReading]) -> list[Sheet]:
    """Each written sheet, named `photo.jpg sheet 2` if there are several. Raises what `scan` raises."""
    whole = Sheet(picture, scan(picture))
    if not _may_show_more(picture, whole.reading):
        return [whole]
    game, row = get_game(whole.reading.game), Table.of(whole.reading.grid.cells).row
    outlines = find_outlines(picture, row, game, Reader(), Reader(game.reader))
    if len(outlines) < 2:
        return [whole]
    sheets: list[Sheet] = []
    for outline in (picture.to_picture(corners).round(1).tolist() for corners in outlines):
        page = cut_out(picture, outline, f"{picture.source} sheet {len(sheets) + 1}")
        try:
            reading = scan(page)
        except (NoGridError, NoMovesError):
            continue
        if _is_meant(reading):
            sheets.append(Sheet(page, reading, outline))
    return sheets or [whole]


def _may_show_more(picture: Page, reading: PageReading) -> bool:
    if not reading.grid.is_one_table or is_scattered(reading.grid.cells):
        return True
    table, form = Table.of(reading.grid.cells), form_corners(reading.identity)
    if not leaves_room(table, picture.grey.shape):
        return False
    taken = table.with_numbers().points if form is None else form
    if form is not None and find_markers(erased(picture.grey, taken)):
        return True
    return Finder(erased(flatten(picture.grey), taken), table.row).shows_rows()


def _is_meant(reading: PageReading) -> bool:
    """Not an unused sheet, nor the edge of one that happened to lie nearby."""
    grid = reading.grid
    is_scrap = max(grid.block_rows) <= _MOST_ROWS_OF_A_SCRAP and (grid.first_number or 1) % 5 != 1
    is_part = reading.grid_fault is not None or is_scrap
    return not reading.is_unused and (not is_part or reading.starts_game(get_game(reading.game)))
