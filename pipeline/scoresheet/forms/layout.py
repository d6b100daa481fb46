"""A template on a paper size -> the place of every part. Millimetres from the top left marker."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from scoresheet.errors import TemplateError
from scoresheet.forms.code import SIDES
from scoresheet.forms.geometry import Box, Geometry, Table
from scoresheet.forms.template import GridPlan, Template

LabelWidth = Callable[[str, float], float]
"""From a tag and a size of type to the width of the tag's label."""

SUBLINES = {"Event": "Site", **{side: side + "Team" for side in SIDES}}
"""A field -> the tag that may be printed under it, on a low line that is never written on."""
_SUBLINE_SHARE = 0.55
"""A subline's height, against that of a row of fields: the least that holds type of a label's size."""
_NARROW_PAPER_MM = 180.0
_MIN_ROW_MM, _MIN_MOVE_MM, _MIN_FIELD_MM = 4.0, 13.0, 6.0
"""The least room that handwriting needs."""
_CLOCK_SHARE = 0.45
"""The width of a clock column, against that of its move."""
_POSITION_SHARE = 1.3
"""The most that a diagram's side may be, against the QR code's. An eighth more shows who is to move."""
_RESULT_MM = 23.0
"""The width of one result, with room for a ring that keeps clear of the next."""


@dataclass(frozen=True)
class Sizes:
    """The fixed lengths of a sheet."""

    marker: float
    code: float
    """The QR code's side: its modules must be 2.5 pixels wide in a 150 dpi scan."""
    field: float
    heading: float
    footer: float
    label_type: float
    value_type: float

    def with_type(self, scale: float) -> "Sizes":
        """With larger type, and rows to hold it."""
        grown = ("field", "heading", "label_type", "value_type")
        return replace(self, **{name: getattr(self, name) * scale for name in grown})


_LARGE = Sizes(marker=7.0, code=31.0, field=8.6, heading=4.4, footer=14.0, label_type=2.5, value_type=4.1)
_SMALL = Sizes(marker=6.0, code=27.0, field=7.3, heading=3.8, footer=12.5, label_type=2.05, value_type=3.4)


@dataclass(frozen=True)
class Field:
    """A label, and after it a line to write on."""

    label: Box
    value: Box


@dataclass(frozen=True)
class FormLayout:
    """`geometry.fields` holds every field; a page's code keeps only those that are left blank."""

    sizes: Sizes
    geometry: Geometry
    plan: GridPlan
    fields: Mapping[str, Field]
    title: Box
    logo: Box | None
    code: Box
    hint: Box
    position: Box | None
    """The diagram of a set-up position."""
    piece_key: Box | None
    sublines: Mapping[str, Field]


def lay_out(
    template: Template,
    paper: tuple[float, float],
    label_width: LabelWidth = lambda tag, size: 0.0,
    *,
    clock: bool = False,
    logo_aspect: float | None = None,
    set_up: bool = False,
    sublines: Collection[str] = (),
) -> FormLayout:
    """Only the header's fields depend on `label_width`, so the markers and table can be placed without fonts.

    `sublines` take their room from the header's rows, and the place of any field for the same tag.
    Raises TemplateError, naming the key, where a part would be too small to write in.
    """
    sizes = (_SMALL if paper[0] < _NARROW_PAPER_MM else _LARGE).with_type(template.type_scale)
    width, height = (side - 2 * template.margin for side in paper)
    marker, top = sizes.marker, sizes.marker + 1.5
    title = Box(marker + 3, 0, width - 2 * (marker + 3), marker)
    if set_up:
        template = replace(template, header=tuple(part for row in template.header for part in _in_pairs(row)))
    header = Box(0, top, width - sizes.code - 3, max(sizes.code + 2, sizes.field * len(template.header)))
    code = Box(width - sizes.code, top + 1, sizes.code, sizes.code)
    position = None
    if set_up:
        side = min(header.height - 1, sizes.code * _POSITION_SHARE)
        position = Box(header.right - side * 9 / 8 - 1, code.y, side, side)
        header = header._replace(width=position.x - 3)
    logo = None
    if logo_aspect:
        tall = marker + sizes.field * (not set_up)  # A diagram leaves the header no room to give.
        logo = Box(title.x, 0, min(tall * logo_aspect, width / 5), min(tall, width / 5 / logo_aspect))
        title = Box(logo.right + 3, 0, title.right - logo.right - 3, marker)
    fields = _header_fields(
        template, header, logo, sublines, lambda tag: label_width(tag, sizes.label_type) + 1.5
    )
    under = {tag: fields.pop(tag) for tag in sublines}
    key = Box(0, header.bottom + 2.5, width, sizes.field) if template.piece_key else None
    footer = Box(0, height - marker - sizes.footer - 1, width, sizes.footer)
    table_top = (key or header).bottom + 2.5 + sizes.heading
    plan = _with_clocks(template.grid, width) if clock else template.grid
    table = _table(template, plan, Box(0, table_top, width, footer.y - 1.2 - table_top))
    results, signatures = _footer(template, footer)
    if template.result == "write":
        line = Box(results.x, results.y + 1.5, results.width - 2, results.height - 4.5)
        fields["Result"] = Field(Box(line.x, line.bottom, line.width, 3), line)
    values = {tag: field.value for tag, field in fields.items()}
    circled = results if template.result == "circle" else None
    geometry = Geometry(width, height, marker, table, values, signatures, circled)
    hint = Box(marker + 3, height - marker, width - 2 * (marker + 3), marker)
    return FormLayout(sizes, geometry, plan, fields, title, logo, code, hint, position, key, under)


