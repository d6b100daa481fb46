"""The parts of a page that differ from game to game: the tags, the code, and a finished game's moves."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import zxingcpp

from scoresheet.forms.code import SheetCode, carries, encode
from scoresheet.forms.geometry import Box
from scoresheet.forms.layout import SUBLINES
from scoresheet.games import START_TAGS
from scoresheet.printing.fonts import BOLD, REGULAR
from scoresheet.printing.form import GREY, Form
from scoresheet.printing.position import position_name
from scoresheet.printing.shapes import Modules, Panel, Shape, abridged, fit
from scoresheet.tags.time_controls import shown_time_control

_ROBUST_BYTES, _MAX_BYTES = 251, 367
"""What 61 modules a side hold with medium error correction, and 65 with low: the most that 150 dpi reads."""
_FIRST_TO_GO = (
    *("Opening", "Arbiter", "Site", "Title", "TimeControl", "Team"),
    *("FideId", "Event", "Elo", "Section"),
)
"""Endings of the tags that an overfull code leaves out, in this order. After them, the names go,
but never the position."""
_TITLE_SHARE = 0.35
"""Of the top line, what the notes beside the title may not take."""
_LEGIBLE_MM = 2.0
"""The smallest type for a team or a site: about that of the labels on A5."""


@dataclass(frozen=True)
class Entry:
    """One page of one copy of one game."""

    tags: Mapping[str, str]
    page: int = 1
    copy: int | None = None
    moves: Sequence[str] = ()
    """The whole game as it is to be printed, a text for each cell."""
    moves_before: int = 0
    """How many moves the numbering counts before the first row of the first page."""

    def first_number(self, form: Form) -> int:
        return self.moves_before + form.layout.geometry.table.first_number(self.page)


def sublines_for(form: Form, tags: Mapping[str, str]) -> frozenset[str]:
    """The tags to print under other fields, as the form has no field for them, or too small a one.

    If one team goes there, both do.
    """
    fields = form.layout.fields
    given = {tag for head, tag in SUBLINES.items() if head in fields and tag in tags}
    teams = given - {"Site"}
    crowded = any(
        tag in fields and form.setter.width(tags[tag], _LEGIBLE_MM) > fields[tag].value.inset(0.6, 0).width
        for tag in teams
    )
    return frozenset(given - fields.keys() | (teams if crowded else set()))


def sheet_code(form: Form, entry: Entry) -> tuple[SheetCode, list[str]]:
    """The page's code, and the tags that it has no room for."""
    geometry = form.layout.geometry
    blank = {tag: box for tag, box in geometry.fields.items() if tag not in entry.tags}
    # A finished game's sheet is a transcript: nobody is asked to sign it.
    geometry = replace(geometry, fields=blank, signatures={} if entry.moves else geometry.signatures)
    tags = {tag: value for tag, value in entry.tags.items() if carries(tag, value)}
    code = SheetCode(form.template.game, geometry, tags, entry.page, entry.copy, entry.first_number(form))
    for ending in (*_FIRST_TO_GO, *form.template.sides, ""):
        if len(encode(code)) <= _MAX_BYTES:
            break
        tags = {tag: value for tag, value in tags.items() if tag in START_TAGS or not tag.endswith(ending)}
        code = replace(code, tags=tags)
    return code, [tag for tag in entry.tags if tag not in code.tags]


def draw_entry(form: Form, entry: Entry, code: SheetCode) -> list[Shape]:
    shapes = [_qr(encode(code), form.layout.code), *_title(form, entry), *_values(form, entry.tags)]
    shapes += _moves(form, entry)
    if ringed := form.layout.geometry.result_boxes().get(entry.tags.get("Result", "")):
        shapes.append(Panel(ringed.inset(1.5, 1.8), outline=form.template.colour, weight=0.45, oval=True))
    return shapes


def _qr(data: bytes, box: Box) -> Modules:
    level = "M" if len(data) <= _ROBUST_BYTES else "L"
    barcode = zxingcpp.create_barcode(data, zxingcpp.BarcodeFormat.QRCode, ec_level=level)
    return Modules(box, np.asarray(barcode.to_image(add_quiet_zones=False)) < 128)


def _title(form: Form, entry: Entry) -> Iterator[Shape]:
    labels, box, sizes = form.labels, form.layout.title, form.layout.sizes
    notes = [position_name(entry.tags["FEN"])] if form.layout.position else []
    notes += [] if entry.copy is None else [f"{labels['copy']}: {labels[form.template.sides[entry.copy]]}"]
    notes += [f"{labels['page']} {entry.page}"] if entry.page > 1 else []
    if "Section" in entry.tags and "Section" not in form.layout.fields:
        notes.insert(0, f"{labels['Section']}: {entry.tags['Section']}")
    baseline = box.bottom - sizes.marker * 0.2
    room = box._replace(x=box.x + box.width * _TITLE_SHARE, width=box.width * (1 - _TITLE_SHARE))
    note = fit(
        form.setter,
        "  ·  ".join(notes),
        room,
        sizes.label_type * 1.2,
        align=1,
        colour=GREY,
        baseline=baseline,
    )
    yield note
    room = box._replace(width=note.x - 3 - box.x)
    size, colour = sizes.marker * 0.8, form.template.colour
    yield fit(form.setter, labels["title"], room, size, weight=BOLD, colour=colour, baseline=baseline)


def _values(form: Form, tags: Mapping[str, str]) -> Iterator[Shape]:
    for tag, field in form.layout.fields.items():
        if tag in tags:
            strong = tag in (*form.template.sides, "Round", "Board", "Result")
            size = form.layout.sizes.value_type * (1.1 if strong else 0.85)
            box, weight = field.value.inset(0.6, 0), BOLD if strong else REGULAR
            yield fit(form.setter, _shown(tag, tags), box, size, weight=weight, baseline=box.bottom - 1.1)
    for tag, field in form.layout.sublines.items():
        box = field.value.inset(0.6, 0)
        text = abridged(form.setter, tags[tag], box.width, _LEGIBLE_MM)
        yield fit(form.setter, text, box, form.layout.sizes.label_type * 1.15)


def _shown(tag: str, tags: Mapping[str, str]) -> str:
    value = tags[tag]
    if tag == "Date":
        return re.sub(r"(-\?+)+$", "", value.replace(".", "-"))
    if tag == "TimeControl":
        return shown_time_control(value)
    return f"{tags[tag + 'Title']} {value}" if tag + "Title" in tags else value


def _moves(form: Form, entry: Entry) -> Iterator[Shape]:
    table = form.layout.geometry.table
    if table.kind == "diagram":
        for number, square in enumerate(entry.moves, 1):
            yield fit(form.setter, str(number), table.square(square), table.row_height * 0.4, align=0.5)
    elif moves := entry.moves[2 * (table.first_number(entry.page) - 1) :]:
        for move, cell in zip(moves, table.cells(), strict=False):
            yield fit(form.setter, move, cell.inset(cell.width * 0.08, 0), min(cell.height * 0.6, 4.6))
