"""The signed sheets of games as one PDF: a page for each scan, under its game's name."""

import io
from collections.abc import Iterable
from dataclasses import dataclass

from PIL import Image

from scoresheet.forms.geometry import Box
from scoresheet.forms.template import PAPERS_MM
from scoresheet.printing.fonts import BOLD, Typesetter
from scoresheet.printing.form import GREY
from scoresheet.printing.pdf import Layer, Placed, render
from scoresheet.printing.shapes import Panel, Photo, Shape, fit

_LACKS_SCANS = "Some scans are missing"
_PAPER = PAPERS_MM["a4"]
_MARGIN_MM, _HEAD_MM, _FOOT_MM = 10.0, 15.0, 6.0
_TITLE_TYPE_MM, _NOTE_TYPE_MM = 4.6, 3.0
_LONGEST_PIXELS, _JPEG_QUALITY = 2100, 75
"""About 200 dpi on the page, at which a signature is clear and a round still fits in an e-mail or two."""


@dataclass(frozen=True)
class Scan:
    """One upright page. `game` is its heading and bookmark, and `caption` says which file it is."""

    game: str
    details: str
    caption: str
    picture: Image.Image | None
    """None if it cannot be shown. The page then holds its place, and the caption says why."""


def scans_pdf(scans: Iterable[Scan], title: str) -> bytes:
    """At least one scan. Each is compressed before the next is asked for."""
    subject = ""
    setter, pages, bookmarks, previous = Typesetter(), list[list[Placed]](), {}, ""
    for scan in scans:
        if (name := " · ".join(filter(None, (scan.game, scan.details)))) != previous:
            bookmarks[len(pages)] = previous = name
        subject = subject if scan.picture else _LACKS_SCANS
        pages.append([Placed(Layer(_page(scan, setter)), _MARGIN_MM, _MARGIN_MM)])
    return render(pages, _PAPER, title, bookmarks, subject)


def lacks_scans(pdf: bytes) -> bool:
    """Whether a page of this file of ours only holds a scan's place."""
    return f"/Subject ({_LACKS_SCANS})".encode() in pdf


def _page(scan: Scan, setter: Typesetter) -> list[Shape]:
    width, height = (side - 2 * _MARGIN_MM for side in _PAPER)
    line = Box(0, 0, width, _HEAD_MM * 0.4)
    head = [
        fit(setter, scan.game, line, _TITLE_TYPE_MM, weight=BOLD),
        fit(setter, scan.details, line._replace(y=line.bottom), _NOTE_TYPE_MM, colour=GREY),
    ]
    room = Box(0, _HEAD_MM, width, height - _HEAD_MM - _FOOT_MM)
    if scan.picture is None:
        return [*head, fit(setter, scan.caption, line._replace(y=room.y), _TITLE_TYPE_MM)]
    scale = min(room.width / scan.picture.width, room.height / scan.picture.height)
    box = Box((width - scan.picture.width * scale) / 2, room.y, *(side * scale for side in scan.picture.size))
    return [
        *head,
        Photo(box, _jpeg(scan.picture)),
        Panel(box, outline=GREY, weight=0.1),
        fit(setter, scan.caption, Box(0, box.bottom, width, _FOOT_MM), _NOTE_TYPE_MM, colour=GREY),
    ]


def _jpeg(picture: Image.Image) -> bytes:
    small, data = picture.copy(), io.BytesIO()
    small.thumbnail((_LONGEST_PIXELS, _LONGEST_PIXELS))
    small.save(data, "JPEG", quality=_JPEG_QUALITY)
    return data.getvalue()
