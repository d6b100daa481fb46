"""A game whose moves came as text, held against its earlier versions and its sheets.

It needs no search. Its cells are the typed moves, and go on past the last one for those that are added.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from scoresheet.errors import MoveError
from scoresheet.findings import Finding, found
from scoresheet.games import game_of
from scoresheet.games.protocol import Game
from scoresheet.games.record import Alternative, GameRecord, Move
from scoresheet.reading.decisions import ENDS, NOWHERE, PLACED, Decision, Kind, Place
from scoresheet.reading.facts import Facts
from scoresheet.reading.line import Line, line_of
from scoresheet.reading.places import Places

_EVEN = 0.5
"""The confidence of each of two moves that witnesses give for one ply."""
_SHEET = "the sheet"


class _Ply(NamedTuple):
    cell: int
    after: int
    move: Move
    decision: Decision | None = None
    """The one that gives its move."""


def typed_line(facts: Facts, sheets: Line | None) -> tuple[Line, Places]:
    """The latest version with moves is the game. Those after an illegal move count again once they fit."""
    game, (source, base) = facts.rules, facts.base
    witness = sheets.record if sheets and sheets.moves else None
    cells = list(base.moves)
    for other, version in facts.typed:
        if [move.move for move in cells[: len(version.moves)]] != [move.move for move in version.moves]:
            cells = _held_against(cells, version, other.name, goes_on=True)
    decisions = sorted(
        one
        for one in facts.decisions
        if one.kind in PLACED and one.source in {own.id for own, _ in facts.typed}
    )
    usable = {(one.kind, one.x, one.after): one for one in decisions if _is_on_same_move(facts, one)}
    while added := usable.get(("move", len(cells), 0)):
        cells.append(Move(0, added.value))
    is_growing = len(cells) > len(base.moves) and ("move", len(cells) - 1, 0) in usable
    if witness and not any(one.kind in ENDS for one in decisions if one.x < len(cells)):
        own = [ply.move for ply in _plies(cells, usable)]
        more = _held_against(own, witness, _SHEET, goes_on=True)[len(own) :]
        # Whoever gave the sheet's first further move has seen that it goes on.
        cells += witness.moves[-len(more) :] if more and is_growing else more
        is_growing &= not more
    plies = _plies(cells, usable)
    numbers = {(ply.cell, ply.after): number for number, ply in enumerate(plies, 1)}
    at = {one: _number(one, plies, numbers) if one in usable.values() else 0 for one in decisions}
    last = min((ply for one, ply in at.items() if one.kind in ENDS and ply), default=len(plies))
    moves, left_out = [ply.move for ply in plies[:last]], [ply.move.move for ply in plies[last:]]
    moves = _held_against(moves, witness, _SHEET, goes_on=False) if witness else moves
    legal = _legal(game, moves, base.moves if game_of(base).start_tags == game.start_tags else ())
    rest = [move.move for move in moves[len(legal) :]]
    findings = [*_own_warnings(base), *[found("not_compared")] * bool(sheets and not witness)]
    findings += [found("ended_early", count=len(left_out))] if left_out else []
    if rest:
        label = game.label(len(legal) + 1)
        kind = "cannot_go_on" if rest[1:] else "cannot_be_played"
        findings.insert(0, found(kind, label=label, move=rest[0], rest=" ".join(rest[1:])))
    record = replace(
        witness or GameRecord(game.name, game.languages[0], ()),
        moves=tuple(
            move.settled() if ply.decision else move for move, ply in zip(legal, plies, strict=False)
        ),
        tags={**(witness.tags if witness else {}), **game.start_tags},
        complete=not rest,
        comments=base.comments,
        findings=tuple(findings),
    )
    line = line_of(game, record, at, left_out)
    line = replace(line, illegal=tuple((len(legal) + 1, move) for move in rest[:1] if legal))
    if line.end == "open":
        is_witnessed = sheets and sheets.end == "witnessed" and sheets.moves[-1:] == line.moves[-1:]
        line = replace(line, end="growing" if is_growing else "witnessed" if is_witnessed else "open")
    if sheets:
        line = replace(line, pages=sheets.pages, breaks=sheets.breaks, model=sheets.model)
    written = [
        [] if ply.after else [Place(source.id, ply.cell, 0)]
        for ply in [*plies, _Ply(len(cells), 0, Move(0, ""))]
    ]
    places = Places(
        written[: len(legal) + 1], [Place(source.id)], lambda one: one._replace(source=source.id), True
    )
    return line, places


def shared_plies(ours: Sequence[Move], theirs: Sequence[Move]) -> int:
    """How many moves two games have in common, in order."""
    return sum(block.size for block in _matcher(ours, theirs).get_matching_blocks())


def _is_on_same_move(facts: Facts, one: Decision) -> bool:
    """A decision on an earlier version holds unless the latest has changed the move in its cell."""
    own = next(record for source, record in facts.typed if source.id == one.source)
    was, now = ([move.move for move in record.moves[one.x : one.x + 1]] for record in (own, facts.base[1]))
    return not was or was == now or now == [one.value]


def _plies(cells: Sequence[Move], decisions: Mapping[tuple[Kind, int, int], Decision]) -> list[_Ply]:
    """A corrected move keeps the clock time and the comments of the one that it replaces."""
    plies = [
        _Ply(x, after, Move(0, one.value), one)
        for (kind, x, after), one in decisions.items()
        if kind == "insert"
    ]
    for index, move in enumerate(cells):
        if ("delete", index, 0) not in decisions:
            given = decisions.get(("move", index, 0))
            is_other = given and _bare(given.value) != _bare(move.move)
            plies.append(
                _Ply(
                    index,
                    0,
                    Move(0, given.value, comments=move.comments) if given and is_other else move,
                    given,
                )
            )
    return sorted(plies, key=lambda ply: (ply.cell, ply.after))


def _number(one: Decision, plies: Sequence[_Ply], numbers: Mapping[tuple[int, int], int]) -> int:
    """A decision's ply. A deleted cell has that of the move after it, and an end that of the move before."""
    if one.kind == "delete" or one.kind in ENDS:
        return sum((ply.cell, ply.after) <= (one.x, one.after) for ply in plies) + (one.kind == "delete")
    return numbers.get((one.x, one.after), 0) if one.x != NOWHERE or one.after else 0


