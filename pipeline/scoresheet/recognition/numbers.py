"""Reading the printed move numbers, to settle where each block starts and ends and which page this is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import greedy_texts
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.blocks import Block
from scoresheet.scanning.cells import cut_cells
from scoresheet.scanning.columns import Floats
from scoresheet.scanning.finder import Layout

_SAMPLES = 7
"""Numbers read in each block."""
_LEAST_VOTES = 3
_CROP_WIDTH = 72
_MOST_SHIFT = 3
"""Rows by which the numbers may move a block's end."""
_MOST_HIDDEN = 19
"""Rows that a block may have lost to the frame or a hand. More are likelier to be a block that was missed."""
_ODD_START_COST = 1.5
"""In rows. Nearly every block starts one past a multiple of five."""
_UNEVEN_COST = 2.5
"""In rows. Blocks nearly always start level, whereas empty last rows are easily missed."""


def _number_places(block: Block, numbers: Floats) -> tuple[NDArray[np.intp], Floats]:
    """Some rows that have a number, left of the block or between its moves, and a quad around each number."""
    left, right = block.edges[:, 0, 0], block.edges[:, 0, 1]
    width = np.linalg.norm(right - left, axis=1, keepdims=True)
    along, pitch = (right - left) / width, block.pitch
    down = along[:, ::-1] * (-1, 1)
    step = numbers[None] - left[:, None]
    x, y = (step * along[:, None]).sum(2), (step * down[:, None]).sum(2)
    middle_end = ((block.edges[:, 1, 0] - left) * along).sum(1, keepdims=True)
    level = np.abs(y / pitch - 0.1) < 0.45
    before, between = (
        level & (x < 0.2 * pitch) & (x > -1.6 * pitch),
        level & (x > width - 0.3 * pitch) & (x < middle_end + 0.3 * pitch),
    )
    rows, found = np.nonzero(between if between.sum() > before.sum() * 0.7 else before)
    chosen = np.unique(np.linspace(0, len(rows) - 1, min(_SAMPLES, len(rows))).astype(int))
    rows, found = rows[chosen], found[chosen]
    centres = numbers[found]
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.55 * pitch, 0.5 * pitch)
    return rows, centres[:, None] + corners[:, :1] * along[rows, None] + corners[:, 1:] * down[rows, None]


def read_numbers(block: Block, layout: Layout, flat: NDArray[np.uint8], reader: Reader) -> dict[int, int]:
    """The numbers printed beside some of a block's rows."""
    rows, quads = _number_places(block, layout.numbers)
    if len(rows) < _LEAST_VOTES:
        return {}
    texts = greedy_texts(reader.read(cut_cells(flat, layout.on_page(quads), _CROP_WIDTH))[0], reader.alphabet)
    digits = [text.strip(".") for text in texts]
    return {int(row): int(text) for row, text in zip(rows, digits, strict=True) if text.isdecimal()}


def first_number(block: Block, numbers: dict[int, int], step: int = 1) -> int | None:
    """That of the block's first row, if its numbers agree that they rise by `step` from row to row."""
    votes = Counter(number - step * row for row, number in numbers.items())
    (first, count), (_, rival) = [*votes.most_common(2), (0, 0), (0, 0)][:2]
    return first if count >= max(_LEAST_VOTES, rival + 2) and first > _LEAST_VOTES - len(block) else None


def _across(layout: Layout, numbers: list[dict[int, int]]) -> Layout | None:
    """The layout of a form whose first row holds moves 1, 2 and so on, if this is one."""
    step = len(layout.blocks)
    firsts = [first_number(block, own, step) for block, own in zip(layout.blocks, numbers, strict=True)]
    lefts = [first - index for index, first in enumerate(firsts) if first is not None]
    if step < 2 or not lefts or len({left % step for left in lefts}) > 1:
        return None
    start = 1 if min(lefts) <= 1 + step * _MOST_SHIFT else min(lefts)
    tops = [
        (start + index - (min(lefts) + index if first is None else first)) // step
        for index, first in enumerate(firsts)
    ]
    rows = max(2, *(len(block) - top for block, top in zip(layout.blocks, tops, strict=True)))
    blocks = tuple(block.rows(top, top + rows) for block, top in zip(layout.blocks, tops, strict=True))
    return replace(layout, blocks=blocks, first_number=start, runs_across=True, is_one_table=True)


