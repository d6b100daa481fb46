"""The reader of typed xiangqi: the shapes of its moves and results."""

import re
from collections.abc import Iterator, Sequence

from scoresheet.games.movetext.labels import labelled_tags
from scoresheet.games.movetext.reader import MovetextReader
from scoresheet.games.movetext.tokens import COMMENT, PLAIN, TAG, Token, lexer, token_lines
from scoresheet.games.results import BLACK, LOSES, RED, WINS, worded_result
from scoresheet.games.xiangqi.spelling import CHARACTERS, NUMERALS, simplified
from scoresheet.tags.results import DRAW, ODD_RESULT_PATTERN, RESULT_PATTERN, parse_count, parse_result

_POINTS = {(2, 0): "1-0", (0, 2): "0-1", (1, 1): DRAW}
"""Many events give two points for a win and one for a draw."""
_RESULT = "|".join(
    [RESULT_PATTERN, *(rf"{red} ?[-:] ?{black}" for red, black in _POINTS)]
    + [rf"(?:{RED}|{BLACK}) ?(?:{WINS}|{LOSES})|(?:{RED})?和[棋局]?"]
)
_PIECE, _NUMBER = f"[{''.join(CHARACTERS.values())}]", f"[{NUMERALS}1-9]"
_MOVE = "|".join(
    [
        r"[a-i](?:10|\d)[-x:×]?[a-i](?:10|\d)",
        r"[kgabenhrcps][a-i](?:10|\d)[-x:×]?[a-i](?:10|\d)",
        r"(?:[-+=.]?[kgabenhrcps][1-9]?|[kgabenhrcps][-+=.a-e]|[-+=][1-9]|[1-5][ps]) ?[-+=.,] ?[1-9](?!\d)",
        r"[1-5][1-9][-+=.][1-9](?![\w+=-]|\.\d)",
        rf"(?:[前中后{NUMERALS}]?{_PIECE}(?: ?{_NUMBER})?|[前中后]{_NUMBER}|{_PIECE}[前中后])"
        rf" ?[进退平] ?{_NUMBER}",
    ]
)
_KINDS = {
    "tag": TAG,
    "comment": COMMENT,
    "offer": r"\(=\)",
    "gap": r"\(\d{1,4}\)",
    "open": r"\(",
    "close": r"\)",
    "nag": r"\$\d{1,3}",
    "mark": r"[!?]{1,2}",
    "odd_result": rf"(?<!\S)(?:{ODD_RESULT_PATTERN}|0-0)(?!\S)",
    "result": rf"(?i:{_RESULT})(?![\w+=-])",
    "move": rf"(?i:{_MOVE})(?:[+#](?=[\s!?)]|$))?",
    "number": r"\d{1,4}(?: ?(?:[.、。…]+|[):])|(?![\w+=-])|(?=[^\W\d]))",
    "punctuation": r"(?i:(?:red|black|resigns?|resigned|认输|認輸)\b|[.…,、。|/-]+(?![a-z\d])|[,、|/])",
    "word": r"[^\s(){};,、]+|\}",
}
_NEAR_MOVE = re.compile(
    rf"[-+a-z]{{1,2}}\d\S{{0,4}}|\S?{_PIECE}{_NUMBER}\S{{0,3}}|\S{{1,3}}[进退平]{_NUMBER}", re.IGNORECASE
)
_OTHER_LABEL = re.compile(r"[^\W\d]{2,9} ?[:：]")


def written_result(text: str) -> str | None:
    """`1-0`, `0-1`, `1/2-1/2` or `*`, from figures, points or words; None if the text is no result."""
    return _POINTS.get(parse_count(text) or (0, 0)) or worded_result(text) or parse_result(text)


class XiangqiReader(MovetextReader):
    """A word is a mistyped move where it stands among moves or looks like one, and otherwise an aside."""

    def token_lines(self) -> Iterator[list[Token]]:
        folds = {ord(char): simplified(char.translate(PLAIN)) for char in set(self.text)}
        plain = self.text.translate({code: fold for code, fold in folds.items() if len(fold) == 1})
        # Outside PGN, a semicolon is more likely to part two moves than to start a comment.
        remark = {"remark": ";.*"} if re.search(TAG, plain, re.MULTILINE) else {}
        return token_lines(self.text, plain, lexer(remark | _KINDS))

    def _took_header(self, line: Sequence[Token]) -> bool:
        """Whether this is a labelled line. `红方: 炮二平五` is a move, but an opening's name may hold one."""
        tags = labelled_tags(text := self.text[line[0].start : line[-1].end])
        if tags.keys() <= {"Red", "Black"} and any(token.kind == "move" for token in line):
            return False
        if "Result" in tags:
            tags["Result"] = written_result(tags["Result"]) or tags["Result"]
        if tags:
            self.take_labels(tags)
        elif _OTHER_LABEL.match(text):
            self.game.asides.append(text)
        return bool(tags or _OTHER_LABEL.match(text))

    def read_line(self, line: Sequence[Token]) -> None:
        if line[0].kind in ("word", "punctuation") and not self.brackets and self._took_header(line):
            return
        numbered = line[0].kind == "number" and not line[0].text.isdecimal()
        among_moves = numbered or any(token.kind == "move" for token in line)
        for token in line:
            if token.kind == "move":
                self.read(token._replace(text=self.text[token.start : token.end]))
            elif token.kind == "word" and not (among_moves or _NEAR_MOVE.fullmatch(simplified(token.text))):
                self.read(token._replace(kind="aside"))
            elif token.kind == "result" and not self.brackets:
                self.game.result = written_result(token.text)
                if self.game.main.moves:  # in a title, a result ends no game
                    self.read(token._replace(text=self.game.result or "*"))
            elif token.kind != "number" or re.match(r"1(?!\d)", token.text):
                self.read(token)  # of the numbers, only a 1 matters: it starts a game
