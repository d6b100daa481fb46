"""Games with no sheet: typing one in, giving a board only its result, and correcting typed moves."""

from dataclasses import replace

from scoresheet.archive.editing.answers import Answer
from scoresheet.archive.editing.tags import checked_tag
from scoresheet.archive.ingest.typed import check_playable, keep_game
from scoresheet.archive.store import edits, originals
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import games_of_pairing, get_entry, new_game
from scoresheet.archive.store.pages import Options, mark_removed
from scoresheet.archive.store.pairings import get_pairing
from scoresheet.archive.store.typed import add_typed_page
from scoresheet.errors import MoveError, OptionError
from scoresheet.games import get_game
from scoresheet.games.protocol import Game
from scoresheet.games.record import GameRecord
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.move_list import Compared, MoveList, Ply
from scoresheet.reading.remarks import played_comment
from scoresheet.reading.typed import convert

_NAME = "the typed game"


def type_in(archive: Archive, pairing: int, text: str, result: str) -> int:
    """Give a board that has no game one, as an edit that can be undone. It is left pending."""
    board = get_pairing(archive, pairing)
    record = GameRecord(board.kind, get_game(board.kind).languages[0], ())
    if text.strip():
        try:
            record, *others = convert(text, game=board.kind)
        except MoveError as error:
            raise error.reworded(source="", remedy="correct it") from error
        check_playable(record)
        if others:
            raise OptionError("the text holds several games", remedy="give one, or add it as a PGN file")
    said = dict([checked_tag("Result", result, Conclusion(record, ()))]) if result.strip() else {}
    record = replace(record, tags={**record.tags, **board.pairing.tags, **said})
    digest = keep_game(archive, record)
    with archive.transaction():
        if any(get_entry(archive, id).status != "empty" for id in games_of_pairing(archive, pairing)):
            raise OptionError("has a game already", source=board.title, remedy="open that one")
        originals.add_file(archive, digest, _NAME)
        page, game = add_typed_page(archive, digest, _NAME, record, Options()), new_game(archive, board.kind)
        mark_removed(archive, page)  # That is what undoing leaves.
        what = f"result {said['Result']}" if said and not record.moves else "typed in"
        edits.apply(
            archive, game, f"{board.title}: {what}", edits.page_changes(archive, page, game=game, removed=0)
        )
    return game


def revise_list(game: Game, shown: Compared, answer: Answer) -> tuple[MoveList, str]:
    """The list after an answer, and a description for the log. Raises MoveError."""
    move, label = answer.check(game, shown.record), game.label(answer.ply)
    plies, ended = shown.listed.plies, shown.listed.ended
    before, here, after = plies[: answer.ply - 1], plies[answer.ply - 1 : answer.ply], plies[answer.ply :]
    was = "".join(ply.move for ply in here)
    if answer.action == "move":
        plies = (*before, Ply(move, True, "".join(ply.comment for ply in here)), *after)
        ended &= bool(here)
        description = f"{label} {move} " + ("accepted" if move == was else f"for {was}" if was else "added")
    elif answer.action == "insert":
        plies, description = (*before, Ply(move, True), *here, *after), f"insert {label} {move}"
    elif answer.action == "delete":
        if not here:
            raise MoveError(f"the game has no ply {answer.ply} to change", answer.ply)
        # Or a sheet that has the deleted move would bring it back.
        ended |= not after and any(one.cells for one in shown.record.moves[answer.ply - 1 :])
        plies, description = (*before, *after), f"delete {label} {was}"
    elif answer.action == "played":
        comment = played_comment(game, answer.ply, move, [ply.move for ply in after])
        last = before[-1]._replace(comment="; ".join(filter(None, (before[-1].comment, comment))))
        plies, ended, description = (*before[:-1], last), True, f"{label} {move} was played"
    else:
        plies, ended, description = before, True, f"end after {game.label(answer.ply - 1)}"
    return replace(shown.listed, plies=plies, ended=ended), description


def with_comment(listed: MoveList, ply: int, text: str) -> MoveList:
    """The list with a person's comment on one ply."""
    plies = (
        one._replace(comment=text) if number == ply else one for number, one in enumerate(listed.plies, 1)
    )
    return replace(listed, plies=tuple(plies))
