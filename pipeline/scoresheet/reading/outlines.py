"""Finding every sheet in a picture. Ours say where they are; on others, the numbers start again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, permutations

import numpy as np

from scoresheet.correction.arrangement import OPENING_CELLS_TRIED, opens_game
from scoresheet.evidence import Evidence
from scoresheet.forms.geometry import Box
from scoresheet.games.protocol import Game
from scoresheet.recognition.handwriting import read_handwriting
from scoresheet.recognition.numbers import first_number, read_numbers
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.blocks import Block
from scoresheet.scanning.cells import flatten
from scoresheet.scanning.columns import Floats
from scoresheet.scanning.finder import Finder, Layout
from scoresheet.scanning.grid import Grid, Quads
from scoresheet.scanning.identify import Identity, identify
from scoresheet.scanning.outlines import Table, erased, outline
from scoresheet.scanning.page import Page
from scoresheet.scanning.ruling import Picture

MOST_SHEETS = 6
"""In one picture. With more, the rows are too small to read."""
_FIRST_ROWS = 3
"""A block whose first number is no higher than this starts a sheet: its top rows may have been missed."""
_MOST_ROWS = 40
"""A longer block may be those of two sheets."""
_WIDEST_GUTTER = 10
"""Rows between two blocks of one game, as on the facing pages of a scorebook."""
_ALIKE = 0.3
"""The share by which the height and the slope of two blocks' rows may differ on one sheet."""
_LATER_PAGE_SHARE = 0.6
"""Numbered blocks that start no game are a sheet if they have this share of the cells of the largest."""


@dataclass(frozen=True, eq=False)
class _Run:
    """Rows that follow one another down the page."""

    cells: Quads
    number: int | None
    starts: bool = False


def form_corners(identity: Identity | None) -> Floats | None:
    """Of the whole of one of our sheets, in page pixels."""
    if identity is None or identity.registration is None:
        return None
    geometry = identity.code.geometry
    return np.asarray(identity.registration.quads([Box(0, 0, geometry.width, geometry.height)])[0], float)


def find_outlines(page: Page, row: float, game: Game, numbers: Reader, moves: Reader) -> list[Floats]:
    """Each sheet's corners in page pixels, in reading order. A `row` of one is so many pixels high."""
    ours: list[Floats] = []
    while len(ours) < MOST_SHEETS and (corners := form_corners(identify(page))) is not None:
        ours.append(corners)
        page = replace(page, grey=erased(page.grey, corners))
    flat = flatten(page.grey)
    seen = list(_runs(flat, row, numbers))
    settled = (_settled(run, seen, game, partial(_top_cells, flat, moves)) for run in seen)
    runs = [run for run in settled if run]
    tables = [Table.of(cells).with_numbers() for cells in _sheets(runs)]
    everything = [*tables, *(Table.of(corners[None].astype(np.float32)) for corners in ours)]
    found = [
        (table.points, outline(table, [one for one in everything if one is not table], flat.shape))
        for table in tables
    ]
    found += [(corners, corners) for corners in ours]
    # Down the picture counts for more than across it, so a row of sheets comes before the next.
    return [corners for _, corners in sorted(found, key=lambda one: float(one[0].mean(0) @ (1, 3)))]


def _runs(flat: Picture, row: float, reader: Reader) -> Iterator[_Run]:
    """One look can take in several sheets, or parts of them. What it found is erased before the next."""
    for _ in range(MOST_SHEETS):
        runs: list[_Run] = []
        for layout in islice(Finder(flat, row).layouts(), 2):
            seen = list(_runs_of(layout, flat, reader))
            # Those without numbers may lie the other way up, and are left for the next look.
            if with_numbers := [run for run in seen if run.number is not None]:
                runs = with_numbers
                break
            runs = runs or seen
        if not runs:
            return
        for run in runs:
            flat = erased(flat, Table.of(run.cells).with_numbers().points)
        yield from runs


