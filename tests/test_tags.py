import pytest

from scoresheet.tags import export_tags, parse_date


@pytest.mark.parametrize(
    "text",
    [
        "1998.02.25",
        "1998.2.25",
        "1998-02-25",
        "1998/2/25",
        "19980225",
        "25.02.1998",
        "25. 2. 1998",
        "25/02/1998",
        "2/25/1998",
        "25 Feb 1998",
        "February 25th, 1998",
        "25 février 1998",
        "mardi 25 février 1998",
        "1998-02-25T10:30:00Z",
    ],
)
def test_a_date_is_read_in_any_usual_form(text):
    assert parse_date(text) == ("1998.02.25", True)


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("1957", "1957.??.??"),
        ("1957.03.??", "1957.03.??"),
        ("1957.00.00", "1957.??.??"),
        ("March 1957", "1957.03.??"),
        ("????.03.04", "????.03.04"),
        ("01.02.2024", "2024.02.01"),
        ("?", "????.??.??"),
        ("", "????.??.??"),
    ],
)
def test_what_a_date_leaves_open_is_marked_unknown(text, date):
    assert parse_date(text) == (date, True)


@pytest.mark.parametrize(
    ("text", "date"), [("01/02/2024", "2024.??.??"), ("2023.02.30", "2023.??.??"), ("spring", "????.??.??")]
)
def test_an_unclear_date_is_not_guessed_and_not_lost(text, date):
    tags = export_tags({"Date": text}, ("White", "Black"), None)
    assert (tags["Date"], tags["WrittenDate"]) == (date, text)


def test_the_roster_comes_first_with_the_games_own_sides():
    tags = export_tags(
        {"Board": "3", "result": "+/-", "Red": "Player A", "Round": ""}, ("Red", "Black"), None
    )
    assert list(tags.items()) == [
        *[("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("Red", "Player A")],
        *[("Black", "?"), ("Result", "*"), ("Board", "3"), ("WrittenResult", "+/-")],
    ]
