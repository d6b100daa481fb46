"""The Othello board and discs as pictures."""

from collections.abc import Sequence

from scoresheet.games.othello.rules import SQUARES
from scoresheet.games.protocol import BoardSet

_CELL, _MARGIN, _DISC = 40, 20, 17
_SIDE = 8 * _CELL + 2 * _MARGIN
_FILLS = {"B": "#141414", "W": "#f6f6f0"}


def _corner(square: int) -> tuple[int, int]:
    return _MARGIN + square % 8 * _CELL, _MARGIN + square // 8 * _CELL


def _disc(square: int, radius: int, fill: str) -> str:
    left, top = _corner(square)
    return f'<circle cx="{left + _CELL // 2}" cy="{top + _CELL // 2}" r="{radius}" fill="{fill}"/>'


def _picture(parts: Sequence[str], box: str = f"0 0 {_SIDE} {_SIDE}") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="sans-serif" '
        f'font-size="12" text-anchor="middle" fill="#e8efe9">{"".join(parts)}</svg>'
    )


def _empty_board() -> list[str]:
    far = _SIDE - _MARGIN
    lines = "".join(f"M{_MARGIN} {at}H{far}M{at} {_MARGIN}V{far}" for at in range(_MARGIN, far + 1, _CELL))
    parts = [
        f'<rect width="{_SIDE}" height="{_SIDE}" fill="#1d2b22"/>',
        f'<rect x="{_MARGIN}" y="{_MARGIN}" width="{8 * _CELL}" height="{8 * _CELL}" fill="#2f8a57"/>',
        f'<path d="{lines}" stroke="#17452b"/>',
    ]
    for index, file in enumerate("abcdefgh"):
        middle = _MARGIN + index * _CELL + _CELL // 2
        parts += [
            f'<text x="{middle}" y="14">{file}</text>',
            f'<text x="10" y="{middle + 4}">{index + 1}</text>',
        ]
    return parts


def _squares() -> dict[str, tuple[float, float, float, float]]:
    return {
        name: (_corner(square)[0] / _SIDE, _corner(square)[1] / _SIDE, _CELL / _SIDE, _CELL / _SIDE)
        for name, square in SQUARES.items()
    }


def board_set() -> BoardSet:
    first = f"{_MARGIN} {_MARGIN} {_CELL} {_CELL}"
    discs = {side: _picture([_disc(0, _DISC, fill)], first) for side, fill in _FILLS.items()}
    return BoardSet((_picture(_empty_board()),), _squares(), discs)
