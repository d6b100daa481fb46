"""Files that arrive through the page."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.requests import Request

from scoresheet.errors import LimitError, OutputError

MAX_UPLOAD_BYTES = 500 * 2**20


@asynccontextmanager
async def received(request: Request, name: str, limit: int, size: int = 0) -> AsyncIterator[Path]:
    """The request's body as a temporary file. Past the limit it is refused, unread if its length is given."""
    too_large = LimitError(
        f"an upload may have {limit // 2**20} MB", source=name, remedy="use the `scoresheet` command"
    )
    declared = request.headers.get("content-length", "")
    if size > limit or (declared.isdecimal() and int(declared) > limit):
        raise too_large
    with tempfile.TemporaryDirectory(prefix="scoresheet-") as folder:
        path = Path(folder, "uploaded-file")
        try:
            with path.open("wb") as file:
                async for chunk in request.stream():
                    if file.tell() + len(chunk) > limit:
                        raise too_large
                    file.write(chunk)
        except OSError as error:
            raise OutputError(f"cannot be stored ({error.strerror})", source=name) from error
        yield path
