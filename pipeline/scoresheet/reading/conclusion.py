"""All that follows from a game's facts, its moves and the event. It is cheap, and is never stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from scoresheet.event.board import Board
from scoresheet.event.matching import Event
from scoresheet.event.players import Player, words_of
from scoresheet.event.result import OUTCOMES, Result
from scoresheet.findings import LAST_NOTE, PAIRINGS, POSITION, Finding, found
from scoresheet.games import game_of, get_game
from scoresheet.games.record import GameRecord
from scoresheet.reading.decisions import Decision
from scoresheet.reading.facts import Facts
from scoresheet.reading.line import Line
from scoresheet.reading.results import Claim, against_pairings, settle
from scoresheet.reading.tags import Tagged, tag_game
from scoresheet.tags import ADJUDICATED, known, round_and_board

_ALSO_WARNINGS = ("break", "picture", "pairing", "result", "warning")
"""The topics that a record's `warnings` have."""


@dataclass(frozen=True)
class Conclusion:
    record: GameRecord
    """It is ready if it has no findings."""
    facts: Facts
    line: Line
    board: Board | None
    players: Sequence[Player]
    """The first to move, and the other."""
    result: Result | None
    claims: Mapping[str, Result]
    """The result that each source gives."""
    warnings: Sequence[Finding]

    @property
    def status(self) -> str:
        if self.line.problem:
            return "unreadable"
        return "review" if self.record.findings else "ready" if self.record.moves else "result"

    @property
    def seat(self) -> str:
        return "" if self.line.problem else seat_of(self.facts.kind, self.board, self.record.tags)

    def finding(self, kind: str) -> Finding | None:
        return next((one for one in (*self.record.findings, *self.warnings) if one.kind == kind), None)

    def confirming(self, finding: Finding) -> list[Decision]:
        """A person's word that it is groundless. That on a picture goes with the picture alone."""
        ids = [int(finding.subject)] if finding.kind == "picture" else [one.id for one in self.facts.sources]
        return [Decision(id, "confirm", finding.subject, finding.kind) for id in ids]

    def signed(self) -> list[Decision]:
        """A person who gives the result that a sheet or the pairings have has thereby confirmed it."""
        against = self.finding("against_position")
        is_signed = against and against.parameters["result"] in [one.text for one in self.claims.values()]
        return self.confirming(against) if against and is_signed else []


def seat_of(kind: str, board: Board | None, tags: Mapping[str, str]) -> str:
    """The same for two games on one board: by the pairings, or else by their tags. Empty if not known."""
    if board:
        return f"board {board.id}"
    where = [
        *(" ".join(words_of(known(tags, name))) for name in ("Event", "Section")),
        *round_and_board(tags),
    ]
    return "\x01".join([kind, *where]) if all(where[2:]) else ""


