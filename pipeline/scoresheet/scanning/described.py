"""The cells of a form that a template describes, for `read --template`."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box, Table
from scoresheet.forms.layout import lay_out
from scoresheet.forms.template import PAPERS_MM, GridPlan, Template
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.identify import find_markers, register
from scoresheet.scanning.page import Page
from scoresheet.scanning.registration import MIN_RULES_MET, Points, Registration, follow_rules

_NOMINAL_ROW_MM = 9.0
"""A template gives no scale. At this one, rules are looked for up to nearly a row away."""
_OUTLINE_SIDE = 500


def described_grid(
    page: Page, template: Template, corners: Sequence[Sequence[float]] | None = None
) -> Grid | None:
    """The template's cells, or None where the page does not show them.

    `corners` are the table's, in page pixels, clockwise from the writer's top left: from the top of the first
    row to the bottom of the last, move numbers included. They are trusted even where the form has no rules.
    Without them the template's `grid.place` says where on the upright paper to look.
    """
    plan = template.grid
    if corners is not None:
        registration, table, _ = _lay_over(page.grey, plan, np.array(corners, np.float64))
        return _grid(registration, table)
    if plan.place is None:
        return _between_markers(page, template) if plan.kind == "diagram" else None
    unit = np.array(Box(0, 0, 1, 1).corners(), np.float32)
    place = np.array([plan.place.corners()], np.float64)
    to_papers = (cv2.getPerspectiveTransform(unit, paper) for paper in _papers(page.grey))
    quads = (np.asarray(cv2.perspectiveTransform(place, to_paper)[0], np.float64) for to_paper in to_papers)
    fits = [_lay_over(page.grey, plan, quad) for quad in quads]
    registration, table, rules_met = max(fits, key=lambda fit: fit[2])
    return _grid(registration, table) if rules_met >= MIN_RULES_MET else None


def _between_markers(page: Page, template: Template) -> Grid | None:
    """One of our diagrams whose code is lost. The general grid finder knows only lists of moves."""
    markers = find_markers(page.grey)
    for paper in PAPERS_MM.values():
        geometry = lay_out(template, paper).geometry
        if registration := register(page.grey, geometry, markers):
            return _grid(registration, geometry.table)
    return None


def _grid(registration: Registration, table: Table) -> Grid:
    blocks = table.blocks if table.kind == "list" else 1
    return Grid(registration.quads(table.cells()), (table.rows,) * blocks)


def _lay_over(grey: NDArray[np.uint8], plan: GridPlan, corners: Points) -> tuple[Registration, Table, float]:
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1) + 1
    height = plan.rows * _NOMINAL_ROW_MM
    aspect = float(np.clip((sides[0] + sides[2]) / (sides[1] + sides[3]), 0.1, 6))
    table = plan.table(Box(0, 0, height * aspect, height))
    anchors = np.array(table.box.corners(), np.float64)
    matrix = cv2.getPerspectiveTransform(anchors.astype(np.float32), corners.astype(np.float32))
    start = Registration(np.asarray(matrix, np.float64))
    bent, rules_met = follow_rules(grey, start, table, anchors)
    return bent if rules_met >= MIN_RULES_MET else start, table, rules_met


def _papers(grey: NDArray[np.uint8]) -> Iterator[NDArray[np.float32]]:
    """Where the paper may be: the whole picture, as in a scan, or a light shape on a darker table."""
    yield np.array(Box(0, 0, grey.shape[1], grey.shape[0]).corners(), np.float32)
    scale = _OUTLINE_SIDE / max(grey.shape)
    size = max(1, round(grey.shape[1] * scale)), max(1, round(grey.shape[0] * scale))
    small = cv2.medianBlur(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), 7)
    _, light = cv2.threshold(small, 0, 255, cv2.THRESH_OTSU)
    outlines, _ = cv2.findContours(light, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if outlines:
        points = max(outlines, key=cv2.contourArea).reshape(-1, 2)
        extremes = (points @ np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])).argmax(axis=0)
        if cv2.contourArea(points[extremes]) > small.size / 10:
            yield ((points[extremes] + 0.5) / scale).astype(np.float32)
