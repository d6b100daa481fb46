import pytest

from scoresheet.errors import TemplateError
from scoresheet.forms.template import load_template, template_names, template_text


def changed(tmp_path, old, new):
    text = template_text("chess")
    assert old in text
    path = tmp_path / "club.toml"
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return path


def test_every_game_has_a_template_of_its_own_name():
    assert [load_template(game).game for game in ("chess", "othello", "xiangqi")] == [
        "chess",
        "othello",
        "xiangqi",
    ]


def test_a_games_templates_start_with_its_standard_one():
    assert template_names("chess") == ["chess", "chess-children", "chess-club"]
    assert template_names("othello") == ["othello", "othello-diagram"]
    assert template_names("xiangqi") == ["xiangqi"]


def test_a_paper_size_changes_only_the_keys_that_it_gives():
    a4, a5 = (load_template("chess-club", paper).grid for paper in ("a4", "a5"))
    assert (a4.rows, a5.rows) == (20, 15)
    assert a4.widths == a5.widths


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rows = 30", "rowz = 30", "grid.rowz is not a known key; did you mean rows?"),
        ("rows = 30", 'rows = "30"', "grid.rows must be a whole number"),
        ("rows = 30", "rows = nan", "grid.rows must be a whole number"),
        ("rows = 20", "rows = 0", "paper.a5.rows must be a whole number from 1"),
        ("[paper.a5]", "[paper.a3]", "paper.a3 is not a known key"),
        ("widths = [9, 43, 43]", "widths = [9, 43]", "grid.widths must be a list of 3 numbers"),
        ('"number", "move", "move"', '"number", "move", "time"', 'grid.columns must hold "move" twice'),
        ("Event = 7", "Evnt = 7", "header[1].Evnt is not a known tag"),
        ("Site = 3.4", "Date = 3.4", "header[2].Date is in the header twice"),
        ('"#1f3a5f"', '"blue"', "colour must be like"),
        ("pages = 2", 'piece_key = "yes"', "piece_key must be true or false"),
        ('game = "chess"', 'game = "othello"\npiece_key = true', "piece_key is only for chess"),
        ("pages = 2", "type_scale = 3", "type_scale must be a number from 1 to 1.5"),
        ("format = 1", "format = 2", "format must be 1, not 2"),
        ('game = "chess"', "game = chess", "not valid TOML"),
    ],
)
def test_a_mistake_is_reported_by_its_key(tmp_path, old, new, message):
    with pytest.raises(TemplateError) as error:
        load_template(path := changed(tmp_path, old, new))
    assert error.value.source == str(path)
    assert message in str(error.value)


def test_an_unknown_name_lists_the_built_in_templates():
    with pytest.raises(TemplateError, match="chess-club"):
        load_template("nonesuch")


def test_a_template_saved_by_notepad_is_the_same(tmp_path):
    path = tmp_path / "club.toml"
    path.write_bytes(template_text("chess").replace("\n", "\r\n").encode("utf-16"))
    assert load_template(path).grid == load_template("chess").grid


@pytest.mark.parametrize(
    ("keys", "sides"),
    [('game = "othello"', ("Black", "White")), ('sides = ["Black", "White"]', ("White", "Black"))],
)
def test_the_side_that_moves_first_heads_the_first_column(tmp_path, keys, sides):
    (path := tmp_path / "club.toml").write_text(f"{keys}\n[grid]\nrows = 15\n")
    assert load_template(path).sides == sides
