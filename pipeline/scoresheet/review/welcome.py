"""The requests with which an archive's page helps a newcomer: the sample sheets, and the way back."""

from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse

from scoresheet.files.shipped import shipped_folder

api = APIRouter(prefix="/api")


@api.get("/samples/{name}")
def _sample(name: Literal["photo.jpg", "scan.png"]) -> FileResponse:
    return FileResponse(shipped_folder("samples") / name)


@api.get("/start-page")
def _start_page(request: Request) -> dict[str, str | None]:
    """Its address, if the archive was opened from it."""
    return {"url": getattr(request.app.state, "start_page", None)}
