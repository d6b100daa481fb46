"""One page to a `PageReading`: which form it is, where its cells are, and what they and the header say."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.errors import BlankPageError, NoGridError, NoMovesError, OptionError
from scoresheet.evidence import evidence_from_text
from scoresheet.games import get_game
from scoresheet.inference import load_model, thread_count
from scoresheet.reading.grids import Candidate, Cells, best_reading, candidates, is_mirrored
from scoresheet.reading.page import FEWEST_CELLS, PageReading
from scoresheet.recognition.clocks import read_clocks
from scoresheet.recognition.handwriting import read_handwriting
from scoresheet.recognition.header import Header, ocr, read_header, with_result_in_grid
from scoresheet.recognition.reader import Reader, Readers
from scoresheet.scanning import detector
from scoresheet.scanning.blank import Marks
from scoresheet.scanning.cells import flatten
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.identify import Identity, identify
from scoresheet.scanning.page import Page
from scoresheet.scanning.trouble import BLANK, grid_fault, picture_fault, size_fault
from scoresheet.scanning.writing import inked_cells

if TYPE_CHECKING:
    from scoresheet.forms.template import Template

Corners = Sequence[Sequence[float]]
ENGINES = ("handwriting", "tesseract")
_HEADER_MODEL = "latin"
"""Reads headers, printed numbers and diagrams, whatever the game."""
_SIGNATURE_CELLS, _SIGNATURE_SHARE = 12, 0.15
"""More of a grid than a signature or a stamp covers."""
_LEAST_READ_SHARE = 0.2
"""Of the cells with ink. The reader makes some text of nearly all on the hardest real sheets."""
_SHOW_THROUGH = "the page is the back of a sheet, with the front showing through; scan the other side"
_GRID_REMEDY = (
    "photograph the whole sheet, or say where it is with --corners, or describe the form with --template"
)


def prepare(readers: Readers = Reader) -> None:
    """Load the models now, as while a file is being decoded, and not on their first use."""
    readers(_HEADER_MODEL)
    load_model(detector.MODEL)


def scan_page(
    page: Page,
    *,
    game: str | None = None,
    engine: str = "handwriting",
    template: Template | None = None,
    corners: Corners | None = None,
    players: Sequence[str] = (),
    readers: Readers = Reader,
) -> PageReading:
    """Read a page. `corners` are the grid's, in page pixels, clockwise from the writer's top left.

    A sheet's own code says its game, whatever `game` is. Raises NoMovesError and NoGridError; that is a
    BlankPageError if nothing is lost with the page.
    """
    if cv2.getNumThreads() > thread_count():
        cv2.setNumThreads(thread_count())
    corners, marks = _checked(corners, page), Marks.of(page.grey)
    if marks.is_bare and corners is None:
        raise BlankPageError(size_fault(page.grey) or BLANK, source=page.source)
    identity, flat, reader = identify(page), flatten(page.grey), readers(_HEADER_MODEL)
    if marks.is_faint:
        flat = marks.deepened(flat)
        if not (identity and identity.registration) and is_mirrored(flat, reader):
            raise BlankPageError(_SHOW_THROUGH, source=page.source)
    rules = get_game(identity.game if identity else game or (template.game if template else "chess"))
    is_diagram = (identity.kind if identity else template.grid.kind if template else "list") == "diagram"
    known = _known_grid(page, identity, template, corners)

    with _Headers(
        lambda grid: read_header(page, flat, grid.printed or grid, identity, reader, players, rules.sides)
    ) as headers:
        if not (identity or is_diagram):
            headers.submit(ocr.prepare)
        found, reads_well = None, True
        if is_diagram or (rules.has_diagram and not known):
            found = _read_diagram(page.source, flat, known, reader)
        if found is None and not is_diagram:
            points = None if corners is None else np.array(corners, float)
            tried = (
                [Candidate(known, flat)] if known else candidates(page.grey, flat, reader, template, points)
            )
            read = partial(_read_cells, page.source, readers(rules.reader), engine)
            found, reads_well = best_reading(rules, headers.starting_first(tried), read) or (None, False)
        if found is None:
            raise _no_grid(page, marks)
        grid, evidence, picture = found
        if not (reads_well or known or corners or grid.first_number):
            _refuse_the_back(page, flat, marks, reader)
        reads_badly = not reads_well or (not is_diagram and found.written < FEWEST_CELLS)
        if reads_badly and not is_diagram:
            _refuse_other_writing(page, flat, found, rules.name)
        header = headers.of(known if is_diagram and known else grid)
    if not (identity or is_diagram):
        header = with_result_in_grid(header, flat, grid, evidence.readings, reader)
    fault = picture_fault(page.grey) if reads_badly else None
    if identity:
        evidence = replace(evidence, copy=identity.copy, first_number=identity.code.first_number)
    picture = picture and picture.compact()
    clocks = read_clocks(picture, evidence, reader) if picture and rules.name == "chess" else {}
    return PageReading(
        rules.name,
        grid,
        evidence,
        header,
        identity,
        grid_fault(page.grey, grid),
        fault,
        picture,
        clocks,
    )


class _Headers(ThreadPoolExecutor):
    """The first grid tried nearly always wins, so the header above it is read while its cells are."""

    def __init__(self, read: Callable[[Grid], Header]) -> None:
        super().__init__(1)
        self._read = read
        self._started: dict[Grid, Future[Header]] = {}

    def starting_first(self, tried: Iterable[Candidate]) -> Iterator[Candidate]:
        for candidate in tried:
            if not self._started:
                self._started[candidate.grid] = self.submit(self._read, candidate.grid)
            yield candidate

    def of(self, grid: Grid) -> Header:
        return self._started[grid].result() if grid in self._started else self._read(grid)


def _no_grid(page: Page, marks: Marks) -> NoGridError:
    fault, kind = picture_fault(page.grey), BlankPageError if marks.is_back else NoGridError
    return kind(
        fault or "no grid of moves was found", source=page.source, remedy="" if fault else _GRID_REMEDY
    )


def _refuse_the_back(page: Page, flat: NDArray[np.uint8], marks: Marks, reader: Reader) -> None:
    """For a grid in which neither the numbers nor the moves can be read. It is not worth a long search."""
    if marks.is_back:
        raise BlankPageError(_SHOW_THROUGH, source=page.source)
    if marks.is_faint:
        raise NoGridError(BLANK, source=page.source)
    if is_mirrored(flat, reader):
        raise NoGridError(
            "the writing is mirrored; take the front of the sheet, with the rear camera", source=page.source
        )


def _refuse_other_writing(page: Page, flat: NDArray[np.uint8], found: Cells, game: str) -> None:
    """The reader skips what is struck out or is no move, so a grid full of such would pass for unused."""
    least = max(_SIGNATURE_SHARE * len(found.grid.cells), _SIGNATURE_CELLS, found.written / _LEAST_READ_SHARE)
    if least <= len(found.grid.cells) and inked_cells(flat, found.grid) >= least:
        cause = picture_fault(page.grey) or f"the grid is written in, but not with moves of {game}"
        raise NoMovesError(f"no game can be read: {cause}", source=page.source)


def _read_cells(source: str, reader: Reader, engine: str, candidate: Candidate) -> Cells:
    grid, flat = candidate.grid, candidate.flat
    if engine == "tesseract":
        from scoresheet.recognition.typed_cells import read_print

        texts, sureness = read_print(flat, grid)
        evidence = evidence_from_text(texts, source, sureness=sureness)
        return Cells(grid, replace(evidence, first_number=grid.first_number))
    return Cells(grid, *read_handwriting(source, flat, grid, reader))


def _checked(corners: Corners | None, page: Page) -> Corners | None:
    if corners is None:
        return None
    points = np.array(corners, np.float32)
    longest = max(page.grey.shape)
    sound = points.shape == (4, 2) and bool((np.abs(points - longest / 2) < 1.5 * longest).all())
    if not (sound and cv2.isContourConvex(points) and cv2.contourArea(points, oriented=True) > 50**2):
        raise OptionError(
            "the corners must be four points of the image, clockwise from the grid's top left",
            source=page.source,
        )
    return corners


def _known_grid(
    page: Page, identity: Identity | None, template: Template | None, corners: Corners | None
) -> Grid | None:
    if identity and corners is None:
        return identity.grid
    if template:
        from scoresheet.scanning.described import described_grid

        return described_grid(page, template, corners)
    return None


def _read_diagram(source: str, flat: NDArray[np.uint8], known: Grid | None, reader: Reader) -> Cells | None:
    from scoresheet.recognition.diagram import read_diagram, read_unmarked_diagram

    if known:
        return Cells(*read_diagram(source, flat, known.cells, reader))
    found = read_unmarked_diagram(source, flat, reader)
    return found and Cells(*found)
