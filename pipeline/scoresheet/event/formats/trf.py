"""Pairings from a FIDE tournament report (TRF16 and its later extensions).

A report has no board numbers. Boards are ordered as FIDE's Swiss rules publish them: by the higher score of
the pair before the round, then the sum of both scores, then the start number of the higher-ranked player.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from scoresheet.errors import PairingsError
from scoresheet.event.formats.pairing import Numbering, Pairing, full_date, known
from scoresheet.event.result import Result
from scoresheet.tags.dates import full_year

_FIRST_ROUND, _ROUND_WIDTH = 91, 10
_POINTS = {**dict.fromkeys("1+WFU", 1.0), **dict.fromkeys("=DH", 0.5)}
_OLD_TITLES = {"G": "GM", "M": "IM", "I": "IM", "F": "FM", "C": "CM"}
_OLD_TITLES |= {f"W{letter}": f"W{title}" for letter, title in _OLD_TITLES.items()}
_NOTE = "a TRF file has no board numbers, so boards are numbered by score and then by start number"


@dataclass(frozen=True)
class _Entry:
    opponent: int
    colour: str
    result: str


_NO_GAME = _Entry(0, " ", " ")


@dataclass(frozen=True)
class _Player:
    line: int
    number: int
    details: dict[str, str]
    """By the ending of each tag's name: "" is the player's own."""
    rounds: tuple[_Entry, ...]

    def entry(self, round: int) -> _Entry:
        return self.rounds[round - 1] if round <= len(self.rounds) else _NO_GAME

    def score_before(self, round: int) -> float:
        return sum(_POINTS.get(entry.result, 0.0) for entry in self.rounds[: round - 1])


_Game = tuple[_Player, _Player]


def is_trf(text: str) -> bool:
    return bool(re.search(r"^001 +\d+ ", text, re.MULTILINE))


def trf_names(text: str, source: str) -> list[str]:
    return [player.details[""] for player in _players(text.split("\n"), source).values()]


def read_trf(text: str, source: str) -> list[Pairing]:
    lines = text.split("\n")
    players = _players(lines, source)
    records = {line[:3]: line for line in lines}
    teams = _teams(lines)
    event = {tag: records.get(code, "")[4:] for tag, code in (("Event", "012"), ("Site", "022"))}
    event["TimeControl"] = records.get("222", records.get("122", ""))[4:]
    pairings = []
    for round in range(1, max(len(player.rounds) for player in players.values()) + 1):
        games = sorted(_games(players, round, source), key=lambda game: _board_order(game, round))
        boards = _team_boards(games, teams, lines, round) or [(str(n), g) for n, g in enumerate(games, 1)]
        for board, game in boards:
            tags = {**event, "Date": _date(records, round), "Round": str(round), "Board": board}
            for side, player in zip(("White", "Black"), game, strict=True):
                tags |= {side + ending: value for ending, value in player.details.items()}
                tags[f"{side}Team"] = teams[player.number].name if player.number in teams else ""
            results = "".join(player.entry(round).result for player in game)
            pairings.append(Pairing(known(tags), _result(results), Numbering.GUESSED, (_NOTE,)))
    return pairings


def _result(codes: str) -> str | None:
    """From each player's code for the round."""
    if not all(code in "10=WDL+-" for code in codes):
        return None
    first, second = (_POINTS.get(code, 0.0) for code in codes)
    return Result((first, second), played=not {*codes} & {*"+-"}).text


def _players(lines: Sequence[str], source: str) -> dict[int, _Player]:
    players: dict[int, _Player] = {}
    for number, line in enumerate(lines, 1):
        if line.startswith("001"):
            player = _player(number, line, source)
            if player.number in players and replace(players[player.number], line=number) != player:
                raise _damaged(source, number, f"two players have the start number {player.number}")
            players[player.number] = player
    return players


def _player(number: int, line: str, source: str) -> _Player:
    # Some programs count a name's columns in bytes, so that an accent pulls the rest of the line to the left.
    for text in (line, line[:47].encode()[:47].decode(errors="ignore")):
        text = text.ljust(47) + line[len(text) :]
        rounds = [text[at : at + 9].ljust(9) for at in range(_FIRST_ROUND, len(text.rstrip()), _ROUND_WIDTH)]
        entries = [re.fullmatch(r"( *\d*) ([wb -]) (.) ", entry, re.IGNORECASE) for entry in rounds]
        if text[4:8].strip().isdecimal() and text[14:47].strip() and all(entries):
            title = text[10:13].strip().upper()
            details = {"": text[14:47].strip(), "Elo": text[48:52], "FideId": text[57:68]}
            details["Title"] = _OLD_TITLES.get(title, title)
            parsed = (_Entry(int(e[1].strip() or 0), e[2].lower(), e[3].upper()) for e in entries if e)
            return _Player(number, int(text[4:8]), details, tuple(parsed))
    raise _damaged(source, number, "a player's columns are not where TRF puts them")


