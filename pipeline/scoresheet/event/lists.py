"""How a pairings file changes an event's lists."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from scoresheet.event.board import COLOURS, Board, swapped
from scoresheet.event.formats.pairing import Numbering, Pairing
from scoresheet.event.players import Player, words_of


@dataclass
class Revision:
    """What a file changes."""

    new: list[Board] = field(default_factory=list)
    corrected: list[Board] = field(default_factory=list)
    withdrawn: list[Board] = field(default_factory=list)
    erased: int = 0
    """So many of its boards are left out, as a player of theirs has been erased."""
    renamed: set[tuple[str, str]] = field(default_factory=set)
    """The events' titles that it changes, before and after."""

    @property
    def boards(self) -> list[Board]:
        return [*self.new, *self.corrected, *self.withdrawn]

    def __str__(self) -> str:
        counts = {what: len(getattr(self, what)) for what in ("new", "corrected", "withdrawn")}
        counts["left out, as a player was erased"] = self.erased
        said = [f"{count} {what}" for what, count in counts.items() if count]
        return (
            ", ".join([*said, *(f"{old} became {new}" for old, new in sorted(self.renamed))]) or "no change"
        )


def revise(boards: Iterable[Board], kind: str, pairings: Iterable[Pairing]) -> Revision:
    """Each round and section of the file replaces, corrects or starts one list."""
    before = {board.id: board for board in boards}
    after, parts, erased = dict(before), defaultdict(list), 0
    everyone = _Seats(board for board in before.values() if board.state != "erased")
    for board in _in_sections([Board.of(pairing, kind) for pairing in pairings], everyone):
        parts[board.event, board.round, words_of(board.section)].append(board)
    lists: dict[int, list[Board]] = defaultdict(list)
    for board in before.values():
        lists[board.list].append(board)
    for part in parts.values():
        fits = [_Fit(part, old, everyone) for old in lists.values() if _may_be_list(part[0], _heading(old))]
        fit = max(
            (one for one in fits if one.is_same_list),
            key=lambda one: one.score,
            default=_Fit(part, [], everyone),
        )
        lists.pop(fit.old[0].list if fit.old else 0, None)
        last_id, last_list = max(after, default=0), max((one.list for one in after.values()), default=0)
        after |= {board.id: board for board in fit.merged(last_id + 1, last_list + 1)}
        erased += len(fit.erased)
    revision = Revision(erased=erased)
    for board in _respelled(after.values(), [one for id, one in after.items() if one != before.get(id)]):
        if board != (old := before.get(board.id)):
            if old and old.event and old.event != board.event:
                revision.renamed.add((old.event, board.event))
            is_new = old is None or (old.state, board.state) == ("withdrawn", "paired")
            is_gone = old is not None and (old.state, board.state) == ("paired", "withdrawn")
            (revision.new if is_new else revision.withdrawn if is_gone else revision.corrected).append(board)
    return revision


def _heading(boards: Sequence[Board]) -> Board:
    """A board that has its list's event, round and section."""
    return next((board for board in boards if board.state == "paired"), boards[0])


def _may_be_list(new: Board, old: Board) -> bool:
    said = ((new.round, old.round), (words_of(new.section), words_of(old.section)))
    return new.kind == old.kind and not any(ours and theirs and ours != theirs for ours, theirs in said)


class _Seats:
    """Boards by their players."""

    def __init__(self, boards: Iterable[Board]) -> None:
        self._by_key: dict[object, list[tuple[Player, Board]]] = defaultdict(list)
        for board in boards:
            for player in board.players:
                for key in player.keys:
                    self._by_key[key].append((player, board))

    def of(self, player: Player) -> list[Board]:
        seats = (seat for key in player.keys for seat in self._by_key.get(key, ()))
        return [board for own, board in seats if own.is_same(player)]


