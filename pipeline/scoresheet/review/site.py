"""What the start page and an archive's page share: the guard, the static files and how a failure is told."""

import mimetypes
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles

from scoresheet.archive.editing.commit import ChangedError
from scoresheet.errors import ArchiveError, LimitError, ScoresheetError
from scoresheet.review.access import Access
from scoresheet.review.guard import Guard
from scoresheet.tags import one_line

_STATIC = Path(__file__).with_name("static")
_STATUS_CODES = {ChangedError: 409, LimitError: 413, ArchiveError: 503}


def create_site(
    page: str,
    routers: Sequence[APIRouter],
    access: Access,
    lifespan: Callable[[FastAPI], AbstractAsyncContextManager[None]],
) -> FastAPI:
    """`page` is the static file that the address itself shows."""
    # Windows takes these from its registry, where scripts may be plain text.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(
        openapi_url=None,
        lifespan=lifespan,
        exception_handlers={ScoresheetError: _explain},
        # Or a setting of the computer's could send every request, with names in it, to a collector.
        telemetry={
            "tracing": False,
            "operation_spans": False,
            "metrics": False,
            "logs": False,
            "auto_configure": False,
        },
    )
    app.add_middleware(Guard, access=access)
    for router in routers:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_api_route("/", lambda: FileResponse(_STATIC / page), include_in_schema=False)
    return app


async def _explain(_: Request, error: Exception) -> Response:
    status = next((code for kind, code in _STATUS_CODES.items() if isinstance(error, kind)), 422)
    return JSONResponse({"detail": one_line(str(error))}, status)
