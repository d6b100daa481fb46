import subprocess
import sys
import zipfile

from written import SAMPLES

# The editable install must not be able to stand in for anything that the wheel lacks.
PROGRAM = """
import sys
sys.path.insert(0, "unpacked")
import scoresheet
assert "unpacked" in scoresheet.__file__
assert scoresheet.print_sheets().pdf.startswith(b"%PDF")
print(scoresheet.read(sys.argv[1]).pgn())
"""


def test_the_wheel_prints_and_reads_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, SAMPLES.parent]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "unpacked")
        assert not [name for name in archive.namelist() if not name.startswith("scoresheet")]
        assert {"scoresheet/samples/photo.jpg", "scoresheet/samples/scan.png"} <= set(archive.namelist())
    assert wheel.stat().st_size < 40_000_000
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, SAMPLES / "scan.png"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "Rd8#" in done.stdout, done.stderr
