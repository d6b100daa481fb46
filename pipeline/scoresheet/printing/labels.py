"""The words printed on a sheet, in its language."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path

from scoresheet.errors import OptionError
from scoresheet.forms.template import SIDES, Template
from scoresheet.games.chess.languages import LANGUAGES


@cache
def _languages() -> dict[str, dict[str, str]]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {code: dict(zip(table["keys"], words, strict=True)) for code, words in table["languages"].items()}


def label_languages() -> list[str]:
    return sorted(_languages())


def labels_for(template: Template, language: str) -> dict[str, str]:
    """Every label by key: a tag's name, or a word such as `page`. `hint` comes with its blanks filled."""
    if language not in _languages() and language not in template.labels:
        raise OptionError(
            f"no labels in the language {language!r}", remedy=f"use one of {', '.join(label_languages())}"
        )
    own = {**template.labels[""], **template.labels.get(language, {})}
    labels = {"FideId": "FIDE ID", "Title": "Title", "hint": template.hint}
    labels |= _languages().get(language, _languages()["en"]) | own
    for side in SIDES:
        for detail in ("Elo", "Team", "FideId", "Title"):
            labels.setdefault(side + detail, labels[detail])
    blanks = labels | dict(zip("PNBRQK", LANGUAGES.get(language, LANGUAGES["en"]).pieces, strict=True))
    labels["hint"] = re.sub(r"\{([^{}]+)\}", lambda blank: blanks.get(blank[1], blank[0]), labels["hint"])
    return labels
