"""Lines such as `White: Player A`, which stand for tags in typed games."""

import re

from scoresheet.games.results import BLACK, WHITE

_LABELS = {
    "Event": "event|tournament|turnier|tournoi|torneo|турнир|[赛賽]事|比[赛賽]",
    "Site": "site|place|venue|ort|lieu|lugar|地[点點]",
    "Date": "date|datum|fecha|data|дата|日期",
    "Round": "round|runde|ronde|ronda|тур|[轮輪]次",
    "Board": "board|brett|tablero|[台臺]次",
    "White": WHITE,
    "Red": "red|[红紅]方",
    "Black": BLACK,
    "Section": "section|[组組][别別]",
    "RedTeam": "[红紅][队隊]",
    "BlackTeam": "黑[队隊]",
    "Result": "result|ergebnis|résultat|resultado|результат|[结結]果",
    "WhiteElo": "white ?(?:elo|rating)",
    "BlackElo": "black ?(?:elo|rating)",
    "TimeControl": "time ?control",
    "Opening": "opening|[布佈开開]局",
    "ECO": "eco",
    "FEN": "fen",
}
_LABEL = re.compile(
    r"(?<!\w)(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items()) + ") ?[:：]", re.I
)


def labelled_tags(text: str) -> dict[str, str]:
    """The tags of a line that starts with a label, and may hold several."""
    labels = list(_LABEL.finditer(text))
    if not labels or labels[0].start():
        return {}
    ends = [label.start() for label in labels[1:]] + [len(text)]
    return {
        label.lastgroup or "": text[label.end() : end].strip(" \u3000\t,;|")
        for label, end in zip(labels, ends, strict=True)
    }
