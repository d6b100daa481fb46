"""`Scoresheet`, for a double click: runs `scoresheet review` with no window, and leaves it running.

This program has to end, as macOS does not start one again while it runs.
"""

import os
import subprocess
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path

from scoresheet.files.places import state_folder
from scoresheet.files.private import make_private_folder

START_SECONDS = 20
"""A start that fails within this time is reported."""


def launch() -> None:
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    log = state_folder() / "log.txt"
    make_private_folder(log.parent)  # The log has the page's address.
    with log.open("ab") as output:
        review = subprocess.Popen(
            [Path(sys.executable).with_stem("scoresheet-cli"), "review"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=os.environ | {"PYINSTALLER_RESET_ENVIRONMENT": "1"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    with suppress(subprocess.TimeoutExpired):
        if review.wait(START_SECONDS):
            webbrowser.open(log.as_uri())


if __name__ == "__main__":
    launch()
