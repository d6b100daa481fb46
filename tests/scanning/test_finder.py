import numpy as np
import pytest

from scoresheet.scanning.blocks import pair_columns
from scoresheet.scanning.cells import flatten
from scoresheet.scanning.columns import link_columns
from scoresheet.scanning.detector import Detections
from scoresheet.scanning.finder import Finder
from written import foreign_form, sample_moves


def marks(columns, rows=12, missing=(), extra=(), bare=()):
    """Detections for columns given as (left, right, is Black's), with rows 20 apart."""
    cells = [
        (*column, 20.0 * row)
        for n, column in enumerate(columns)
        for row in range(rows)
        if (n, row) not in missing
    ]
    left, right, black, y = np.array([*cells, *extra]).T
    ones = np.ones(len(y))
    return Detections(
        np.stack([left, y], 1),
        np.stack([right, y], 1),
        20 * ones,
        0.8 * ones,
        black,
        np.isin(left, bare),
        np.zeros((0, 2)),
    )


PAIR = [(0, 60, 0), (60, 120, 1)]
TWO_PAIRS = [*PAIR, (140, 200, 0), (200, 260, 1)]


def test_cells_hidden_by_a_finger_are_filled_in():
    (block,) = pair_columns(link_columns(marks(PAIR, missing={(0, 4), (0, 5), (0, 6), (1, 5)})))
    assert np.allclose(block.edges[:, :, 0, 1], 20 * np.arange(12)[:, None], atol=0.5)


def test_a_first_row_lost_in_one_block_is_restored_from_its_neighbour():
    blocks = pair_columns(link_columns(marks(TWO_PAIRS, missing={(0, 0), (1, 0)})))
    assert [len(block) for block in blocks] == [12, 12]


def test_a_header_field_above_a_gap_is_not_a_row():
    (block,) = pair_columns(link_columns(marks(PAIR, extra=[(0, 60, 0, -60), (60, 120, 1, -60)])))
    assert len(block) == 12


def test_a_block_cut_off_by_the_frame_keeps_its_white_column():
    blocks = pair_columns(link_columns(marks(TWO_PAIRS[:3])))
    assert [round(block.edges[0, 0, 0, 0]) for block in blocks] == [0, 140]


def test_a_column_in_a_bare_margin_is_none():
    (block,) = pair_columns(link_columns(marks([(-80, -20, 0), (0, 60, 0.6), (60, 120, 0.6)], bare=[-80])))
    assert block.edges[0, 0, 0, 0] == pytest.approx(0)


def test_nearly_every_cell_of_random_forms_is_found():
    found = []
    for seed in range(12):
        form = foreign_form(sample_moves(), seed)
        layout = next(Finder(flatten(form.grey)).layouts(), None)
        centres = layout.grid().cells.mean(1) if layout else np.zeros((1, 2))
        found.append((np.abs(form.cells.mean(1)[:, None] - centres) < (25, 10)).all(2).any(1).mean())
    assert np.mean(found) > 0.9


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 600)])
def test_noise_has_no_grid(shape):
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    assert next(Finder(flatten(noise)).layouts(), None) is None
