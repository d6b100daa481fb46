"""An event's boards, and the one that a game surely was played on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from scoresheet.event.board import COLOURS, Board
from scoresheet.event.clues import Clues, Scales, plain_tags
from scoresheet.event.players import are_reversed, word_sets, words_of
from scoresheet.tags import known, unpadded


class Event:
    """The boards in order, and the names on the lists of players. It never changes."""

    def __init__(self, boards: Iterable[Board] = (), listed: Iterable[str] = ()) -> None:
        self.boards = {board.id: board for board in sorted(boards, key=lambda board: board.order)}
        self.listed = list(dict.fromkeys(listed))
        self._pools: dict[object, Pool] = {}

    @cached_property
    def paired(self) -> list[Board]:
        return [board for board in self.boards.values() if board.state == "paired"]

    @cached_property
    def names(self) -> list[str]:
        """What a written name is read against, and a typed one is completed from."""
        paired = [player.name for board in self.paired for player in board.players]
        return sorted({*paired, *self.listed}, key=lambda name: (name.casefold(), name))

    def paired_in(self, round: str, section: str) -> list[Board]:
        """What is empty chooses all, and a list with no round may be of any."""
        round, words = unpadded(round), words_of(section)
        in_round = (board for board in self.paired if round in ("", board.round or round))
        return [board for board in in_round if words in ((), words_of(board.section))]

    def pool(self, kinds: Sequence[str], tags: Mapping[str, str]) -> "Pool":
        """The boards that a game with these tags could be on, of the first of these kinds that has any.

        An event that is not listed rules none out.
        """
        sure = plain_tags(tags)
        is_named = bool(sure.keys() & {*COLOURS})
        where = (known(tags, "Event"), sure.get("Round", ""), _section_key(known(tags, "Section")), is_named)
        if (key := (*kinds, *where)) not in self._pools:
            self._pools[key] = Pool(self._narrowed(kinds, *where))
        return self._pools[key]

    def _narrowed(
        self, kinds: Sequence[str], event: str, round: str, section: str, is_named: bool
    ) -> list[Board]:
        boards = [board for board in self.boards.values() if board.state != "erased"]
        boards = next(filter(None, ([one for one in boards if one.kind == kind] for kind in kinds)), [])
        boards = [one for one in boards if event and words_of(one.event) == words_of(event)] or boards
        if round.isdecimal():
            boards = [one for one in boards if one.round == round] or [one for one in boards if not one.round]
        if not section:
            return boards
        # Sections share board numbers, so only a name can place a sheet in another than its own.
        others = [one for one in boards if not one.section or is_named]
        return [one for one in boards if _section_key(one.section) == section] or others


class Pool:
    """Boards by their numbers and by the words of their players' names."""

    def __init__(self, boards: Sequence[Board]) -> None:
        self.boards = boards
        self._by_number: dict[str, set[int]] = defaultdict(set)
        self._by_word: dict[str, set[int]] = defaultdict(set)
        for index, board in enumerate(boards):
            self._by_number[board.number].add(index)
            for words in (words for one in board.players for name in one.names for words in word_sets(name)):
                for word in words:
                    self._by_word[word].add(index)

    def match(self, tags: Mapping[str, str], guesses: Mapping[str, str] | None = None) -> Board | None:
        """The one board that fits what is known of a game, or None: a wrong name is worse than none.

        No sure board or name in `tags` may contradict it, and one is enough to pick it. The header's
        `guesses` never pick one, but can cast doubt on it.
        A single board fits any game that does not differ.
        """
        sure = plain_tags(tags)
        names, number = [sure.get(side, "") for side in COLOURS], sure.get("Board", "")
        near = {0} if len(self.boards) == 1 else set(self._by_number.get(number or "?", ()))
        for words in (words for name in filter(None, names) for words in word_sets(name) if words):
            near |= min((self._by_word.get(word, set()) for word in words), key=len)
        fits = {index: fit for index in near if (fit := _fit(self.boards[index], names, number))}
        best = [index for index, fit in fits.items() if fit == max(fits.values())]
        if len(best) != 1:
            return None
        if guesses and fits[best[0]][0] == 1:
            scores = self._scales.weigh([Clues(tags, guesses)])[0]
            return self.boards[best[0]] if scores[best[0]] >= scores.max() else None
        return self.boards[best[0]]

    def has_changed_hands(self, board: Board) -> bool:
        """Whether another board of its list had its number before."""
        return bool(self._earlier.get((board.list, board.number), set()) - {board.id})

    @cached_property
    def _earlier(self) -> dict[tuple[int, str], set[int]]:
        holders = defaultdict(set)
        for board in self.boards:
            for number in (*board.earlier_numbers, *[board.number] * (board.state == "withdrawn")):
                holders[board.list, number].add(board.id)
        return holders

    @cached_property
    def _scales(self) -> Scales:
        return Scales(self.boards)


def _fit(board: Board, names: Sequence[str], number: str) -> tuple[int, bool, bool, int] | None:
    """The higher the better: first, how many of the names and the number fit. None if one does not."""
    is_reversed = are_reversed(names, board.players) and (all(names) or board.is_swapped)
    each = zip(board.players, names[::-1] if is_reversed else names, strict=True)
    namings = [player.naming(name) for player, name in each if name]
    is_numbered = bool(number) and number == board.number
    may_differ = not (number and board.number) or (
        namings and (number in board.earlier_numbers or not board.numbering)
    )
    if not all(namings) or not (is_numbered or may_differ):
        return None
    told = len(namings) + (is_numbered and not (namings and not board.numbering))
    return (
        told + bool(namings and number in board.earlier_numbers),
        board.state == "paired",
        not is_reversed,
        sum(namings),
    )


def _section_key(name: str) -> str:
    """The same for `U1400` and `u-1400`."""
    return "".join(words_of(name))