def conclude(facts: Facts, line: Line, event: Event, rivals: Sequence[int] = ()) -> Conclusion:
    """`rivals` are the other games in its seat."""
    tagged, moves, said = tag_game(facts, line, event), line.record.moves, facts.said("tag").get("Result")
    confirmed = {(one.name, one.value) for one in facts.decisions if one.kind == "confirm"}
    claims = _claims(facts, line, tagged)
    given = said and Claim.of(said.value, said.players.partition("\n")[::2], tagged.players)
    result, findings = (None, []) if said and not given else settle(claims, given, bool(moves), confirmed)
    if given:
        findings += against_pairings(given, claims)
    if said and not given and line.final:
        result = claims[POSITION].result
    elif not (said or claims) and (
        batch := Claim.of(facts.batch_tags.get("Result", ""), ("", ""), tagged.players)
    ):
        result = batch.result
    tags = {**tagged.tags, **({"Result": result.text} if result else {})}
    if tags.get("WrittenResult") in OUTCOMES:  # It is among the claims.
        del tags["WrittenResult"]
    if any(one.kind == "signed_result" for one in findings) or (result and line.final and not result.played):
        tags["Termination"] = ADJUDICATED
    elif line.final and tags.get("Termination") == ADJUDICATED:
        del tags["Termination"]

    findings = [
        *line.record.findings,
        *_of_sources(facts, line, bool(given or (not said and claims.keys() - {PAIRINGS}))),
        *tagged.findings,
        *findings,
    ]
    if rivals:
        subject = " ".join(round_and_board(tags))
        findings.append(found("shared_board", subject=subject, games=tuple(map(str, rivals))))
    complete = not any(one.topic == "break" for one in findings)
    # The pairings' result must not make a game ready while its moves are being played in.
    is_open = not (result or claims) if line.end == "open" else line.end == "growing" and not given
    if complete and moves and is_open and not line.final:
        findings.append(found("may_go_on" if claims else "no_ending", subject=str(len(moves))))
    if line.may_breach:
        findings += game_of(line.record).breaches(line.moves, result.outcome if result else None)

    findings = [one for one in findings if (one.kind, one.subject) not in confirmed]
    doubts = sorted((one for one in findings if one.topic != "warning"), key=lambda one: one.topic != "break")
    doubts = doubts[:1] if line.problem else doubts
    flagged = [replace(move.reason or found("unclear"), ply=move.ply) for move in moves if move.flagged]
    record = replace(
        line.record,
        tags=tags,
        tag_guesses={name: value for name, value in tagged.guesses.items() if name not in tags},
        complete=complete,
        warnings=tuple(dict.fromkeys(str(one) for one in findings if one.topic in _ALSO_WARNINGS)),
        doubts=tuple(map(str, doubts)),
        findings=(*flagged, *doubts),
    )
    results = {source: claim.result for source, claim in claims.items()}
    warnings = [one for one in findings if one.topic == "warning"]
    return Conclusion(record, facts, line, tagged.board, tagged.players, result, results, warnings)


def _claims(facts: Facts, line: Line, tagged: Tagged) -> dict[str, Claim]:
    sides, board, nobody = get_game(facts.kind).sides, tagged.board, ["", ""]
    said = {POSITION: (line.final, nobody)}
    if board and board.result:
        names = [player.name for player in board.seated(sides)]
        said[PAIRINGS] = (
            (board.result.reversed().text, names[::-1]) if board.is_turned else (board.result.text, names)
        )
    # A live board's file is given again as the game goes on, so only its last word counts.
    each = [
        *((one, scan.tags) for one, scan in facts.pages),
        *((one, record.tags) for one, record in facts.typed),
    ]
    said |= {one.name: (tags.get("Result", ""), [known(tags, side) for side in sides]) for one, tags in each}
    if not line.final:
        named = (said[source.name][1] for source, _ in facts.pages)
        said[LAST_NOTE] = line.record.tags.get("Result", ""), max(named, key=all, default=nobody)
    for one, record in {one.name: (one, record) for one, record in facts.typed}.values():
        # The file says two things, or one that its own last position contradicts.
        if (written := record.tags.get("WrittenResult")) in OUTCOMES:
            said[one.name if line.final else LAST_NOTE] = written, said[one.name][1]
    claims = {source: Claim.of(text, names, tagged.players) for source, (text, names) in said.items()}
    return {source: claim for source, claim in claims.items() if claim}


def _of_sources(facts: Facts, line: Line, has_result: bool) -> Iterator[Finding]:
    for source in facts.sources:
        if source.state == "unreadable" and not line.problem:
            # It may have held the end of the game.
            is_over = line.end == "given" or line.final or facts.is_typed
            yield (
                found("noted", text=source.problem) if is_over else found("breaks_off", cause=source.problem)
            )
    for source, scan in facts.pages:
        yield from (found("noted", text=warning) for warning in scan.warnings)
        if scan.fault:
            yield found("picture", subject=str(source.id), source=source.name, fault=scan.fault)
    if facts.is_typed and not (line.record.moves or line.record.findings or has_result):
        yield found("no_moves_yet")
