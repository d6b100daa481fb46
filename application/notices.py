"""The application's licence notices, from the list of what PyInstaller bundles."""

import re
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatch
from importlib.metadata import version
from pathlib import Path, PurePath

from owners import ROOT, Notice, is_ours, notice_of, read

FILE_NAME = "NOTICES.txt"
LICENCES = Path(__file__).with_name("licences")
RULE = "#" * 100

Entry = tuple[str, str, str]
"""PyInstaller's: a name in the application, the file that it comes from, and its kind."""


def notices_text(bundled: Iterable[Entry], source_url: str | None) -> str:
    """Ends the build, naming the files, if anything bundled has no notice."""
    libraries = _notices_of(bundled)
    others = sorted(libraries, key=lambda notice: notice.title.lower())
    credits = Notice("The models' data and credits", (credits_in(read(ROOT / "docs" / "model-card.md")),))
    page = Notice(
        "The review page's libraries", (read(ROOT / "pipeline/scoresheet/review/static/LICENSES.txt"),)
    )
    ocr = Notice("PP-OCR", (read(ROOT / "pipeline/scoresheet/recognition/models/PP-OCR-LICENSE.txt"),))
    notices = [_our_notice(source_url), credits, ocr, page, *others]
    parts = ["Scoresheet, and what it contains", "\n".join(f"  {notice.title}" for notice in notices)]
    for notice in notices:
        files = "".join(f"Contains {name}\n" for name in sorted(libraries.get(notice, ()))).strip()
        parts += [f"\n{RULE}\n{notice.title}\n{RULE}", notice.about, files, *notice.texts]
    return "\n\n".join(filter(None, parts)) + "\n"


def credits_in(model_card: str) -> str:
    """The section "Data and credits"."""
    sections = dict(re.findall(r"^## ([^\n]+)\n(.*?)(?=^## |\Z)", model_card, re.MULTILINE | re.DOTALL))
    if not (credits := sections.get("Data and credits", "").strip()):
        raise SystemExit('The model card needs a section "Data and credits".')
    # Links to the manual's other pages lead nowhere from here.
    return re.sub(r"\[([^\]]+)\]\((?!http)[^)]*\)", r"\1", credits)


def _our_notice(source_url: str | None) -> Notice:
    number = version("scoresheet")
    about = (
        "Scoresheet is free software, with no warranty, under the GNU General Public License, version 3 or\n"
        f"any later version. Its source is scoresheet-{number}.tar.gz, in the release that has this file."
        + (f"\nIt is also at {source_url}" if source_url else "")
        + "\nThe other parts have their own terms, which follow, with the places of their source."
    )
    return Notice(f"Scoresheet {number}", (read(ROOT / "LICENSE"),), about)


def _notices_of(bundled: Iterable[Entry]) -> dict[Notice, set[str]]:
    """Each notice that is needed, with the names of its shared libraries."""
    supplements = tomllib.loads(read(LICENCES / "supplements.toml"))
    libraries: dict[Notice, set[str]] = {}
    missing = set()
    for name, source, kind in set(bundled):
        # A link or a namespace package has no content. Metadata is also copied for wheels that are not.
        if kind == "SYMLINK" or source == "-" or PurePath(name).parts[0].endswith(".dist-info"):
            continue
        file, name, is_library = Path(source).resolve(), PurePath(name).name, kind == "BINARY"
        if is_ours(file):
            continue
        notices = [
            Notice(title, tuple(read(LICENCES / text) for text in one.get("texts", ())), one["about"].strip())
            for title, one in supplements.items()
            if any(fnmatch(name.lower(), pattern) for pattern in one["files"])
        ]
        own = notice_of(file, is_library)
        vendored = is_library and file.parent.name.endswith((".libs", ".dylibs", "site-packages"))
        if own and own.texts and (not vendored or _is_named(name, own)):
            notices.append(own)
        if not notices:
            missing.add(source)
        for notice in notices:
            libraries.setdefault(notice, set()).update([name] if is_library else [])
    if missing:
        lines = [
            f"No licence notice covers these. Leave them out, or add one in {LICENCES}:",
            *sorted(missing),
        ]
        raise SystemExit("\n  ".join(lines))
    return libraries


def _is_named(library: str, notice: Notice) -> bool:
    """Whether a wheel's licences speak of another project's library in it: of "png", for libpng16-1d1b.so."""
    project = re.split(r"[-.]", library.removeprefix("lib"))[0].rstrip("0123456789")
    word = re.compile(rf"\b(lib)?{re.escape(project)}\d*\b", re.IGNORECASE)
    return any(map(word.search, notice.texts))
