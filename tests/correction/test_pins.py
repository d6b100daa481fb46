import pytest

from scoresheet.correction import Correction, Pins
from scoresheet.evidence import evidence_from_text
from scoresheet.games import get_game
from scoresheet.games.record import CellRef
from stacks import QUIET


@pytest.mark.parametrize("searched_before", [False, True])
def test_a_fix_stays_on_its_cell_though_a_later_cell_spells_it(searched_before):
    written = [*QUIET[:14], "Qc2", "b6", *QUIET[14:]]
    correction = Correction(get_game("chess"), [evidence_from_text(written, "sheet")], "en")
    if searched_before:
        correction.search()
    fixes, cell = {15: "h3", 16: "a6"}, CellRef(0, 14)
    assert correction.search(fixes).moves[14].cells != (cell,)
    assert correction.search(fixes, Pins(cells=frozenset({(15, cell)}))).moves[14].cells == (cell,)
