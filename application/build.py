"""Build the application for this system, and pack it into dist/."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from notices import FILE_NAME
from slimming import copy_slimmed

ROOT = Path(__file__).resolve().parents[1]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
NAME = f"Scoresheet-{version('scoresheet')}-{SYSTEM}-{platform.machine().lower()}"
# Windows opens a ZIP file by itself. The others need links and file modes, which tar keeps.
FORMAT, SUFFIX = ("zip", ".zip") if SYSTEM == "windows" else ("gztar", ".tar.gz")
PACKED = ROOT / "dist" / f"{NAME}{SUFFIX}"


def build() -> None:
    work = ROOT / "build" / f"pyinstaller-{SYSTEM}"
    folder, slimmed = work / "Scoresheet", work / "slimmed"
    copy_slimmed(slimmed)
    path = os.pathsep.join(filter(None, [str(slimmed), os.environ.get("PYTHONPATH")]))
    places = ["--workpath", str(work / "work"), "--distpath", str(work)]
    spec = ROOT / "application" / "scoresheet.spec"
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", *places, spec],
        env=os.environ | {"PYTHONPATH": path},
        check=True,
    )
    if SYSTEM == "macos":
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(work / "Scoresheet.app", folder)
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    shutil.move(work / FILE_NAME, folder)
    shutil.make_archive(str(PACKED.with_name(NAME)), FORMAT, work, folder.name)
    print(PACKED)


if __name__ == "__main__":
    build()
