"""What a person should know of a game or an event: a kind with parameters, which is put into words last."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from scoresheet.phrases import Phrase, phrase

Parameter = int | str | tuple[str, ...]
Topic = Literal[
    "move", "break", "picture", "answers", "copies", "tag", "pairing", "board", "result", "ending", "warning"
]
"""What has to be done about a finding. A warning asks for nothing, and leaves its game ready."""


@dataclass(frozen=True)
class Finding:
    """`ply` is the move that it concerns, or 0 for the whole game.

    `subject` is what exactly is in doubt: a person's confirmation holds only while it stays the same.
    """

    kind: str
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    ply: int = 0
    subject: str = ""

    @property
    def topic(self) -> Topic:
        return CATALOGUE[self.kind].topic

    @property
    def confirmation(self) -> str:
        """What a person may say to close it, if they may."""
        return CATALOGUE[self.kind].confirmation

    @property
    def heading(self) -> str:
        """The one of HEADINGS under which the check before publishing lists it, if any."""
        if self.topic == "result":
            return "results_differ"
        return self.kind if self.kind in HEADINGS else CATALOGUE[self.kind].heading

    @property
    def phrase(self) -> Phrase:
        wording, values = CATALOGUE[self.kind], dict[str, Any](self.parameters)
        if "column" in values:
            values["place"] = Phrase(PLACES[values.pop("column")], {"number": values.pop("number")})
        if "sources" in values:
            each = zip(values.pop("sources"), values.pop("results"), strict=True)
            values["claims"] = tuple(
                phrase("{result} by {source}", result=result, source=_CLAIMANTS.get(source, source))
                for source, result in each
            )
        values |= {name: Phrase(values[name]) for name in _IN_ENGLISH if name in values}
        return Phrase(wording.text, values, wording.one)

    def __str__(self) -> str:
        return str(self.phrase)


def found(kind: str, ply: int = 0, subject: str = "", **parameters: Parameter) -> Finding:
    return Finding(kind, parameters, ply, subject)


@dataclass(frozen=True)
class Wording:
    """`text` has the parameters in braces, and `one` stands for it where `count` is 1."""

    topic: Topic
    text: str
    confirmation: str = ""
    one: str = ""
    heading: str = ""


_IN_ENGLISH = ("cause", "fault", "note", "problem", "rule", "side", "tag", "text")
"""The parameters that are words of ours."""
PLACES = {
    "": "move {number}",
    "left": "move {number} (left column)",
    "right": "move {number} (right column)",
}
"""`{place}`, by the parameters `column` and `number`: a ply as a person would look for it on the sheet."""
POSITION, PAIRINGS, LAST_NOTE, ANSWER = "/position", "/pairings", "/note", "/answer"
"""Who else may give a result, besides a file. No file's name has a slash."""
_CLAIMANTS = {
    POSITION: phrase("the final position"),
    PAIRINGS: phrase("the pairings"),
    ANSWER: phrase("an earlier answer"),
    LAST_NOTE: phrase("a note after the last move"),
}
_LOST_TRACK = (
    "{source}: the game cannot be followed from {place}, and %s left over: "
    "check that move and those before it"
)
_DRAWN = "the game is drawn by {rule} after {after}, but"

