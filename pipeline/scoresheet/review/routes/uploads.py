"""Files that are dropped on the page, or photographed with it."""

from dataclasses import replace
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

from scoresheet.archive.editing.again import give_again
from scoresheet.archive.editing.commit import commit
from scoresheet.archive.editing.lists import revision_by
from scoresheet.archive.ingest.importer import Importer
from scoresheet.archive.ingest.lists import Listed
from scoresheet.archive.ingestion import take_list
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.edits import log
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import entries
from scoresheet.archive.store.refusals import replace_refusals
from scoresheet.archive.store.sources import Batch, sources_of_files
from scoresheet.errors import LimitError
from scoresheet.games import get_game
from scoresheet.phrases import translatable
from scoresheet.review import uploads
from scoresheet.review.names import given_name
from scoresheet.review.shared import Asked, IsPhone, Opened, Shared
from scoresheet.review.views import View
from scoresheet.review.views.rows import Row, board_row, game_row
from scoresheet.tags import one_line

_NO_SCAN = translatable("is not a scan")
ALONE = translatable("pairings and lists of players are added separately, at the computer")
api = APIRouter(prefix="/api")


class Correction(View):
    was: Row
    now: Row


class Preview(View):
    """What a pairings file would change."""

    round: str | None
    """If the file leaves it open: what has been given, or else what its name suggests."""
    section: str | None
    new: list[Row]
    corrected: list[Correction]
    withdrawn: list[Row]
    renamed: dict[str, str]
    """The event's new title, by its old one."""


class Receipt(View):
    added: int = 0
    known: int = 0
    players: int = 0
    rounds: list[str] = []
    """Those that it has paired."""
    edit: int | None = None
    preview: Preview | None = None
    removed: bool = False
    """The archive has it, but it was removed."""
    elsewhere: bool = False
    """The archive has it for another round or game."""
    problems: list[str] = []
    notes: list[str] = []


@api.post("/uploads")
async def _upload(
    review: Shared,
    db: Opened,
    request: Request,
    is_phone: IsPhone,
    name: Asked,
    game: Asked = "chess",
    size: int = 0,
    round: Asked = "",
    section: Asked = "",
    board: Asked = "",
    answered: bool = False,
    agreed: bool = False,
) -> Receipt:
    """`size` stands for a file that the page does not send, as it is too large.

    Pairings are only previewed until they are `agreed`, and take the round and section only if those are
    `answered`. So does a file that the archive has already.
    """
    said = {"Round": round, "Section": section, "Board": board}
    tags = {tag: one_line(value) for tag, value in said.items() if value.strip()}
    batch, name = Batch(get_game(game).name, tags=tags), one_line(name)
    try:
        async with uploads.received(request, name, uploads.MAX_UPLOAD_BYTES, size) as path:
            receipt = await run_in_threadpool(_take, db, path, name, batch, answered, agreed, not is_phone)
    except LimitError as error:
        await run_in_threadpool(replace_refusals, db, name, [str(error)])
        raise
    review.background.wake()
    await run_in_threadpool(replace_refusals, db, name, receipt.problems)
    return receipt


def _take(
    db: Database, path: Path, name: str, batch: Batch, answered: bool, agreed: bool, takes_lists: bool
) -> Receipt:
    (importer := Importer(db, batch)).add_file(path, name)
    taken = importer.receipt
    if takes_lists and [one.name for one in taken.lists] == [name]:
        (listed,), given = taken.lists, dict(batch.tags if answered else {})
        if (title := given_name(db)) and all(one.event in ("", title) for one in load_event(db).paired):
            given["Event"] = title
        placed = replace(
            listed, pairings=[replace(one, tags={**given, **one.tags}) for one in listed.pairings]
        )
        if listed.pairings and not agreed:
            return Receipt(
                preview=_preview(db, batch.asked, listed, placed, answered), notes=list(listed.notes)
            )
        before = log(db)[-1:]
        take_list(db, placed, Batch(batch.asked), taken)
        rounds = sorted({str(one.round or "") for one in placed.pairings})
        edit = next((one.id for one in log(db)[-1:] if [one] != before), None)
        return Receipt(
            players=len(listed.players), rounds=rounds, edit=edit, notes=[*taken.notes, *listed.notes]
        )
    problems = [
        *(f"{one}: {_NO_SCAN}" for one in taken.skipped),
        *(f"{one.name}: {ALONE}" for one in taken.lists),
    ]
    receipt = Receipt(
        added=len(taken.added),
        known=len(taken.known),
        problems=[*taken.refused, *problems],
        notes=taken.notes,
    )
    receipt.removed = any(source.removed for source in sources_of_files(db, taken.known))
    if not receipt.removed:
        notes = list[str]()
        commit(db, lambda edit: notes.extend(give_again(edit, taken.known, batch, apply=answered)))
        receipt.elsewhere = bool(notes) and not answered
    return receipt


def _preview(db: Database, kind: str, listed: Listed, placed: Listed, answered: bool) -> Preview:
    """A file's name is taken for its section only if other players have the same boards."""
    revision, event, first = revision_by(db, kind, placed, {}), load_event(db), placed.pairings[0]
    places, lists = {(one.round, one.number) for one in revision.new}, {one.list for one in revision.new}
    is_shared = any((one.round, one.number) in places for one in event.paired if one.list not in lists)
    round, section = (
        (str(first.round or ""), first.section) if answered else (listed.round, listed.section * is_shared)
    )
    lacks_round = not all(one.round for one in listed.pairings)
    lacks_section = not any(one.section for one in listed.pairings) and (lacks_round or is_shared or answered)
    return Preview(
        round=round if lacks_round else None,
        section=section if lacks_section else None,
        new=list(map(board_row, revision.new)),
        corrected=[
            Correction(was=board_row(event.boards[one.id]), now=board_row(one)) for one in revision.corrected
        ],
        withdrawn=[
            row
            for one in revision.withdrawn
            for row in [game_row(db, game) for game in entries(db, pairing=one.id)] or [board_row(one)]
        ],
        renamed=dict(revision.renamed),
    )
