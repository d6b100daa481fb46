from benchmarks.correction import run, simulated
from benchmarks.marking import rates


def test_unseen_games_with_simulated_slips_keep_their_accuracy(data):
    accuracy, _, flagged, silent = rates(run(simulated(data, 6, copies=1)).marked)
    assert accuracy >= 0.97
    assert flagged <= 0.1
    assert silent <= 0.01
