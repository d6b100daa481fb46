"""What the page is told of each ply of a game, and of its end, with the question to ask there."""

import re
from collections.abc import Sequence
from typing import Any

from scoresheet.games import game_of
from scoresheet.games.protocol import Game
from scoresheet.games.record import Move
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.doubts import CONFIRMATIONS, Doubt, open_doubts
from scoresheet.reading.places import cells_at
from scoresheet.reading.results import FINAL_POSITION, OUTCOMES

View = dict[str, Any]

_QUESTIONS = {
    "picture": ("Picture", "Or check the sheet, and confirm."),
    "answers": ("Earlier answers", "Correct the move that is in their way, or go on."),
    "copies": ("One game or two?", "If they are two, move one under Pages."),
    "tag": ("Tags", "Pick the right one."),
    "pairing": ("Pairing", "Pick its pairing under Tags."),
    "board": ("Two games on one board", "Correct one's board under Tags, or join them under Pages."),
    "result": ("Result", ""),
    "ending": ("Does it end here?", "Pick its result, add a missing page, or confirm."),
}
"""For each doubt about a whole game, its heading and what a person can do."""
_COMMAND = re.compile(r"\[%[^\]]*\]")
"""What a comment holds for programs, such as a clock's time."""
_CLAIM_MARKS = {"threefold repetition": "3×", "fifty moves": "50"}


def step_views(conclusion: Conclusion) -> list[View]:
    """One for each ply, and one for the end."""
    record, doubts = conclusion.record, open_doubts(conclusion)
    game, first = game_of(record), {doubt.ply: doubt for doubt in reversed(doubts)}
    steps = [
        _step(conclusion, game, move.ply, move.ply in first)
        | _move(conclusion, move, spelled, first.get(move.ply))
        for move, spelled in zip(record.moves, game.for_checking(record).moves, strict=True)
    ]
    for ply, rule in game.draw_claims([move.move for move in record.moves]).items():
        steps[ply - 1]["claim"] = _sentence(f"{rule}: a draw may be claimed after this move")
        steps[ply - 1]["mark"] = _CLAIM_MARKS.get(rule, "=")
    end = len(record.moves) + 1
    unmet = [doubt for doubt in doubts if doubt.ply == end]
    return [*steps, _step(conclusion, game, end, bool(unmet)) | _end(conclusion, game, unmet)]


def _step(conclusion: Conclusion, game: Game, ply: int, flagged: bool) -> View:
    side = next((side for side in game.sides if game.label(ply)[-1] == side[0].lower()), None)
    cells, column = cells_at(conclusion.record, ply), (game.plies_before + ply + 1) % 2
    return {
        "ply": ply,
        "number": game.move_number(ply - column),
        "side": column,
        # A game with passes numbers each ply, and cannot say from the number whose it is.
        "title": f"Move {game.move_number(ply)}" + (f", {side}" if side else ""),
        "cells": [{"page": conclusion.pages[cell.page], "cell": cell.cell} for cell in cells],
        "fixed": ply in conclusion.fixed,
        "flagged": flagged,
        "illegal": dict(conclusion.illegal).get(ply),
        "move": None,
        "candidates": [],
        "results": [],
    }


def _move(conclusion: Conclusion, move: Move, spelled: Move, doubt: Doubt | None) -> View:
    note = doubt.reason if doubt else "checked" if move.ply in conclusion.fixed else move.note
    return {
        "move": move.move,
        "text": spelled.move,
        "note": _sentence(note) + " A draw was offered." * move.draw_offer,
        "comment": dict(conclusion.comments).get(move.ply, ""),
        "comments": [shown for text in move.comments if (shown := _COMMAND.sub("", text).strip())],
        "candidates": [
            {"move": one.move, "text": written.move, "confidence": one.confidence}
            for one, written in zip(move.candidates, spelled.candidates, strict=True)
        ],
    }


def _end(conclusion: Conclusion, game: Game, unmet: Sequence[Doubt]) -> View:
    """The first unmet condition is asked, and all are listed."""
    if not unmet:
        result = game.export_tags(conclusion.record)["Result"]
        note = "No result was read: pick one." if result == "*" else f"The result is {result}."
        return {"title": "End of the game", "note": note, "results": OUTCOMES * (result == "*")}
    doubt = unmet[0]
    view: View = {"about": doubt.about, "unmet": [_sentence(one.reason) for one in unmet]}
    if doubt.about == "break":
        advice = "" if conclusion.problem else " Type the move, add a missing page, or end the game."
        return view | {"note": _sentence(doubt.reason) + advice}
    title, advice = _QUESTIONS[doubt.about]
    view |= {"title": title, "note": f"{_sentence(doubt.reason)} {advice}".strip()}
    if doubt.about in CONFIRMATIONS:
        view["confirm"] = CONFIRMATIONS[doubt.about].capitalize()
    if doubt.about == "tag":
        view["tags"] = [{doubt.subject: value} for value in conclusion.tag_conflicts[doubt.subject]]
    if doubt.about in ("result", "ending"):
        decided = conclusion.results.get(FINAL_POSITION)
        view["results"] = (
            [decided] if decided else list(dict.fromkeys([*conclusion.results.values(), *OUTCOMES]))
        )
    return view


def _sentence(text: str) -> str:
    """With a capital, unless it starts with a move or a file's name."""
    text = re.sub(r"^[a-z](?=[a-z]*:? |[a-z]*$)", lambda letter: letter[0].upper(), text)
    return text + "." * bool(text and not text.endswith("?"))