def _in_sections(boards: Sequence[Board], everyone: _Seats) -> Iterator[Board]:
    """A board that names no section is in that of its players, or else of the file's other players."""

    def sections(board: Board) -> set[str]:
        seats = [one for player in board.players for one in everyone.of(player) if one.state == "paired"]
        seats = [one for one in seats if one.event == board.event or not (one.event and board.event)]
        return {one.section for one in [one for one in seats if one.round == board.round] or seats}

    own = [{board.section} if board.section else sections(board) for board in boards]
    usual = {name for board, names in zip(boards, own, strict=True) if not board.section for name in names}
    for board, names in zip(boards, own, strict=True):
        yield replace(board, section=min(names or usual)) if len(names or usual) == 1 else board


class _Fit:
    """A file's boards of one round and section, held against one list."""

    def __init__(self, part: Sequence[Board], old: Sequence[Board], everyone: _Seats) -> None:
        self.old, self._seats, self._heading = old, _Seats(old), _heading(old or part)
        self._paired = [board for board in old if board.state == "paired"]
        # A file of one board is how a newcomer gets an erased player's seat.
        tombs = [board for board in old if board.state == "erased" and part[1:]]
        self.erased = [one for one in part if any(_was_erased(one, tomb, everyone) for tomb in tombs)]
        self._part, self._first = [one for one in part if one not in self.erased], part[0]
        self._given = _Seats(self._part)
        self._by_number: dict[str, list[Board]] = defaultdict(list)
        for board in old:
            self._by_number[board.number].append(board)
        self._earlier = self._earlier_versions()
        self._kept = {board.id for board in self._earlier.values()}
        self._covered = sum(
            board.id in self._kept or bool(self._given.of(player))
            for board in self._paired
            for player in board.players
        )
        self.score = (len(self._earlier) + len(self.erased), self._covered)

    def _earlier_versions(self) -> dict[int, Board]:
        """By index in the file: the same two players, then those with the other colours, then respelled."""
        found: dict[int, Board] = {}
        free = {board.id for board in self.old if board.state != "erased"}

        def is_respelled(old: Player, new: Player) -> bool:
            """A name that both lists have is another player's."""
            return old.is_same(new) or (old.may_be(new) and not (self._given.of(old) or self._seats.of(new)))

        tests: tuple[Callable[[Player, Player], bool], ...] = (Player.is_same, is_respelled)
        for test, order in ((test, order) for test in tests for order in (1, -1)):
            for index, new in enumerate(self._part):
                near = (
                    () if index in found else (*map(self._seats.of, new.players), self._by_number[new.number])
                )
                for old in sorted((one for some in near for one in some), key=lambda one: one.state):
                    if old.id in free and all(map(test, old.players[::order], new.players)):
                        found[index] = old
                        free.remove(old.id)
                        break
        return found

    @property
    def is_same_list(self) -> bool:
        """A title tells nothing, as it may have been corrected. Only the players do."""
        new, old, (pairs, _) = self._first, self._heading, self.score
        if new.event and old.event and new.event != old.event:
            return 2 * pairs > min(len(self._part), len(self._paired))
        if not (new.round and old.round):
            # With the other colours, they are the return games of a later round.
            kept = (self._part[index].white.may_be(one.white) for index, one in self._earlier.items())
            return any(kept) if new.round else pairs > 0
        is_own = words_of(new.section) == words_of(old.section)
        has_room = not any(map(self._displaced, self._part)) and new.numbering == Numbering.GIVEN
        return (
            self._covered >= min(len(self._part), len(self._paired) + 1)
            or 2 * pairs > len(self._part)
            or (is_own and bool(new.section or has_room))
        )

    def _displaced(self, new: Board) -> list[Board]:
        return [
            one for one in self._by_number[new.number] if one.state == "paired" and one.id not in self._kept
        ]

    def merged(self, next_id: int, next_list: int) -> Iterator[Board]:
        """The list's boards, and the file's."""
        new, old = self._first, self._heading
        # A file that names a section may be one of several that a list without sections holds.
        splits = bool(new.section and not old.section)
        replaces = not self.old or (
            min(self._covered, 2 * len(self._part)) > len(self._paired) and not splits
        )
        named = new if replaces or splits else old
        heading = {
            name: getattr(named, name) or getattr(old, name) or getattr(new, name)
            for name in ("event", "round", "section")
        }
        list = next_list if splits or not self.old else old.list
        last = max((int(one.number) for one in self._paired if one.number.isdecimal()), default=0)
        displaced, has_results = set[int](), any(one.result and one.result.played for one in self._part)
        newly = _Seats(board for index, board in enumerate(self._part) if index not in self._earlier)
        for index, board in enumerate(self._part):
            # The rows of a smaller file say nothing of its boards' places in the list.
            is_numbered = replaces or splits or board.numbering == Numbering.GIVEN
            if earlier := self._earlier.get(index):
                board = _corrected(
                    earlier, board, is_numbered and board.numbering >= earlier.numbering, has_results
                )
            else:
                last += not is_numbered
                board = replace(board, id=next_id, number=board.number if is_numbered else str(last))
                next_id += 1
            displaced |= set() if splits else {one.id for one in self._displaced(board)}
            yield replace(board, list=list, **heading)
        for board in (one for one in self.old if one.id not in self._kept):
            is_gone = replaces or board.id in displaced or any(map(newly.of, board.players))
            board = replace(board, state="withdrawn") if is_gone and board.state == "paired" else board
            yield board if splits and board.state == "paired" else replace(board, list=list, **heading)


