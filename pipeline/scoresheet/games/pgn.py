"""PGN export format, for any game that is stored in it."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scoresheet.games.record import GameRecord, Move
from scoresheet.tags import one_line

WIDTH = 79
"""Characters in a line of movetext: the standard asks for fewer than 80."""
DRAW_OFFER, DRAW_OFFER_SIGN = "draw offer", "(=)"
INCOMPLETE = "incomplete: the game goes on past this point"
_SHOWN_ALTERNATIVES = 3


def write_pgn(
    record: GameRecord, tags: Mapping[str, str], *, plain: bool = False, plies_before: int = 0
) -> str:
    """One game, ending in a newline. Games in one file need an empty line between them.

    `tags` are the export tags. `plies_before` is how many plies led to a set-up position. `plain` leaves out
    our own comments, never the author's.
    """
    words = [*_comments(record.comments), *_line(record.moves, plies_before, plain)]
    if not (record.complete or plain):
        words += _comments([INCOMPLETE])
    head = [f'[{name} "{_escape(value)}"]' for name, value in tags.items()]
    return "\n".join([*head, "", *_wrap([*words, tags.get("Result", "*")]), ""])


def doubt(move: Move) -> str:
    """What a flagged move's comment says."""
    text = f"doubtful ({min(move.confidence, 0.99):.0%})"
    if move.note:
        text += f": {move.note}"
    if others := [each.move for each in move.alternatives[:_SHOWN_ALTERNATIVES]]:
        text += f"; or {', '.join(others)}"
    return text


def _escape(value: str) -> str:
    return one_line(value).replace("\\", "\\\\").replace('"', '\\"')


def _line(moves: Sequence[Move], plies_before: int, plain: bool) -> Iterator[str]:
    interrupted = True
    for index, move in enumerate(moves, plies_before):
        yield from _comments(move.comments_before)
        if index % 2 == 0:
            yield f"{index // 2 + 1}. {move.move}"
        else:
            yield f"{index // 2 + 1}... {move.move}" if interrupted or move.comments_before else move.move
        yield from (f"${nag}" for nag in move.nags)
        ours = [DRAW_OFFER] * move.draw_offer + ([doubt(move)] if move.flagged else [])
        after = list(_comments(move.comments if plain else [*ours, *move.comments]))
        for variation in move.variations:
            after += ["(", *_line(variation, index, plain), ")"]
        yield from after
        interrupted = bool(after)


def _comments(comments: Iterable[str]) -> Iterator[str]:
    for comment in comments:
        # PGN has no escape for a brace, and a closing one would turn the rest into moves.
        words = one_line(comment).replace("{", "(").replace("}", ")").split()
        whole = " ".join(["{", *words, "}"])
        if len(whole) > WIDTH:
            yield "{"
            for word in words:
                yield from textwrap.wrap(word, WIDTH - 1) if len(word) >= WIDTH else [word]
            yield "}"
        elif words:
            yield whole


def _wrap(words: Iterable[str]) -> Iterator[str]:
    line = ""
    for word in words:
        if line and len(line) + 1 + len(word) > WIDTH:
            yield line
            line = ""
        # In the first column, readers take % for an escaped line and [ for a tag.
        line += f" {word}" if line or word[0] in "%[" else word
    yield line
