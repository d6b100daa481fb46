"""What a person's answer at one ply means for the decisions on a game's sources, scanned or typed."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from scoresheet.errors import MoveError, OptionError
from scoresheet.games.protocol import Game
from scoresheet.reading.decisions import ENDS, GIVES_MOVE, PLACED, Decision, Kind, Place
from scoresheet.reading.line import Line
from scoresheet.reading.places import Places
from scoresheet.tags import one_line

Action = Literal["move", "insert", "delete", "end", "played", "comment", "skipped"]
"""`end` ends the game before the ply. So does `played`, which says that an illegal move was played there.

`skipped` lets the answers from that ply on be moves that the writer left out.
"""


@dataclass(frozen=True)
class Answer:
    """A game's decisions after a person's word, and those among them that are that word."""

    decisions: frozenset[Decision]
    made: Sequence[Decision]
    description: str
    """For the log."""

    def check(self, game: Game, shown: Line, line: Line) -> None:
        """Raises MoveError if the game that follows does not bear it out, or is as it was."""
        plies = dict(line.plies)
        for one in self.made:
            label = game.label(one.ply)
            if not plies.get(one) and one.kind != "comment":
                cause = f"{self.description} does not fit the other corrections"
                raise MoveError(cause, one.ply, remedy="undo one")
            if one.kind == "delete" and line.moves == shown.moves and line.checked == shown.checked:
                if line.record.unplaced != shown.record.unplaced and one.ply > len(line.moves):
                    continue
                raise MoveError(
                    f"nothing would change, as the later moves need a move at {label}",
                    one.ply,
                    remedy="give the right move, or end the game there",
                )


def answer(
    game: Game,
    shown: Line,
    places: Places,
    decisions: Collection[Decision],
    action: Action,
    ply: int,
    text: str,
) -> Answer:
    """Raises MoveError if it cannot be. Later decisions are all kept, whether or not they will fit."""
    if action not in get_args(Action):
        raise OptionError(
            f"{action!r} is not an action", remedy="choose from move, insert, played, delete, end"
        )
    last = len(shown.moves) + (action != "comment")
    if not 1 + (action in ENDS) <= ply <= last:
        where = f"{game.label(1 + (action in ENDS))} to {game.label(last)}"
        raise MoveError(
            f"the game has no move {game.label(ply)} to change", ply, remedy=f"name one from {where}"
        )
    if action in GIVES_MOVE:
        text = game.parse_move(shown.moves[: ply - 1], text, shown.record.language)
    elif action == "played":
        _check_illegal(game, shown, ply, one_line(text))
    revision = _Revision(game, shown, places, decisions, ply)
    made, description = getattr(revision, action)(one_line(text))
    return Answer(frozenset([*revision.kept, *made]), made, description)


def _check_illegal(game: Game, shown: Line, ply: int, move: str) -> None:
    """The game would end before it, so a legal move must not pass for one."""
    if not move:
        raise MoveError("the move that was played is not given", ply)
    try:
        game.parse_move(shown.moves[: ply - 1], move, shown.record.language)
    except MoveError:
        return
    raise MoveError(f"{move} is legal there", ply, remedy="give it as the move")


_Made = tuple[Sequence[Decision], str]


class _Revision:
    """One method for each action. `kept` are the decisions that it leaves."""

    def __init__(
        self, game: Game, shown: Line, places: Places, decisions: Collection[Decision], ply: int
    ) -> None:
        self._game, self._places, self._ply, self._label = game, places, ply, game.label(ply)
        self._was = "".join(shown.moves[ply - 1 : ply])
        self._plies = {one: at for one, at in shown.plies if at}
        self._here = [one for one, at in self._plies.items() if at == ply and one.kind in GIVES_MOVE]
        self._cells = places.cells[ply - 1]
        # An answer after the decided end takes that end back.
        self.kept = [one for one in decisions if one.kind not in ENDS or self._plies.get(one, ply) >= ply]

    def move(self, move: str) -> _Made:
        # After a sheet's last move, the search finds the cell.
        is_written = self._was or self._places.is_typed
        places = self._places.of(self._ply) if is_written else self._after_last()
        self._drop(self._cells if is_written else ())
        kind: Kind = "insert" if any(one.kind == "insert" for one in self._here) else "move"
        how = "accepted" if move == self._was else f"for {self._was}" if self._was else "added"
        return self._made(places, kind, move), f"{self._label} {move} {how}"

    def insert(self, move: str) -> _Made:
        self._shift(1)
        return self._made(self._after_last(), "insert", move), f"insert {self._label} {move}"

    def delete(self, _: str) -> _Made:
        if not (self._cells or self._here) or (self._places.is_typed and not self._was):
            remedy = "type the right move, or delete the written one that needs it"
            raise MoveError(f"{self._label} is on no sheet", self._ply, remedy=remedy)
        self._drop(self._cells)
        self._shift(0 if self._cells else -1)
        return self._made(self._cells, "delete"), f"delete {self._label} {self._was}".strip()

    def end(self, _: str) -> _Made:
        return self._ended("end", ""), f"end after {self._game.label(self._ply - 1)}"

    def played(self, move: str) -> _Made:
        return self._ended("played", move), f"{self._label} {move} was played"

    def comment(self, text: str) -> _Made:
        self.kept = [one for one in self.kept if one.kind != "comment" or self._plies.get(one) != self._ply]
        made = self._made(self._places.of(self._ply), "comment", text) if text else []
        return made, f"{self._label} comment: {text or 'cleared'}"

    def skipped(self, _: str) -> _Made:
        given = {at: one.value for one, at in self._plies.items() if one.kind == "move"}
        made, ply = list[Decision](), self._ply
        while ply in given:
            made += [
                Decision.at(one.on(ply - self._ply), "move", given[ply], ply) for one in self._after_last()
            ]
            ply += 1
        self.kept = [
            one for one in self.kept if one.kind != "move" or not self._ply <= self._plies.get(one, 0) < ply
        ]
        return made, f"a move was skipped at {self._label}"

    def _ended(self, kind: Kind, move: str) -> list[Decision]:
        self.kept = [one for one in self.kept if one.kind not in ENDS]
        return [Decision.at(place, kind, move, self._ply - 1) for place in self._places.of(self._ply - 1)]

    def _after_last(self) -> list[Place]:
        """The ply's place, counted from the ply before it."""
        return [place.on(1) for place in self._places.of(self._ply - 1)]

    def _made(self, places: Iterable[Place], kind: Kind, value: str = "") -> list[Decision]:
        made = [Decision.at(place, kind, value, self._ply) for place in places]
        taken = {(kind, one.place) for one in made}
        self.kept = [one for one in self.kept if (one.kind, one.place) not in taken]
        return made

    def _drop(self, cells: Sequence[Place]) -> None:
        """Take away what was said of this ply, and of its cells."""
        self.kept = [
            one
            for one in self.kept
            if one not in self._here
            and not (one.kind in ("move", "delete") and cells and self._places.centred(one.place) in cells)
        ]

    def _shift(self, by: int) -> None:
        """Later plies that are counted from a cell before this one are now nearer to it, or further."""
        before = {place._replace(after=0): place.after for place in self._places.of(self._ply - 1)}

        def is_later(one: Decision) -> bool:
            if one.kind not in PLACED or one.kind == "delete":
                return False
            if at := self._plies.get(one):
                return at - one.after < self._ply <= at
            return one.after > before.get(one.place._replace(after=0), one.after)

        self.kept = [one._replace(after=one.after + by * is_later(one)) for one in self.kept]