def _was_erased(new: Board, tomb: Board, everyone: _Seats) -> bool:
    """Whether a stranger sits in the erased player's seat: opposite the same opponent, or on that board."""
    left = [player for player in tomb.players if player.name]
    others = [player for player in new.players if not any(map(player.is_same, left))]
    is_there = len(others) == 1 if left else new.number == tomb.number
    return is_there and not any(map(everyone.of, others))


def _corrected(old: Board, new: Board, is_renumbered: bool, has_results: bool) -> Board:
    """The new version, with what only the old one says, and with what the old one was known by."""
    if is_swapped := not all(map(Player.may_be, old.players, new.players)) or (
        old.white.is_same(new.black) and not old.white.is_same(new.white)
    ):
        old = replace(old, white=old.black, black=old.white, details=swapped(old.details, COLOURS))
        old = replace(old, result=old.result and old.result.reversed())
    numbered = new if is_renumbered else old
    numbers = dict.fromkeys((*old.earlier_numbers, old.number))
    return replace(
        new,
        id=old.id,
        white=old.white.renamed(new.white),
        black=old.black.renamed(new.black),
        details={**old.details, **new.details},
        result=new.result or (None if has_results else old.result),
        number=numbered.number,
        numbering=numbered.numbering,
        earlier_numbers=tuple(number for number in numbers if number not in ("", numbered.number)),
        is_swapped=old.is_swapped or is_swapped,
        is_turned=bool(old.result) and not (new.result or has_results) and old.is_turned != is_swapped,
    )


def _respelled(boards: Iterable[Board], given: Sequence[Board]) -> Iterator[Board]:
    """A name that was corrected is so in every round, where an ID shows that it is one person."""
    players = [player for board in given if board.state == "paired" for player in board.players]
    uses = Counter(key for key, _ in {(key, player.name) for player in players for key in player.ids.items()})
    latest = {
        key: player for player in players for key in player.ids.items() if player.earlier and uses[key] == 1
    }

    def renamed(player: Player) -> Player:
        others = (latest[key] for key in player.ids.items() if key in latest)
        return next((player.renamed(one) for one in others if player.name in one.earlier), player)

    for board in boards:
        yield replace(board, white=renamed(board.white), black=renamed(board.black)) if latest else board
