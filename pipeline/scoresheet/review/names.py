"""What an event, its folder and its downloads are called."""

import zlib

from pathvalidate import sanitize_filename

from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import load_event, load_title
from scoresheet.archive.store.games import Entry
from scoresheet.tags import one_line

_MOST_STEM_BYTES, _MOST_FOLDER_BYTES = 200, 100
"""The second leaves room for an archive's own files within the 260 characters of a path on Windows."""


def given_name(db: Database) -> str:
    """What a person has called the event, if anything. To rename its folder renames it."""
    title, folder = load_title(db), one_line(db.folder.resolve().name)
    return title if not title or folder in (folder_name(title), file_name(title)) else folder


def event_name(db: Database) -> str:
    """That, or else the pairings' title if they have just one, or else the folder's name."""
    titles = {board.event for board in load_event(db).paired} - {""}
    return given_name(db) or (titles.pop() if len(titles) == 1 else one_line(db.folder.resolve().name))


def folder_name(text: str) -> str:
    return file_name(text, _MOST_FOLDER_BYTES)


def file_name(text: str, most_bytes: int = _MOST_STEM_BYTES) -> str:
    """One that every system allows. A long one keeps both ends, and gains a checksum, to stay distinct."""
    whole = one_line(text).strip(". ").encode()
    if len(whole) > most_bytes:
        end = (most_bytes - 10) // 2
        whole = b"%b\xe2\x80\xa6%b %04x" % (whole[:end], whole[-end:], zlib.crc32(whole) % 2**16)
    return str(sanitize_filename(whole.decode(errors="ignore"), "-"))


def round_stem(db: Database, round: str = "", *more: str) -> str:
    return file_name(" ".join(filter(None, (event_name(db), round and f"R{round}", *more))))


def game_stem(db: Database, game: Entry) -> str:
    players = " - ".join(filter(None, (game.first, game.second)))
    place = ".".join(filter(None, (game.round, game.board)))
    words = (players, game.event or event_name(db), place and f"R{place}", game.date)
    return file_name(" ".join(filter(None, words)))
