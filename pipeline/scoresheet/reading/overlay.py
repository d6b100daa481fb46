"""The `--debug` picture: a page with its grid and each cell's reading drawn on it."""

from __future__ import annotations

import io

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scoresheet.games.record import GameRecord
from scoresheet.reading.page import PageReading
from scoresheet.scanning.cells import quad_sizes
from scoresheet.scanning.page import Page

_SIDE = 1800
_SURE, _DOUBTFUL, _UNUSED = (0, 130, 40), (220, 0, 0), (60, 100, 220)


def draw_page(page: Page, sheet: PageReading | None, record: GameRecord | None, index: int) -> bytes:
    """A PNG of page `index` of those read: green for sure moves, red for doubts, blue for cells in no move.

    A cell shows its plain reading and, where the game has another move, `>` and that move.
    """
    scale = _SIDE / max(page.grey.shape)
    size = [max(1, round(side * scale)) for side in page.grey.shape[::-1]]
    image = Image.fromarray(cv2.resize(page.grey, size, interpolation=cv2.INTER_AREA)).convert("RGB")
    if sheet:
        quads, pen = sheet.grid.cells * np.float32(scale), ImageDraw.Draw(image)
        font = ImageFont.load_default(max(10, 0.4 * float(np.median(quad_sizes(quads)[1]))))
        moves = {
            ref.cell: move
            for move in (record.moves if record else ())
            for ref in move.cells
            if ref.page == index
        }
        for cell, (quad, text) in enumerate(zip(quads, sheet.evidence.readings, strict=False)):
            move = moves.get(cell)
            colour = _UNUSED if move is None else _DOUBTFUL if move.flagged else _SURE
            if move and move.move.rstrip("+#") != text.rstrip("+#"):
                text += f">{move.move}"
            pen.polygon((quad * 0.94 + quad.mean(0) * 0.06).ravel().tolist(), outline=colour)
            corner = (float(quad[:, 0].max()) - 4, float(quad[:, 1].min()) + 3)
            pen.text(corner, text, colour, font, "ra", stroke_width=2, stroke_fill="white")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
