import pytest

from scoresheet.games import get_game

OPERA = """
e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7
Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#
"""
QUIET = """
d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 Nbd7 Rc1 c6 Bd3 dxc4 Bxc4 Nd5 Bxe7 Qxe7 O-O Nxc3 Rxc3 e5 dxe5 Nxe5
Nxe5 Qxe5 f4 Qe4 Qe2 Bf5 Bd3 Qd5 e4 Qd4+ Qf2 Qxf2+ Kxf2 Bd7
"""


@pytest.fixture(scope="session")
def chess_game():
    return get_game("chess")


@pytest.fixture
def opera():
    """Morphy's game at the Paris opera, which ends in mate."""
    return OPERA.split()


@pytest.fixture
def quiet():
    """A Queen's Gambit that stops in the middle game."""
    return QUIET.split()
