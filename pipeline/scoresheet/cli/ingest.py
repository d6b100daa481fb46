"""`scoresheet ingest`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from scoresheet.cli import options
from scoresheet.cli.archives import headed, open_archive
from scoresheet.cli.console import counted, emit, say, show_notes
from scoresheet.errors import InputError, OptionError
from scoresheet.findings import HEADINGS
from scoresheet.tags import one_line

if TYPE_CHECKING:
    from scoresheet.archive.ingest.importer import Receipt
    from scoresheet.archive.store.database import Database

_ALWAYS_SHOWN = ("unreadable", "missing", "results_differ")


def ingest(
    folder: options.ArchivePath,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH...",
            readable=False,
            help="Scans, PGN, folders or ZIP files. Give none to finish an interrupted run.",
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
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Use a Dask cluster, such as tcp://HOST:8786, on a network that you trust.",
        ),
    ] = None,
    encoding: options.Encoding = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Go on reading the files that arrive in a folder, until Ctrl+C.")
    ] = False,
) -> None:
    """Read a stack of scans into an archive, and group the pages into games."""
    from scoresheet.archive.ingest.workers import cluster_workers, local_workers, use_one_thread

    use_one_thread()
    from scoresheet.archive.ingestion import Ingestion, plan_ingestion
    from scoresheet.archive.watching import arrivals
    from scoresheet.scanning.files import KINDS

    if jobs and scheduler:
        raise OptionError("--jobs is for this machine and --scheduler for a cluster", remedy="give one")
    if watch and (boards_from or not paths or not all(path.is_dir() for path in paths)):
        raise OptionError(
            "--watch reads what arrives in a folder", remedy="give only folders, and no --boards-from"
        )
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
        (archive := open_archive(folder, create=not ingestion.is_empty)).open() as db,
    ):

        def run(batch: Ingestion) -> Receipt:
            with _progress_bar() as progress:
                receipt = batch.run(
                    db,
                    lambda: archive.work(workers, progress),
                    lambda done: progress("Adding files", done, None),
                )
            show_notes(receipt.notes)
            emit("".join(f"{line}\n" for line in _report(receipt, db)))
            return receipt

        if watch:
            run(replace(ingestion, paths=[]))
            say("watching for files; Ctrl+C stops")
            with suppress(KeyboardInterrupt):
                for files in arrivals(ingestion.paths, folder):
                    run(ingestion.arrived(files))
            return
        receipt = run(ingestion)
    if paths and not (receipt.added or receipt.known or receipt.lists):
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


def _report(receipt: Receipt, db: Database) -> Iterator[str]:
    """Of the whole archive, as a late sheet changes an earlier batch's games too."""
    from scoresheet.archive.checklist import Concern, checklist
    from scoresheet.archive.listing import Choice
    from scoresheet.archive.store.games import entries
    from scoresheet.archive.store.sources import sources_in_state

    games, concerns = entries(db), checklist(db, Choice())
    statuses, doubts = (
        Counter(one.status for one in games),
        sum(one.doubts for one in games if one.status == "review"),
    )
    known = f", {len(receipt.known)} already in the archive" if receipt.known else ""
    yield f"{counted(len(receipt.added), 'file')} added{known}."
    yield from (f"Pairings: {changes}" for changes in receipt.pairings)
    yield f"Ready: {counted(statuses['ready'], 'game')}"
    yield (
        f"Needs review: {counted(statuses['review'], 'game')}"
        + f", with {counted(doubts, 'doubt')}" * bool(doubts)
    )
    if statuses["result"]:
        yield f"Only a result: {counted(statuses['result'], 'game')}"
    # The full path is easier to find.
    concerns = [Concern("unreadable", line) for line in receipt.refused] + [
        one for one in concerns if one.text not in receipt.noted
    ]
    for kind, heading in HEADINGS.items():
        if (lines := [one.text for one in concerns if one.kind == kind]) or kind in _ALWAYS_SHOWN:
            yield from headed(heading, lines)
    if blank := sources_in_state(db, "blank"):
        yield f"Blank pages: {len(blank)}"
    if receipt.skipped:
        yield from headed("Skipped, as they are not scans", receipt.skipped)
    if statuses["review"] or any(one.kind == "unreadable" for one in concerns):
        yield one_line(f"Next: scoresheet review {_quoted(db.folder)}")
    elif statuses["ready"]:
        yield one_line(f"Next: scoresheet export {_quoted(db.folder)}")


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
