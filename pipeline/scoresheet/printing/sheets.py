"""Scoresheets as a PDF: blank, headed from pairings, or with a finished game written out."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path

from scoresheet.errors import OptionError
from scoresheet.event.formats import Pairing
from scoresheet.files.output import check_outputs, write_atomically
from scoresheet.files.text import Decoder, read_bytes
from scoresheet.forms.code import MAX_PAGES, carries
from scoresheet.forms.labels import labels_for, piece_letters
from scoresheet.forms.layout import lay_out
from scoresheet.forms.template import PAPERS_MM, Template, load_template
from scoresheet.games import get_game
from scoresheet.games.loading import game_named_in
from scoresheet.printing.entries import Entry, draw_entry, sheet_code, sublines_for
from scoresheet.printing.fonts import Typesetter
from scoresheet.printing.form import Form
from scoresheet.printing.imposition import Sheet, impose
from scoresheet.printing.logo import load_logo
from scoresheet.printing.pdf import Layer, render
from scoresheet.printing.selection import finished_games, given_tags, on_boards, paired_games

File = str | PathLike[str]
_Forms = Callable[[Mapping[str, str]], Form]
"""The form for a game's tags, with room for its teams and for the diagram of a set-up position."""
MAX_PRINTED_PAGES = 10_000
_MAX_COUNTS = {"copies": 1000, "pages": MAX_PAGES, "round": 999}


@dataclass(frozen=True)
class Printout:
    """A PDF of `pages` pages that holds `sheets` players' sheets. `warnings` are for whoever prints it."""

    pdf: bytes
    sheets: int
    pages: int
    warnings: tuple[str, ...] = ()


def print_sheets(
    output: File | None = None,
    *,
    game: str | None = None,
    template: File | None = None,
    paper: str = "a4",
    pairings: File | Sequence[File] | Sequence[Pairing] | None = None,
    round: int | None = None,
    boards: str | None = None,
    from_pgn: File | None = None,
    tags: Mapping[str, str] | None = None,
    copies: int | None = None,
    pages: int | None = None,
    duplex: bool = False,
    two_up: bool = False,
    clock: bool = False,
    language: str = "en",
    logo: File | None = None,
    fonts: Sequence[File] = (),
    encoding: str | None = None,
) -> Printout:
    """Draw sheets, and write them to `output` if it is given. The options are those of `scoresheet print`.

    Raises a ScoresheetError, leaving an existing output as it was, for anything that cannot be printed.
    """
    target = None if output is None else Path(output)
    paired, listed = _files_and_pairings(pairings)
    check_outputs([target], [Path(file) for file in (template, *paired, from_pgn, logo, *fonts) if file])
    _check_options(bool(paired or listed), from_pgn, boards, copies=copies, pages=pages, round=round)
    decoder = Decoder(encoding)
    if from_pgn and not (game or template) and Path(from_pgn).is_file():  # A pipe is read only once.
        game = game_named_in(decoder.decode(read_bytes(Path(from_pgn)), str(Path(from_pgn))))
    size, design = _page(paper.lower(), two_up, game, template, decoder)
    given = given_tags({**({"Round": str(round)} if round else {}), **(tags or {})}, design)
    language = "zh" if language.lower() == "chinese" else language.lower()  # as `read` names that notation
    forms = _forms(design, size, language, clock, logo, fonts)
    form = forms(given)
    games, warnings = [Entry({})], list[str]()
    if paired:
        games, warnings = paired_games(paired, round, boards, design, given.get("Date"), decoder)
    elif listed:
        games, warnings = on_boards(listed, boards)
    elif from_pgn is not None:
        games = finished_games(Path(from_pgn), round, design, language, decoder)
        if "FEN" in given:
            raise OptionError("a finished game has its own start", remedy="put the FEN tag in its file")
    pages = pages or (2 if duplex else 1 if pairings or from_pgn else design.pages)
    copies = copies or (2 if pairings or (two_up and not from_pgn) else 1)
    # Two copies of a known game are one for each player.
    owners = [0, 1] if pairings and copies == 2 else [None] * copies
    entries = [_entries(forms, first, given, owner, pages) for first in games for owner in owners]
    if sum(map(len, entries)) > MAX_PRINTED_PAGES:
        raise OptionError(
            f"that is more than {MAX_PRINTED_PAGES:,} pages", remedy="print fewer boards or copies at once"
        )
    sides = impose(_draw(forms, entries, warnings), size, design.margin, two_up=two_up, duplex=duplex)
    title = entries[0][0].tags.get("Event", form.labels["title"])
    pdf = render(sides, (size[0] * (2 if two_up else 1), size[1]), title)
    if missing := "".join(sorted(form.setter.missing)):
        warnings.append(f"no font has {missing!r}, so Latin letters stand in; give one that has with --font")
    if target is not None:
        write_atomically(target, pdf)
    return Printout(pdf, len(entries), len(sides), (*decoder.notes, *warnings))


