import numpy as np

from scoresheet.scanning.blocks import Block, joined_halves


def block(*edges):
    """Ten rows, 20 pixels high, whose two cells have these left and right edges."""
    x, y = np.broadcast_arrays(np.reshape(edges, (1, 2, 2)), 20.0 * np.arange(10)[:, None, None])
    return Block(np.stack([x, y], axis=3), np.full(10, 0.8))


def test_two_blocks_of_half_cells_make_one_of_whole_cells():
    (whole,) = joined_halves([block(0, 60, 60, 150), block(170, 230, 228, 320)])
    assert whole.edges[..., 0].tolist() == [[[0, 150], [170, 320]]] * 10


def test_cells_with_a_column_between_them_are_no_halves():
    assert not joined_halves([block(0, 60, 90, 150), block(170, 230, 260, 320)])
