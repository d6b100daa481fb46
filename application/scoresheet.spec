# What PyInstaller puts in the application. build.py runs this.

import os
import sys
from importlib.metadata import version
from pathlib import Path

import PyInstaller
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from scoresheet.files.shipped import shipped_folder

HERE = Path(SPECPATH)
sys.path.append(str(HERE))

from notices import FILE_NAME, notices_text

FONTS = ["manimgx_fonts", "manimgx_fonts_cjk"]
# Libraries import these where they are installed, for work that we never ask of them.
UNUSED = [
    *("IPython", "matplotlib", "mypy", "pandas", "scipy", "setuptools", "tkinter", "torch"),
    *("_pytest", "py", "pytest", "curses", "readline"),
]
VISUAL_CPP = ["msvcp140.dll", "msvcp140_1.dll", "vcruntime140.dll", "vcruntime140_1.dll"]


def data():
    yield from collect_data_files("scoresheet")
    for name in ("samples", "templates"):
        yield str(shipped_folder(name)), f"scoresheet/{name}"
    for package in (*FONTS, "anyascii", "chardet"):
        yield from collect_data_files(package)
    # We and some libraries read our versions from this.
    yield from copy_metadata("scoresheet", recursive=True)


def visual_cpp_runtime():
    """onnxruntime needs it, and a new Windows does not have it."""
    folders = [Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"], "System32")]
    # Its parts must be of one version, so all come from one folder.
    for folder in folders:
        if all((folder / name).is_file() for name in VISUAL_CPP):
            return [(str(folder / name), ".") for name in VISUAL_CPP]
    raise SystemExit("Install the Microsoft Visual C++ runtime (vc_redist.x64.exe), and build again.")


def program(analysis, name, console):
    code = PYZ(analysis.pure)
    icon = str(HERE / "icon.png") if sys.platform != "linux" else None
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


command = Analysis(
    [str(HERE / "command.py")],
    datas=list(data()),
    binaries=visual_cpp_runtime() if sys.platform == "win32" else [],
    hiddenimports=[*collect_submodules("scoresheet"), *collect_submodules("chardet"), "anyascii._data", *FONTS],
    excludes=UNUSED,
)
# The launcher needs one small module of ours, and none of those that the package names for type checkers.
launcher = Analysis(
    [str(HERE / "launcher.py")],
    excludes=[*UNUSED, "scoresheet.archive", "scoresheet.games", "scoresheet.printing", "scoresheet.reading"],
)

# Both programs begin with PyInstaller's bootloader, which is in no analysis.
bundled = [("bootloader", PyInstaller.__file__, "EXECUTABLE")]
for analysis in (command, launcher):
    bundled += [*analysis.scripts, *analysis.pure, *analysis.binaries, *analysis.datas]
notices = Path(DISTPATH, FILE_NAME)
notices.write_text(notices_text(bundled, os.environ.get("SOURCE_URL")), encoding="utf-8")

folder = COLLECT(
    program(launcher, "Scoresheet", console=False),
    program(command, "scoresheet-cli", console=True),
    command.binaries + launcher.binaries,
    command.datas + launcher.datas,
    # On macOS the application is moved out of its folder, so it holds a copy.
    [(FILE_NAME, str(notices), "DATA")] if sys.platform == "darwin" else [],
    name="Scoresheet",
    upx=False,
)
if sys.platform == "darwin":
    BUNDLE(folder, name="Scoresheet.app", icon=str(HERE / "icon.png"), version=version("scoresheet"))
