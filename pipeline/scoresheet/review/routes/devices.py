"""Other ways in for sheets: phones, and a scanner's folder."""

from typing import Annotated

from fastapi import APIRouter, Body, Request

from scoresheet.archive.ingest.importer import Importer
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.refusals import replace_refusals
from scoresheet.archive.store.sources import Batch
from scoresheet.archive.watching import arrivals
from scoresheet.games import get_game
from scoresheet.review.listening import qr_picture
from scoresheet.review.routes.folders import existing_folder
from scoresheet.review.routes.uploads import ALONE
from scoresheet.review.shared import Opened, OrderKind, Shared, Words
from scoresheet.review.standing import Order
from scoresheet.review.views import View
from scoresheet.tags import one_line

api = APIRouter(prefix="/api")


class Invitation(View):
    url: str
    qr: str
    """An SVG picture of it."""


@api.post("/phones")
def _let_in(review: Shared, request: Request) -> list[Invitation]:
    """One for each network that this computer is on, likeliest first."""
    review.phones.let_in(request.app)
    return [Invitation(url=url, qr=qr_picture(url)) for url in review.phones.urls]


@api.delete("/phones")
def _shut_out(review: Shared) -> None:
    review.phones.shut_out()


@api.post("/orders/watch")
def _watch(
    review: Shared,
    db: Opened,
    folder: Annotated[str, Body(max_length=4096)],
    game: Words = "chess",
    round: Words = "",
) -> None:
    """Once another round is paired, what arrives may be of either, and so is given neither."""
    order, kind, paired = Order(existing_folder(folder), one_line(round)), get_game(game).name, _rounds(db)

    def work() -> None:
        for files in arrivals([order.path], review.archive.folder, order.stop):
            with review.archive.open() as db:
                if _rounds(db) - paired - {order.round}:
                    order.round = ""
                batch, live = (
                    Batch(kind, tags={"Round": order.round} if order.round else {}),
                    review.orders.get("broadcast"),
                )
                for listed in (
                    Importer(db, batch).add_paths(one for one in files if not live or one != live.path).lists
                ):
                    replace_refusals(db, listed.name, [f"{listed.name}: {ALONE}"])
            review.background.wake()

    review.cancel("watch")
    review.orders["watch"] = order
    order.start(work)


@api.delete("/orders/{kind}")
def _cancel(review: Shared, kind: OrderKind) -> None:
    review.cancel(kind)


def _rounds(db: Database) -> set[str]:
    return {board.round for board in load_event(db).paired}
