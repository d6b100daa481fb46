"""Pages whose games have been checked, as lessons for reading a later page in the same or a like hand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scoresheet.correction import hand_likeness, texts_of_game
from scoresheet.evidence import Evidence
from scoresheet.games.protocol import Game
from scoresheet.reading.page import PageReading
from scoresheet.recognition.adaptation import Example
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import cut_cells
from scoresheet.scanning.writing import bands

LEAST_CELLS, ENOUGH_CELLS = 100, 160
"""Of other sheets. Fewer do more harm than good, and more bring in hands that are less alike."""


@dataclass(frozen=True, eq=False)
class CheckedPage:
    """A page of a game that is known to be right."""

    game: Game
    page: PageReading
    moves: Sequence[str]
    plies: Mapping[int, int]
    """By cell: the ply, counted from 1, that it holds."""
    shares_player: bool = False
    """Whether one of its players also played the game that is being read."""


CheckedPages = Callable[[], Sequence[CheckedPage]]
"""Is called only if a game is hard to read."""


def examples_for(page: Evidence, checked: Sequence[CheckedPage], reader: Reader) -> list[Example]:
    """The cells of the checked pages that are likeliest to be in this page's hand."""
    ranked = sorted(checked, key=lambda one: (one.shares_player, hand_likeness(page, one.page.evidence)))
    examples: list[Example] = []
    while ranked and len(examples) < ENOUGH_CELLS:
        examples += _examples(ranked.pop(), reader)
    return examples if len(examples) >= LEAST_CELLS else []


def _examples(checked: CheckedPage, reader: Reader) -> list[Example]:
    texts = texts_of_game(checked.game.search, checked.page.evidence, checked.moves, checked.plies)
    if not (picture := checked.page.picture) or not texts:
        return []
    quads = bands(picture.grid.cells[list(texts)], np.full(len(texts), picture.centre), picture.height)
    _, columns = reader.read_columns(cut_cells(picture.flat, quads, picture.crop_width))
    return [Example(own, text, 1.0) for own, text in zip(columns, texts.values(), strict=True)]
