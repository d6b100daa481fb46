"""Whose a bundled file is, and the licence texts that came with it."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_OUR_FOLDERS = ("application", "pipeline", "samples", "templates")
_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_REGISTRY = re.compile(r"pypi\.|pythonhosted")
_PYTHONS_OWN = re.compile(r"(lib)?python3.*|Python|base_library\.zip")


@dataclass(frozen=True)
class Notice:
    title: str
    texts: tuple[str, ...]
    """Empty if no licence was found."""
    about: str = ""


def read(path: Path) -> str:
    content = path.read_bytes().replace(b"\r\n", b"\n")
    try:
        return content.decode().strip()
    except UnicodeDecodeError:
        return content.decode("latin-1").strip()


def is_ours(file: Path) -> bool:
    if wheel := _wheels_by_file().get(file):
        return wheel.name == "scoresheet"
    return any(file.is_relative_to(ROOT / folder) for folder in _OUR_FOLDERS)


def notice_of(file: Path, is_library: bool) -> Notice | None:
    """That of the wheel, the Python or the Debian package that installed the file, whose path is resolved."""
    if wheel := _wheels_by_file().get(file):
        return _wheel_notice(wheel)
    in_python = file.is_relative_to(Path(sys.base_prefix).resolve())
    added = {"site-packages", "dist-packages"} & set(file.parts)
    if _PYTHONS_OWN.fullmatch(file.name) or (in_python and not is_library and not added):
        return _python_notice()
    return _debian_notice(file) if shutil.which("dpkg-query") else None


def _texts(paths: Iterable[Path]) -> tuple[str, ...]:
    """Each different text once, below its file's name."""
    names = {read(path): path.name for path in paths if path.is_file()}
    return tuple(f"[{name}]\n\n{text}" for text, name in names.items() if text)


@cache
def _wheels_by_file() -> dict[Path, Distribution]:
    return {Path(file.locate()).resolve(): wheel for wheel in distributions() for file in wheel.files or ()}


@cache
def _wheel_notice(wheel: Distribution) -> Notice:
    licences = [
        Path(file.locate())
        for file in wheel.files or ()
        if _LICENCE_NAME.search(str(file)) and file.suffix not in (".py", ".pyc", ".pyi")
    ]
    links = [*wheel.metadata.get_all("Project-URL", []), *wheel.metadata.get_all("Home-page", [])]
    homes = [link for link in links if re.match(r"(?i)source|repo|code|github|home|http", link)]
    about = "\n".join(dict.fromkeys(link.split()[-1] for link in homes if not _REGISTRY.search(link)))
    return Notice(f"{wheel.name} {wheel.version}", _texts(licences), about)


@cache
def _python_notice() -> Notice:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    licences = [path for folder in folders for path in sorted(folder.glob("LICENSE*.txt"))]
    return Notice(f"Python {platform.python_version()}", _texts(licences), "https://www.python.org")


def _debian_notice(file: Path) -> Notice | None:
    # /lib is a link to /usr/lib, and a package may list its file under either.
    owners = _dpkg_query("--search", str(file), str(file).removeprefix("/usr"))
    if not (found := re.search(r"^(([^\s:,]+)(:\w+)?): /", owners, re.MULTILINE)):
        return None
    source = _dpkg_query("--show", "--showformat=${source:Package} ${source:Version}", found[1])
    terms = Path("/usr/share/doc", found[2], "copyright")
    cited = re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", read(terms)) if terms.is_file() else []
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return Notice(source, _texts([terms, *map(Path, cited)]), f"A source package of {system}.")


def _dpkg_query(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout
