"""The grids that a foreign page may have, and the choice among them by how their cells read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from scoresheet.correction import legibility
from scoresheet.correction.arrangement import opening_odds, opens_game
from scoresheet.evidence import Evidence
from scoresheet.games.protocol import Game
from scoresheet.recognition.lined_paper import lined_grid
from scoresheet.recognition.numbers import numbered
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.blocks import joined_halves
from scoresheet.scanning.columns import Floats
from scoresheet.scanning.finder import Finder, Layout
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.ruled_lines import ruled
from scoresheet.scanning.ruling import Picture, Ruling
from scoresheet.scanning.trouble import is_black_and_white
from scoresheet.scanning.unruled import with_straight_edges
from scoresheet.scanning.writing import GridPicture

if TYPE_CHECKING:
    from scoresheet.forms.template import Template

_LEGIBLE_SHARE = 0.55
"""A grid whose written cells read as moves this often is taken without trying another."""
_NUMBERED_BONUS = 3.0
"""In legible cells: what it is worth that a grid's printed numbers can be read."""
_START_BONUS = 6.0
"""In legible cells: what it is worth that a grid's first cells open a game."""
_USUAL_STRENGTH, _USUAL_STRENGTH_ALONE = 0.72, 0.82
"""The detector is surer than this of real forms, and less so of lined paper and of character boxes. One
numbered column on lined paper looks much like a form, so a block alone has the higher bar."""
_BOTH_WAYS_UP = 2


class Candidate(NamedTuple):
    """A grid, and the flattened page to cut its cells from, which may have had lines taken out."""

    grid: Grid
    flat: Picture
    strength: float = 1.0
    layout: Layout | None = None
    is_joined: bool = False
    """Whether each cell is two of those that the detector saw."""


class Cells(NamedTuple):
    """A grid that has been read."""

    grid: Grid
    evidence: Evidence
    picture: GridPicture | None = None

    @property
    def written(self) -> int:
        return sum(map(bool, self.evidence.readings))


def candidates(
    grey: Picture,
    flat: Picture,
    reader: Reader,
    template: Template | None = None,
    corners: Floats | None = None,
) -> Iterator[Candidate]:
    """Likeliest first. Each takes time to find, and the first nearly always wins."""
    grids = _grids(flat, reader, corners)
    if template:
        shape = (template.grid.rows,) * template.grid.blocks
        yield from sorted(
            grids, key=lambda one: (one.grid.block_rows != shape, one.grid.first_number is None)
        )
        return
    first = _first_ways_up(grids)
    is_alone = first and len(first[0].grid.block_rows) == 1 and first[0].grid.first_number is not None
    if not first or first[0].strength < (_USUAL_STRENGTH_ALONE if is_alone else _USUAL_STRENGTH):
        yield from _on_odd_paper(grey, flat, reader, corners)
    yield from first
    yield from _first_ways_up(_joined(first, reader))
    yield from grids


def _joined(found: Iterable[Candidate], reader: Reader) -> Iterator[Candidate]:
    """The detector can take the hyphens down a column of descriptive moves for the edge of a cell."""
    for grid, flat, strength, layout, _ in found:
        if layout and not grid.is_one_table and (blocks := joined_halves(layout.blocks)):
            whole = numbered(ruled(replace(layout, blocks=tuple(blocks)), flat), flat, reader)
            yield Candidate(whole.grid(), flat, strength, is_joined=True)


def _on_odd_paper(
    grey: Picture, flat: Picture, reader: Reader, corners: Floats | None
) -> Iterator[Candidate]:
    """For paper that the detector was not trained on. It often finds some grid there, but loses moves."""
    ruling = Ruling(flat)
    if ruling.is_squared:
        pages = (ruling.without_dividers(direction) for direction in (0, 1))
        each = (one for page in pages for one in islice(_grids(page, reader, corners), _BOTH_WAYS_UP))
        yield from _first_ways_up(each, 2 * _BOTH_WAYS_UP)
    if corners is None and (rules := ruling.plain_rules) and (grid := lined_grid(grey, flat, rules, reader)):
        yield Candidate(grid, flat)


def best_reading(
    game: Game, tried: Iterable[Candidate], read: Callable[[Candidate], Cells]
) -> tuple[Cells, bool] | None:
    """The first grid whose cells read well, or else the one that reads best; and whether it reads well."""
    best, found = -1.0, None
    for candidate in tried:
        first_number = candidate.grid.first_number
        if found and found[0].grid.first_number is not None and first_number is None:
            continue  # the page's other way up
        if candidate.is_joined and not game.spaced_language:
            continue
        cells = read(candidate)
        legible = legibility(game, cells.evidence, game.spaced_language if candidate.is_joined else None)
        reads_well = legible > _LEGIBLE_SHARE * cells.written
        if reads_well and first_number is not None and candidate.grid.is_one_table and not found:
            return cells, True
        legible *= 1 + candidate.is_joined
        placed = ((first_number or 1) > 1 and cells.grid.is_one_table) or (
            cells.written > 0 and opening_odds(game.search, cells.evidence) > 0
        )
        if (score := legible + _NUMBERED_BONUS * (first_number is not None) + _START_BONUS * placed) > best:
            best, found = score, (cells, reads_well)
        if (placed and reads_well) or (first_number is not None and not cells.written):
            break
        if first_number == 1 and opens_game(game.search, cells.evidence):
            break  # The writing is hard, and the other grids are this one again.
    return found


def is_mirrored(flat: Picture, reader: Reader) -> bool:
    """Whether a form's printed numbers read only in a mirror, as they do through the back of the sheet."""

    def is_numbered(page: Picture) -> bool:
        return any(one.grid.first_number is not None for one in _first_ways_up(_grids(page, reader)))

    return is_numbered(np.ascontiguousarray(flat[:, ::-1])) and not is_numbered(flat)


def _grids(flat: Picture, reader: Reader, corners: Floats | None = None) -> Iterator[Candidate]:
    is_unruled = is_black_and_white(flat)
    for found in Finder(flat).layouts(corners):
        layout = with_straight_edges(found) if is_unruled else found
        yield Candidate(numbered(ruled(layout, flat), flat, reader).grid(), flat, layout.strength, layout)


def _first_ways_up(grids: Iterator[Candidate], most: int = _BOTH_WAYS_UP) -> list[Candidate]:
    """The next grids, up to one with numbers, which comes first: numbers read only the right way up."""
    taken: list[Candidate] = []
    for candidate in islice(grids, most):
        if candidate.grid.first_number is not None:
            return [candidate, *taken]
        taken.append(candidate)
    return taken
