import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from scoresheet import errors
from scoresheet.reading import typed as converting


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "my game ü.txt"
    path.write_text('[White "Иванов"]\n1.e4 e5 2.Sf3 (=)', encoding="utf-8")
    return path


def test_the_game_goes_to_standard_output(command, game):
    run = command("convert", game)
    assert (run.code, run.err) == (0, "")
    assert run.out.endswith("\n\n1. e4 e5 2. Nf3 { draw offer } *\n\n")
    assert command("convert", game, "--plain").out.endswith("2. Nf3 *\n\n")


def test_files_take_the_game_and_the_report(command, game, tmp_path):
    run = command("convert", game, "-o", tmp_path / "a.txt", "--json", tmp_path / "a.json", "--to", "san")
    assert (run.code, run.out, (tmp_path / "a.txt").read_text()) == (0, "", "e4 e5 Nf3\n")
    assert json.loads((tmp_path / "a.json").read_bytes())["language"] == "de"


def test_several_games_from_standard_input_make_an_array(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("1.e4 1-0\n1.d4 ½".encode("utf-16"))))
    reports = json.loads(command("convert", "-", "--json", "-").out)
    assert [report["tags"]["Result"] for report in reports] == ["1-0", "1/2-1/2"]


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (None, 3, "no such file"),
        (b"", 3, "is empty"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\1\1", 3, "not a text file"),
        (b" \r\n", 6, "holds no chess moves"),
        (b"Dear all,\nsee you on Friday.", 6, "holds no chess moves"),
        (b"1.e4 e5 *\n1.e4 e4", 7, "1...e4 is illegal"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_output_alone(command, tmp_path, content, code, cause):
    source, output = tmp_path / "in.txt", tmp_path / "out.pgn"
    output.write_text("old")
    if content is not None:
        source.write_bytes(content)
    run = command("convert", source, "-o", output)
    assert (run.code, run.out, run.err.count("\n"), output.read_text()) == (code, "", 1, "old")
    assert "in.txt" in run.err
    assert cause in run.err


@pytest.mark.parametrize(
    "option", [["--to", "doc"], ["--game", "go"], ["--language", "xx"], ["--what"], ["-o"]]
)
def test_a_bad_option_gets_one_line(command, game, option):
    run = command("convert", game, *option)
    assert (run.code, run.err.count("\n")) == (2, 1)
    assert option[-1] in run.err


def test_an_input_is_never_overwritten(command, game):
    before = game.read_bytes()
    assert command("convert", game, "-o", game).code == 2
    assert game.read_bytes() == before


def test_a_crash_shows_its_traceback_only_with_verbose(command, game, monkeypatch):
    monkeypatch.setattr(converting, "convert", lambda *_, **__: 1 / 0)
    run = command("convert", game)
    assert (run.code, run.err.count("\n")) == (1, 1)
    assert "Traceback" in command("convert", game, "--verbose").err
    assert "Traceback" in command("--verbose", "convert", game).err


def test_an_ascii_console_still_gets_utf8_games_and_its_warnings(game):
    game.write_text('Турнир клуба\n[White "Иванов"]\n1.e4', encoding="utf-8")
    call = [sys.executable, "-m", "scoresheet", "convert", game]
    done = subprocess.run(call, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr.count(b"\n")) == (0, 1)
    assert "Иванов".encode() in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_ends_the_command_quietly(game):
    reader, writer = os.pipe()
    os.close(reader)
    call = [sys.executable, "-m", "scoresheet", "convert", game]
    done = subprocess.run(call, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as another error")
def test_unbuffered_output_that_is_cut_short_is_no_success(tmp_path):
    (games := tmp_path / "games.pgn").write_text(f"1. e4 {{ {'long ' * 60_000}}} e5")
    call = [sys.executable, "-u", "-m", "scoresheet", "convert", games]
    with subprocess.Popen(call, stdout=subprocess.PIPE) as running:
        running.stdout.read(1)
        running.stdout.close()
    assert running.returncode == 141


def test_converting_loads_no_heavy_library(game):
    script = "import sys; from scoresheet.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, "convert", game], capture_output=True, check=True)
    assert not set(done.stdout.split()) & {b"numpy", b"cv2", b"onnxruntime", b"reportlab", b"fastapi", b"PIL"}


def test_every_exit_code_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "report.md").read_text(encoding="utf-8")
    for error in (errors.ScoresheetError, *errors.ScoresheetError.__subclasses__()):
        assert f"| {error.exit_code} | `{error.__name__}` |" in page
