"""`scoresheet ingest`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from scoresheet.cli import options
from scoresheet.cli.console import counted, emit, show_notes
from scoresheet.errors import InputError, OptionError
from scoresheet.tags import one_line

if TYPE_CHECKING:
    from scoresheet.archive.ingest.importer import Receipt
    from scoresheet.archive.ingest.pairings import PairingChanges
    from scoresheet.archive.summary import Summary

_MOST_LINES = 50
"""Under one heading of the summary."""


def ingest(
    folder: options.ArchivePath,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH...", readable=False, help="Scans, PGN, folders or ZIP files. None resumes."
        ),
    ] = None,
    pairings: options.Pairings = None,
    players: options.Players = None,
    boards_from: Annotated[
        Literal["names", "order"] | None,
        typer.Option(help="Take the boards from file names such as R2B7.jpg, or from the stack's order."),
    ] = None,
    round: Annotated[int | None, typer.Option(metavar="N", min=1, max=999, help="The sheets' round.")] = None,
    section: Annotated[str, typer.Option(metavar="NAME", help="The sheets' section, such as U1400.")] = "",
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Worker processes. One for each core if not given.")
    ] = None,
    game: options.SheetsGame = None,
    language: options.Language = None,
    tag: options.Tags = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Use a Dask cluster's workers.")
    ] = None,
    encoding: options.Encoding = None,
) -> None:
    """Read a stack of scans into an archive, and group the pages into games."""
    from scoresheet.archive.ingest.workers import cluster_workers, local_workers, use_one_thread

    use_one_thread()
    from scoresheet.archive.ingestion import plan_ingestion
    from scoresheet.archive.store.database import Archive
    from scoresheet.archive.summary import summarise
    from scoresheet.scanning.files import KINDS

    if jobs and scheduler:
        raise OptionError("--jobs is for this machine and --scheduler for a cluster", remedy="give one")
    ingestion = plan_ingestion(
        paths or [],
        pairings=pairings or [],
        players=players,
        round=round,
        section=section,
        tags=options.parse_tags(tag),
        game=game,
        language=language,
        boards_from=boards_from,
        encoding=encoding,
    )
    show_notes(ingestion.notes)
    with (
        cluster_workers(scheduler) if scheduler else local_workers(jobs) as workers,
        Archive(folder, create=not ingestion.is_empty) as archive,
        _progress_bar() as progress,
    ):
        receipt, paired = ingestion.run(archive, workers, progress)
        summary = summarise(archive)
    show_notes(receipt.notes)
    emit("".join(f"{line}\n" for line in _report(receipt, paired if pairings else None, summary, folder)))
    if paths and not receipt.added and not receipt.known:
        raise receipt.past_limit or InputError(
            "no scans were found",
            source=paths[0],
            remedy=f"give {KINDS} files, PGN with moves, or a ZIP of them",
        )


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = ("{task.description:16}", progress.BarColumn(), progress.MofNCompleteColumn())
    bar = progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )

    def advance(stage: str, done: int, total: int | None) -> None:
        if [task.description for task in bar.tasks] != [stage]:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(stage, total=total)
        bar.update(bar.task_ids[0], completed=done, total=total)

    with bar:
        yield advance


def _report(receipt: Receipt, paired: PairingChanges | None, summary: Summary, folder: Path) -> Iterator[str]:
    known = f", {len(receipt.known)} already in the archive" if receipt.known else ""
    yield f"{counted(len(receipt.added), 'file')} added{known}."
    if paired is not None:
        changes = [f"{number} {what}" for what, number in paired._asdict().items() if number]
        yield f"Pairings: {', '.join(changes) or 'no change'}"
    yield f"Ready: {counted(summary.ready, 'game')}"
    doubts = f", with {counted(summary.doubts, 'doubt')}" if summary.doubts else ""
    yield f"Needs review: {counted(summary.to_review, 'game')}{doubts}"
    if summary.results:
        yield f"Only a result: {counted(summary.results, 'game')}"
    yield from _section("Unreadable", [*receipt.refused, *summary.unreadable])
    yield from _section("Boards missing", summary.missing)
    if summary.offered:
        yield from _section("Boards to confirm", summary.offered)
    yield from _section("Results that disagree", summary.disputes)
    if summary.breaches:
        yield from _section("Against the draw rules", summary.breaches)
    if summary.faults:
        yield from _section("Pictures to check", summary.faults)
    if summary.doubled:
        yield from _section("Games that share a board", summary.doubled)
    if summary.without_result:
        yield f"Without a result: {counted(len(summary.without_result), 'game')}"
    if summary.blank:
        yield f"Blank pages: {summary.blank}"
    if receipt.skipped:
        yield from _section("Skipped, as they are not scans", receipt.skipped)
    if summary.to_review or summary.unreadable:
        yield one_line(f"Next: scoresheet review {_quoted(folder)}")
    elif summary.ready:
        yield one_line(f"Next: scoresheet export {_quoted(folder)}")


def _section(heading: str, lines: Sequence[str]) -> Iterator[str]:
    yield f"{heading}: {len(lines)}"
    yield from (f"  {one_line(line)}" for line in lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        yield f"  and {len(lines) - _MOST_LINES} more"


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
