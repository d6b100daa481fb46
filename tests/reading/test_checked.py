from benchmarks.rereading import CHESS
from scoresheet.reading.checked import CheckedPage, examples_for
from scoresheet.reading.scanner import scan_page
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.page import Page
from written import own_sheet, sample_moves


def test_checked_pages_teach_their_moves_as_written_if_there_are_enough():
    moves = sample_moves()
    written = [move.replace("N", "S").replace("B", "L").replace("R", "T").replace("Q", "D") for move in moves]
    page = scan_page(Page("sheet", own_sheet(written)))
    checked = CheckedPage(CHESS, page, moves, {cell: cell + 1 for cell in range(len(moves))})
    assert examples_for(page.evidence, [checked] * 2, Reader()) == []
    texts = [example.text for example in examples_for(page.evidence, [checked] * 4, Reader())]
    assert sum(map(str.__eq__, texts, written)) >= len(moves) - 3
