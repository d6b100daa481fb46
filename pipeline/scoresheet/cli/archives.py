"""What the commands on an archive share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from scoresheet.cli.console import emit
from scoresheet.tags import one_line

if TYPE_CHECKING:
    from scoresheet.archive.public import Archive
    from scoresheet.archive.store.edits import Logged

_MOST_LINES = 50
"""Under one heading."""


def open_archive(folder: Path, *, create: bool = False) -> Archive:
    from scoresheet.archive.public import Archive

    return Archive(folder, create=create)


def emit_edit(logged: Logged | None, more: str = "") -> None:
    emit(one_line(logged.description + more) + "\n" if logged else "Nothing changed.\n")


def headed(heading: str, lines: Sequence[str], most: int = _MOST_LINES) -> Iterator[str]:
    yield f"{heading}: {len(lines)}"
    yield from (f"  {one_line(line)}" for line in lines[:most])
    if len(lines) > most:
        yield f"  and {len(lines) - most} more"


def table(rows: Sequence[Sequence[str]]) -> str:
    """Plain columns: a styled table takes seconds over thousands of rows."""
    from rich.cells import cell_len

    cells = [[text if text.isprintable() else one_line(text) for text in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join(text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True))
        for row in cells
    )
    return "".join(f"{line.rstrip()}\n" for line in lines)
