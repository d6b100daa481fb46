"""Printing sheets. The paper, the design and the logo are remembered, for all of a person's events."""

import base64
import io
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from PIL import Image

from scoresheet.archive.boards import pairings_to_print
from scoresheet.archive.store.database import Database
from scoresheet.errors import OptionError, OutputError, ScoresheetError
from scoresheet.files.output import write_atomically
from scoresheet.files.places import state_folder
from scoresheet.files.private import make_private_folder
from scoresheet.forms.labels import label_languages
from scoresheet.forms.template import template_names
from scoresheet.games import GAME_NAMES, get_game
from scoresheet.review.downloads import download_headers
from scoresheet.review.names import given_name, round_stem
from scoresheet.review.shared import Asked, Opened, Text
from scoresheet.review.uploads import received
from scoresheet.review.views import View
from scoresheet.scanning.files import pdf_picture

if TYPE_CHECKING:
    from scoresheet.printing import Printout

_MOST_LOGO_BYTES = 32 * 2**20
_PREVIEW_PIXELS = 1300
api = APIRouter(prefix="/api/printing")


class Habits(View):
    """With no paper or language, the page goes by the browser's."""

    paper: Literal["a4", "letter", "a5"] | None = None
    language: Text | None = None
    template: Text = ""
    two_up: bool = False
    duplex: bool = False


class PrintJob(Habits):
    """With no `round`, the sheets are blank."""

    game: Text = "chess"
    round: Text | None = None
    section: Text = ""
    boards: Text = ""
    site: Text = ""
    time_control: Text = ""
    start: Text = ""


class Printer(View):
    habits: Habits
    has_logo: bool
    templates: dict[str, list[str]]
    """For each game, the usual one first."""
    languages: list[str]


class Proof(View):
    picture: str
    """The first page, as a data URL."""
    sheets: int
    pages: int
    warnings: tuple[str, ...]


@api.get("")
def _printer() -> Printer:
    habits = Habits()
    with suppress(OSError, ValueError):
        habits = Habits.model_validate_json(_kept("printing.json").read_bytes())
    templates = {game: list(template_names(game)) for game in GAME_NAMES}
    languages = list(label_languages())
    return Printer(
        habits=habits, has_logo=_kept("logo.png").is_file(), templates=templates, languages=languages
    )


@api.post("/proof")
def _proof(db: Opened, job: PrintJob) -> Proof:
    made = _printed(db, job)
    picture = base64.b64encode(_as_png(pdf_picture(made.pdf, _PREVIEW_PIXELS))).decode()
    return Proof(
        picture=f"data:image/png;base64,{picture}",
        sheets=made.sheets,
        pages=made.pages,
        warnings=made.warnings,
    )


@api.post("/sheets")
def _sheets(db: Opened, job: PrintJob) -> Response:
    made = _printed(db, job)
    with suppress(OutputError):
        _keep("printing.json", job.model_dump_json(include=set(Habits.model_fields)).encode())
    name = round_stem(db, job.round or "", job.section, job.boards and f"({job.boards})", "scoresheets")
    return Response(made.pdf, media_type="application/pdf", headers=download_headers(f"{name}.pdf"))


@api.put("/logo")
async def _set_logo(request: Request, name: Asked) -> None:
    from scoresheet.printing.logo import load_logo

    async with received(request, name, _MOST_LOGO_BYTES) as path:
        try:
            await run_in_threadpool(lambda: _keep("logo.png", _as_png(load_logo(path))))
        except ScoresheetError as error:
            raise error.reworded(source=error.source.replace(str(path), name)) from error


@api.delete("/logo")
def _drop_logo() -> None:
    _kept("logo.png").unlink(missing_ok=True)


def _printed(db: Database, job: PrintJob) -> "Printout":
    from scoresheet.printing import print_sheets

    game, logo = get_game(job.game).name, _kept("logo.png")
    if job.template and job.template not in template_names(game):
        raise OptionError("no such template", source=job.template)
    said = {"FEN": job.start, "Site": job.site, "TimeControl": job.time_control}
    said["Event"] = given_name(db) if job.round is None else ""
    return print_sheets(
        game=game,
        template=job.template or None,
        paper=job.paper or "a4",
        language=job.language or "en",
        pairings=None if job.round is None else pairings_to_print(db, job.round, job.section, game),
        boards=job.boards or None,
        logo=logo if logo.is_file() else None,
        tags={name: value for name, value in said.items() if value.strip()},
        two_up=job.two_up,
        duplex=job.duplex,
    )


def _as_png(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _kept(name: str) -> Path:
    return state_folder() / name


def _keep(name: str, content: bytes) -> None:
    with suppress(OSError):  # Writing then names the cause.
        make_private_folder(state_folder())
    write_atomically(_kept(name), content, private=True)