def _files_and_pairings(
    given: File | Sequence[File] | Sequence[Pairing] | None,
) -> tuple[list[Path], list[Pairing]]:
    items = [given] if isinstance(given, str | PathLike) else given or ()
    files = [Path(one) for one in items if not isinstance(one, Pairing)]
    return files, [one for one in items if isinstance(one, Pairing)]


def _check_options(pairings: bool, from_pgn: File | None, boards: str | None, **counts: int | None) -> None:
    if pairings and from_pgn is not None:
        raise OptionError("--pairings and --from-pgn cannot be used together", remedy="give one")
    if boards is not None and not pairings:
        raise OptionError("--boards chooses among pairings", remedy="give --pairings too")
    for name, count in counts.items():
        if count is not None and not 1 <= count <= _MAX_COUNTS[name]:
            raise OptionError(f"--{name} must be from 1 to {_MAX_COUNTS[name]}, not {count}")


def _page(
    paper: str, two_up: bool, game: str | None, name: File | None, decoder: Decoder
) -> tuple[tuple[float, float], Template]:
    """The size of one sheet, and the template with its settings for that size."""
    if paper not in PAPERS_MM:
        raise OptionError(f"{paper!r} is not a known paper", remedy=f"choose from {', '.join(PAPERS_MM)}")
    size = PAPERS_MM[paper]
    if two_up and paper != "a5":
        size, paper = (size[1] / 2, size[0]), "a5"
    game = None if game is None else get_game(game).name
    template = load_template(name or game or "chess", paper, decoder=decoder)
    if game not in (None, template.game):
        raise OptionError(f"{name} is a template for {template.game}, not {game}", remedy="leave out --game")
    return size, template


def _forms(
    template: Template,
    size: tuple[float, float],
    language: str,
    clock: bool,
    logo: File | None,
    fonts: Sequence[File],
) -> _Forms:
    labels = labels_for(template, language)
    setter = Typesetter(language, [Path(font) for font in fonts])
    picture = None if logo is None else load_logo(Path(logo))
    aspect = picture.width / picture.height if picture else None

    def label_width(tag: str, type_size: float) -> float:
        return setter.width(labels.get(tag, tag), type_size)

    @cache
    def form(set_up: bool, sublines: frozenset[str] = frozenset()) -> Form:
        layout = lay_out(
            template,
            size,
            label_width,
            clock=clock,
            logo_aspect=aspect,
            set_up=set_up,
            sublines=sorted(sublines),
        )
        return Form(template, layout, labels, piece_letters(language), setter, picture)

    return lambda tags: form("FEN" in tags, sublines_for(form("FEN" in tags), tags))


def _entries(
    forms: _Forms, first: Entry, given: Mapping[str, str], copy: int | None, pages: int
) -> list[Entry]:
    tags = {**first.tags, **given}
    table, game = forms(tags).layout.geometry.table, get_game(forms(tags).template.game).starting_from(tags)
    if "FEN" in tags and not carries("FEN", tags["FEN"]):
        raise OptionError(f"the FEN tag {tags['FEN']!r} counts too many moves", remedy="keep to 999")
    needed = math.ceil(len(first.moves) / (2 * table.blocks * table.rows))
    if needed > MAX_PAGES:
        raise OptionError(
            f"a game of {len(first.moves)} plies needs more than {MAX_PAGES} pages of this form"
        )
    count = 1 if table.kind == "diagram" else max(pages, needed)
    return [Entry(tags, page, copy, first.moves, game.plies_before // 2) for page in range(1, count + 1)]


def _draw(forms: _Forms, entries: list[list[Entry]], warnings: list[str]) -> list[Sheet]:
    blank = cache(lambda form, first_number, fen: Layer(form.draw(first_number, fen)))
    left_out: set[str] = set()

    def layers(entry: Entry) -> tuple[Layer, Layer]:
        form = forms(entry.tags)
        code, dropped = sheet_code(form, entry)
        left_out.update(dropped)
        return blank(form, code.first_number, entry.tags.get("FEN")), Layer(draw_entry(form, entry, code))

    sheets: list[Sheet] = [[layers(entry) for entry in sheet] for sheet in entries]
    if left_out:
        warnings.append(
            f"no room in some sheets' codes for {', '.join(sorted(left_out))}; give those when reading"
        )
    return sheets
