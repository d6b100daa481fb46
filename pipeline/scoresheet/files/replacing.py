"""Which files an output may replace: text, and what this program wrote. A slip must not cost a scan."""

import os
import re
import zipfile
from pathlib import Path

from scoresheet.errors import OutputError
from scoresheet.files.places import ARCHIVE_PARTS, DATABASE

MAKER = "scoresheet"
"""The Creator of our PDF files, the Software of our PNG files and the comment of our ZIP files."""

_HEAD_BYTES = 4096
_PICTURES_AS_TEXT = re.compile(rb"P[1-7]\s+[#\d]|\s*(<\?xml[^>]*>\s*)?(<!(--|DOCTYPE svg)[^>]*>\s*)*<svg")
_TEXT = re.compile(rb"(\xff\xfe|\xfe\xff).*|(?!\xff\xd8)[^\x00-\x08]*", re.DOTALL)


def check_replaceable(path: Path, by_backup: bool = False) -> None:
    """Raises OutputError if writing here would damage an archive or a file of the user's; and OSError."""
    real = Path(os.path.realpath(path))
    for part in (real, *real.parents):
        if part.name.lower() in ARCHIVE_PARTS and (part.parent / DATABASE).exists():
            raise OutputError("belongs to an archive", source=path, remedy="write to another file")
    if real.is_file() and (kind := _foreign_kind(real, by_backup)):
        raise OutputError(
            f"is {kind}, and is not replaced", source=path, remedy="write to another file, or delete it first"
        )


def _foreign_kind(path: Path, by_backup: bool) -> str | None:
    """By its content, whatever its name."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if re.match(rb"\s*%PDF-", head):
        return None if b"ReportLab" in head and _is_our_pdf(path) else f"a PDF that {MAKER} did not write"
    if head.startswith(b"PK") and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as bundle:
            if bundle.comment == MAKER.encode():
                return None if by_backup else "the backup of an event"
        return f"a file that {MAKER} did not write"
    if head.startswith(b"\x89PNG") and f"tEXtSoftware\0{MAKER}".encode() in head:
        return None
    return None if _TEXT.fullmatch(head) and not _PICTURES_AS_TEXT.match(head) else "a picture or other data"


def _is_our_pdf(path: Path) -> bool:
    """One that has been signed or written on since has a second end."""
    content = path.read_bytes()
    return f"/Creator ({MAKER})".encode() in content and content.count(b"%%EOF") == 1