CATALOGUE: Mapping[str, Wording] = {
    "unclear": Wording("move", "in doubt"),
    "filled_in": Wording("move", "not on the sheet: filled in from later play"),
    "illegible": Wording("move", "illegible: filled in from the play around it"),
    "reads_as": Wording("move", "reads as {texts}"),
    "one_copy_reads": Wording("move", "one copy reads {texts}"),
    "gap_before": Wording("move", "a move may be missing before this one"),
    "gap_after": Wording("move", "a move may be missing after this one"),
    "passes_over": Wording("move", "passes over {texts} before it"),
    "after_hidden": Wording("move", "comes at or after rows that are hidden"),
    "first_look": Wording("move", "it was first read as {was}"),
    "changed": Wording("move", "was {was} until the answer at {label} changed it"),
    "answer_unfit": Wording("move", "the answer {move} does not fit here now"),
    "witness_has": Wording("move", "{source} has {move}"),
    "witness_has_more": Wording("move", "{source} has {moves} before this move"),
    "witness_lacks": Wording("move", "{source} does not have this move"),
    "witness_ends": Wording("move", "{source} ends before this move"),
    "witness_goes_on": Wording("move", "from here on, only {source} has the moves"),
    "mended": Wording("move", "{note}"),
    "skipped": Wording(
        "answers",
        "the cells from here on fit later moves better: the writer may have skipped {moves}",
        "no move was skipped",
    ),
    "answers_unfit": Wording(
        "answers", "these answers are kept, but do not fit the game now: {answers}", "go on without them"
    ),
    "unreadable": Wording("break", "{problem}"),
    "breaks_off": Wording("break", "{cause}"),
    "no_moves_yet": Wording("break", "it has no moves yet"),
    "cannot_be_played": Wording("break", "{label} {move} cannot be played here"),
    "cannot_go_on": Wording("break", "{label} {move} cannot be played here, and {rest} would follow"),
    "left_over": Wording(
        "break", _LOST_TRACK % "{count} written moves are", one=_LOST_TRACK % "{count} written move is"
    ),
    "hidden_rows": Wording(
        "break",
        "{source}: the sheet is covered, in glare or outside the picture at row {row}: "
        "take the photo again, or give the moves that are hidden",
    ),
    "loose_page": Wording("break", "{source} does not follow the other pages: one may be missing"),
    "first_page": Wording(
        "break", "{source} hardly reads as the start of a game: the first page may be missing"
    ),
    "written_after": Wording(
        "break", "{source}: something is written at {place}, after the last move: check whether it is a move"
    ),
    "goes_on": Wording("break", "the game probably goes on at {place}, which cannot be read"),
    "sheet_full": Wording("break", "the moves run to the end of the sheet: a page may be missing"),
    "picture": Wording("picture", "{source}: {fault}", "no move is hidden"),
    "two_games": Wording(
        "copies",
        "these sheets may be of two games: {tag} is {one} on one and {other} on another",
        "the sheets are of one game",
    ),
    "two_values": Wording("tag", "{tag} is given as both '{one}' and '{other}'"),
    "no_board": Wording("pairing", "no one pairing fits this game", "it is not in the pairings"),
    "guessed_board": Wording(
        "pairing",
        "the pairings have no board numbers, so it is only a guess that board {board} is {first} - {second}",
        "these are its players",
    ),
    "renumbered_board": Wording(
        "pairing",
        "other players have had board {board} too: is this game {first} - {second}?",
        "these are its players",
    ),
    "withdrawn_board": Wording(
        "pairing", "{first} - {second} is no longer in the pairings", "the game counts all the same"
    ),
    "other_colours": Wording(
        "pairing",
        "the game gives its players the other colours than the pairings do",
        "the pairings are right",
    ),
    "shared_board": Wording("board", "this board also has game {games}", "the board had another game too"),
    "results_differ": Wording("result", "the results disagree: {claims}"),
    "whose_result": Wording("result", "the colours were corrected after the result was given: who won?"),
    "against_position": Wording(
        "result",
        "the result is given as {result}, but the final position makes it {final}",
        "the players signed that result, and it stands",
    ),
    "forfeit_played": Wording(
        "result", "the result is a forfeit, but moves were played", "the forfeit stands"
    ),
    "no_ending": Wording(
        "ending", "the moves stop with no result: does the game end here?", "the game ends here"
    ),
    "may_go_on": Wording("ending", "the moves stop: does the game end here?", "the game ends here"),
    "noted": Wording("warning", "{text}"),
    "drawn_but_played": Wording("warning", f"{_DRAWN} play goes on", heading="draw_rule"),
    "drawn_but_won": Wording("warning", f"{_DRAWN} the result is {{result}}", heading="draw_rule"),
    "drawn_but_played_and_won": Wording(
        "warning", f"{_DRAWN} play goes on and the result is {{result}}", heading="draw_rule"
    ),
    "cannot_win": Wording(
        "warning", "the result is {result}, but {side} has insufficient material to win", heading="draw_rule"
    ),
    "signed_result": Wording(
        "warning", "the signed result {result} stands, though the final position is {final}"
    ),
    "ended_early": Wording(
        "warning",
        "the game was ended by hand, and {count} written moves are left out",
        one="the game was ended by hand, and {count} written move is left out",
    ),
    "taken_as_over": Wording(
        "warning", "the moves fill the sheet, and the game is taken to end there, as its result was given"
    ),
    "copies_differ": Wording("warning", "the copies disagree at {place}: {readings}; taken as {move}"),
    "written_results": Wording("warning", "the copies give different results: {results}"),
    "written_result": Wording(
        "warning", "the result is written as {result}, but the last position makes it {final}"
    ),
    "blank_page": Wording("warning", "{source} is blank"),
    "not_compared": Wording("warning", "its sheets cannot be read, and are not compared"),
    "clocks": Wording(
        "warning", "the clock times are read from the handwriting, and only their order checks them"
    ),
    "two_readings": Wording("warning", "{tag} is read as both {values}; set that tag"),
}

HEADINGS = {
    "unreadable": "Unreadable",
    "unread": "Still being read",
    "missing": "Boards missing",
    "unplaced": "Left out, as their round or section is not known",
    "doubts": "Games with open doubts",
    "offered": "Boards to confirm",
    "results_differ": "Results that disagree",
    "draw_rule": "Against the draw rules",
    "picture": "Pictures to check",
    "shared_board": "Games that share a board",
    "withdrawn_board": "Games on a withdrawn board",
    "no_result": "Without a result",
    "no_names": "Without names, which Lichess broadcasts drop",
}
"""The parts of the check before publishing, in order."""
