"""The parts of a page that many games share: markers, labels, rules, numbers and a set-up position."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import cv2
from PIL.Image import Image

from scoresheet.forms.geometry import RESULT_TEXT_MM, Box
from scoresheet.forms.layout import FormLayout
from scoresheet.forms.template import Template
from scoresheet.printing.fonts import BOLD, Typesetter
from scoresheet.printing.position import draw_piece, draw_position
from scoresheet.printing.shapes import BLACK, WHITE, Logo, Modules, Panel, Rule, Shape, Text, fit, tint
from scoresheet.tags.results import shown_result

GREY = "#4d4d4d"
_RULE = "#404040"
"""Dark enough to survive a photocopier."""
_THIN, _MEDIUM, _THICK = 0.19, 0.32, 0.45
_RESULT_TYPE_MM, _COORDINATE_TYPE_MM = 4.3, 3.6
_KEY_PIECES = "KQRBN"
"""A pawn's move is written without a letter."""


@dataclass(frozen=True, eq=False)
class Form:
    """A printed form: a template, laid out and labelled, with nothing filled in."""

    template: Template
    layout: FormLayout
    labels: Mapping[str, str]
    letters: Mapping[str, str]
    """Of the chess pieces, by their English ones."""
    setter: Typesetter
    logo: Image | None = None

    def draw(self, first_number: int, fen: str | None = None) -> list[Shape]:
        table = self.layout.geometry.table
        ruled = self._diagram() if table.kind == "diagram" else self._list(first_number)
        position = draw_position(fen, self.layout.position) if fen and self.layout.position else ()
        return [*self._frame(), *self._fields(), *position, *self._piece_key(), *ruled, *self._footer()]

    def _caption(self, text: str, box: Box, baseline: float | None = None) -> Text:
        """Small and grey, from the left."""
        return fit(self.setter, text, box, self.layout.sizes.label_type, colour=GREY, baseline=baseline)

    def _centred(self, text: str, box: Box, size: float, colour: str) -> Text:
        return fit(self.setter, text, box, size, align=0.5, weight=BOLD, colour=colour)

    def _frame(self) -> Iterator[Shape]:
        layout = self.layout
        markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
        for number, box in enumerate(layout.geometry.markers()):
            yield Modules(box, markers.generateImageMarker(number, 6) == 0)
        if layout.logo and self.logo:
            yield Logo(layout.logo, self.logo)
        size = layout.sizes.label_type * 1.15
        yield fit(self.setter, self.labels["hint"], layout.hint, size, align=0.5, colour=GREY)

    def _fields(self) -> Iterator[Shape]:
        for tag, field in self.layout.fields.items():
            line = field.value
            baseline = line.bottom - 1.1 if field.label.y == line.y else None
            yield self._caption(self.labels.get(tag, tag), field.label, baseline)
            yield Rule(line.x, line.bottom, line.right, line.bottom, _THIN, _RULE)
        for tag, field in self.layout.sublines.items():
            yield self._caption(self.labels[tag], field.label)

    def _piece_key(self) -> Iterator[Shape]:
        if not (band := self.layout.piece_key):
            return
        colour, side = self.template.colour, band.height
        for piece, box in zip(_KEY_PIECES, band.split([1.0] * len(_KEY_PIECES), gap=2), strict=True):
            middle = box.centre[0]
            yield Panel(box, fill=tint(colour, 0.09))
            yield draw_piece(piece, Box(middle - side * 1.1, box.y, side, side))
            room = Box(middle, box.y, box.right - middle, side)
            yield fit(self.setter, f"= {self.letters[piece]}", room, side * 0.6, weight=BOLD, colour=colour)

    def _list(self, first_number: int) -> Iterator[Shape]:
        table, plan = self.layout.geometry.table, self.layout.plan
        for index, block in enumerate(table.block_boxes()):
            columns = list(zip(plan.columns, block.split(list(plan.widths)), strict=True))
            yield from self._heading(block, columns)
            for kind, column in columns:
                if kind == "number":
                    yield from self._numbers(column, first_number + index * table.rows)
            for row in range(1, table.rows):
                y = block.y + row * table.row_height
                tenth = (first_number - 1 + index * table.rows + row) % 10 == 0
                yield Rule(block.x, y, block.right, y, _MEDIUM if tenth else _THIN, BLACK if tenth else _RULE)
            for kind, column in columns[1:]:
                colour = tint(_RULE, 0.5) if kind == "time" else _RULE
                yield Rule(column.x, block.y, column.x, block.bottom, _THIN, colour)
            yield Panel(block, outline=self.template.colour, weight=_THICK)

    def _heading(self, block: Box, columns: list[tuple[str, Box]]) -> Iterator[Shape]:
        sizes, colour = self.layout.sizes, self.template.colour
        band = Box(block.x, block.y - sizes.heading, block.width, sizes.heading)
        yield Panel(band, fill=colour, outline=colour, weight=_THICK)
        sides = iter(self.template.sides)
        for kind, column in columns:
            if kind in ("move", "time"):
                label = self.labels[next(sides) if kind == "move" else "time"]
                box = band._replace(x=column.x, width=column.width).inset(0.5, 0)
                yield self._centred(label, box, sizes.label_type * 1.1, WHITE)

    def _numbers(self, column: Box, first: int) -> Iterator[Shape]:
        table, colour = self.layout.geometry.table, self.template.colour
        yield Panel(column, fill=tint(colour, 0.09))
        size = min(table.row_height * 0.46, 3.4 * self.template.type_scale)
        for row in range(table.rows):
            box = Box(column.x, column.y + row * table.row_height, column.width, table.row_height)
            yield self._centred(str(first + row), box.inset(0.5, 0), size, colour)

    def _diagram(self) -> Iterator[Shape]:
        table, colour = self.layout.geometry.table, self.template.colour
        box, side = table.box, table.row_height
        for file in range(table.blocks):
            x = box.x + file * side
            yield Rule(x, box.y, x, box.bottom, _MEDIUM, _RULE)
            yield self._centred(chr(ord("a") + file), Box(x, box.y - 6, side, 6), _COORDINATE_TYPE_MM, colour)
        for rank in range(table.rows):
            y = box.y + rank * side
            yield Rule(box.x, y, box.right, y, _MEDIUM, _RULE)
            yield self._centred(str(rank + 1), Box(box.x - 6, y, 6, side), _COORDINATE_TYPE_MM, colour)
        yield Panel(box, outline=colour, weight=_THICK * 1.5)
        for square, disc in self.layout.plan.discs.items():
            cell = table.square(square).inset(side * 0.12, side * 0.12)
            yield Panel(cell, BLACK if disc == "black" else WHITE, BLACK, _THICK, oval=True)

    def _footer(self) -> Iterator[Shape]:
        geometry, size = self.layout.geometry, self.layout.sizes.label_type
        if geometry.results:
            caption = Box(0, geometry.results.centre[1] - size * 1.3, geometry.results.x - 1.2, size * 1.3)
            yield fit(
                self.setter, self.labels["Result"], caption, size, weight=BOLD, colour=self.template.colour
            )
            yield self._caption(self.labels["circle"], caption._replace(y=caption.bottom))
        for result, box in geometry.result_boxes().items():
            text = shown_result(result)
            middle = box.inset((box.width - RESULT_TEXT_MM[0]) / 2, 0)
            yield self._centred(text, middle, _RESULT_TYPE_MM, BLACK)
        for who, box in geometry.signatures.items():
            yield Rule(box.x, box.bottom, box.right, box.bottom, _THIN, _RULE)
            label = f"{self.labels['signature']} · {self.labels[who]}"
            yield self._caption(label, Box(box.x, box.bottom, box.width, 3.4))
