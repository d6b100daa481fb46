import pytest

from stacks import MATE, picture, replace_models, write


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("read", "--to", "nope"), "nope"),
        (("read", "--game", "chess", "--to", "ggf"), "ggf"),
        (("read", "--game", "chess", "--normalize"), "--normalize"),
        (("read", "--fix", "Nf3"), "Nf3"),
        (("read", "--fix", "0x=Nf3"), "0x"),
        (("read", "--tag", "White"), "White"),
        (("read", "--corners", "1,2"), "1,2"),
        (("read", "--engine", "eyes"), "eyes"),
        (("read", "--language", "xx"), "xx"),
        (("read", "--encoding", "runes"), "runes"),
        (("read", "-o", "-", "--json", "-"), "standard output"),
        (("convert", "-o", "-", "--json", "-"), "standard output"),
        (("ingest", "--tag", "=Open"), "=Open"),
        (("ingest", "--encoding", "runes"), "runes"),
        (("export", "--to", "nope"), "nope"),
        (("export", "--game", "go"), "go"),
        (("list", "--game", "go"), "go"),
        (("print", "--tag", "Event", "--pairings"), "Event"),
        (("print", "--encoding", "runes", "--pairings"), "runes"),
    ],
)
def test_a_bad_option_is_refused_before_any_file_is_opened(command, tmp_path, arguments, named):
    run = command(*arguments, tmp_path / "not there")
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert named in run.err


@pytest.mark.parametrize("name", ["read", "ingest", "print"])
def test_a_code_page_is_noted_unless_it_is_given(command, monkeypatch, tmp_path, name):
    replace_models(monkeypatch)
    pairings, scan = tmp_path / "pairings.csv", write(tmp_path / "a.png", picture(MATE))
    pairings.write_text("Board,White,Black\n1,Spieler Müller,Spieler Größe\n", "cp1252")
    own = {"read": [scan], "ingest": [tmp_path / "archive", scan], "print": ["-o", tmp_path / "a.pdf"]}[name]
    guessed = command(name, *own, "--pairings", pairings)
    assert guessed.code == 0 and "pairings.csv" in guessed.err and "--encoding" in guessed.err
    given = command(name, *own, "--pairings", pairings, "--encoding", "cp1252")
    assert given.code == 0 and "--encoding" not in given.err
