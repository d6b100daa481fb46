import pytest

from scoresheet.tags.time_controls import (
    pgn_time_control,
    shown_time_control,
    time_control,
    typed_time_control,
)

SPELLINGS = {
    "5400+30": [
        *(
            "5400+30",
            "90+30",
            "90 min + 30 sec/move",
            "90'+30''",
            "90m+30s",
            "1:30+30",
            "1:30:00+30",
            "90:00+30",
        ),
        *("1h30 + 30s", "1 h 30 min + 30 s", "1.5 hours + 30 seconds", "G/90;+30", "G/90 inc30", "G90 + 30"),
        "90 minutes with an increment of 30 seconds per move from move 1",
    ],
    "40/5400+30:1800+30": [
        *("40/5400+30:1800+30", "40/90+30:30+30", "40/90, SD/30;+30", "90'/40+30'+30\"", "40/90 G/30 inc 30"),
        "90 min/40 moves + 30 min + 30 sec/move",
        "90 Minuten für 40 Züge, dann 30 Minuten, 30 Sekunden pro Zug",
    ],
    "40/7200:3600": ["40/2, SD/1", "40/120, SD/60", "2h for 40 moves, then 1h"],
    "900+10": ["15'+10\"", "15:00+10", "0:15+10"],
    "3600+0": ["G/60", "G/60;d0", "60 minutes each"],
    None: ["G/30;d5", "G/60 delay 5", "as agreed", "3 days", "5 min per move", "5:00+3", "30 sec"],
}


@pytest.mark.parametrize(("standard", "spellings"), SPELLINGS.items())
def test_a_time_control_is_put_in_seconds_where_that_is_certain(standard, spellings):
    assert {text: time_control(text, on_sheet=True) for text in spellings} == dict.fromkeys(
        spellings, standard
    )


@pytest.mark.parametrize("text", ["60+0", "120+1", "-", "1/86400", "*180"])
def test_pgns_own_form_counts_seconds_however_few(text):
    assert time_control(text) == text


@pytest.mark.parametrize("text", ["60+0", "30", "40/60+1:30+1", "1/86400", "5400+30", "-", "*180"])
def test_pgns_seconds_survive_being_taken_for_a_persons(text):
    assert time_control(typed_time_control(pgn_time_control(text)), on_sheet=True) == text


@pytest.mark.parametrize(("standard", "spellings"), [*SPELLINGS.items(), ("120+1", ["2+1", "2 min + 1 s"])])
def test_a_persons_time_control_keeps_its_meaning_however_often_it_is_taken_in(standard, spellings):
    for text in spellings:
        once = typed_time_control(text)
        assert typed_time_control(once) == once
        assert time_control(once) == time_control(once, on_sheet=True) == standard


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("90+30", "90 min + 30 s"),
        ("5400", "90 min"),
        ("60s+0", "1 min + 0 s"),
        ("90s+30", "90 s + 30 s"),
        ("40/90+30:30+30", "40/90 min + 30 s, 30 min + 30 s"),
        ("G/30;d5", "G/30;d5"),
    ],
)
def test_bare_figures_are_printed_with_their_units(text, shown):
    assert shown_time_control(text) == shown
