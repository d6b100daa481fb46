"""Pairings from a table as pairing programs write it, or as an organiser types it."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from scoresheet.errors import PairingsError
from scoresheet.event.formats.by_player import as_games, without_lists
from scoresheet.event.formats.columns import (
    IDS,
    SIDES,
    count_labels,
    find_columns,
    find_match,
    heads_a_list,
    meaning,
)
from scoresheet.event.formats.headings import Heading, read_heading, read_tab
from scoresheet.event.formats.ids import national_id
from scoresheet.event.formats.names import (
    full_name,
    is_player,
    is_title,
    player_details,
)
from scoresheet.event.formats.pairing import (
    Numbering,
    Pairing,
    board_number,
    full_date,
    known,
    listed_points,
    listed_result,
    no_result,
    whole_number,
)
from scoresheet.event.formats.rows import Row, Table
from scoresheet.event.formats.scores import written_points, written_result
from scoresheet.event.formats.sections import Part, with_sections
from scoresheet.event.formats.teams import in_match, match_result
from scoresheet.tags.dates import find_date

_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_COLOURS_NOTE = "the table gives no colours, so the player named first has Black"
_BOARDS_NOTE = "the list gives no boards, so they are numbered in its own order"
_LIKE_A_NAME = re.compile(r"[^\W\d_]+(?:[ .'-]+[^\W\d_]+)+\.?")


class NoColumnsError(PairingsError):
    """The file may be anything else, such as a list of players."""


def read_tables(tables: Sequence[Table], source: str, dated: bool, first: str) -> list[Pairing]:
    """`dated` is false when the caller has the date from elsewhere. `first` is the side that moves first."""
    cells = (cell for table in tables for row in table.rows for cell in row.cells)
    dates = [date for cell in cells for date in re.findall(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]\d\d", cell)]
    # One date such as 25/03/2025 settles the order of day and month for the whole file.
    days = {place for date in dates for place, part in enumerate(date) if int(part) > 12}
    day_first = 0 in days if len(days) == 1 else None
    for table in tables:
        _check_labels_calculated(table)
    # Beside a table of the boards, a list by player would give every game again.
    by_board = [without_lists(table) for table in tables]
    tables = by_board if _has_labels(by_board) else [as_games(table) for table in tables]
    if not _has_labels(tables):
        raise NoColumnsError(
            "is not PGN or TRF, and no row labels two columns White and Black",
            source=source,
            remedy="add such a row"
            + ", or unhide its columns" * any(table.hides_columns for table in tables),
        )
    readers = [_Reader(table, number, dated, day_first, first) for number, table in enumerate(tables)]
    pairings = with_sections([part for reader in readers for part in reader.parts])
    if not pairings and any(row.hidden and any(row.cells) for table in tables for row in table.rows):
        raise PairingsError("has no games without its hidden rows", source=source, remedy="unhide them")
    # Worksheets often leave the event to the first of them.
    named = next((one.tags for one in pairings if "Event" in one.tags), {})
    shared = {tag: named[tag] for tag in ("Event", "Site", "TimeControl") if tag in named}
    return [one if "Event" in one.tags else replace(one, tags={**shared, **one.tags}) for one in pairings]


def _has_labels(tables: Sequence[Table]) -> bool:
    return any(find_columns(row.cells) or find_match(row.cells) for table in tables for row in table.rows)


def _check_labels_calculated(table: Table) -> None:
    """A worksheet that only mirrors another has formulas even for its labels, and would pass for empty."""
    for row in table.rows:
        if count_labels(row.cells) > 1:
            return
        if len(row.uncalculated) > 1 and not (row.hidden or any(row.cells)):
            row.check_calculated()


class _Reader:
    """Takes one table's rows in order. Titles, headings and column labels hold for the rows below them.

    A hidden row gives no game. Within a table it still heads the rows below, as a filter hides headings too.
    """

    def __init__(self, table: Table, number: int, dated: bool, day_first: bool | None, first: str) -> None:
        self.parts: list[Part] = []
        self._first = first
        self._table, self._number, self._dated, self._day_first = table, number, dated, day_first
        tab = read_tab(table.tab)
        self._context = known({"Round": tab.round, "Section": tab.section})
        self._tab_name = self._name = tab.before
        self._labels: tuple[str, ...] = ()
        self._columns: dict[str, int] = {}
        self._teams: tuple[str, str] | None = None
        self._boards = 0
        self._is_counted = table.ordered
        """Whether a game's place in the table can stand for its board."""
        self._unread: tuple[Row, list[int]] | None = None
        """The first row that may head the games to come, and its columns whose formulas have no value."""
        for row in table.rows:
            if not row.hidden:
                self._read(row)
            elif self._labels and not heads_a_list(row.cells):
                with suppress(PairingsError):
                    self._read(replace(row, uncalculated={}))

    def _read(self, row: Row) -> None:
        if match := find_match(row.cells):
            (self._columns, self._teams), self._labels = match, row.cells
        elif (columns := find_columns(row.cells, self._first)) and not self._has_numbered_players(row.cells):
            self._columns, self._teams, self._labels = columns, None, row.cells
            row.check_calculated()
        elif heads_a_list(row.cells):
            self._columns = {}
        elif (any(row.cells) or row.uncalculated) and not self._read_game(row):
            self._read_title(row)
            unread = [at for at in row.uncalculated if not self._columns or at <= max(self._columns.values())]
            self._unread = self._unread or ((row, unread) if unread else None)

    def _has_numbered_players(self, cells: Sequence[str]) -> bool:
        """Below a heading, `Player 3, Player 4` is a game and not another heading."""
        lettered = [cell for cell in cells if meaning(cell)]
        return bool(self._columns) and cells != self._labels and all(cell[-1].isdigit() for cell in lettered)

    def _read_title(self, row: Row) -> None:
        cells = list(dict.fromkeys(cell for cell in row.cells if cell))
        text = " ".join(cells)
        label, _, value = text.partition(":") if len(cells) != 2 else (cells[0], "", cells[1])
        if _names_a_time_control(cells) and cells[0].partition(":")[2]:
            # In `Time control: 40/90, SD/30;+30` the separator is part of the value.
            label, _, value = f"{self._table.separator} ".join(cells).partition(":")
        tag, heading = meaning(label), read_heading(text)
        # Each section may have a time control of its own.
        if value.strip() and (tag == "TimeControl" or (tag in ("Event", "Site") and not self._labels)):
            self._context[tag] = value
        elif tag == "Date" and not heading.round:
            date = find_date(value)
            # An event's first and last day are no round's date.
            self._context[tag] = self._date(date, row) if not find_date(value.replace(date, "", 1)) else ""
        else:
            title = heading.before == text  # its cells were parted at its commas
            self._take(replace(heading, before=", ".join(cells)) if title else heading, row)

    def _take(self, heading: Heading, row: Row) -> None:
        self._start("Round", heading.round)
        self._start("Section", heading.section)
        if heading.date:
            self._context["Date"] = self._date(heading.date, row)
        if heading.before and not self._labels and not read_heading(heading.before).section:
            self._context.setdefault("Event", heading.before)
        if words := heading.after or heading.before:
            self._name = words if self._labels or not self._tab_name else self._tab_name

    def _start(self, tag: str, value: str) -> None:
        """Go on to a round or a section, if it is another."""
        if value and value != self._context.get(tag):
            self._boards = 0
            if tag == "Round" and tag in self._context and self.parts:
                self._context.pop("Date", None)
            self._context[tag] = value

    def _read_game(self, row: Row) -> bool:
        """Whether the row belongs to the table, as a game or a bye."""
        cells = row.cells
        values = {tag: cells[at] if at < len(cells) else "" for tag, at in self._columns.items()}
        players = [values.get(side, "") for side in SIDES]
        row.check_calculated(self._columns.get(side) for side in SIDES)
        if not all(map(is_player, players)) or not any(map(str.isalpha, "".join(players))):
            heading = read_heading(" ".join(filter(None, cells)))
            return any(players) and not (heading.round or heading.section or _names_a_time_control(cells))
        if len(set(filter(None, cells))) == 1:
            return False  # a heading that was merged across the table
        written = (
            match_result(cells, self._columns)
            if self._teams
            else written_result(cells, self._labels, self._columns, self._first)
        )
        self._check_separators(row, values, written)
        self._check_calculated(row)
        place = self._place(values, row)
        # A number in front may be the board, under a label that we do not know.
        leading = "" if 0 in self._columns.values() else whole_number(cells[0])
        self._is_counted &= not row.hidden and (leading or place["Board"]) == place["Board"]
        if row.hidden:
            return True
        tags = self._context | {tag: value for tag, value in values.items() if value} | place
        for side in SIDES:
            tags = self._with_player(tags, side, cells)
        numbering = Numbering.COUNTED if self._is_counted else Numbering.GUESSED
        pairing = Pairing(
            known({tag: value for tag, value in tags.items() if "Result" not in tag}),
            listed_result(written),
            Numbering.GIVEN if values.get("Board") else numbering,
            notes=tuple(self._notes(values, written)),
            points=written_points(written, values, self._columns, self._first),
        )
        if not self.parts or self.parts[-1].name != self._name:
            self.parts.append(Part(row.where, self._number, self._name))
        self.parts[-1].pairings.append(in_match(pairing, self._teams, players[0]) if self._teams else pairing)
        return True

    def _with_player(self, tags: dict[str, str], side: str, cells: Sequence[str]) -> dict[str, str]:
        """With what a player's cell, and an unlabelled title before it, say. A column of its own wins."""
        details = player_details(tags[side])
        before = self._columns[side] - 1
        if before >= 0 and before not in self._columns.values() and is_title(cells[before]):
            details["Title"] = cells[before]
        tags = {side + ending: value for ending, value in details.items()} | tags
        tags[side] = full_name(details[""], tags.pop(f"{side}Given", ""))
        tags[f"{side}Title"] = tags.get(f"{side}Title", "").upper()
        labelled, unsure = (tags.pop(side + label, "") for label in IDS)
        tags[f"{side}NationalId"] = national_id(labelled, unsure, tags.get(f"{side}FideId", ""))
        return tags

    def _notes(self, values: dict[str, str], written: str) -> Iterator[str]:
        if not (self._is_counted or values.get("Board")):
            yield _BOARDS_NOTE
        if self._first == "Black" and "Black" not in map(meaning, self._labels):
            yield _COLOURS_NOTE
        if re.search(r"[1-9]|\w{3}", written) and not (listed_result(written) or listed_points(written)):
            yield no_result(written)

    def _check_calculated(self, row: Row) -> None:
        """Of a game's row, the columns that are read; and whatever may be its title or heading."""
        if self._unread and not row.hidden:
            self._unread[0].check_calculated(self._unread[1])
        row.check_calculated(self._columns.values())
        if self._teams:
            row.check_calculated(range(self._columns["Black"], len(row.cells)))

    def _check_separators(self, row: Row, values: dict[str, str], written: str) -> None:
        """A separator in a name without quotes round it pushes every later cell under the wrong label."""
        width = max(at for at, label in enumerate(self._labels) if label) + 1
        surplus, separator = any(row.cells[len(self._labels) :]), self._table.separator
        result, last_name = values.get("Result", ""), max(self._columns[side] for side in SIDES)
        # A row that leaves out its empty result has room for one cell too many.
        is_full = separator == "," and result.istitle() and _LIKE_A_NAME.fullmatch(result)
        if (
            separator not in (",", ";")
            or self._teams
            or not (row.cells[len(self._labels) :] or any(row.cells[width:]) or is_full)
            or (is_full and listed_result(written))
        ):
            return
        if listed_result(written) and self._columns.get("Result", 0) > last_name:
            return
        figures = [result, *(values.get(f"{side}Elo", "") for side in SIDES)]
        pushed = any(re.search(r"[^\W\d]", cell) for cell in figures if not re.match("(?i)unr|\\d", cell))
        # Names seldom hold semicolons, so there a further cell is likelier a remark.
        if pushed or (surplus and separator == ","):
            raise PairingsError(
                f"has {len(row.cells)} cells for {width} columns"
                if len(row.cells) > width
                else f"has {result!r} for a result",
                source=row.where,
                remedy='put quotes round a name that holds a comma: "Player, A"',
            )

    def _place(self, values: dict[str, str], row: Row) -> dict[str, str]:
        """The row's own board, section, round and date. All but the board hold until the next is given."""
        if written := values.get("Round"):
            if not (round := whole_number(written) or read_tab(written).round):
                raise PairingsError(
                    f"{written!r} is not a round", source=row.where, remedy="write its number"
                )
            self._start("Round", round)
        self._start("Section", values.get("Section", ""))
        if values.get("Date"):
            self._context["Date"] = self._date(values["Date"], row)
        self._boards += not row.hidden
        board = board_number(player_details(values.get("Board") or str(self._boards))[""])
        if board is None:
            raise PairingsError(
                f"{values['Board']!r} is not a board",
                source=row.where,
                remedy="write it as text, like 12 or 1.2",
            )
        return {"Board": board, **{tag: self._context.get(tag, "") for tag in ("Round", "Date")}}

    def _date(self, text: str, row: Row) -> str:
        if not self._dated:
            return ""
        if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):  # a spreadsheet's date that lost its format
            return f"{_SPREADSHEET_EPOCH + datetime.timedelta(int(text[:5])):%Y.%m.%d}"
        return full_date(text, row.where, self._day_first)


def _names_a_time_control(cells: Sequence[str]) -> bool:
    return meaning(next(filter(None, cells), "").partition(":")[0]) == "TimeControl"
