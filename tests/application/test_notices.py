import json
import re
import shutil
import sys
from pathlib import Path

import chess
import pytest

import notices
import owners
from notices import credits_in, notices_text

CARD = """# Model card

## Reader

Not a credit.

## Data and credits

| Strokes | [A. Writer](https://example.org/strokes), for [the reader](#reader) |

### PP-OCR

Baidu.

## Limits

Nor this.
"""


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """Installs files as the wheel `sprocket`, and gives PyInstaller's entries for them."""
    site = tmp_path / "site-packages"

    def install(files):
        files = files | {"sprocket-1.2.dist-info/METADATA": "Name: sprocket\nVersion: 1.2\n"}
        for name, text in (files | {"sprocket-1.2.dist-info/RECORD": "\n".join(files)}).items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_text(text)
        monkeypatch.setattr(sys, "path", [str(site)])
        owners._wheels_by_file.cache_clear()
        return [(name, str(site / name), "BINARY" if ".so" in name else "DATA") for name in files]

    monkeypatch.setattr(notices, "version", lambda name: "0.7")
    yield install
    owners._wheels_by_file.cache_clear()


def test_a_wheel_has_a_notice_only_if_more_than_its_metadata_is_bundled(wheel):
    module, *metadata = wheel({"sprocket.py": "", "sprocket-1.2.dist-info/licenses/TERMS": "Be kind."})
    assert "sprocket" not in notices_text(metadata, None)
    assert re.search(r"sprocket 1\.2\n#+\s+\[TERMS\]\s+Be kind\.", notices_text([module], None))


def test_a_wheel_with_no_licence_ends_the_build(wheel):
    with pytest.raises(SystemExit, match=r"sprocket\.py"):
        notices_text(wheel({"sprocket.py": ""}), None)


def test_a_library_in_a_wheel_must_be_named_in_its_licences(wheel):
    licence = {"sprocket-1.2.dist-info/LICENSE": "Includes LIBCOG, and recognises gears."}
    named, unnamed, *_ = wheel(
        {"sprocket.libs/libcog2-1a.so.3": "", "sprocket.libs/libgear.so": ""} | licence
    )
    assert "Contains libcog2-1a.so.3" in notices_text([named], None)
    with pytest.raises(SystemExit, match=r"libgear\.so"):
        notices_text([named, unnamed], None)


def test_a_supplement_gives_the_licence_that_a_wheel_only_names(wheel):
    entries = wheel({"sprocket.libs/libheif-1a.so": "", "sprocket-1.2.dist-info/LICENSE": "libheif: LGPL"})
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices_text(entries, None)
    assert "GNU LESSER GENERAL PUBLIC LICENSE" not in notices_text([], None)


@pytest.mark.parametrize("kind", ["BINARY", "DATA", "PYMODULE", "EXTENSION"])
def test_a_file_of_unknown_origin_ends_the_build(tmp_path, kind):
    with pytest.raises(SystemExit, match="stray"):
        notices_text([("stray", str(tmp_path / "stray"), kind)], None)


def test_python_a_wheel_and_our_own_files_are_told_apart():
    ours = ("scan.png", str(owners.ROOT / "samples/scan.png"), "DATA")
    text = notices_text(
        [ours, ("json", json.__file__, "PYMODULE"), ("chess", chess.__file__, "PYMODULE")], None
    )
    titles = re.findall(r"^#{100}\n(\S+).*\n#{100}$", text, re.MULTILINE)
    assert titles == ["Scoresheet", "The", "PP-OCR", "The", "chess", "Python"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text


@pytest.mark.skipif(
    not (shutil.which("dpkg-query") and Path("/usr/share/doc/bash/copyright").is_file()),
    reason="needs Debian's packages",
)
def test_a_file_of_the_system_has_its_packages_terms_and_the_licence_that_they_cite():
    text = notices_text([("bash", shutil.which("bash", path="/bin"), "BINARY")], None)
    assert "Contains bash" in text and "[copyright]" in text and "[GPL-3]" in text


def test_the_source_is_named():
    text = notices_text([], "https://example.org/source")
    assert re.search(r"scoresheet-[\w.]+\.tar\.gz", text) and "https://example.org/source" in text


def test_the_credits_are_one_section_with_only_its_outside_links():
    assert credits_in(CARD) == (
        "| Strokes | [A. Writer](https://example.org/strokes), for the reader |\n\n### PP-OCR\n\nBaidu."
    )


def test_a_model_card_that_lacks_credits_ends_the_build():
    with pytest.raises(SystemExit, match="model card"):
        credits_in(CARD.replace("Data and credits", "Other"))