def _bare(move: str) -> str:
    """Whether a move gives check depends on the moves before it."""
    return move.rstrip("+#")


def _matcher(ours: Sequence[Move], theirs: Sequence[Move]) -> "SequenceMatcher[str]":
    one, other = ([_bare(move.move) for move in moves] for moves in (ours, theirs))
    return SequenceMatcher(None, one, other, autojunk=False)


def _held_against(ours: Sequence[Move], witness: GameRecord, source: str, goes_on: bool) -> list[Move]:
    """Our moves with the witness's cells and a flag on each difference, and then any further moves of its."""
    moves, theirs = list(ours), witness.moves
    for how, start, stop, first, last in _matcher(ours, theirs).get_opcodes():
        paired = min(stop - start, last - first)
        for index, other in zip(range(start, stop), theirs[first:last], strict=False):
            # A live board's clock times are better than written ones.
            remarks = (text for text in other.comments if other.cells and not text.startswith("[%clk"))
            comments = (
                tuple(dict.fromkeys((*ours[index].comments, *remarks)))
                if other.comments
                else ours[index].comments
            )
            moves[index] = replace(moves[index], cells=other.cells, comments=comments)
            if how != "equal" and not _may_be(other, ours[index]):
                doubted = _doubted(moves[index], "witness_has", source=source, move=other.move)
                moves[index] = replace(doubted, alternatives=(Alternative(other.move, _EVEN),))
        extra = theirs[first + paired : last]
        if start + paired < stop and (witness.complete or last < len(theirs)):
            kind = "witness_lacks" if last < len(theirs) else "witness_ends"
            moves[start + paired] = _doubted(moves[start + paired], kind, source=source)
        elif extra and stop < len(ours):
            more = " ".join(move.move for move in extra)
            moves[stop] = _doubted(moves[stop], "witness_has_more", source=source, moves=more)
        elif extra and goes_on:
            moves += [_doubted(extra[0], "witness_goes_on", source=source), *extra[1:]]
    return moves


def _may_be(read: Move, typed: Move) -> bool:
    """Whether the witness was itself unsure, and had thought of the typed move."""
    return read.flagged and _bare(typed.move) in (_bare(one.move) for one in read.alternatives)


def _doubted(own: Move, kind: str, **parameters: str) -> Move:
    return replace(own.doubted(kind, **parameters), confidence=min(own.confidence, _EVEN))


def _legal(game: Game, moves: Sequence[Move], sound: Sequence[Move]) -> list[Move]:
    """As many as can be played, numbered. `sound` is a line that is known to be legal."""
    legal: list[Move] = []
    played: list[str] = []
    for index, move in enumerate(moves):
        if index >= len(sound) or move.move != sound[index].move:
            sound = ()
            try:
                name = game.parse_move(played, _bare(move.move), game.languages[0])
            except MoveError:
                break
            move = replace(move, move=name, variations=())
        if move.alternatives:
            possible = {_bare(name): name for name in game.legal_moves(played)}
            others = (replace(one, move=possible.get(_bare(one.move), "")) for one in move.alternatives)
            move = replace(move, alternatives=tuple(one for one in others if one.move))
        legal.append(move if move.ply == index + 1 else replace(move, ply=index + 1))
        played.append(move.move)
    return legal


def _own_warnings(source: GameRecord) -> list[Finding]:
    """Without those about the draw rules, which follow from the moves and the result as they now are."""
    moves, result = [move.move for move in source.moves], source.tags.get("Result")
    outdated = list(map(str, game_of(source).breaches(moves, result))) if source.warnings else []
    return [found("noted", text=warning) for warning in source.warnings if warning not in outdated]
