"""One page to a `PageReading`: which form it is, where its cells are, and what they and the header say."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import cv2
import numpy as np

from scoresheet.correction import move_chances
from scoresheet.correction.arrangement import OPENING_CELLS_TRIED, opens_game
from scoresheet.errors import BlankPageError, OptionError
from scoresheet.evidence import evidence_from_text
from scoresheet.games import get_game
from scoresheet.games.protocol import Game
from scoresheet.inference import load_model, thread_count
from scoresheet.reading import refusals
from scoresheet.reading.grids import Candidate, Cells, best_reading, candidates, is_mirrored
from scoresheet.reading.page import FEWEST_CELLS, PageReading
from scoresheet.recognition.clocks import read_clocks
from scoresheet.recognition.handwriting import read_handwriting
from scoresheet.recognition.header import Header, ocr, read_header, with_result_in_grid
from scoresheet.recognition.large_reader import read_closely
from scoresheet.recognition.reader import Reader, Readers
from scoresheet.scanning import detector
from scoresheet.scanning.blank import Marks
from scoresheet.scanning.cells import flatten
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.identify import Identity, identify
from scoresheet.scanning.page import Page
from scoresheet.scanning.ruling import Picture
from scoresheet.scanning.trouble import BLANK, grid_fault, picture_fault, size_fault

if TYPE_CHECKING:
    from scoresheet.forms.template import Template

Corners = Sequence[Sequence[float]]
ENGINES = ("handwriting", "tesseract")
_HEADER_MODEL = "latin"
"""Reads headers, printed numbers and diagrams, whatever the game."""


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
    corners, reader = _checked(corners, page), readers(_HEADER_MODEL)
    marks, identity, flat = _look_over(page, reader, may_be_bare=corners is not None)
    rules = get_game(identity.game if identity else game or (template.game if template else "chess"))
    is_diagram = (identity.kind if identity else template.grid.kind if template else "list") == "diagram"
    with _Headers(
        lambda grid: read_header(page, flat, grid.printed or grid, identity, reader, players, rules.sides)
    ) as headers:
        if not (identity or is_diagram):
            headers.submit(ocr.prepare)

        # Locate. Of several grids, the one whose cells read best is taken.
        known, found, reads_well = _known_grid(page, identity, template, corners), None, True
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
            raise refusals.no_grid(page, marks)
        if not (reads_well or known or corners or found.grid.first_number):
            refusals.refuse_the_back(page, flat, marks, reader)
        if reads_badly := not is_diagram and (not reads_well or _shows_little(found, rules)):
            refusals.refuse_other_writing(page, flat, found, rules.name)

        # Recognise.
        grid, evidence, picture = _read_closely(found, rules, readers(rules.reader))
        header = headers.of(known if is_diagram and known else grid)
    if identity:
        evidence = replace(evidence, copy=identity.copy, first_number=identity.code.first_number)
    elif not is_diagram:
        header = with_result_in_grid(header, flat, grid, evidence.readings, reader)
    clocks = read_clocks(picture, evidence, reader) if picture and rules.name == "chess" else {}
    faults = grid_fault(page.grey, grid), picture_fault(page.grey) if reads_badly else None
    return PageReading(rules.name, grid, evidence, header, identity, *faults, picture, clocks)


def _look_over(page: Page, reader: Reader, may_be_bare: bool) -> tuple[Marks, Identity | None, Picture]:
    """What ink there is, our code if the page has it, and the page evenly lit. Raises BlankPageError."""
    marks = Marks.of(page.grey)
    if marks.is_bare and not may_be_bare:
        raise BlankPageError(size_fault(page.grey) or BLANK, source=page.source)
    identity, flat = identify(page), flatten(page.grey)
    if marks.is_faint:
        flat = marks.deepened(flat)
        if not (identity and identity.registration) and is_mirrored(flat, reader):
            raise refusals.show_through(page)
    return marks, identity, flat


def _shows_little(found: Cells, rules: Game) -> bool:
    """In a blurred picture most cells read as empty, and a few as moves that start no game."""
    is_sparse = found.written < OPENING_CELLS_TRIED and (found.grid.first_number or 1) == 1
    return found.written < FEWEST_CELLS or (is_sparse and not opens_game(rules.search, found.evidence))


def _read_closely(found: Cells, rules: Game, reader: Reader) -> Cells:
    """Handwriting is kept compact, for a second look, and its unclear cells go to the large reader."""
    grid, evidence, picture = found
    picture = picture and picture.compact()
    if picture and reader.has_large and evidence.written_cells:
        evidence = read_closely(evidence, picture, reader, move_chances(rules, evidence))
    return Cells(grid, evidence, picture)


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


def _read_diagram(source: str, flat: Picture, known: Grid | None, reader: Reader) -> Cells | None:
    from scoresheet.recognition.diagram import read_diagram, read_unmarked_diagram

    if known:
        return Cells(*read_diagram(source, flat, known.cells, reader))
    found = read_unmarked_diagram(source, flat, reader)
    return found and Cells(*found)
