"""Showing a game's doubts in the terminal, and asking about them."""

import sys
import textwrap
from collections.abc import Sequence

import typer

from scoresheet.cli.console import say
from scoresheet.errors import MoveError
from scoresheet.games import game_of
from scoresheet.games.pgn import doubt
from scoresheet.games.protocol import Game
from scoresheet.games.record import GameRecord, Move
from scoresheet.reading.meanings import meanings

_WIDTH = 79
_PLIES_BEFORE = 6
_MOST_CHOICES = 5


def _written(game: Game, moves: Sequence[Move]) -> str:
    """Moves with their numbers, each doubt in brackets."""
    words: list[str] = []
    for move in moves:
        number = game.move_number(move.ply)
        lead = f"{number}." if number > game.move_number(move.ply - 1) else "" if words else f"{number}..."
        words.append(lead + (f"[{move.move}?]" if move.flagged else move.move))
    return " ".join(words)


def show(record: GameRecord, *, whole_game: bool) -> None:
    """Write the doubts and warnings to standard error, after the game itself if `whole_game`."""
    game = game_of(record)
    record = game.for_checking(record)
    doubts = [move for move in record.moves if move.flagged]
    if whole_game:
        for line in textwrap.wrap(_written(game, record.moves), _WIDTH, break_on_hyphens=False):
            words = (
                typer.style(word, fg="yellow", bold=True) if "[" in word else word for word in line.split()
            )
            typer.echo(" ".join(words), err=True)
    for move in doubts:
        say(f"{game.label(move.ply)} {move.move} is {doubt(move)}")
    for warning in record.warnings:
        if warning not in record.doubts:
            say(f"warning: {warning}")
    for reason in record.doubts:
        say(f"not ready: {reason}")
    if not record.complete or any(one.topic == "ending" for one in record.findings):
        say(f"If the game ends here, say so with --fix {game.label(len(record.moves) + 1)}=end")
    summary = f"{len(record.moves)} plies read, {len(doubts)} in doubt"
    if not record.complete:
        summary += "; the game is not complete"
    elif not doubts and not record.doubts:
        summary += "; the game is ready"
    if doubts:
        summary += (
            f". Settle them with --interactive, or as in --fix {game.label(doubts[0].ply)}={doubts[0].move}"
        )
    say(summary)


def ask(record: GameRecord, move: Move, complaint: str | None) -> str | None:
    """Ask which move was played. None once the user has had enough, or standard input has ended."""
    game = game_of(record)
    before, record = [one.move for one in record.moves[: move.ply - 1]], game.for_checking(record)
    move = record.moves[move.ply - 1]
    choices = move.candidates[:_MOST_CHOICES]
    if complaint:
        say(complaint)
    else:
        say("")
        say(
            _written(game, record.moves[max(0, move.ply - 1 - _PLIES_BEFORE) : move.ply])
            + (f"  ({move.note})" if move.note else "")
        )
        say("   ".join(f"{n}) {each.move} {each.confidence:.0%}" for n, each in enumerate(choices, 1)))
    label = game.label(move.ply)
    typer.echo(f"{label}: Enter accepts, a digit picks, or type the move; q stops > ", nl=False, err=True)
    line = sys.stdin.readline()
    answer = line.strip()
    if not line or answer.lower() == "q":
        say("")
        return None
    picks = {str(n): each.move for n, each in enumerate(choices, 1)}
    if (answer or "1") in picks:
        return picks[answer or "1"]
    try:
        meant = meanings(game, before, answer, [record.language])
    except MoveError:
        return answer
    if len(meant) == 1:
        return meant[0].move
    say("   ".join(f"{n}) {one.move}, from {one.origin}" for n, one in enumerate(meant, 1)))
    typer.echo(f"{label}: {answer} can be either; pick one > ", nl=False, err=True)
    return {str(n): one.move for n, one in enumerate(meant, 1)}.get(sys.stdin.readline().strip(), "")
