"""Pairings from a table as Swiss-Manager and Chess-Results write it, or as an organiser types it."""

import datetime
import re
from collections.abc import Sequence

from scoresheet.errors import PairingsError
from scoresheet.pairings.columns import find_columns, find_match, meaning
from scoresheet.pairings.pairing import Pairing, board_number, full_date, is_player, known, whole_number
from scoresheet.pairings.spreadsheet import Row
from scoresheet.tags import parse_result

_ROUND = r"(?:round|runde|ronde|ronda|rodada|turno|runda|kolo|тур|rd\.?)"
_SECTION = re.compile(rf"\b{_ROUND}\W*(\d{{1,3}})\b|\b(\d{{1,3}})(?:\.|st|nd|rd|th)? ?{_ROUND}\b", re.I)
_DATE = re.compile(
    r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{2,4}"
    r"|\d{1,2}(?:st|nd|rd|th)?[ .-]+(?:de )?[^\W\d]{3,}[ .,-]+(?:de )?\d{4}"
    r"|[^\W\d]{3,}\.? \d{1,2}(?:st|nd|rd|th)?,? \d{4}|\d{1,2}-[^\W\d]{3}-\d\d|\b20\d{6}\b"
)
_NOT_THE_EVENT = re.compile(
    r"chess-results|swiss-manager|https?:|^sep=|^[#`]|^(last update|die seite|export|generated|printed)"
    r"|^(board |team.?)?(pairings|paarungen|appariements|emparejamientos)\b",
    re.I,
)
_TITLE = re.compile(r"W?[GIFC]M|A[GIFC]M", re.I)
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_TEAM_NOTE = "the table gives no colours, so the team named first has White on the odd boards"


class TableReader:
    """Takes rows in order. Titles, round headings and column headings hold for the rows below them."""

    def __init__(self, dated: bool) -> None:
        self.pairings: list[Pairing] = []
        self.has_heading = False
        self._dated = dated
        self._context: dict[str, str] = {}
        self._columns: dict[str, int] = {}
        self._teams: tuple[str, str] | None = None
        self._boards = 0
        self._order: set[int] = set()
        """The places, 0 or 1, in which the file's dates with slashes have a number that must be a day."""

    def read(self, rows: Sequence[Row]) -> None:
        """One file or worksheet."""
        self._columns = {}
        dates = [
            date for row in rows for cell in row.cells for date in re.findall(r"\b(\d\d?)/(\d\d?)/\d", cell)
        ]
        self._order = {place for date in dates for place, part in enumerate(date) if int(part) > 12}
        for row in rows:
            if columns := find_columns(row.cells):
                self._columns, self._teams, self.has_heading = columns, None, True
            elif match := find_match(row.cells):
                (self._columns, self._teams), self.has_heading = match, True
            elif not self._read_game(row):
                self._read_title(row)

    def _read_title(self, row: Row) -> None:
        cells = list(dict.fromkeys(cell for cell in row.cells if cell))
        text = " ".join(cells)
        label, _, value = text.partition(":") if len(cells) != 2 else (cells[0], "", cells[1])
        if section := _SECTION.search(text):
            round = str(int(section[1] or section[2]))
            if round != self._context.get("Round"):
                self._boards = 0
                if "Round" in self._context:
                    self._context.pop("Date", None)
            self._context["Round"] = round
            if date := _DATE.search(text[section.end() :]):
                self._context["Date"] = self._date(date[0], row)
            if not self.has_heading and not _NOT_THE_EVENT.search(text):
                self._title(text[: section.start()].strip(" -–:,("))
        elif self.has_heading:
            return
        elif (tag := meaning(label)) in ("Event", "Site", "Date", "TimeControl") and value.strip():
            date = _DATE.fullmatch(value.strip())
            self._context[tag] = value if tag != "Date" else self._date(date[0], row) if date else ""
        elif not _NOT_THE_EVENT.search(text):
            self._title(", ".join(cells))

    def _title(self, text: str) -> None:
        if text:
            self._context.setdefault("Event", text)

    def _read_game(self, row: Row) -> bool:
        """Whether the row belongs to the table, as a game or a bye."""
        cells = row.cells
        values = {tag: cells[at] if at < len(cells) else "" for tag, at in self._columns.items()}
        players = [values.get(side, "") for side in ("White", "Black")]
        if not all(map(is_player, players)) or not any(map(str.isalpha, "".join(players))):
            return any(players) and not _SECTION.search(" ".join(cells))
        self._boards += 1
        tags = self._context | {tag: value for tag, value in values.items() if value}
        tags |= self._place(values, row)
        for side in ("White", "Black"):
            before = cells[self._columns[side] - 1]
            if _TITLE.fullmatch(before):
                tags.setdefault(f"{side}Title", before)
            tags[f"{side}Title"] = tags.get(f"{side}Title", "").upper()
        written = tags.pop("Result", "")
        result = parse_result(written)
        if self._teams:
            tags |= dict(zip(("WhiteTeam", "BlackTeam"), self._teams, strict=True))
            if int(tags["Board"].rpartition(".")[2]) % 2 == 0:
                swap = {"White": "Black", "Black": "White"}
                tags = {swap.get(tag[:5], tag[:5]) + tag[5:]: value for tag, value in tags.items()}
                result = {"1-0": "0-1", "0-1": "1-0"}.get(result or "", result)
        forfeit = bool(re.fullmatch(r"[+-] ?[-:/] ?[+-]|[01] ?[FK] ?- ?[01] ?[FK]", written, re.I))
        note = _TEAM_NOTE if self._teams else ""
        self.pairings.append(Pairing(known(tags), None if result == "*" else result, forfeit, note))
        return True

    def _place(self, values: dict[str, str], row: Row) -> dict[str, str]:
        """The row's own board, round and date. A round or date holds until the next is given."""
        if written := values.get("Round"):
            section = _SECTION.search(written)
            round = whole_number((section[1] or section[2]) if section else written)
            if round is None:
                raise PairingsError(
                    f"{written!r} is not a round", source=row.where, remedy="write its number"
                )
            if round != self._context.get("Round", round):
                self._boards = 1
                self._context.pop("Date", None)
            self._context["Round"] = round
        if values.get("Date"):
            self._context["Date"] = self._date(values["Date"], row)
        board = board_number(values.get("Board") or str(self._boards))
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
        if re.fullmatch(r"[3-6]\d{4}", text):  # a spreadsheet's date that lost its format
            return f"{_SPREADSHEET_EPOCH + datetime.timedelta(int(text)):%Y.%m.%d}"
        # One date such as 25/03/2025 settles the order of day and month for the whole file.
        if len(self._order) == 1 and (parts := re.match(r"(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b", text)):
            day, month = (parts[1], parts[2]) if 0 in self._order else (parts[2], parts[1])
            text = f"{day}.{month}.{parts[3]}"
        return full_date(text, row.where)
