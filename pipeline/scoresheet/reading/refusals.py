"""Why a page that has been looked at is not read, in words that its photographer can act on."""

from scoresheet.errors import BlankPageError, NoGridError, NoMovesError
from scoresheet.phrases import translatable
from scoresheet.reading.grids import Cells, is_mirrored
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.blank import Marks
from scoresheet.scanning.page import Page
from scoresheet.scanning.ruling import Picture
from scoresheet.scanning.trouble import BLANK, picture_fault
from scoresheet.scanning.writing import inked_cells

_SIGNATURE_CELLS, _SIGNATURE_SHARE = 12, 0.15
"""More of a grid than a signature or a stamp covers."""
_LEAST_READ_SHARE = 0.2
"""Of the cells with ink. The reader makes some text of nearly all on the hardest real sheets."""
_GRID_REMEDY = (
    "photograph the whole sheet, or say where it is with --corners, or describe the form with --template"
)


def show_through(page: Page) -> BlankPageError:
    """For faint writing in a mirror."""
    cause = translatable(
        "the page is the back of a sheet, with the front showing through; scan the other side"
    )
    return BlankPageError(cause, source=page.source)


def no_grid(page: Page, marks: Marks) -> NoGridError:
    """For a page on which none was found."""
    fault, kind = picture_fault(page.grey), BlankPageError if marks.is_back else NoGridError
    return kind(
        fault or translatable("no grid of moves was found"),
        source=page.source,
        remedy="" if fault else _GRID_REMEDY,
    )


def refuse_the_back(page: Page, flat: Picture, marks: Marks, reader: Reader) -> None:
    """For a grid in which neither the numbers nor the moves can be read. It is not worth a long search."""
    if marks.is_back:
        raise show_through(page)
    if marks.is_faint:
        raise NoGridError(BLANK, source=page.source)
    if is_mirrored(flat, reader):
        raise NoGridError(
            "the writing is mirrored; take the front of the sheet, with the rear camera", source=page.source
        )


def refuse_other_writing(page: Page, flat: Picture, found: Cells, game: str) -> None:
    """The reader skips what is struck out or is no move, so a grid full of such would pass for unused."""
    least = max(_SIGNATURE_SHARE * len(found.grid.cells), _SIGNATURE_CELLS, found.written / _LEAST_READ_SHARE)
    if least <= len(found.grid.cells) and inked_cells(flat, found.grid) >= least:
        cause = picture_fault(page.grey) or translatable(
            f"the grid is written in, but not with moves of {game}"
        )
        raise NoMovesError(f"no game can be read: {cause}", source=page.source)