def _runs_of(layout: Layout, flat: Picture, reader: Reader) -> Iterator[_Run]:
    def run(block: Block) -> _Run:
        return _Run(
            layout.on_page(block.quads()), first_number(block, read_numbers(block, layout, flat, reader))
        )

    for part in (part for block in layout.blocks for part in block.parts()):
        whole, half = run(part), len(part) // 2
        if len(part) > _MOST_ROWS:
            upper, lower = run(part.rows(0, half)).number, run(part.rows(half, len(part))).number
            # Where the numbers start again, the rows have run on into a sheet below.
            if (
                upper is not None
                and lower is not None
                and half / 2 < (cut := half + upper - lower) < 1.5 * half
            ):
                yield from (run(part.rows(0, cut - 1)), run(part.rows(cut, len(part))))
                continue
        yield whole


def _settled(run: _Run, others: list[_Run], game: Game, read: Callable[[Quads], Evidence]) -> _Run | None:
    """The run the right way up, and whether it starts a sheet. Without numbers, its moves must say.

    With no writing either, it may be the pattern of a tablecloth, and is None.
    """
    if run.number is not None:
        return replace(run, starts=run.number <= _FIRST_ROWS)
    ways = [run.cells, np.roll(run.cells[::-1], 2, axis=1)]
    if beside := [other.cells for other in others if other.number is not None]:
        nearest = min(beside, key=lambda cells: np.linalg.norm(cells.mean((0, 1)) - run.cells.mean((0, 1))))
        ways.sort(key=lambda cells: -Table.of(cells).axes[0] @ Table.of(nearest).axes[0])
    written = [
        (cells, top)
        for cells in ways
        if sum(map(bool, (top := read(cells)).readings)) > len(top.readings) / 2
    ]
    opening = (_Run(cells, None, True) for cells, top in written if opens_game(game.search, top))
    return next(opening, _Run(ways[0], None) if written else None)


def _top_cells(flat: Picture, reader: Reader, cells: Quads) -> Evidence:
    cells = cells[:OPENING_CELLS_TRIED]
    return read_handwriting("", flat, Grid(cells, (len(cells) // 2,)), reader)[0]


def _sheets(runs: list[_Run]) -> list[Quads]:
    """The cells of each sheet. A run that starts no game belongs with the nearest that it could follow."""
    gaps = sorted(((_gap(a, b), a, b) for a, b in permutations(runs, 2) if not b.starts), key=lambda g: g[0])
    sheet_of, led = {run: [run] for run in runs}, set()
    for gap, before, run in gaps:
        if gap < _WIDEST_GUTTER and run not in led and sheet_of[run] is not sheet_of[before]:
            led.add(run)
            joined = sheet_of[before] + sheet_of[run]
            sheet_of |= dict.fromkeys(joined, joined)
    sheets = [sheet_of[run] for run in runs if run not in led]
    cells = [np.concatenate([run.cells for run in sheet]) for sheet in sheets]
    least = _LATER_PAGE_SHARE * max(map(len, cells), default=0)
    return [
        own
        for sheet, own in zip(sheets, cells, strict=True)
        if sheet[0].starts or (any(run.number for run in sheet) and len(own) >= least)
    ]


def _gap(before: _Run, after: _Run) -> float:
    """In rows, if `after` lies to the right of `before` or below it, and could be on the same sheet."""
    table, other = Table.of(before.cells), Table.of(after.cells)
    own, next_to = table.span(), table.span(other.points)
    goes_back = before.number is not None and after.number is not None and after.number <= before.number
    if goes_back or np.linalg.norm(table.axes[0] - other.axes[0]) > _ALIKE * table.row:
        return np.inf
    overlaps = np.minimum(own[1], next_to[1]) - np.maximum(own[0], next_to[0])
    along = overlaps.argmin()
    is_beside = overlaps.max() > 0.5 * min(np.ptp(own, axis=0)[1 - along], np.ptp(next_to, axis=0)[1 - along])
    return float(-overlaps[along]) if is_beside and next_to[0, along] > own[0, along] else np.inf
