"""An open game. The page knows no game's rules itself."""

from itertools import zip_longest

from scoresheet.archive.editing.offers import offered_line
from scoresheet.archive.editing.tags import editable_tags
from scoresheet.archive.export.games import for_databases
from scoresheet.archive.index import conclusion_of
from scoresheet.archive.store import edits
from scoresheet.archive.store.cache import reader_version
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.games import Entry, get_entry
from scoresheet.archive.store.sources import sources_of_game
from scoresheet.games import get_game
from scoresheet.games.record import without_dialect
from scoresheet.phrases import Phrase
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.places import cells_left
from scoresheet.review.names import game_stem
from scoresheet.review.views import View
from scoresheet.review.views.questions import Questions, questions_of
from scoresheet.review.views.rows import Logged, Page, Row, game_row, page_row
from scoresheet.review.views.steps import Step, steps_of


class Field(View):
    name: str
    value: str
    guess: str | None


class Game(Row):
    """One that is still being read, or whose pages have all gone, has no steps."""

    digest: str = ""
    sides: tuple[str, str]
    language: str = ""
    """That of its moves."""
    complete: bool = False
    left_over: int = 0
    """The written moves after the point where it breaks off."""
    outdated: bool = False
    """Other models have read it, and may number the cells otherwise. It has none until it is reread."""
    steps: list[Step] = []
    questions: Questions = Questions(board=None, result=None, names=None, others=[])
    warnings: list[Phrase] = []
    offer: int | None = None
    """The number from which a longer search reads other moves."""
    pages: list[Page] = []
    fields: list[Field] = []
    text: str = ""
    file_name: str = ""
    edits: list[Logged]
    can_redo: bool


def game_view(db: Database, id: int) -> Game:
    with db.transaction(writing=False):
        entry, log = get_entry(db, id), edits.log(db, id)
        game = Game(
            **dict(game_row(db, entry)),
            sides=get_game(entry.kind).sides,
            edits=list(map(Logged.model_validate, log)),
            can_redo=edits.to_redo(log) is not None,
        )
        if entry.status in ("empty", "pending"):
            return game
        found = conclusion_of(db, id)
        record, line = found.record, found.line
        game.digest, game.language, game.complete = (
            entry.digest,
            without_dialect(record.language),
            record.complete,
        )
        game.left_over = 0 if record.complete else max(map(len, cells_left(record)), default=0)
        game.outdated = bool(line.pages and line.moves) and line.model != reader_version()
        game.steps, game.questions = (
            steps_of(found, with_cells=not game.outdated),
            questions_of(db, found, entry),
        )
        game.warnings = [one.phrase for one in found.warnings if one.kind != "copies_differ"]
        game.offer, game.pages, game.fields = _offer(db, found), _pages(db, found, id), _fields(found, entry)
        game.text = for_databases(found).text() if record.moves else ""
        game.file_name = f"{game_stem(db, entry)}.pgn"
        return game


def _offer(db: Database, found: Conclusion) -> int | None:
    line = offered_line(db, found.facts) or found.line
    pairs = enumerate(zip_longest(found.line.moves, line.moves), 1)
    return next((found.facts.rules.move_number(ply) for ply, (shown, other) in pairs if shown != other), None)


def _pages(db: Database, found: Conclusion, game: int) -> list[Page]:
    """Each copy's pages in order, and then the rest."""
    copies = {
        found.line.pages[page]: copy for copy, pages in enumerate(found.record.copies) for page in pages
    }
    order, last_edits = [*copies], edits.last_source_edits(db)
    pages = sorted(sources_of_game(db, game), key=lambda one: [*order, one.id].index(one.id))
    return [page_row(page, last_edits, copies.get(page.id)) for page in pages]


def _fields(found: Conclusion, entry: Entry) -> list[Field]:
    game = get_game(entry.kind)
    details = [side + detail for detail in ("Elo", "FideId") for side in game.sides]
    names = [
        *game.sides,
        "Result",
        "Date",
        "Event",
        "Site",
        "Round",
        "Board",
        "Section",
        "TimeControl",
        *details,
    ]
    tags = editable_tags(found, entry, names + ["FEN"] * game.any_start)
    return [Field(name=name, value=tags[name], guess=found.record.tag_guesses.get(name)) for name in tags]
