"""A sheet's layout, read from TOML. templates/chess.toml explains the keys."""

from __future__ import annotations

import difflib
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn

from scoresheet.errors import TemplateError
from scoresheet.files.shipped import shipped_folder
from scoresheet.files.text import Decoder, read_bytes
from scoresheet.forms import code
from scoresheet.forms.geometry import Box, Kind, Table
from scoresheet.games import get_game

FORMAT = 1
PAPERS_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "a5": (148.5, 210.0)}
"""A5 is taken as exactly half of A4, so that two lie side by side on it."""
COLUMNS = ("number", "move", "time", "blank")
_MAX_BYTES = 100_000
_MAX_HEADER_ROWS = 6


@dataclass(frozen=True)
class GridPlan:
    """The ruled part, in proportions."""

    kind: Kind
    blocks: int
    rows: int
    columns: tuple[str, ...]
    widths: tuple[float, ...]
    gap: float
    """Between blocks, on the scale of `widths`."""
    place: Box | None
    """Where a foreign form has its table, as shares of the paper's width and height."""
    discs: Mapping[str, str]
    """A diagram's starting position: square -> colour."""

    def table(self, box: Box) -> Table:
        """The plan, stretched over a box."""
        if self.kind == "diagram":
            return Table(self.kind, box, self.blocks, self.rows)
        unit = box.width / (self.blocks * sum(self.widths) + (self.blocks - 1) * self.gap)
        moves = tuple(
            (unit * sum(self.widths[:index]), unit * self.widths[index])
            for index, column in enumerate(self.columns)
            if column == "move"
        )
        return Table(self.kind, box, self.blocks, self.rows, unit * self.gap, moves)


@dataclass(frozen=True)
class Template:
    """A checked template, with the settings for one paper size applied."""

    source: str
    game: str
    sides: tuple[str, ...]
    """The tag names of the two players, in the order of play."""
    grid: GridPlan
    header: tuple[tuple[tuple[str, float], ...], ...]
    """Rows of fields: a tag and its share of the row."""
    result: str
    signatures: tuple[str, ...]
    pages: int
    margin: float
    colour: str
    hint: str
    piece_key: bool
    type_scale: float
    labels: Mapping[str, Mapping[str, str]]
    """Language -> label -> text. The language "" holds for all."""


def template_names(game: str | None = None) -> list[str]:
    """The built-in templates: all, or those of one game, with its standard template first."""
    names = sorted(path.stem for path in shipped_folder("templates").glob("*.toml"))
    if game is None:
        return names
    game = get_game(game).name
    return [game, *(name for name in names if name != game and load_template(name).game == game)]


def template_text(name: str | PathLike[str], decoder: Decoder | None = None) -> str:
    """The TOML of a built-in template, or else of a file."""
    if name in template_names():
        return (shipped_folder("templates") / f"{name}.toml").read_text(encoding="utf-8")
    if not Path(name).is_file():
        raise TemplateError(
            "no such template", source=name, remedy=f"give a file or one of {', '.join(template_names())}"
        )
    return (decoder or Decoder()).decode(read_bytes(Path(name), _MAX_BYTES), str(name))


def load_template(
    name: str | PathLike[str], paper: str = "a4", *, decoder: Decoder | None = None
) -> Template:
    """Raises TemplateError, naming the key, for any mistake, even one in the settings for another paper."""
    try:
        document = tomllib.loads(template_text(name, decoder))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise TemplateError(f"not valid TOML: {error}", source=name) from error
    top = _Keys(str(name), "", document)
    top.number("format", FORMAT, FORMAT, FORMAT)
    base = top.table("grid")
    grid = _grid(base)
    papers = top.table("paper")
    for size in PAPERS_MM:
        settings = papers.table(size)
        sized = _grid(_Keys(top.source, settings.prefix, {**base.values, **settings.values}))
        grid = sized if size == paper else grid
    papers.finish()
    template = _template(top, grid)
    top.finish()
    if not base.values:
        top.fail(
            "grid", "is missing or empty", "`scoresheet print --show-template` shows a template to start from"
        )
    return template