def _in_pairs(row: tuple[tuple[str, float], ...]) -> list[tuple[tuple[str, float], ...]]:
    """Beside a diagram, a row has room for two fields."""
    return [row[at : at + 2] for at in range(0, len(row), 2)]


def _header_fields(
    template: Template,
    box: Box,
    logo: Box | None,
    sublines: Collection[str],
    label_width: Callable[[str], float],
) -> dict[str, Field]:
    fields = {}
    rows = [kept for row in template.header if (kept := [one for one in row if one[0] not in sublines])]
    heads = [[tag for tag, _ in row if SUBLINES.get(tag) in sublines] for row in rows]
    height = box.height / max(len(rows) + _SUBLINE_SHARE * sum(map(bool, heads)), 3)
    first_labels = max((label_width(row[0][0]) for row in rows), default=0.0)
    for number, row in enumerate(rows):
        y = box.y + (number + _SUBLINE_SHARE * sum(map(bool, heads[:number]))) * height
        left = logo.right + 3 if logo and logo.bottom > y + 1 else box.x
        # Each row's first value starts at one edge, unless the logo has pushed the row aside.
        widths = [label_width(tag) for tag, _ in row]
        widths[0] = first_labels if left == box.x else widths[0]
        unit = (box.right - left - sum(widths) - 2 * (len(row) - 1)) / sum(share for _, share in row)
        for (tag, share), label in zip(row, widths, strict=True):
            if unit * share < _MIN_FIELD_MM:
                raise TemplateError(
                    f"header[{number + 1}].{tag} has no room on this paper",
                    source=template.source,
                    remedy="give it a larger share, or move a field to another row",
                )
            fields[tag] = Field(Box(left, y, label, height), Box(left + label, y, unit * share, height))
            left += label + unit * share + 2
        fields.update(_sublines({tag: fields[tag].label for tag in heads[number]}, box.right, label_width))
    return fields


def _sublines(
    labels: Mapping[str, Box], right: float, label_width: Callable[[str], float]
) -> Iterator[tuple[str, Field]]:
    """Each reaches from under its field's label to the next subline of the row, or to the row's end."""
    for head, above in reversed(list(labels.items())):
        tag, height = SUBLINES[head], above.height * _SUBLINE_SHARE
        label = Box(above.x, above.bottom, max(above.width, label_width(tag)), height)
        yield tag, Field(label, label._replace(x=label.right, width=right - label.right))
        right = above.x - 2


def _with_clocks(plan: GridPlan, width: float) -> GridPlan:
    """A time column after each move, with fewer blocks where the moves would get too narrow."""
    if plan.kind == "diagram" or "time" in plan.columns:
        return plan
    columns: list[tuple[str, float]] = []
    for column, share in zip(plan.columns, plan.widths, strict=True):
        columns.append((column, share))
        if column == "move":
            columns.append(("time", share * _CLOCK_SHARE))
    plan = replace(plan, columns=tuple(name for name, _ in columns), widths=tuple(w for _, w in columns))
    while plan.blocks > 1 and plan.table(Box(0, 0, width, 1)).moves[0][1] < _MIN_MOVE_MM * 1.25:
        plan = replace(plan, blocks=plan.blocks - 1)
    return plan


def _table(template: Template, plan: GridPlan, box: Box) -> Table:
    if plan.kind == "diagram":
        side = min((box.width - 12) / plan.blocks, (box.height - 6) / plan.rows)
        box = box.inset((box.width - side * plan.blocks) / 2, (box.height - side * plan.rows) / 2)
    table = plan.table(box)
    if table.row_height < _MIN_ROW_MM:
        most = int(box.height / _MIN_ROW_MM)
        raise TemplateError(
            "grid.rows is too many for this paper", source=template.source, remedy=f"at most {most} fit"
        )
    if any(width < _MIN_MOVE_MM for _, width in table.moves):
        raise TemplateError(
            f"grid.blocks and grid.widths leave a move less than {_MIN_MOVE_MM:g} mm on this paper",
            source=template.source,
            remedy="use fewer blocks",
        )
    return table


def _footer(template: Template, box: Box) -> tuple[Box, dict[str, Box]]:
    """The result at the left, and the signatures' lines after it."""
    results = box._replace(width=box.width / 4)
    if template.result == "circle":
        results = box._replace(x=box.width * 0.09, width=min(3 * _RESULT_MM, box.width * 0.42))
    if not template.signatures:
        return results, {}
    rest = Box(results.right + 2, box.y + 1, box.width - results.right - 2, box.height - 4)
    boxes = rest.split([1.0] * len(template.signatures), gap=4)
    return results, dict(zip(template.signatures, boxes, strict=True))
