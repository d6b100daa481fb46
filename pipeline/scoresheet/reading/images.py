"""Images of one game to its record."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from os import PathLike
from pathlib import Path

from scoresheet.correction import Correction
from scoresheet.errors import LimitError, NoGridError, NoMovesError, OptionError, OutputError
from scoresheet.files.output import write_atomically
from scoresheet.games import check_language, get_game
from scoresheet.games.record import GameRecord
from scoresheet.inference import thread_count
from scoresheet.reading.doubts import Ask, settle_doubts
from scoresheet.reading.page import PageReading
from scoresheet.reading.scanner import ENGINES, prepare, scan_page
from scoresheet.reading.tags import check_one_game, tag_record
from scoresheet.scanning.files import count_pages, load_page
from scoresheet.scanning.page import Page
from scoresheet.scanning.trouble import grid_fault, is_blank, picture_fault

__all__ = ["PageReading", "read", "scan_page", "tag_record"]

File = str | PathLike[str]
MOST_PAGES = 24
"""Two copies of a 300-move game on small forms, with blank backs."""
_PAGES_AT_ONCE = 2


def read(
    images: File | Iterable[File],
    *,
    game: str | None = None,
    language: str | None = None,
    fixes: Mapping[str, str] | None = None,
    tags: Mapping[str, str] | None = None,
    pairings: File | None = None,
    round: int | None = None,
    players: File | None = None,
    template: File | None = None,
    corners: Sequence[tuple[float, float]] | None = None,
    engine: str = "handwriting",
    debug: File | None = None,
    ask: Ask | None = None,
    normalize: bool = False,
) -> GameRecord:
    """Read one game from images or PDFs of its pages and copies, in any order.

    The result is always a legal game; check `complete` and each move's `flagged`. `fixes` pins moves, as in
    `{"23w": "Nf3"}`. `corners` are the grid's in the image's pixels, clockwise from the writer's top left.
    `ask(record, move, complaint)` is called for each doubt in turn, and returns the move that was played, or
    None to stop asking; `complaint` says why its last answer was refused. `normalize` turns an Othello game
    to start at f5; `fixes` still name the squares as written. Raises a ScoresheetError.
    """
    if engine not in ENGINES:
        raise OptionError(f"unknown engine {engine!r}", remedy=f"choose from {', '.join(ENGINES)}")
    form = None
    if template is not None:
        from scoresheet.forms.template import load_template

        form = load_template(template)
    if game is not None:
        check_language(get_game(game), language)
    places = _page_places([images] if isinstance(images, str | PathLike) else list(images))
    if corners is not None and len(places) > 1:
        raise OptionError("corners describe one page", remedy="give one image with them")
    names = _names(players, pairings, round)

    def scan(place: tuple[Path, int], game: str | None = game) -> tuple[Page, PageReading | NoGridError]:
        page = load_page(*place)
        points = None if corners is None else [(x * page.scale, y * page.scale) for x, y in corners]
        try:
            return page, scan_page(
                page, game=game, engine=engine, template=form, corners=points, players=names
            )
        except NoGridError as error:
            return page, error

    with ThreadPoolExecutor(min(_PAGES_AT_ONCE, thread_count())) as workers:
        results = workers.map(scan, places)
        prepare()
        outcomes = list(results)
    # A page whose code is lost was taken for chess, but another page's code may know better.
    codes = [one.game if isinstance(one, PageReading) and one.identity else None for _, one in outcomes]
    if game is None and (coded := next(filter(None, codes), "chess")) != "chess":
        each = zip(places, outcomes, codes, strict=True)
        outcomes = [outcome if code else scan(place, coded) for place, outcome, code in each]
    scanned = [(page, sheet) for page, sheet in outcomes if isinstance(sheet, PageReading)]
    failures = [(page, error) for page, error in outcomes if isinstance(error, NoGridError)]
    record = None
    try:
        if not scanned:
            raise failures[0][1]
        sheets = [sheet for _, sheet in scanned]
        record = _with_faults(_corrected(scanned, game, language, fixes or {}, ask), scanned, failures)
    finally:
        if debug is not None:
            _draw(Path(debug), [*scanned, *((page, None) for page, _ in failures)], record)
    listed = []
    if pairings is not None:
        from scoresheet.pairings import read_pairings

        listed = read_pairings(pairings, round, sides=get_game(record.game).sides)
    given = {"Round": str(round)} if round is not None else {}
    record = tag_record(record, sheets, tags=given | dict(tags or {}), pairings=listed)
    return get_game(record.game).normalize(record) if normalize else record


def _page_places(images: Sequence[File]) -> list[tuple[Path, int]]:
    if not images:
        raise OptionError("no image was given")
    places: list[tuple[Path, int]] = []
    for path in dict.fromkeys(map(Path, images)):
        places += [(path, index) for index in range(count_pages(path))]
        if len(places) > MOST_PAGES:
            raise LimitError(
                f"more than {MOST_PAGES} pages cannot be one game",
                source=path,
                remedy="use `scoresheet ingest`",
            )
    return places


def _names(players: File | None, pairings: File | None, round: int | None) -> list[str]:
    if players is None and pairings is None:
        return []
    from scoresheet.pairings import player_names, read_pairings, read_players

    paired = player_names(read_pairings(pairings, round)) if pairings is not None else []
    return read_players(players) if players is not None else paired


def _corrected(
    scanned: Sequence[tuple[Page, PageReading]],
    asked: str | None,
    language: str | None,
    fixes: Mapping[str, str],
    ask: Ask | None,
) -> GameRecord:
    sheets = [sheet for _, sheet in scanned]
    check_one_game(sheets)
    first = next((sheet for sheet in sheets if sheet.identity), sheets[0])
    game = get_game(first.game)
    if asked is not None and get_game(asked) is not game:
        raise OptionError(
            f"the sheet's code says {game.name}, not {asked}",
            source=first.evidence.source,
            remedy="leave out --game",
        )
    pinned = {game.ply(label): move for label, move in fixes.items()}
    try:
        correction = Correction(game, [sheet.evidence for sheet in sheets], check_language(game, language))
        record = correction.search(pinned)
    except NoMovesError as error:
        for page, sheet in scanned:
            fault = grid_fault(page.grey, sheet.grid) if any(sheet.evidence.readings) else None
            if fault := fault or picture_fault(page.grey):
                raise NoMovesError(f"no game can be read: {fault}", source=page.source) from error
        raise
    return settle_doubts(correction, record, pinned, language, ask) if ask else record


def _with_faults(
    record: GameRecord,
    scanned: Sequence[tuple[Page, PageReading]],
    failures: Sequence[tuple[Page, NoGridError]],
) -> GameRecord:
    """Say what was wrong with the pictures. A page that was lost may have held the end of the game."""
    lost = [str(error) for page, error in failures if not is_blank(page.grey)]
    faults = [
        f"{page.source}: {fault}" for page, sheet in scanned if (fault := grid_fault(page.grey, sheet.grid))
    ]
    ended = get_game(record.game).result([move.move for move in record.moves]) is not None
    return replace(
        record, complete=record.complete and (ended or not lost), warnings=(*record.warnings, *lost, *faults)
    )


def _draw(folder: Path, pages: Sequence[tuple[Page, PageReading | None]], record: GameRecord | None) -> None:
    from scoresheet.reading.overlay import draw_page

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"cannot be made a folder ({error.strerror})", source=folder) from error
    for index, (page, sheet) in enumerate(pages):
        write_atomically(folder / f"debug-{index + 1}.png", draw_page(page, sheet, record, index))
