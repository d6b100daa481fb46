"""Sheets with rendered handwriting, in the project's own letter forms, for tests that need no data."""

from functools import cache
from pathlib import Path

import chess.pgn
import numpy as np
from PIL import Image

from scoresheet import print_sheets
from training.fill import BlankSheet
from training.forms import Writing, random_form
from training.hands import Hands

SAMPLES = Path(__file__).parent.parent / "samples"


@cache
def sample_moves():
    with (SAMPLES / "game.pgn").open(encoding="utf-8") as text:
        return [node.san() for node in chess.pgn.read_game(text).mainline()]


@cache
def blank(page=0, **options):
    return BlankSheet(print_sheets(**options).pdf, page, dpi=150)


def own_sheet(texts, seed=0, result=None, **options):
    rng = np.random.default_rng(seed)
    return blank(**options).fill(Hands().pick(rng, haste=0.15), rng, texts, result=result)


def foreign_form(texts, seed, **options):
    rng = np.random.default_rng(seed)
    hand = Hands().pick(rng, haste=0.15)
    inks = [hand.write(text, 30, rng) for text in texts]
    writing = Writing(
        lambda index: inks[index] if index < len(inks) else None,
        hand.write("1:15", 30, rng),
        hand.write("Open", 30, rng),
    )
    return random_form(writing, rng, row=44, first_number=1, stray_marks=False, **options)


def saved(grey, path, **options):
    Image.fromarray(grey).save(path, **options)
    return path


def moves_of(record):
    return [move.move for move in record.moves]
