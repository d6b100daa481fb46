"""Copies of the wheels that bring video codecs which we never call, without those codecs.

pillow-heif's libheif is linked to the encoder x265, and OpenCV to FFmpeg. Neither loads if its library is
missing, so an empty library takes that one's place. pi-heif has no encoder, but its libheif is older, and
this decodes files from strangers.
"""

import re
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import lief

WHEELS = ("pillow-heif", "opencv-python-headless")
EMPTIED = re.compile(r"lib(x265|avcodec|avdevice|avformat|avutil|swscale|vmaf)[-.]")
"""libvmaf measures the quality of video, for OpenCV's AV1 encoder on macOS."""
INTERFACE = re.compile(r"_?(x265_|av|sws|vmaf_)")
"""Only these functions are defined. x265 also exports C++ templates, which the decoder would then call."""
LEFT_OUT = "opencv_videoio_ffmpeg*"
"""FFmpeg on Windows, which OpenCV loads only on demand."""


def copy_slimmed(folder: Path) -> None:
    """With `folder` first on its path, PyInstaller finds neither the codecs nor what only they need."""
    shutil.rmtree(folder, ignore_errors=True)
    for wheel in WHEELS:
        for file in distribution(wheel).files or ():
            source, copy = Path(file.locate()), folder / file
            if source.is_file() and not fnmatch(file.name, LEFT_OUT):
                copy.parent.mkdir(parents=True, exist_ok=True)
                if EMPTIED.match(file.name):
                    write_empty_library(source, copy)
                else:
                    shutil.copy(source, copy)


def write_empty_library(original: Path, empty: Path) -> None:
    """A library that links as the original does, and has none of its code. Each function returns 0.

    To libheif, 0 from `x265_api_get` means that there is no encoder.
    """
    library = lief.parse(original)
    with TemporaryDirectory() as scratch:
        if isinstance(library, lief.ELF.Binary):
            names = {one.name for one in library.dynamic_symbols if one.exported and one.is_function}
            options = _elf_options(library, original.name, Path(scratch))
        elif isinstance(library, lief.PE.Binary):
            names = {one.name for one in library.exported_functions}
            options = ["-target", "x86_64-windows-gnu", "-Wl,--export-all-symbols"]
        elif isinstance(library, lief.MachO.Binary):
            names = {one.name for one in library.exported_symbols}
            options = _macho_options(library)
        else:
            raise SystemExit(f"{original} is not a library")
        functions = (
            f'long long f{n}(void) __asm__("{name}"); long long f{n}(void) {{ return 0; }}\n'
            for n, name in enumerate(sorted(filter(INTERFACE.match, map(str, names))))
        )
        entry = "int DllMainCRTStartup(void) { return 1; }\n" * isinstance(library, lief.PE.Binary)
        Path(scratch, "empty.c").write_text(entry + "".join(functions))
        compiler = [sys.executable, "-m", "ziglang", "cc", "-shared", "-nostdlib", "-O2", "-s"]
        subprocess.run([*compiler, *options, "empty.c", "-o", original.name], cwd=scratch, check=True)
        shutil.copy(Path(scratch, original.name), empty)


def _elf_options(library: lief.ELF.Binary, name: str, scratch: Path) -> list[str]:
    """The loader asks for FFmpeg's symbols by their version. The first version is the library's name."""
    versions = [one.auxiliary_symbols[0].name for one in library.symbols_version_definition][1:]
    (scratch / "versions").write_text(f"{versions[0] if versions else ''!s} {{ global: *; }};")
    return ["-mcpu=baseline", f"-Wl,-soname,{name}", "-Wl,--version-script,versions"]


def _macho_options(library: lief.MachO.Binary) -> list[str]:
    identity = next(one for one in library.libraries if one.command == lief.MachO.LoadCommand.TYPE.ID_DYLIB)
    version = ".".join(map(str, identity.compatibility_version))
    processor = "aarch64" if library.header.cpu_type == lief.MachO.Header.CPU_TYPE.ARM64 else "x86_64"
    return [
        *("-target", f"{processor}-macos", "-install_name", identity.name),
        f"-Wl,-compatibility_version,{version},-current_version,{version}",
        "-Wl,-headerpad_max_install_names",  # PyInstaller renames it
    ]
