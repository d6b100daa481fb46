"""Games out: the check before publishing, downloads, and a file that is kept up to date."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query
from fastapi.responses import Response, StreamingResponse

from scoresheet.archive.checklist import by_heading, checklist
from scoresheet.archive.export import Exported, check_not_given, exported
from scoresheet.archive.export.whole import write_event
from scoresheet.archive.listing import Choice, find_games
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.games import entries
from scoresheet.archive.watching import keep_up_to_date
from scoresheet.errors import OptionError
from scoresheet.files.output import check_outputs
from scoresheet.games import get_game
from scoresheet.review.downloads import download_headers
from scoresheet.review.names import round_stem
from scoresheet.review.routes.folders import existing_folder
from scoresheet.review.shared import Opened, Shared, Text
from scoresheet.review.standing import Order
from scoresheet.review.views import View
from scoresheet.review.views.rows import Row, game_row

_MEDIA_TYPES = {"pgn": "text/plain", "csv": "text/csv", "html": "text/html", "pdf": "application/pdf"}
_MOST_LISTED = 50
"""Under one heading."""
api = APIRouter(prefix="/api")


class Wanted(View):
    """What is empty chooses all. With `all`, games with open doubts are exported too."""

    form: Literal["pgn", "csv", "html", "pdf"] = "pgn"
    round: Text = ""
    section: Text = ""
    player: Text = ""
    game: Text = ""
    all: bool = False

    @property
    def choice(self) -> Choice:
        kind = self.game and get_game(self.game).name
        return Choice(round=self.round, section=self.section, player=self.player, kind=kind)

    def file_name(self, db: Database) -> str:
        return f"{round_stem(db, self.round, self.section, self.player)}.{self.form}"

    def export(self, db: Database) -> Exported:
        return exported(db, self.choice, f".{self.form}", all=self.all, to=None, plain=False)


class Concerns(View):
    heading: str
    count: int
    rows: list[Row]
    lines: list[str]
    """Of what is no game or board."""


class Check(View):
    concerns: list[Concerns]
    tally: dict[str, int]
    file_name: str


@api.get("/checklist")
def _checklist(db: Opened, wanted: Annotated[Wanted, Query()]) -> Check:
    with db.transaction(writing=False):
        found = find_games(db, wanted.choice, boards=True)
        rows, parts = {(one.id, None if one.id else one.pairing): one for one in (*entries(db), *found)}, []
        for heading, some in by_heading(checklist(db, wanted.choice)).items():
            about = dict.fromkeys((one.game, one.board) for one in some if one.game or one.board)
            lines = [one.text for one in some if not (one.game or one.board)]
            listed = [game_row(db, rows[key]) for key in list(about)[:_MOST_LISTED]]
            parts.append(
                Concerns(
                    heading=heading, count=len(about) + len(lines), rows=listed, lines=lines[:_MOST_LISTED]
                )
            )
        return Check(
            concerns=parts, tally=Counter(one.status for one in found), file_name=wanted.file_name(db)
        )


@api.get("/export")
def _export(db: Opened, wanted: Annotated[Wanted, Query()]) -> Response:
    with db.snapshot() as snapshot:
        made = wanted.export(snapshot)
    if not made.content:
        raise OptionError("no game is ready to be published")
    headers = download_headers(wanted.file_name(db), made.faults)
    return Response(made.content, media_type=_MEDIA_TYPES[wanted.form], headers=headers)


@api.get("/copy")
def _copy(db: Opened) -> Response:
    """The whole event. It goes through a file, as it may be larger than the memory."""

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(partial(file.read, 2**20), b"")

    with db.guarded():
        file = TemporaryFile()  # noqa: SIM115
        headers = download_headers(f"{round_stem(db)}.zip", write_event(db, file))
    return StreamingResponse(chunks(), media_type="application/zip", headers=headers)


@api.post("/orders/broadcast")
def _broadcast(
    review: Shared, db: Opened, folder: Annotated[str, Body(max_length=4096)], wanted: Wanted
) -> None:
    order = Order(existing_folder(folder) / wanted.file_name(db), wanted.round)
    check_outputs([order.path])
    check_not_given(db, [order.path])
    is_filled = False

    def write(snapshot: Database) -> None:
        nonlocal is_filled
        # An empty file must not replace an earlier export. But a game that has been erased must go.
        if (made := wanted.export(snapshot)).content or is_filled:
            made.save(order.path)
            is_filled = True

    review.cancel("broadcast")
    review.orders["broadcast"] = order
    order.start(lambda: keep_up_to_date(review.archive, write, [order.path], order.tell, order.stop))
