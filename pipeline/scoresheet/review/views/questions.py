"""What a game asks besides its moves, each with the likely answer if there is one."""

import json

from rapidfuzz import fuzz, process, utils

from scoresheet.archive.boards import offered_boards, open_boards
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import Entry, entries, get_entry
from scoresheet.findings import Finding, Topic
from scoresheet.games import get_game
from scoresheet.phrases import Phrase
from scoresheet.reading.conclusion import Conclusion
from scoresheet.review.views import View
from scoresheet.review.views.overview import names_in, owner_of
from scoresheet.review.views.rows import Row, board_row, game_row
from scoresheet.tags import known

_WHICH_BOARD = ("no_board", "guessed_board", "renumbered_board")
_LIKE_NAME = 75
"""Of 100: a name that was read so like one that was used before is taken for that one."""


class Question(View):
    kind: str
    topic: Topic
    note: Phrase
    confirmation: str
    """What a person may say to close it."""
    ply: int
    tag: str = ""
    values: list[str] = []
    """Those that its tag may have."""
    rivals: list[Row] = []


class BoardQuestion(View):
    finding: Question
    boards: list[Row]
    taken: list[int]
    """The boards that have a game already."""
    likely: int | None


class ResultQuestion(View):
    finding: Question | None
    """None if the result is only missing."""
    claimed: list[str]
    likely: str | None


class NamesQuestion(View):
    tags: dict[str, str]
    """The players' and the date: what is known, or else what was read."""
    owner: str


class Questions(View):
    board: BoardQuestion | None
    result: ResultQuestion | None
    names: NamesQuestion | None
    others: list[Question]


def questions_of(db: Database, found: Conclusion, entry: Entry) -> Questions:
    asked = [_question(db, entry, one) for one in found.record.findings if one.topic != "move"]
    board = next((one for one in asked if one.kind in _WHICH_BOARD), None)
    result = next((one for one in asked if one.topic in ("result", "ending")), None)
    is_named = bool(board or found.line.problem or (entry.first and entry.second))
    return Questions(
        board=_which_board(db, found, entry, board) if board else None,
        result=_which_result(found, entry, result),
        names=None if is_named else _which_names(db, found, entry),
        others=[one for one in asked if one not in (board, result)],
    )


def _question(db: Database, entry: Entry, finding: Finding) -> Question:
    question = Question(
        kind=finding.kind,
        topic=finding.topic,
        note=finding.phrase,
        confirmation=finding.confirmation,
        ply=finding.ply,
    )
    if finding.kind == "two_values":
        question.tag, question.values = (
            finding.subject,
            [str(finding.parameters[name]) for name in ("one", "other")],
        )
    if finding.kind == "shared_board":
        question.rivals = [game_row(db, get_entry(db, id)) for id in json.loads(entry.rivals)]
    return question


def _which_board(db: Database, found: Conclusion, entry: Entry, finding: Question) -> BoardQuestion:
    pool = load_event(db).pool(found.facts.kinds, {"Event": entry.event, "Round": entry.round})
    boards, free = [one for one in pool.boards if one.state == "paired"], {one.id for one in open_boards(db)}
    likely = found.board or offered_boards(db, entry.round).get(entry.id)
    return BoardQuestion(
        finding=finding,
        boards=list(map(board_row, boards)),
        taken=[one.id for one in boards if one.id not in free and one.id != entry.pairing],
        likely=likely.id if likely else None,
    )


def _which_result(found: Conclusion, entry: Entry, finding: Question | None) -> ResultQuestion | None:
    """Where sources disagree, none is likely."""
    if not (finding or (entry.result == "*" and found.record.complete)):
        return None
    read = entry.result if entry.result != "*" else found.record.tag_guesses.get("Result")
    claimed = list(dict.fromkeys(one.text for one in found.claims.values()))
    return ResultQuestion(
        finding=finding, claimed=claimed, likely=None if finding and finding.topic == "result" else read
    )


def _which_names(db: Database, found: Conclusion, entry: Entry) -> NamesQuestion:
    games, record, sides = entries(db), found.record, get_game(entry.kind).sides
    used, guesses = list(names_in(games)), dict(record.tag_guesses)
    for side in guesses.keys() & {*sides}:
        like = process.extractOne(
            guesses[side],
            used,
            scorer=fuzz.token_sort_ratio,
            processor=utils.default_process,
            score_cutoff=_LIKE_NAME,
        )
        guesses[side] = like[0] if like else guesses[side]
    tags = {name: known(record.tags, name) or guesses.get(name, "") for name in (*sides, "Date")}
    return NamesQuestion(tags=tags, owner=owner_of(games))
