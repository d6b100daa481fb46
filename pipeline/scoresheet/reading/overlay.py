"""The `--debug` picture: a page with its grid and each cell's reading drawn on it."""

import io
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from scoresheet.errors import OutputError
from scoresheet.files.output import check_outputs, write_atomically
from scoresheet.files.replacing import MAKER
from scoresheet.games.record import GameRecord
from scoresheet.reading.page import PageReading
from scoresheet.scanning.cells import quad_sizes
from scoresheet.scanning.page import Page

_SIDE = 1800
_SURE, _DOUBTFUL, _UNUSED = (0, 130, 40), (220, 0, 0), (60, 100, 220)


def make_folder(folder: Path) -> None:
    """Make the folder that the pictures go in. Raises OutputError."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"cannot be made a folder ({error.strerror})", source=folder) from error


def draw_pages(
    folder: Path, pages: Sequence[tuple[Page, PageReading | None]], record: GameRecord | None
) -> None:
    """Write a picture of each page. Those that were read come first, in the order of the record's sources."""
    paths = [folder / f"debug-{index + 1}.png" for index in range(len(pages))]
    check_outputs(paths)
    for index, (page, reading) in enumerate(pages):
        write_atomically(paths[index], _draw(page, reading, record, index))


def _draw(page: Page, reading: PageReading | None, record: GameRecord | None, index: int) -> bytes:
    """A PNG of page `index` of those read: green for sure moves, red for doubts, blue for cells in no move.

    A cell shows its plain reading and, where the game has another move, `>` and that move.
    """
    scale = _SIDE / max(page.grey.shape)
    size = [max(1, round(side * scale)) for side in page.grey.shape[::-1]]
    image = Image.fromarray(cv2.resize(page.grey, size, interpolation=cv2.INTER_AREA)).convert("RGB")
    if reading:
        quads, pen = reading.grid.cells * np.float32(scale), ImageDraw.Draw(image)
        font = ImageFont.load_default(max(10, 0.4 * float(np.median(quad_sizes(quads)[1]))))
        moves = {
            ref.cell: move
            for move in (record.moves if record else ())
            for ref in move.cells
            if ref.page == index
        }
        for cell, (quad, text) in enumerate(zip(quads, reading.evidence.readings, strict=False)):
            move = moves.get(cell)
            colour = _UNUSED if move is None else _DOUBTFUL if move.flagged else _SURE
            if move and move.move.rstrip("+#") != text.rstrip("+#"):
                text += f">{move.move}"
            pen.polygon((quad * 0.94 + quad.mean(0) * 0.06).ravel().tolist(), outline=colour)
            corner = (float(quad[:, 0].max()) - 4, float(quad[:, 1].min()) + 3)
            pen.text(corner, text, colour, font, "ra", stroke_width=2, stroke_fill="white")
    file, label = io.BytesIO(), PngInfo()
    label.add_text("Software", MAKER)
    image.save(file, "PNG", compress_level=3, pnginfo=label)
    return file.getvalue()
