"""`read`: the images of one game to its record."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path

from scoresheet.correction.effort import Budget
from scoresheet.errors import (
    BlankPageError,
    DifferentGamesError,
    LimitError,
    MoveError,
    NoGridError,
    NoMovesError,
    OptionError,
    ScoresheetError,
)
from scoresheet.event.lists import revise
from scoresheet.event.matching import Event
from scoresheet.files.text import Decoder, as_paths
from scoresheet.findings import PAIRINGS, found
from scoresheet.games import check_language, check_result, check_start, get_game
from scoresheet.games.protocol import Game
from scoresheet.games.record import Corners, GameRecord, Move
from scoresheet.inference import thread_count
from scoresheet.reading.answers import answer
from scoresheet.reading.conclusion import conclude
from scoresheet.reading.decisions import Decision, Place
from scoresheet.reading.facts import Facts
from scoresheet.reading.fitting import search_anew, search_on
from scoresheet.reading.line import Line
from scoresheet.reading.options import check_early, check_normalize
from scoresheet.reading.page import PageReading
from scoresheet.reading.places import places_on
from scoresheet.reading.results import overruling
from scoresheet.reading.sameness import difference
from scoresheet.reading.scanner import ENGINES, prepare, scan_page
from scoresheet.reading.search import MoveSearch
from scoresheet.reading.sheets import Sheet, scan_sheets
from scoresheet.reading.source import Scan, Source
from scoresheet.scanning.blank import Marks
from scoresheet.scanning.page import Page
from scoresheet.scanning.sources import Source as Picture
from scoresheet.scanning.sources import WaitingPage, pages_in
from scoresheet.tags.typed import tags_as_meant

File = str | PathLike[str]
Ask = Callable[[GameRecord, Move, str | None], str | None]
_Scanned = list[tuple[Page, PageReading | ScoresheetError]]
"""The sheets of one picture."""

MOST_PAGES = 24
"""Two copies of a 300-move game on small forms, with blank backs."""
_PAGES_AT_ONCE = 2


def read(
    images: Picture | Iterable[Picture],
    *,
    game: str | None = None,
    language: str | None = None,
    fixes: Mapping[str, str] | None = None,
    tags: Mapping[str, str] | None = None,
    pairings: File | Sequence[File] | None = None,
    round: int | None = None,
    players: File | None = None,
    template: File | None = None,
    corners: Sequence[tuple[float, float]] | None = None,
    engine: str = "handwriting",
    debug: File | None = None,
    ask: Ask | None = None,
    normalize: bool = False,
    encoding: str | None = None,
) -> GameRecord:
    """Read one game from images or PDFs of its pages and copies, in any order.

    Each is a path, a file's bytes, an open file, a Pillow image, or an array of grey, RGB or RGBA pixels.

    The result is always a legal game; check `complete` and each move's `flagged`. `fixes` pins moves, as in
    `{"23w": "Nf3"}`, and `{"41b": "end"}` ends the game before that move. `corners` are the grid's in the
    image's pixels, clockwise from the writer's top left.
    `ask(record, move, complaint)` is called for each doubt in turn, and returns the move that was played, or
    None to stop asking; `complaint` says why its last answer was refused. `normalize` turns an Othello game
    to start at f5; `fixes` still name the squares as written. `encoding` is that of the pairings, players
    and template files. Raises a ScoresheetError.
    """
    given = {"Round": str(round)} if round is not None else {}
    given |= tags_as_meant(tags or {})

    def checked(rules: Game) -> tuple[str | None, list[Decision]]:
        check_normalize(check_result(rules, given), normalize)
        return check_language(rules, language), _fixes(rules, fixes or {})

    if engine not in ENGINES:
        raise OptionError(f"unknown engine {engine!r}", remedy=f"choose from {', '.join(ENGINES)}")
    check_early(game, lambda rules: checked(check_start(rules, given) if "FEN" in given else rules))
    decoder, form = Decoder(encoding), None
    if template is not None:
        from scoresheet.forms.template import load_template

        form = load_template(template, decoder=decoder)
    places = _waiting_pages(images)
    if corners is not None and len(places) > 1:
        places = [place for place in places if not Marks.of(place.load().grey).is_bare] or places
    if corners is not None and len(places) > 1:
        raise OptionError("corners describe one page", remedy="give one image with them")
    event, implied = _entrants(
        pairings, round, players, get_game(game or "chess"), decoder, given.get("Date")
    )
    names = event.listed or event.names
    if debug is not None:
        from scoresheet.reading import overlay

        overlay.make_folder(Path(debug))

    def scan(place: WaitingPage, game: str | None) -> _Scanned:
        page = place.load()
        points = None if corners is None else [page.from_picture(point).tolist() for point in corners]
        one = partial(scan_page, game=game, engine=engine, template=form, corners=points, players=names)
        try:
            sheets = [Sheet(page, one(page))] if points or form else scan_sheets(page, one)
        except (NoGridError, NoMovesError) as error:
            return [(page, error)]
        return [(sheet.page, sheet.reading) for sheet in sheets]

    pictures = _scan_all(places, scan, game)
    scanned = [sheet for sheets in pictures for sheet in sheets]
    good = [(page, reading) for page, reading in scanned if isinstance(reading, PageReading)]
    failed = [(page, error) for page, error in scanned if isinstance(error, ScoresheetError)]
    line = None
    try:
        if not good:
            raise min((error for _, error in failed), key=lambda error: isinstance(error, BlankPageError))
        pages = [reading for _, reading in good]
        scans = [(page.source, page.summary()) for page in pages]
        scans += [
            (page.source, Scan("unreadable", str(error)))
            for page, error in failed
            if not isinstance(error, BlankPageError)
        ]
        sources = [
            Source(id=id, name=name, tags=implied, asked=(game and get_game(game).name) or "", scan=scan)
            for id, (name, scan) in enumerate(scans)
        ]
        facts = Facts(
            _game_of(pages, game).name, sources, [Decision(0, "tag", given[name], name) for name in given]
        )
        rules = check_start(get_game(facts.kind), facts.start)
        language, decisions = checked(rules)
        search = MoveSearch(rules, dict(enumerate(pages)), language)
        line = search_anew(search, decisions, strict=True)
        line = _asking(search, line, ask, language) if ask else line
    except DifferentGamesError as error:
        if (most := max(map(len, pictures))) > 1:
            count = "two" if most == 2 else most
            raise error.reworded(remedy=f"one picture has {count} sheets: use `scoresheet ingest`") from error
        raise
    finally:
        if debug is not None:
            overlay.draw_pages(
                Path(debug), [*good, *((page, None) for page, _ in failed)], line.record if line else None
            )
    if given.get("Result", "").strip("*"):
        # Whoever gives a game's pages together with its result says that those are all of it.
        said = (found("taken_as_over") if one.kind == "sheet_full" else one for one in line.record.findings)
        line = replace(line, record=replace(line.record, findings=tuple(said)))
    first = conclude(facts, line, event)
    overruled = overruling([0], given.get("Result", ""), first.claims.get(PAIRINGS))
    facts = replace(facts, decisions=[*facts.decisions, *first.signed(), *overruled])
    record = conclude(facts, line, event).record
    cells = tuple(_cell_corners(page, reading) for page, reading in good)
    record = replace(record, warnings=(*record.warnings, *decoder.notes), cell_corners=cells)
    return rules.normalize(record) if normalize else record


def _fixes(game: Game, fixes: Mapping[str, str]) -> list[Decision]:
    moves = {game.ply(at): move for at, move in fixes.items()}
    end = min((ply for ply, move in moves.items() if move.strip().lower() == "end"), default=None)
    if end and (end == 1 or end < max(moves)):
        later = "its first move" if end == 1 else f"{game.label(max(moves))}, which is given too"
        raise OptionError(f"{game.label(end)}=end would end the game before {later}")
    decisions = [Decision.at(Place(0).on(ply), "move", moves[ply], ply) for ply in moves if ply != end]
    return decisions + ([Decision.at(Place(0).on(end - 1), "end", ply=end - 1)] if end else [])


def _waiting_pages(images: Picture | Iterable[Picture]) -> list[WaitingPage]:
    pages = list(islice(pages_in(images), MOST_PAGES + 1))
    if not pages:
        raise OptionError("no image was given")
    if len(pages) > MOST_PAGES:
        raise LimitError(
            f"more than {MOST_PAGES} pages cannot be one game",
            source=pages[-1].name,
            remedy="use `scoresheet ingest`",
        )
    return pages


def _cell_corners(page: Page, reading: PageReading) -> tuple[Corners, ...]:
    quads = page.to_picture(reading.grid.cells).round(1).tolist()
    return tuple(tuple((x, y) for x, y in quad) for quad in quads)


def _entrants(
    pairings: File | Sequence[File] | None,
    round: int | None,
    players: File | None,
    game: Game,
    decoder: Decoder,
    date: str | None,
) -> tuple[Event, dict[str, str]]:
    """The pairings and players, and the tags that the pairings imply."""
    if players is None and pairings is None:
        return Event(), {}
    from scoresheet.event.formats import implied_tags, joined, read_pairings, read_players

    read = partial(read_pairings, round=round, sides=game.sides, date=date, decoder=decoder)
    paired = joined({path: read(path) for path in as_paths(pairings)})
    listed = read_players(players, decoder=decoder) if players else []
    return Event(revise((), game.name, paired).boards, listed), implied_tags(paired)


def _scan_all(
    places: Sequence[WaitingPage], scan: Callable[[WaitingPage, str | None], _Scanned], game: str | None
) -> list[_Scanned]:
    with ThreadPoolExecutor(min(_PAGES_AT_ONCE, thread_count())) as workers:
        results = workers.map(lambda place: scan(place, game), places)
        prepare()
        scanned = list(results)
    # A page whose code is lost was taken for chess, but another page's code may know better.
    firsts = (sheets[0][1] for sheets in scanned)
    codes = [one.game if isinstance(one, PageReading) and one.identity else None for one in firsts]
    if game is None and (coded := next(filter(None, codes), "chess")) != "chess":
        each = zip(places, scanned, codes, strict=True)
        return [first if code else scan(place, coded) for place, first, code in each]
    return scanned


def _game_of(pages: Sequence[PageReading], asked: str | None) -> Game:
    """Refuses pages whose own codes name different games, or another game than was asked for."""
    first = next((page for page in pages if page.identity), pages[0])
    game = get_game(first.game)
    for page in pages:
        printed = [one.identity.tags for one in (first, page) if one.identity]
        if page.identity and (
            page.game != first.game or difference(printed, ("Round", "Board", "FEN", *game.sides))
        ):
            raise DifferentGamesError(
                f"{first.source} and {page.source} were printed for different games",
                remedy="read them one game at a time",
            )
    if asked is not None and get_game(asked) is not game:
        raise OptionError(
            f"the sheet's code says {game.name}, not {asked}", source=first.source, remedy="leave out --game"
        )
    return game


def _asking(search: MoveSearch, line: Line, ask: Ask, language: str | None) -> Line:
    """Search on after each answer, until no move is in doubt or `ask` returns None."""
    game, complaint = search.game, None
    while doubt := next((move for move in line.record.moves if move.flagged), None):
        if (text := ask(line.record, doubt, complaint)) is None:
            break
        before, places = line.moves[: doubt.ply - 1], places_on(search.pages, line.record)
        try:
            move = game.parse_move(before, text, None if text in game.legal_moves(before) else language)
            given = answer(game, line, places, [one for one, _ in line.plies], "move", doubt.ply, move)
            given.check(game, line, answered := search_on(search, given.decisions, line, Budget()))
            line, complaint = answered, None
        except MoveError as error:
            complaint = str(error)
    return line
