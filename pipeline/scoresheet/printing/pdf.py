"""Shapes -> PDF, with ReportLab."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from scoresheet.files.replacing import MAKER
from scoresheet.forms.geometry import Box
from scoresheet.printing.embedding import EmbeddedFont, embed
from scoresheet.printing.fonts import EM, Face, Run
from scoresheet.printing.shapes import Drawing, Logo, Modules, Panel, Photo, Rule, Shape, Text

_ROUND = 1
"""PDF's number for a round cap or join."""


@dataclass(frozen=True, eq=False)
class Layer:
    """Shapes that are stored once, however many pages show them."""

    shapes: Sequence[Shape]


@dataclass(frozen=True)
class Placed:
    """A layer, with its origin this far from the paper's top left corner."""

    layer: Layer
    x: float
    y: float


def render(
    pages: Sequence[Sequence[Placed]],
    paper: tuple[float, float],
    title: str,
    bookmarks: Mapping[int, str] | None = None,
    subject: str = "",
) -> bytes:
    """A PDF whose pages are `paper` millimetres wide and high. `bookmarks` are by the index of a page."""
    rl_config.useA85 = 0  # ReportLab's ASCII armour makes a file larger, and is slow
    layers = {placed.layer: "" for page in pages for placed in page}
    texts = {id(s.shaped): s.shaped for layer in layers for s in layer.shapes if isinstance(s, Text)}
    fonts = embed(run for text in texts.values() for run in text.runs)
    output = io.BytesIO()
    first_font = next(iter(fonts.values())).name
    canvas = Canvas(output, (paper[0] * mm, paper[1] * mm), initialFontName=first_font, pageCompression=1)
    canvas.setTitle(title)
    canvas.setCreator(MAKER)
    canvas.setAuthor("")
    canvas.setSubject(subject)
    painter = _Painter(canvas, fonts)
    for number, layer in enumerate(layers):
        layers[layer] = f"layer{number}"
        canvas.beginForm(layers[layer], -paper[0], -paper[1], paper[0], paper[1])
        for shape in layer.shapes:
            painter.paint(shape)
        canvas.endForm()
    for index, page in enumerate(pages):
        if bookmarks and index in bookmarks:
            canvas.bookmarkPage(f"page{index}")
            canvas.addOutlineEntry(bookmarks[index], f"page{index}")
        for placed in page:
            canvas.saveState()
            canvas.transform(mm, 0, 0, -mm, placed.x * mm, (paper[1] - placed.y) * mm)
            canvas.doForm(layers[placed.layer])
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return output.getvalue()


class _Painter:
    """Paints on a canvas whose unit is the millimetre, y down."""

    def __init__(self, canvas: Canvas, fonts: dict[Face, EmbeddedFont]) -> None:
        self._canvas, self._fonts = canvas, fonts

    def paint(self, shape: Shape) -> None:
        canvas = self._canvas
        match shape:
            case Rule():
                canvas.setStrokeColor(HexColor(shape.colour))
                canvas.setLineWidth(shape.weight)
                canvas.line(shape.x0, shape.y0, shape.x1, shape.y1)
            case Panel():
                self._panel(shape)
            case Text():
                canvas.setFillColor(HexColor(shape.colour))
                for run in shape.shaped.runs:
                    self._run(shape, run)
            case Modules():
                self._modules(shape)
            case Logo():
                self._image(shape.box, ImageReader(shape.image))
            case Photo():
                self._image(shape.box, ImageReader(io.BytesIO(shape.jpeg)))
            case Drawing():
                self._drawing(shape)

    def _drawing(self, drawing: Drawing) -> None:
        canvas, scale = self._canvas, drawing.box.width / drawing.side
        canvas.saveState()
        canvas.transform(scale, 0, 0, scale, drawing.box.x, drawing.box.y)
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        for outline in drawing.outlines:
            path = canvas.beginPath()
            for call, points in outline.calls:
                if call != "endPath":
                    getattr(path, call.removesuffix("Path"))(*(part for point in points for part in point))
            canvas.drawPath(path, *self._inks(outline.stroke, outline.fill, outline.weight))
        canvas.restoreState()

    def _inks(self, stroke: str | None, fill: str | None, weight: float) -> tuple[int, int]:
        """Take up the colours, and say as ReportLab does whether to stroke and to fill."""
        if fill:
            self._canvas.setFillColor(HexColor(fill))
        if stroke:
            self._canvas.setStrokeColor(HexColor(stroke))
            self._canvas.setLineWidth(weight)
        return int(bool(stroke)), int(bool(fill))

    def _panel(self, panel: Panel) -> None:
        canvas, box = self._canvas, panel.box
        stroke, fill = self._inks(panel.outline, panel.fill, panel.weight)
        if panel.oval:
            canvas.ellipse(box.x, box.y, box.right, box.bottom, stroke, fill)
        else:
            canvas.rect(*box, stroke, fill)

    def _run(self, text: Text, run: Run) -> None:
        font = self._fonts[run.face]
        pieces: list[tuple[int, int, list[str]]] = []
        pen = None
        for glyph in run.glyphs:
            if (glyph.x, glyph.y) != pen:
                pieces.append((glyph.x, glyph.y, []))
            pieces[-1][2].append(font.chars[glyph.id])
            pen = (glyph.x + font.advances[glyph.id], glyph.y)
        unit = text.size / EM
        writer = self._canvas.beginText()
        writer.setFont(font.name, text.size)
        for x, y, chars in pieces:
            writer.setTextTransform(
                text.squeeze, 0, 0, -1, text.x + x * unit * text.squeeze, text.baseline - y * unit
            )
            writer.textOut("".join(chars))
        # Shaped glyphs do not spell their text, so a reader of the PDF is told what they stand for.
        shaped = any(char not in run.text for _, _, chars in pieces for char in chars)
        if shaped:
            self._canvas.addLiteral(f"/Span << /ActualText <feff{run.text.encode('utf-16-be').hex()}> >> BDC")
        self._canvas.drawText(writer)
        if shaped:
            self._canvas.addLiteral("EMC")

    def _modules(self, modules: Modules) -> None:
        """As one path, so that no hairlines show between modules, and in whole numbers, which is quick."""
        canvas, side = self._canvas, modules.box.width / len(modules.black)
        rows, edges = np.nonzero(np.diff(modules.black, prepend=False, append=False))
        numbers = np.stack([edges[::2], rows[::2], edges[1::2] - edges[::2]], axis=1)
        bars = "%d %d %d 1 re " * len(numbers) % tuple(numbers.ravel().tolist())
        canvas.saveState()
        canvas.transform(side, 0, 0, side, modules.box.x, modules.box.y)
        canvas.addLiteral(f"0 g {bars}f")
        canvas.restoreState()

    def _image(self, box: Box, image: ImageReader) -> None:
        canvas = self._canvas
        canvas.saveState()
        canvas.transform(1, 0, 0, -1, box.x, box.bottom)
        canvas.drawImage(image, 0, 0, box.width, box.height)
        canvas.restoreState()
