"""What the tests in a real browser share."""

import io
from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
PATIENCE_MS = 60_000
"""Long enough to read a sheet, on however busy a machine."""
expect.set_options(timeout=PATIENCE_MS)

PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
AXE = Path(__file__).parents[1] / "pipeline" / "web" / "node_modules" / "axe-core" / "axe.min.js"


def button(page, name):
    """In the uppermost dialog, if one is open."""
    within = page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def menu(page, name, of="More"):
    button(page, of).click()
    page.locator(":popover-open").get_by_role("button", name=name).click()


def drop(page, files, by="Add files"):
    """`files` are texts, bytes or pictures by their names."""

    def as_file(name, content):
        if isinstance(content, str | bytes):
            data = content.encode() if isinstance(content, str) else content
            return {"name": name, "mimeType": "text/plain", "buffer": data}
        content.save(file := io.BytesIO(), "PNG")
        return {"name": name, "mimeType": "image/png", "buffer": file.getvalue()}

    with page.expect_file_chooser() as chooser:
        (button(page, by) if isinstance(by, str) else by).click()
    chooser.value.set_files([as_file(*file) for file in files.items()])


def saved(page, press):
    """The name and the content of what pressing downloads."""
    with page.expect_download() as file:
        press.click()
    return file.value.suggested_filename, file.value.path().read_bytes()


def has_states(page, *states):
    expect(page.locator(".rows li > .chip")).to_have_text(states)


def has_status(page, text):
    expect(page.locator(".bar .chip.roomy")).to_have_text(text)


def square(page, name, flipped=False):
    """The middle of a square of the chess board."""
    box, (file, rank) = page.locator("cg-board").bounding_box(), (ord(name[0]) - 97, 8 - int(name[1]))
    file, rank = (7 - file, 7 - rank) if flipped else (file, rank)
    return box["x"] + (file + 0.5) * box["width"] / 8, box["y"] + (rank + 0.5) * box["height"] / 8


def play(page, origin, target, flipped=False):
    """Drag a piece, once the board takes moves."""
    expect(page.locator(".playing[aria-busy=false]")).to_be_visible()
    page.mouse.move(*square(page, origin, flipped))
    page.mouse.down()
    page.mouse.move(*square(page, target, flipped), steps=4)
    page.mouse.up()


def in_view(locator):
    """Whether an element lies within the screen, with nothing over its middle."""
    return locator.evaluate(
        """(element) => {
            const { x, y, width, height } = element.getBoundingClientRect();
            const isInside = x >= 0 && y >= 0 && x + width <= innerWidth && y + height <= innerHeight;
            return isInside && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def check_access(page):
    """axe finds no serious fault, and nothing is wider than the screen."""
    page.evaluate(AXE.read_text("utf-8") + "; 0")
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert not serious, "\n".join(
        f"{node['html']}\n{node['failureSummary']}" for one in serious for node in one["nodes"]
    )
    wide = "all => all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.className)"
    too_wide = page.locator("html, main, .bar, .asked, .answering, dialog .body").evaluate_all(wide)
    assert not too_wide, too_wide
