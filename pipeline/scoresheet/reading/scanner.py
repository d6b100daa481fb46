"""One page to a `PageReading`: which form it is, where its cells are, and what they and the header say."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.correction import continuation, legibility
from scoresheet.errors import NoGridError, OptionError
from scoresheet.evidence import Evidence, evidence_from_text
from scoresheet.games import get_game
from scoresheet.games.protocol import Game
from scoresheet.inference import load_model, thread_count
from scoresheet.reading.page import PageReading
from scoresheet.recognition.handwriting import read_handwriting
from scoresheet.recognition.header import Header, read_header, with_result_in_grid
from scoresheet.recognition.numbers import numbered
from scoresheet.recognition.reader import Reader, Readers
from scoresheet.scanning import detector
from scoresheet.scanning.cells import flatten
from scoresheet.scanning.finder import Finder
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.identify import Identity, identify
from scoresheet.scanning.page import Page
from scoresheet.scanning.ruled_lines import ruled
from scoresheet.scanning.trouble import grid_fault, picture_fault
from scoresheet.scanning.writing import GridPicture

if TYPE_CHECKING:
    from scoresheet.forms.template import Template

Corners = Sequence[Sequence[float]]
ENGINES = ("handwriting", "tesseract")
_HEADER_MODEL = "latin"
"""Reads headers, printed numbers and diagrams, whatever the game."""
_LEGIBLE_SHARE = 0.55
"""A grid whose written cells read as moves this often is taken without trying another."""
_NUMBERED_BONUS = 3.0
"""In legible cells: what it is worth that a grid's printed numbers can be read."""
_START_BONUS = 6.0
"""In legible cells: what it is worth that a grid's first cells open a game."""
_GRID_REMEDY = (
    "photograph the whole sheet, or say where it is with --corners, or describe the form with --template"
)


class _Cells(NamedTuple):
    grid: Grid
    evidence: Evidence
    picture: GridPicture | None = None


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

    Raises NoGridError. A sheet's own code says its game, whatever `game` is.
    """
    if cv2.getNumThreads() > thread_count():
        cv2.setNumThreads(thread_count())
    identity, flat, reader = identify(page), flatten(page.grey), readers(_HEADER_MODEL)
    rules = get_game(identity.game if identity else game or (template.game if template else "chess"))
    is_diagram = (identity.kind if identity else template.grid.kind if template else "list") == "diagram"
    known = _known_grid(page, identity, template, _checked(corners, page))

    with _Headers(
        lambda grid: read_header(page, flat, grid, identity, reader, players, rules.sides)
    ) as headers:
        found = None
        if is_diagram or (rules.has_diagram and not known):
            found = _read_diagram(page.source, flat, known, reader)
        if found is None and not is_diagram:
            grids = iter([known]) if known else _found_grids(flat, reader, template, corners)
            cells = partial(_read_cells, page.source, flat, readers(rules.reader), engine)
            found = _best_reading(rules, headers.starting_first(grids), cells)
        if found is None:
            fault = picture_fault(page.grey)
            remedy = "" if fault else _GRID_REMEDY
            raise NoGridError(fault or "no grid of moves was found", source=page.source, remedy=remedy)
        grid, evidence, picture = found
        header = headers.of(known if is_diagram and known else grid)
    if not (identity or is_diagram):
        header = with_result_in_grid(header, flat, grid, evidence.readings, reader)
    reads_well = legibility(rules, evidence) > _LEGIBLE_SHARE * sum(map(bool, evidence.readings))
    fault = None if reads_well else picture_fault(page.grey)
    if identity:
        evidence = replace(evidence, copy=identity.copy, first_number=identity.code.first_number)
    return PageReading(
        rules.name,
        grid,
        evidence,
        header,
        identity,
        grid_fault(page.grey, grid),
        fault,
        picture and picture.compact(),
    )


class _Headers(ThreadPoolExecutor):
    """The first grid tried nearly always wins, so the header above it is read while its cells are."""

    def __init__(self, read: Callable[[Grid], Header]) -> None:
        super().__init__(1)
        self._read = read
        self._started: dict[Grid, Future[Header]] = {}

    def starting_first(self, grids: Iterator[Grid]) -> Iterator[Grid]:
        for grid in grids:
            if not self._started:
                self._started[grid] = self.submit(self._read, grid)
            yield grid

    def of(self, grid: Grid) -> Header:
        return self._started[grid].result() if grid in self._started else self._read(grid)


def _read_cells(source: str, flat: NDArray[np.uint8], reader: Reader, engine: str, grid: Grid) -> _Cells:
    if engine == "tesseract":
        from scoresheet.recognition.typed_cells import read_print

        texts, sureness = read_print(flat, grid)
        evidence = evidence_from_text(texts, source, sureness=sureness)
        return _Cells(grid, replace(evidence, first_number=grid.first_number))
    return _Cells(grid, *read_handwriting(source, flat, grid, reader))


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


def _read_diagram(source: str, flat: NDArray[np.uint8], known: Grid | None, reader: Reader) -> _Cells | None:
    from scoresheet.recognition.diagram import read_diagram, read_unmarked_diagram

    if known:
        return _Cells(*read_diagram(source, flat, known.cells, reader))
    found = read_unmarked_diagram(source, flat, reader)
    return found and _Cells(*found)


def _found_grids(
    flat: NDArray[np.uint8], reader: Reader, template: Template | None, corners: Corners | None
) -> Iterator[Grid]:
    layouts = Finder(flat).layouts(None if corners is None else np.array(corners, float))
    grids = (numbered(ruled(layout, flat), flat, reader).grid() for layout in layouts)
    if template:
        shape = (template.grid.rows,) * template.grid.blocks
        yield from sorted(grids, key=lambda grid: (grid.block_rows != shape, grid.first_number is None))
    elif first := next(grids, None):
        # Numbers read only the right way up, and are quicker to read than moves.
        second = next(grids, None) if first.first_number is None else None
        yield from sorted(filter(None, (first, second)), key=lambda grid: grid.first_number is None)
        yield from grids


def _best_reading(game: Game, grids: Iterator[Grid], read: Callable[[Grid], _Cells]) -> _Cells | None:
    """The first grid whose cells read well, or else the one whose cells read best."""
    best, found = -1.0, None
    for grid in grids:
        if found and found.grid.first_number is not None and grid.first_number is None:
            continue  # the page's other way up
        cells = read(grid)
        evidence = cells.evidence
        written, legible = sum(map(bool, evidence.readings)), legibility(game, evidence)
        is_numbered = grid.first_number is not None
        placed = (grid.first_number or 1) > 1 or (written > 0 and continuation(game, (), evidence) > 0)
        if (score := legible + _NUMBERED_BONUS * is_numbered + _START_BONUS * placed) > best:
            best, found = score, cells
        if (placed and legible >= _LEGIBLE_SHARE * written) or (is_numbered and not written):
            break
    return found
