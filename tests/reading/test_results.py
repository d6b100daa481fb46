from scoresheet.reading.results import dispute


def test_a_disc_count_agrees_with_a_result_that_has_its_winner():
    assert not dispute({"board": "40-24", "pairings": "1-0"})
    assert dispute({"board": "24-40", "pairings": "1-0"})
    assert dispute({"board": "40-24", "sheet": "41-23"})