def _template(top: _Keys, grid: GridPlan) -> Template:
    sides = top.choices("sides", code.SIDES, ("White", "Black"))
    if len(sides) != 2 or sides[0] == sides[1]:
        top.fail("sides", "must name two different sides")
    game = top.choice("game", code.GAMES)
    # The first column always has the first mover's moves.
    black_first = get_game(game).sides[0] == "Black"
    sides = tuple(sorted(sides, key=lambda side: (side == "Black") != black_first))
    colour = top.text("colour", "#1f3a5f")
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        top.fail("colour", f'must be like "#1f3a5f", not "{colour}"')
    signatures = top.choices("signatures", (*sides, "Arbiter"), sides)
    labels = _labels(top.table("labels"))
    piece_key = top.flag("piece_key")
    if piece_key and game != "chess":
        top.fail("piece_key", "is only for chess")
    return Template(
        source=top.source,
        game=game,
        sides=sides,
        grid=grid,
        header=_header(top, sides, [label for texts in labels.values() for label in texts]),
        result=top.choice("result", ("circle", "write")),
        signatures=tuple(dict.fromkeys(signatures)),
        pages=top.whole("pages", 1, 1, code.MAX_PAGES),
        margin=top.number("margin", 8, 4, 25),
        colour=colour,
        hint=top.text("hint", ""),
        piece_key=piece_key,
        type_scale=top.number("type_scale", 1, 1, 1.5),
        labels=labels,
    )


def _grid(keys: _Keys) -> GridPlan:
    diagram = keys.choice("kind", ("list", "diagram")) == "diagram"
    columns = keys.choices("columns", COLUMNS, ("number", "move", "move"))
    if columns.count("move") != 2:
        keys.fail("columns", 'must hold "move" twice, once for each side')
    widths = keys.numbers("widths", len(columns), 0.01, 1000)
    place = keys.numbers("place", 4, 0, 1)
    if place and not (place[0] < place[2] and place[1] < place[3]):
        keys.fail("place", "must be the left, top, right and bottom edges, in that order")
    discs = keys.table("discs")
    plan = GridPlan(
        kind="diagram" if diagram else "list",
        blocks=keys.whole("blocks", 8 if diagram else 2, 1, code.MAX_BLOCKS),
        rows=keys.whole("rows", 8 if diagram else 30, 1, code.MAX_ROWS),
        columns=columns,
        widths=widths or tuple(4.0 if column == "move" else 1.0 for column in columns),
        gap=keys.number("gap", 0, 0, 1000),
        place=Box(place[0], place[1], place[2] - place[0], place[3] - place[1]) if place else None,
        discs={square: discs.choice(square, ("black", "white")) for square in discs.values},
    )
    squares = {f"{file}{rank + 1}" for file in "abcdefghij"[: plan.blocks] for rank in range(plan.rows)}
    for square in sorted(plan.discs.keys() - (squares if diagram else set())):
        discs.fail(square, "is not a square of a diagram")
    keys.finish()
    return plan


def _header(top: _Keys, sides: Sequence[str], own: list[str]) -> tuple[tuple[tuple[str, float], ...], ...]:
    rows = top.get("header", [{"Event": 3, "Date": 2}, {"Round": 1, "Board": 1}, *({s: 1} for s in sides)])
    if not isinstance(rows, list) or not all(isinstance(row, dict) and row for row in rows):
        top.fail("header", "must be a list of rows such as { Event = 3, Date = 1 }")
    if len(rows) > _MAX_HEADER_ROWS:
        top.fail("header", f"may have at most {_MAX_HEADER_ROWS} rows")
    header = []
    for number, row in enumerate(rows, 1):
        keys = _Keys(top.source, f"header[{number}].", row)
        for tag in row:
            if tag not in (*code.NAMES, *own):
                keys.fail(
                    tag, "is not a known tag and has no entry in [labels]", _suggestion(tag, code.NAMES)
                )
            if any(tag in earlier for earlier in rows[: number - 1]):
                keys.fail(tag, "is in the header twice")
        header.append(tuple((tag, keys.number(tag, 1, 0.01, 1000)) for tag in row))
    return tuple(header)


