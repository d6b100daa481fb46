"""PGN export format, for any game that is stored in it."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from scoresheet.games.record import NULL_MOVE, GameRecord, Move
from scoresheet.tags import one_line
from scoresheet.tags.time_controls import time_control

WIDTH = 79
"""Characters in a line of movetext: the standard asks for fewer than 80."""
DRAW_OFFER, DRAW_OFFER_SIGN = "draw offer", "(=)"
INCOMPLETE = "incomplete: the game goes on past this point"
_SHOWN_ALTERNATIVES = 3
_COMMENT_WORD = re.compile(r"(?P<data>\[%[^\[\]]*\]|\S*://\S+)(?!\S)|\S+")
"""A command such as `[%clk 1:30:00]`, and a link, are data that a line break would spoil."""


def write_pgn(
    record: GameRecord, tags: Mapping[str, str], *, plain: bool = False, plies_before: int = 0
) -> str:
    """One game, ending in a newline. In a file, an empty line must follow it.

    `tags` are the export tags. `plies_before` is how many plies led to a set-up position. `plain` leaves out
    our own comments, never the author's.
    """
    words = [*_comments(record.comments), *_line(record.moves, plies_before, plain)]
    if not (record.complete or plain):
        words += _comments([INCOMPLETE])
    head = [f'[{name} "{_escape(value)}"]' for name, value in _for_databases(tags, record).items()]
    return "\n".join([*head, "", *_wrap([*words, tags.get("Result", "*")]), ""])


def doubt(move: Move) -> str:
    """What a flagged move's comment says."""
    text = f"doubtful ({min(move.confidence, 0.99):.0%})"
    if move.note:
        text += f": {move.note}"
    if others := [each.move for each in move.alternatives[:_SHOWN_ALTERNATIVES]]:
        text += f"; or {', '.join(others)}"
    return text


def _for_databases(tags: Mapping[str, str], record: GameRecord) -> dict[str, str]:
    """The roster, and then the other tags in ASCII order, in the forms that programs take."""
    names = list(tags)
    roster = {name: tags[name] for name in names[: names.index("Result") + 1]}
    others = {name: tags[name] for name in names[len(roster) :]}
    if written := others.pop("TimeControl", ""):
        control = time_control(written, on_sheet=bool(record.sources))
        others["TimeControl" if control else "WrittenTimeControl"] = control or written
    if team := re.fullmatch(r"(\d+)\.(\d+)", others.get("Board", "")):
        # Lichess takes only a whole number for the board, and ChessBase keeps a round and one subround.
        others["Table"], others["Board"] = team.groups()
        roster["Round"] += f".{team[1]}" * roster["Round"].isdecimal()
    return roster | dict(sorted(others.items()))


def _escape(value: str) -> str:
    return one_line(value).replace("\\", "\\\\").replace('"', '\\"')


def _line(moves: Sequence[Move], plies_before: int, plain: bool) -> Iterator[str]:
    interrupted = True
    for index, move in enumerate(moves, plies_before):
        if move.move == NULL_MOVE:
            yield from _comments([_as_words(moves[index - plies_before :], index)])
            return
        yield from _comments(move.comments_before)
        if index % 2 == 0:
            yield f"{index // 2 + 1}. {move.move}"
        else:
            yield f"{index // 2 + 1}... {move.move}" if interrupted or move.comments_before else move.move
        yield from (f"${nag}" for nag in move.nags)
        ours = [DRAW_OFFER] * move.draw_offer + ([doubt(move)] if move.flagged else [])
        after = list(_comments(move.comments if plain else [*ours, *move.comments]))
        for variation in move.variations:
            line = _line(variation, index, plain)
            after += line if variation[0].move == NULL_MOVE else ["(", *line, ")"]
        yield from after
        interrupted = bool(after or move.nags)


def _as_words(moves: Sequence[Move], plies_before: int) -> str:
    """A line from its null move on, for a comment: the standard has no null move, and Lichess refuses one."""
    stand_in = replace(moves[0], move=f"{NULL_MOVE} ")
    return " ".join(_line([stand_in, *moves[1:]], plies_before, plain=True))


def _comments(comments: Iterable[str]) -> Iterator[str]:
    for comment in comments:
        # PGN has no escape for a brace, and a closing one would turn the rest into moves.
        text = " ".join(one_line(comment).replace("{", "(").replace("}", ")").split())
        whole = f"{{ {text} }}"
        if len(whole) > WIDTH:
            yield "{"
            for word in _COMMENT_WORD.finditer(re.sub(r"(?<=\S)(?=\[%)", " ", text)):
                yield from [word[0]] if word["data"] else textwrap.wrap(word[0], WIDTH - 1)
            yield "}"
        elif text:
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
