import json

import pytest

from scoresheet.errors import InputError
from scoresheet.games.record import Alternative, CellRef, GameRecord, Move, Unplaced
from scoresheet.reading.typed import convert

READ = GameRecord(
    "chess",
    "de",
    (Move(1, "e4", 0.7, True, True, (Alternative("c4", 0.3),), "smudged", (CellRef(0, 0), CellRef(1, 0))),),
    tags={"Date": "1998-2-25"},
    complete=False,
    warnings=("a page is missing",),
    unplaced=(Unplaced(CellRef(0, 1), "Sf9"),),
    tag_guesses={"White": "Player A"},
    sources=("a.jpg", "b.jpg"),
    copies=((0,), (1,)),
)


def test_the_report_has_the_keys_of_the_contract():
    report = convert("1.e4")[0].to_dict()
    assert report.items() >= {"format": 1, "game": "chess", "language": "en", "complete": True}.items()
    assert (report["warnings"], report["tags"]["Event"]) == ([], "?")
    assert report["moves"] == [
        {"ply": 1, "move": "e4", "confidence": 1.0, "flagged": False, "draw_offer": False, "alternatives": []}
    ]


@pytest.mark.parametrize("record", [READ, convert("{a} 1.e4! {b} ({c} 1.d4 d5 (1...f5)) e5")[0]])
def test_a_record_survives_json(record):
    assert GameRecord.from_dict(json.loads(json.dumps(record.to_dict()))) == record


def test_a_report_of_another_version_is_refused():
    with pytest.raises(InputError, match="format 2"):
        GameRecord.from_dict(READ.to_dict() | {"format": 2})
