"""From paper to PGN with the real models and worker processes."""

import subprocess
import sys

import numpy as np
from PIL import Image

from scoresheet.printing import print_sheets
from stacks import QUIET, games_in, write
from training.fill import BlankSheet
from training.hands import Hands


def test_printed_filled_and_scanned_sheets_come_back_as_their_game(command, folder, tmp_path):
    pairings = tmp_path / "pairings.csv"
    pairings.write_text("Round,Board,White,Black\n1,1,Player A,Player B\n1,2,Player C,Player D\n")
    pdf, rng = print_sheets(pairings=pairings).pdf, np.random.default_rng(1)
    copies = [BlankSheet(pdf, n, 150).fill(Hands().pick(rng), rng, QUIET, result="0-1") for n in (0, 1)]
    pages = [copies[1], np.full_like(copies[0], 250), np.rot90(copies[0], 2)]
    stack = write(tmp_path / "feeder.pdf", *map(Image.fromarray, pages))
    arguments = ["ingest", folder, stack, "--pairings", pairings, "--jobs", "1"]
    summary = subprocess.check_output([sys.executable, "-m", "scoresheet", *arguments], text=True)
    assert "Boards missing: 1" in summary and "Blank pages: 1" in summary
    ((entry, moves, names),) = games_in(folder)
    assert (entry.first, entry.result, moves, len(names)) == ("Player A", "0-1", QUIET, 2)
    assert '[Round "1.1"]' in command("export", folder, "--all").out
