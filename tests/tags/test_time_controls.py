import pytest

from scoresheet.tags.time_controls import time_control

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
