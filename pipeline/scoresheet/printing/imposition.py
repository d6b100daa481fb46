"""Pages -> sides of paper: one or two to a side, printed on one side or both."""

from collections.abc import Sequence

from scoresheet.printing.pdf import Layer, Placed
from scoresheet.printing.shapes import BLACK, Rule

Sheet = Sequence[Sequence[Layer]]
"""One player's pages, each made of layers."""

_CUT_MARK_MM = 5.0


def impose(
    sheets: Sequence[Sheet], page: tuple[float, float], margin: float, *, two_up: bool, duplex: bool
) -> list[list[Placed]]:
    """With `duplex`, each back lies behind its own front, and a sheet never starts on a back."""
    across = 2 if two_up else 1
    marks = [Placed(_cut_marks(*page), 0, 0)] if two_up else []
    sides = []
    for start in range(0, len(sheets), across):
        group = sheets[start : start + across]
        count = max(map(len, group))
        for number in range(count + count % 2 if duplex else count):
            side = list(marks)
            for place, sheet in enumerate(group):
                # Turning the paper like a book's page swaps left and right.
                column = across - 1 - place if duplex and number % 2 else place
                layers = sheet[number] if number < len(sheet) else ()
                side += [Placed(layer, column * page[0] + margin, margin) for layer in layers]
            sides.append(side)
    return sides


def _cut_marks(width: float, height: float) -> Layer:
    tops = (4.0, (height - _CUT_MARK_MM) / 2, height - 4.0 - _CUT_MARK_MM)
    return Layer([Rule(width, top, width, top + _CUT_MARK_MM, 0.15, BLACK) for top in tops])
