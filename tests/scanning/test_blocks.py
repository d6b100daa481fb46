import numpy as np
import pytest

from scoresheet.scanning.blocks import Block, joined_halves
from scoresheet.scanning.finder import Layout
from scoresheet.scanning.ruled_lines import ruled


def block(*edges, rows=10):
    """Rows 20 pixels high, whose two cells have these left and right edges."""
    x, y = np.broadcast_arrays(np.reshape(edges, (1, 2, 2)), 20.0 * np.arange(rows)[:, None, None])
    return Block(np.stack([x, y], axis=3), np.full(rows, 0.8))


def test_two_blocks_of_half_cells_make_one_of_whole_cells():
    (whole,) = joined_halves([block(0, 60, 60, 150), block(170, 230, 228, 320)])
    assert whole.edges[..., 0].tolist() == [[[0, 150], [170, 320]]] * 10


def test_cells_with_a_column_between_them_are_no_halves():
    assert not joined_halves([block(0, 60, 90, 150), block(170, 230, 260, 320)])


def edges_on_plain_paper(found):
    layout = Layout((found,), np.zeros((0, 2)), np.eye(3))
    return ruled(layout, np.full((700, 400), 255, np.uint8)).blocks[0].edges[..., 0]


def test_a_narrow_white_column_takes_the_room_before_blacks():
    assert edges_on_plain_paper(block(0, 60, 104, 204))[0].tolist() == [[0, 100], [104, 204]]


@pytest.mark.parametrize("edges", [(0, 100, 140, 240), (0, 60, 60, 160)], ids=["clocks", "uneven"])
def test_columns_with_no_room_missing_stay(edges):
    assert edges_on_plain_paper(block(*edges))[0].ravel().tolist() == list(edges)


def test_cells_that_dwindle_at_a_columns_end_get_their_width_back():
    found = block(0, 100, 100, 200, rows=30)
    found.edges[-3:, 0, 1, 0], found.edges[:2, 1, 0, 0] = (80, 65, 50), (140, 125)
    assert edges_on_plain_paper(found) == pytest.approx(block(0, 100, 100, 200, rows=30).edges[..., 0], abs=3)
