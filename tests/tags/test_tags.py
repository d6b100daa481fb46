import pytest

from scoresheet.tags import export_tags
from scoresheet.tags.results import is_forfeit


def test_the_roster_comes_first_with_the_games_own_sides():
    tags = export_tags(
        {"Board": "3", "result": "+/-", "Red": "Player A", "Round": ""}, ("Red", "Black"), None
    )
    assert list(tags.items()) == [
        *[("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("Red", "Player A")],
        *[("Black", "?"), ("Result", "*"), ("Board", "3"), ("WrittenResult", "+/-")],
    ]


@pytest.mark.parametrize(
    "text", ["+/-", "-/+", "+ - -", "- - +", "--+", "-:-", "0-0", "1F-0F", "1-0 ff", "F-1", "forfeit"]
)
def test_a_game_that_was_not_played_is_a_forfeit(text):
    assert is_forfeit(text)


@pytest.mark.parametrize("text", ["", "-", "*", "1-0", "½-½", "0-½", "time forfeit", "normal"])
def test_any_other_is_not(text):
    assert not is_forfeit(text)
