"""What every game does alike on the way from a typed game to its record."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from scoresheet.errors import MoveError, ScoresheetError
from scoresheet.games.movetext.tokens import quoted
from scoresheet.games.movetext.tree import TypedGame, TypedMove
from scoresheet.games.record import GameRecord, Move
from scoresheet.games.results import worded_result
from scoresheet.phrases import translatable
from scoresheet.tags import is_adjudicated
from scoresheet.tags.dates import parse_date
from scoresheet.tags.results import parse_result


def records(games: Iterable[TypedGame], resolve: Callable[[TypedGame], GameRecord]) -> Iterator[GameRecord]:
    """The record of each game that has moves or tags. An error says which game, from the second on."""
    for number, typed in enumerate((each for each in games if each.main.moves or each.tags), 1):
        # Tags followed by nothing but unknown words: the moves are in a wrong encoding or another game's.
        typed.main.moves = typed.main.moves or list(map(TypedMove, typed.asides))
        where = f"game {number}, " if number > 1 else ""
        try:
            yield resolve(typed)
        except MoveError as error:
            remedy = error.remedy or "correct it, or use --repair"
            raise MoveError(where + error.cause, error.ply, remedy=remedy) from None
        except ScoresheetError as error:
            raise type(error)(where + error.cause, remedy=error.remedy) from error


def annotated(move: Move, typed: TypedMove) -> Move:
    """The move with what was written about it. Variations need the rules, so they are left to the caller."""
    if not (typed.draw_offer or typed.nags or typed.comments):
        return move
    return replace(move, draw_offer=typed.draw_offer, nags=tuple(typed.nags), comments=tuple(typed.comments))


def finished(
    record: GameRecord,
    typed: TypedGame,
    decided: str | None,
    tagged: str | None,
    first_to_move: bool | None = None,
) -> GameRecord:
    """The record with the typed game's tags, comments and warnings, and its result settled.

    The position (`decided`) beats the tag, the tag beats the movetext, and any real result beats `*`.
    Words count last; `first_to_move` says who lost if they name no side.
    """
    tags, warnings = dict(typed.tags), list(typed.warnings)
    decided = None if is_adjudicated(tags) else decided
    claims = {"the final position": decided, "the Result tag": tagged, "the movetext": typed.result}
    real = [(source, result) for source, result in claims.items() if result and result != "*"]
    source, result = real[0] if real else ("", worded_result(typed.ending, first_to_move))
    written = tags["Result"] if tags.get("Result", "").strip("*? ") else typed.odd_result
    if result and written and tagged is None and parse_result(written) is None and not decided:
        tags.setdefault("WrittenResult", written)
    if result or written:
        tags["Result"] = result or written
    if other := next((claim for claim in real if claim[1] != result), None):
        warnings.append(f"{other[0]} says {other[1]}, but {source} says {result}, which was taken")
        tags["WrittenResult"] = other[1]
    date, whole = parse_date(tags.get("Date", ""))
    if not whole and (short := parse_date(tags["Date"], recent=True))[1]:
        # Typed games may be of any century, and PGN itself puts the year first.
        warnings.append(f"the date {tags['Date']!r} is taken for {short[0]}; if not, write it as yyyy.mm.dd")
        tags |= {"WrittenDate": tags["Date"], "Date": short[0]}
    elif not whole:
        warnings.append(f"the date {tags['Date']!r} is unclear and becomes {date}; write it as yyyy.mm.dd")
    if typed.asides:
        warnings.append(f"left out, as it is no move: {quoted(' '.join(typed.asides))}")
    comments = tuple(typed.main.comments)
    return replace(record, tags=tags, comments=comments, warnings=(*warnings, *record.warnings))


def typed_as(record: GameRecord, typed: Sequence[TypedMove]) -> list[TypedMove]:
    """The typed move behind each move of the corrector's record: an empty one where it filled a gap."""
    return [typed[move.cells[0].cell] if move.cells else TypedMove("") for move in record.moves]


def mended(
    record: GameRecord,
    typed: Sequence[TypedMove],
    fault: MoveError,
    means: Callable[[Sequence[str], str], list[str]],
) -> GameRecord:
    """The corrector's record of typed moves, with their remarks, and a flag wherever it differs from them.

    `means` gives the legal moves that a text can mean after some moves.
    """
    names, moves = [move.move for move in record.moves], []
    for index, (move, each) in enumerate(zip(record.moves, typed_as(record, typed), strict=True)):
        if means(names[:index], each.text) != [move.move]:
            note = translatable(f"typed as {quoted(each.text)}") if each.text else translatable("not typed")
            move = move.doubted("mended", note=note)
        moves.append(replace(annotated(move, each), cells=()))
    for index, extras in _left_out(record, typed).items():
        move = moves[index]
        note = translatable(f"left out after it: {' '.join(each.text + each.check for each in extras)}")
        kept = [text for each in extras for text in (*each.comments, *(v.text for v in each.variations))]
        note = f"{move.note}; {note}" if move.note else note
        moves[index] = replace(move.doubted("mended", note=note), comments=(*move.comments, *kept))
    warnings = (f"repaired, because {fault.cause}", *record.warnings)
    return replace(record, moves=tuple(moves), warnings=warnings, findings=())


def _left_out(record: GameRecord, typed: Sequence[TypedMove]) -> dict[int, list[TypedMove]]:
    """The typed moves that the game has no place for, by the index of the move before them."""
    indexes = {move.cells[0].cell: index for index, move in enumerate(record.moves) if move.cells}
    left_out: dict[int, list[TypedMove]] = {}
    index = 0
    for place, each in enumerate(typed):
        index = indexes.get(place, index)
        if record.moves and each.text and place not in indexes:
            left_out.setdefault(index, []).append(each)
    return left_out
