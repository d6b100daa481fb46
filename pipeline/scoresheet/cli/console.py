"""What commands print and write: results to standard output or a file, all else to standard error."""

import json
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import typer

from scoresheet.errors import OptionError, OutputError
from scoresheet.files.output import check_outputs, write_together
from scoresheet.games.record import GameRecord, games_file
from scoresheet.tags import one_line

BROKEN_PIPE = 141
"""What a shell reports for a program whose reader has gone."""


def counted(number: int, noun: str) -> str:
    """`1 game`, `2 games`."""
    return f"{number} {noun}{'s' * (number != 1)}"


def say(message: str) -> None:
    """Print one line on standard error. Control characters from a user's file never reach the terminal."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(one_line(message), file=sys.stderr)


@contextmanager
def showing_progress() -> Iterator[None]:
    """On a terminal, say what is being done to a sheet that takes long."""
    logger, handler = logging.getLogger("scoresheet.progress"), logging.StreamHandler()
    if sys.stderr is not None and sys.stderr.isatty():
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def show_notes(notes: Sequence[str]) -> None:
    """Say what was assumed about the user's files."""
    for note in notes:
        say(f"note: {note}")


def emit(text: str, output: Path | None = None) -> None:
    """Write text as UTF-8 to a file, atomically, or to standard output for None or `-`."""
    _deliver([(output, text)])


def check_game_outputs(output: Path | None, report: Path | None, inputs: Sequence[Path | None]) -> None:
    """Refuse, before any work, the places that `emit_games` could not write to."""
    if str(report) == str(output) == "-":
        raise OptionError("-o and --json cannot both go to standard output", remedy="give one of them a file")
    check_outputs([output, report], inputs)


def emit_games(
    records: Sequence[GameRecord],
    output: Path | None,
    report: Path | None,
    *,
    format: str | None = None,
    plain: bool = False,
) -> None:
    """Write games for `-o` and their report for `--json`: an object for one game, an array for several.

    With `--json -` the report takes the games' place on standard output.
    """
    results: list[tuple[Path | None, str]] = []
    if report is not None:
        reports = [record.to_dict() for record in records]
        text = json.dumps(reports[0] if len(reports) == 1 else reports, ensure_ascii=False, indent=1)
        results.append((report, text + "\n"))
    if output is not None or str(report) != "-":
        results.append((output, games_file(records, format, plain=plain)))
    _deliver(results)


def _deliver(results: Sequence[tuple[Path | None, str]]) -> None:
    files = {path: _utf8(text) for path, text in results if path is not None and str(path) != "-"}
    write_together(files)
    for path, text in results:
        if path not in files:
            write_out(text)


def _utf8(text: str) -> bytes:
    # A file name that is not valid Unicode arrives with lone surrogates.
    return text.encode("utf-8", "replace")


def write_out(output: str | bytes) -> None:
    """Write to standard output, all of it. Raises OutputError."""
    try:
        # A terminal gets its own encoding; a redirected game is a file, and is UTF-8 everywhere.
        if isinstance(output, str) and (sys.stdout.isatty() or not hasattr(sys.stdout, "buffer")):
            sys.stdout.write(output)
        else:
            sys.stdout.flush()
            rest = memoryview(_utf8(output) if isinstance(output, str) else output)
            while rest:  # With PYTHONUNBUFFERED, a write may take only a part.
                rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.flush()
    except OSError as error:
        # Python flushes again on exit, and would report the same failure with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(BROKEN_PIPE) from error
        raise OutputError(
            f"cannot be written ({error.strerror})", source="standard output", remedy="use -o FILE"
        ) from error