def _labels(keys: _Keys) -> dict[str, dict[str, str]]:
    labels: dict[str, dict[str, str]] = {"": {}}
    for name, value in keys.values.items():
        if isinstance(value, dict):
            language = keys.table(name)
            labels[name] = {label: language.text(label, "") for label in value}
        else:
            labels[""][name] = keys.text(name, "")
    return labels


def _suggestion(word: str, known: Sequence[str]) -> str:
    close = difflib.get_close_matches(word, known, n=1)
    return f"did you mean {close[0]}?" if close else ""


class _Keys:
    """One TOML table. Each getter checks its value, and `finish` reports a key that nobody asked for."""

    def __init__(self, source: str, prefix: str, values: dict[str, Any]) -> None:
        self.source, self.prefix, self.values = source, prefix, values
        self._asked: list[str] = []

    def fail(self, key: str, problem: str, remedy: str = "") -> NoReturn:
        raise TemplateError(code.plain(f"{self.prefix}{key} {problem}"), source=self.source, remedy=remedy)

    def finish(self) -> None:
        for key in self.values:
            if key not in self._asked:
                self.fail(key, "is not a known key", _suggestion(key, self._asked))

    def get(self, key: str, default: object) -> Any:
        self._asked.append(key)
        return self.values.get(key, default)

    def table(self, key: str) -> _Keys:
        if not isinstance(value := self.get(key, {}), dict):
            self.fail(key, f"must be a table, as in [{self.prefix}{key}]")
        return _Keys(self.source, f"{self.prefix}{key}.", value)

    def text(self, key: str, default: str) -> str:
        if not isinstance(value := self.get(key, default), str):
            self.fail(key, f"must be text in quotes, not {value!r}")
        return value

    def flag(self, key: str) -> bool:
        if not isinstance(value := self.get(key, False), bool):
            self.fail(key, f"must be true or false, not {value!r}")
        return value

    def choice(self, key: str, allowed: Sequence[str]) -> str:
        """The first allowed value is the default."""
        if (value := self.text(key, allowed[0])) not in allowed:
            self.fail(key, f"must be one of {', '.join(allowed)}, not {value!r}")
        return value

    def choices(self, key: str, allowed: Sequence[str], default: Sequence[str]) -> tuple[str, ...]:
        values = self.get(key, list(default))
        if not isinstance(values, list) or any(value not in allowed for value in values):
            self.fail(key, f"must be a list of {', '.join(allowed)}, not {values!r}")
        return tuple(values)

    def number(self, key: str, default: float, low: float, high: float) -> float:
        if not _between(value := self.get(key, default), low, high):
            wanted = f"a number from {low} to {high}" if low < high else low
            self.fail(key, f"must be {wanted}, not {value!r}")
        return float(value)

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        if not _between(value := self.get(key, default), low, high) or value % 1:
            self.fail(key, f"must be a whole number from {low} to {high}, not {value!r}")
        return int(value)

    def numbers(self, key: str, count: int, low: float, high: float) -> tuple[float, ...]:
        """Empty where the key is absent."""
        if (values := self.get(key, None)) is None:
            return ()
        if not isinstance(values, list) or [_between(v, low, high) for v in values] != [True] * count:
            self.fail(key, f"must be a list of {count} numbers from {low} to {high}, not {values!r}")
        return tuple(map(float, values))


def _between(value: Any, low: float, high: float) -> bool:
    return type(value) in (int, float) and bool(low <= value <= high)
