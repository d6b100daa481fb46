"""Sheets that we printed say what they are: corner markers show where, and a QR code says the rest."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from scoresheet.forms.code import CodeError, SheetCode, decode
from scoresheet.forms.geometry import Geometry, Kind
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.page import Page
from scoresheet.scanning.registration import MIN_RULES_MET, Points, Registration, follow_rules

Markers = dict[int, list[Points]]
"""Marker id -> the corners of each marker seen with it. A photo may show parts of other sheets."""

_QR_ONLY = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
_SEARCH_SIDE = 1400
"""Pixels. The smallest markers of a sheet whose code can be read are still 20 wide at this size."""
_CODE_VIEWS = ((64, 0.0), (64, 1.5), (90, 3.0), (48, 1.0), (110, 1.5), (76, 5.0), (110, -0.5))
"""Pixels to a marker's side, and sharpening: tried in turn, as each reads some codes that the others miss.
Sharpening below zero smooths out the grain of a dim photo."""
_MAX_MISFIT_MM, _FLAT_MISFIT_MM = 2.5, 0.5
"""How far a marker's corner may lie from the homography: on a curled sheet, and on a scanner's glass."""


@dataclass(frozen=True, eq=False)
class Identity:
    """A page's code, and where its form lies. Without `registration`, too little of the frame was seen."""

    code: SheetCode
    registration: Registration | None

    @property
    def game(self) -> str:
        return self.code.game

    @property
    def tags(self) -> Mapping[str, str]:
        return self.code.tags

    @property
    def page(self) -> int:
        return self.code.page

    @property
    def copy(self) -> int | None:
        return self.code.copy

    @property
    def kind(self) -> Kind:
        return self.code.geometry.table.kind

    @property
    def grid(self) -> Grid | None:
        """None where the general grid finder must take over. A diagram's cells are a1, b1... h8."""
        if self.registration is None:
            return None
        table = self.code.geometry.table
        blocks = (table.rows,) * (table.blocks if table.kind == "list" else 1)
        return Grid(self.registration.quads(table.cells()), blocks, self.code.first_number)


def identify(page: Page) -> Identity | None:
    """None for a foreign form, and for one of ours whose code is unreadable or unsound."""
    markers = find_markers(page.grey)
    for view, to_page in _code_views(page.grey, markers):
        if found := _read_code(view):
            code, corners = found
            corners = np.asarray(cv2.transform(corners[None], to_page)[0], np.float64)
            return Identity(code, register(page.grey, code.geometry, markers, corners))
    return None


def find_markers(grey: NDArray[np.uint8]) -> Markers:
    scale = min(1.0, _SEARCH_SIDE / max(grey.shape))
    markers = _detect(grey, scale, windows=1)
    if 0 < len(markers) < 4:
        markers = _detect(grey, min(1.0, scale * 1.6), windows=3) | markers
    return {number: [_sharpen(grey, corners) for corners in seen[:3]] for number, seen in markers.items()}


def _detect(grey: NDArray[np.uint8], scale: float, windows: int) -> Markers:
    if min(grey.shape) * scale < 32:
        return {}
    small = cv2.resize(
        grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR
    )
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeStep = 21, 16
    settings.adaptiveThreshWinSizeMax = 21 + 16 * (windows - 1)
    settings.minMarkerPerimeterRate, settings.maxMarkerPerimeterRate = 0.035, 0.4
    settings.perspectiveRemovePixelPerCell, settings.perspectiveRemoveIgnoredMarginPerCell = 6, 0.25
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), settings)
    quads, numbers, _ = detector.detectMarkers(small)
    markers: Markers = {}
    for quad, number in zip(quads, () if numbers is None else numbers.ravel(), strict=True):
        if number < 4:
            markers.setdefault(int(number), []).append(
                (quad.reshape(4, 2).astype(np.float64) + 0.5) / scale - 0.5
            )
    return markers


def _sharpen(grey: NDArray[np.uint8], corners: Points) -> Points:
    window = max(2, round(_side(corners) / 9))
    if not (np.all(corners >= 0) and np.all(corners < np.array(grey.shape[::-1]) - 1)):
        return corners
    stop = (cv2.TERM_CRITERIA_COUNT + cv2.TERM_CRITERIA_EPS, 20, 0.02)
    return np.asarray(
        cv2.cornerSubPix(grey, corners.astype(np.float32), (window, window), (-1, -1), stop), np.float64
    )


