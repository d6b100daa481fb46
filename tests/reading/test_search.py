import logging

from benchmarks.reading import dev_cases, marked
from benchmarks.rereading import CHESS, pages_of
from scoresheet.reading.page import PageReading
from scoresheet.reading.scanner import scan_page
from scoresheet.reading.search import MoveSearch
from scoresheet.scanning.page import Page
from written import moves_of, own_sheet, sample_moves


def real(data, id):
    case = next(case for case in dev_cases(data) if case["id"] == id)
    return case, pages_of(data, case)


def test_a_clear_sheet_is_read_once():
    page = scan_page(Page("sheet", own_sheet(sample_moves()[:30])))
    (only,) = MoveSearch(CHESS, [page]).attempts()
    assert moves_of(only.record) == sample_moves()[:30]


def test_a_drifting_hand_is_followed_the_same_each_time(data, caplog):
    case, pages = real(data, "wild-26")
    pages = [PageReading.from_bytes(page.to_bytes()) for page in pages]
    with caplog.at_level(logging.INFO, "scoresheet.progress"):
        first, last = MoveSearch(CHESS, pages).attempts()
    assert marked(case, first.record).wrong > 20 and marked(case, last.record).wrong <= 2
    assert "Looking again" in caplog.text
    assert MoveSearch(CHESS, pages).search() == last.record


def test_true_answers_leave_no_wrong_move_unasked(data):
    case, pages = real(data, "hcs-013_1")
    search, fixes = MoveSearch(CHESS, pages), {}
    while True:
        record = search.search(fixes)
        end = None if record.complete else len(record.moves) + 1
        if not (ply := next((move.ply for move in record.moves if move.flagged), end)):
            break
        fixes[ply] = case["moves"][ply - 1]
    assert marked(case, record).wrong == 0 and len(fixes) < len(case["moves"]) / 2