def _start(first: int, expected: int | None, level: int | None = None) -> int:
    """The number of a block's true first row, given that of its first row as found.

    `expected` follows the last row of the block before, and `level` is beside that block's first row.
    """

    def cost(start: int) -> float:
        unexpected = 0 if expected is None else abs(start - expected)
        uneven = _UNEVEN_COST * (level not in (None, start))
        odd = _ODD_START_COST * (start % 5 != 1) - _MOST_SHIFT * (start == 1)
        return abs(start - first) + unexpected + uneven + odd

    return min(range(max(1, first - _MOST_SHIFT), max(1, first + _MOST_SHIFT) + 1), key=cost)


def _order(blocks: Sequence[Block], firsts: list[int | None]) -> list[int]:
    """The order of play: by the numbers if they run on from block to block, or else from left to right."""
    known = sorted((first, index) for index, first in enumerate(firsts) if first is not None)
    run_on = all(
        abs(later - first - len(blocks[index])) <= _MOST_SHIFT
        for (first, index), (later, _) in pairwise(known)
    )
    return [index for _, index in known] if run_on and len(known) == len(blocks) else list(range(len(blocks)))


def _strays(blocks: Sequence[Block], firsts: list[int | None]) -> int:
    """How many blocks with no numbers lie before move 1, as the pattern of a tablecloth can."""
    for index, (first, second) in enumerate(pairwise(firsts)):
        if first is not None:
            runs_on = second is not None and abs(second - first - len(blocks[index])) <= _MOST_SHIFT
            return index if runs_on and first <= _MOST_SHIFT else 0
    return 0


def _inferred(blocks: list[Block], firsts: list[int | None]) -> list[int | None]:
    """A first block whose numbers are cropped off starts at 1 if it is level with a second that says so."""
    if len(blocks) < 2 or firsts[0] is not None or firsts[1] is None or len(blocks[0]) != len(blocks[1]):
        return firsts
    start = _start(firsts[1], len(blocks[0]) + 1)
    return [firsts[1] - start + 1, *firsts[1:]] if abs(start - 1 - len(blocks[0])) <= _MOST_SHIFT else firsts


def _ends_in_footer(last: Block, before: Block, numbers: Floats) -> bool:
    """Whether the last block has one row more than a usual one before it, and that row has no number."""
    is_longer = len(last) == len(before) + 1 and len(before) % 5 == 0
    return is_longer and len(before) not in _number_places(last, numbers)[0]


def numbered(layout: Layout, flat: NDArray[np.uint8], reader: Reader) -> Layout:
    """The layout with headings dropped, lost rows restored and blocks ordered, as far as its numbers say."""
    numbers = [read_numbers(block, layout, flat, reader) for block in layout.blocks]
    if across := _across(layout, numbers):
        return across
    read = list(map(first_number, layout.blocks, numbers))
    strays = _strays(layout.blocks, read)
    order = [strays + index for index in _order(layout.blocks[strays:], read[strays:])]
    blocks = [layout.blocks[index] for index in order]
    firsts = _inferred(blocks, [read[index] for index in order])
    starts: list[int | None] = []
    dropped = 0  # rows above the last start; a block that is level with that one has them too
    for index, first in enumerate(firsts):
        before = starts[-1] if starts else None
        if first is None:
            if index and len(blocks[index]) == len(layout.blocks[order[index - 1]]):
                blocks[index] = blocks[index].rows(dropped, max(len(blocks[index]), dropped + 2))
            starts.append(None)
            continue
        expected = None if before is None else before + len(blocks[index - 1])
        is_next = expected is not None and abs(first - expected) <= 2 * _MOST_SHIFT
        follows = is_next or (expected is not None and 0 < first - expected <= _MOST_HIDDEN)
        level = blocks[index].row_beside(blocks[index - 1]) if is_next else None
        start = _start(first, expected if is_next else None, None if level is None else first + level)
        dropped = start - first
        blocks[index] = blocks[index].rows(dropped, max(len(blocks[index]), dropped + 2))
        if follows and before is not None and start - before > 1:
            blocks[index - 1] = blocks[index - 1].rows(0, start - before)
        starts.append(start)
    if starts[-1] and blocks[1:] and _ends_in_footer(blocks[-1], blocks[-2], layout.numbers):
        blocks[-1] = blocks[-1].rows(0, len(blocks[-2]))
    run_on = [(starts[0] or 0) + rows for rows in accumulate(map(len, blocks[:-1]), initial=0)]
    is_one_table = starts == run_on and all(len(block.parts()) == 1 for block in blocks)
    return replace(layout, blocks=tuple(blocks), first_number=starts[0], is_one_table=is_one_table)