def _damaged(source: str, line: int, cause: str) -> PairingsError:
    return PairingsError(cause, source=f"{source} line {line}", remedy="export the file again")


def _games(players: dict[int, _Player], round: int, source: str) -> Iterator[_Game]:
    for player in players.values():
        entry = player.entry(round)
        if not entry.opponent:
            continue
        opponent = players.get(entry.opponent)
        answer = opponent.entry(round) if opponent else _NO_GAME
        if not opponent or answer.opponent != player.number or answer.colour == entry.colour in "wb":
            meeting = f"in round {round} player {player.number} meets {entry.opponent}"
            raise _damaged(source, player.line, f"{meeting}, whose own line does not agree")
        if entry.colour == "w":
            yield player, opponent


def _board_order(game: _Game, round: int) -> tuple[float, float, int]:
    ranked = sorted((-player.score_before(round), player.number) for player in game)
    return ranked[0][0], ranked[0][0] + ranked[1][0], ranked[0][1]


def _date(records: dict[str, str], round: int) -> str:
    """The round's own date, or that of a one-day event."""
    start = _FIRST_ROUND + (round - 1) * _ROUND_WIDTH
    text = records.get("132", "")[start - 1 : start + _ROUND_WIDTH - 1].strip()
    first, last = (records.get(code, "")[4:].strip() for code in ("042", "052"))
    with suppress(PairingsError):
        if text:
            year_first = re.fullmatch(r"(\d\d)(/\d\d/\d\d)", text)
            return full_date(f"{full_year(year_first[1])}{year_first[2]}" if year_first else text)
        if first == last:
            return full_date(first)
    return ""


@dataclass(frozen=True)
class _Team:
    number: int
    name: str
    members: tuple[int, ...]


def _teams(lines: Sequence[str]) -> dict[int, _Team]:
    """By each member's start number."""
    rosters = [(line[8:40], line[72:]) for line in lines if line.startswith("310")]
    rosters = rosters or [(line[4:36], line[36:]) for line in lines if line.startswith("013")]
    teams = [_Team(n, name.strip(), _numbers(members)) for n, (name, members) in enumerate(rosters, 1)]
    members = {member: team for team in teams for member in team.members}
    # A substitute may be on no roster, and only in a line-up.
    by_number = {team.number: team for team in teams}
    orders = (order for order in _line_ups(lines) if len(order) > 3 and order[1] in by_number)
    return {player: by_number[order[1]] for order in orders for player in order[3:] if player} | members


def _line_ups(lines: Sequence[str]) -> list[tuple[int, ...]]:
    """The round, the team, its opponent, and then the player on each board: 0 where it is empty."""
    return [_numbers(line[3:]) for line in lines if line.startswith("300")]


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d{1,4}", text))


def _team_boards(
    games: list[_Game], teams: dict[int, _Team], lines: Sequence[str], round: int
) -> list[tuple[str, _Game]]:
    """Boards as match.board; nothing unless the round is made of matches between teams."""
    if any(player.number not in teams for game in games for player in game):
        return []

    def match(game: _Game) -> list[int]:
        return sorted(teams[player.number].number for player in game)

    def seat(game: _Game) -> tuple[int, int]:
        """The board that a line-up gives the game, or else its place after those."""
        if given := [seats[player.number] for player in game if player.number in seats]:
            return 0, given[0]
        members = teams[game[0].number].members
        return 1, members.index(game[0].number) if game[0].number in members else len(members)

    def standing(boards: list[_Game]) -> tuple[float, float, list[int]]:
        scores = dict.fromkeys(match(boards[0]), 0.0)
        for player in (player for game in boards for player in game):
            scores[teams[player.number].number] += player.score_before(round)
        return -max(scores.values()), -sum(scores.values()), match(boards[0])

    orders = [order[3:] for order in _line_ups(lines) if order[:1] == (round,)]
    seats = {number: board for order in orders for board, number in enumerate(order, 1)}
    matches = [sorted(boards, key=seat) for _, boards in groupby(sorted(games, key=match), key=match)]
    opponents = [number for boards in matches for number in match(boards[0])]
    if len(set(opponents)) != len(opponents):
        return []
    return [
        (f"{table}.{board if seat(game)[0] else seat(game)[1]}", game)
        for table, boards in enumerate(sorted(matches, key=standing), 1)
        for board, game in enumerate(boards, 1)
    ]
