"""Build the application for this system, and pack it into dist/."""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
NAME = f"Scoresheet-{version('scoresheet')}-{SYSTEM}-{platform.machine().lower()}"
# Windows opens a ZIP file by itself. The others need links and file modes, which tar keeps.
FORMAT, SUFFIX = ("zip", ".zip") if SYSTEM == "windows" else ("gztar", ".tar.gz")
PACKED = ROOT / "dist" / f"{NAME}{SUFFIX}"


def build() -> None:
    work = ROOT / "build" / f"pyinstaller-{SYSTEM}"
    places = ["--workpath", work / "work", "--distpath", work]
    spec = ROOT / "application" / "scoresheet.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", *places, spec], check=True)
    shutil.copy(ROOT / "LICENSE", work / "Scoresheet" / "LICENSE.txt")
    folder = "Scoresheet.app" if SYSTEM == "macos" else "Scoresheet"
    shutil.make_archive(str(PACKED.with_name(NAME)), FORMAT, work, folder)
    print(PACKED)


if __name__ == "__main__":
    build()