def _side(corners: Points) -> float:
    return float(np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).mean())


def _code_views(grey: NDArray[np.uint8], markers: Markers) -> Iterator[tuple[NDArray[np.uint8], Points]]:
    """Pictures in which to look for the code, each with the affine map back to the page."""
    # The code hangs below the top right marker, four or five markers wide.
    places = [(corners, 1.5) for corners in markers.get(1, [])]
    if not places and {0, 2, 3} <= markers.keys():
        top_left, bottom_right, bottom_left = (markers[number][0] for number in (0, 2, 3))
        centre = (top_left + bottom_right - bottom_left).mean(axis=0)
        places = [(top_left - top_left.mean(axis=0) + centre, 5.0)]
    for (pixels, sharpening), (corners, slack) in product(_CODE_VIEWS, places):
        across = (corners[1] - corners[0] + corners[2] - corners[3]) / 2
        down = (corners[3] - corners[0] + corners[2] - corners[1]) / 2
        origin = corners[2] - (4.5 + slack) * across + (0.5 - slack) * down
        to_page = np.stack([across / pixels, down / pixels, origin], axis=1)
        size = (round((4.5 + 2 * slack) * pixels),) * 2
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        view = cv2.warpAffine(grey, to_page, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        if sharpening:
            view = cv2.addWeighted(
                view, 1 + sharpening, cv2.GaussianBlur(view, (0, 0), pixels / 22), -sharpening, 0
            )
        yield np.asarray(view, np.uint8), to_page
    yield grey, np.eye(2, 3)


def _read_code(picture: NDArray[np.uint8]) -> tuple[SheetCode, Points] | None:
    found = zxingcpp.read_barcodes(
        np.ascontiguousarray(picture), _QR_ONLY, try_rotate=False, try_invert=False
    )
    for barcode in found:
        with suppress(CodeError):
            place = barcode.position
            corners = place.top_left, place.top_right, place.bottom_right, place.bottom_left
            return decode(bytes(barcode.bytes)), np.array(
                [(point.x, point.y) for point in corners], np.float64
            )
    return None


def register(
    grey: NDArray[np.uint8], geometry: Geometry, markers: Markers, code: Points | None = None
) -> Registration | None:
    """Lay a form over the page by three or four markers. `code` is where the form's own QR code was seen."""
    boxes = geometry.markers()
    options = [[*markers.get(number, []), None] for number in range(4)]
    choices = [{n: seen for n, seen in enumerate(choice) if seen is not None} for choice in product(*options)]
    fits = []
    for choice in (choice for choice in choices if len(choice) >= 3):
        form = np.array([boxes[number].corners() for number in choice], np.float64).reshape(-1, 2)
        seen = np.concatenate(list(choice.values()))
        homography, _ = cv2.findHomography(form, seen)
        if homography is None or np.linalg.matrix_rank(homography) < 3:
            continue
        to_form = np.linalg.inv(homography)
        misfit = float(np.abs(cv2.perspectiveTransform(seen[None], to_form)[0] - form).max())
        x, y = (
            (geometry.width, 0)
            if code is None
            else cv2.perspectiveTransform(code[None], to_form)[0].mean(axis=0)
        )
        if (
            misfit < _MAX_MISFIT_MM
            and geometry.width / 2 < x <= geometry.width
            and 0 <= y < geometry.height / 3
        ):
            fits.append(
                (
                    -len(choice),
                    misfit,
                    np.asarray(homography, np.float64),
                    form.reshape(-1, 4, 2).mean(axis=1),
                )
            )
    for *_, matrix, anchors in islice(sorted(fits, key=lambda fit: fit[:2]), 3):
        registration, rules_met = follow_rules(grey, Registration(matrix), geometry.table, anchors)
        if rules_met >= MIN_RULES_MET:
            return registration
    if code is None:
        return None
    # A starved photocopy loses its rules, but lies flat: all four markers then fit closely.
    return next((Registration(fit[2]) for fit in fits if fit[0] == -4 and fit[1] < _FLAT_MISFIT_MM), None)
