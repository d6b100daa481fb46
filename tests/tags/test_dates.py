import pytest

from scoresheet.tags import export_tags
from scoresheet.tags.dates import find_date, parse_date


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
        "1998-Feb-25",
        "1998. február 25.",
        "25 февраля 1998 г.",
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
    ("text", "date"),
    [
        ("01/02/2024", "2024.??.??"),
        ("2023.02.30", "2023.??.??"),
        ("spring", "????.??.??"),
        ("3-4 May 2020", "2020.??.??"),
        ("1.2.57", "????.??.??"),
    ],
)
def test_an_unclear_date_is_not_guessed_and_not_lost(text, date):
    tags = export_tags({"Date": text}, ("White", "Black"), None)
    assert (tags["Date"], tags["WrittenDate"]) == (date, text)


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("on 2025-Jun-07 at 10:00", "2025.06.07"),
        ("am 7. Juni 2025 um 10:00", "2025.06.07"),
        ("Sat, June 7th, 2025", "2025.06.07"),
        ("07/Jun/25 10:00", "2025.06.07"),
        ("7 czerwca 2025", "2025.06.07"),
        ("2025年6月7日", "2025.06.07"),
        ("7 June 10:00", "????.??.??"),
        ("7-8 June 2025", "????.??.??"),
        ("2 Spring 2025", "????.??.??"),
    ],
)
def test_a_date_is_found_in_a_heading_only_where_it_is_one_day(line, date):
    assert parse_date(find_date(line), recent=True) == (date, True)
