"""Where the program keeps things when nobody names a folder. SCORESHEET_HOME moves them all."""

import os
from pathlib import Path

import platformdirs

DATABASE = "archive.sqlite"
ARCHIVE_PARTS = frozenset(
    [DATABASE + suffix for suffix in ("", "-journal", "-wal", "-shm")]
    + ["originals", "incoming", "cache", "backups", "ingest.lock"]
)
"""All that an archive keeps in its folder."""


def events_folder() -> Path:
    """The start page makes its archives here."""
    home = os.environ.get("SCORESHEET_HOME")
    return Path(home).absolute() if home else platformdirs.user_documents_path() / "Scoresheet"


def state_folder() -> Path:
    """What may be deleted at no loss: the list of recent archives, the start page's address and the log."""
    if os.environ.get("SCORESHEET_HOME"):
        return events_folder() / ".state"
    return platformdirs.user_state_path("scoresheet", appauthor=False)
