"""The xiangqi board and pieces as pictures, with Red at the bottom."""

from collections.abc import Sequence

from scoresheet.games.protocol import BoardSet
from scoresheet.games.xiangqi.rules import NAMES, POINTS
from scoresheet.games.xiangqi.spelling import CHARACTERS, TO_TRADITIONAL, WXF_LETTERS

_STEP, _MARGIN = 40, 38
_WIDTH, _HEIGHT = 8 * _STEP + 2 * _MARGIN, 9 * _STEP + 2 * _MARGIN
_LINES = (
    *((f"a{rank}", f"i{rank}") for rank in range(10)),
    *((f"{file}0", f"{file}9") for file in "ai"),
    *((f"{file}{near}", f"{file}{near + 4}") for file in "bcdefgh" for near in (0, 5)),
    *(("d0", "f2"), ("f0", "d2"), ("d7", "f9"), ("f7", "d9")),
)


def _centre(point: int) -> tuple[int, int]:
    return _MARGIN + point % 9 * _STEP, _MARGIN + (9 - point // 9) * _STEP


def _piece(point: int, piece: str) -> str:
    """The WXF letter under the character serves those who read no Chinese, or have no font for it."""
    (x, y), colour = _centre(point), "#b3201b" if piece.isupper() else "#1b1b1b"
    return (
        f'<g transform="translate({x} {y})" fill="{colour}"><circle r="18" fill="#fdf3dc" stroke="{colour}"/>'
        f'<text y="4" font-size="19">{CHARACTERS[piece].translate(TO_TRADITIONAL)}</text>'
        f'<text y="15" font-size="9">{WXF_LETTERS[piece.upper()]}</text></g>'
    )


def _labels() -> list[str]:
    """Each player's file numbers on that player's edge, and ICCS ranks on the left and files below."""
    labels = []
    for file in range(9):
        x = _centre(file)[0]
        labels += [(x, 13, f"{file + 1}"), (x, _HEIGHT - 6, f"{9 - file} · {NAMES[file][0]}")]
    labels += [(10, _centre(9 * rank)[1] + 4, str(rank)) for rank in range(10)]
    return [f'<text x="{x}" y="{y}">{text}</text>' for x, y, text in labels]


def _picture(parts: Sequence[str], box: str = f"0 0 {_WIDTH} {_HEIGHT}") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="sans-serif" '
        f'font-size="11" text-anchor="middle" fill="#5a3d1a">{"".join(parts)}</svg>'
    )


def _corner(point: int) -> tuple[int, int]:
    x, y = _centre(point)
    return x - _STEP // 2, y - _STEP // 2


def _empty_board() -> list[str]:
    lines = "".join(
        "M{} {}L{} {}".format(*_centre(POINTS[start]), *_centre(POINTS[end])) for start, end in _LINES
    )
    return [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#ecd3a0"/>',
        f'<path d="{lines}" stroke="#6b4a22"/>',
        *_labels(),
    ]


def _squares() -> dict[str, tuple[float, float, float, float]]:
    corners = {name: _corner(point) for name, point in POINTS.items()}
    return {
        name: (x / _WIDTH, y / _HEIGHT, _STEP / _WIDTH, _STEP / _HEIGHT) for name, (x, y) in corners.items()
    }


def board_set() -> BoardSet:
    first = "{} {} {} {}".format(*_corner(0), _STEP, _STEP)
    pieces = {piece: _picture([_piece(0, piece)], first) for piece in CHARACTERS}
    return BoardSet((_picture(_empty_board()),), _squares(), pieces)
