"""Choosing a folder of this computer. A browser's own chooser does not tell a page where a folder is."""

import os
from pathlib import Path
from typing import Annotated

import platformdirs
from fastapi import APIRouter, Query

from scoresheet.errors import OptionError
from scoresheet.review.views import View
from scoresheet.tags import sort_key

api = APIRouter(prefix="/api")


class Folder(View):
    path: Path
    parent: Path | None
    inner: list[Path]


@api.get("/folders")
def _folder(path: Annotated[str, Query(max_length=4096)] = "") -> Folder:
    folder = existing_folder(path)
    try:
        inner = [one for one in folder.iterdir() if one.name.isprintable() and os.path.isdir(one)]  # noqa: PTH112
    except OSError as error:
        raise OptionError(f"cannot be read ({error.strerror})", source=folder) from error
    shown = sorted((one for one in inner if not one.name.startswith(".")), key=lambda one: sort_key(one.name))
    return Folder(path=folder, parent=folder.parent if folder.parent != folder else None, inner=shown)


def typed_path(text: str, within: Path) -> Path:
    # Windows' "Copy as path" adds the quotes.
    return within / os.path.expanduser(text.strip().strip('"'))  # noqa: PTH111


def existing_folder(text: str) -> Path:
    """With no text, the person's documents. Raises OptionError."""
    documents = platformdirs.user_documents_path()
    if not os.path.isdir(folder := typed_path(text, documents if documents.is_dir() else Path.home())):  # noqa: PTH112
        raise OptionError("no such folder", source=folder)
    return folder.resolve()
