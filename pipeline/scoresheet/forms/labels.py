"""The words for a sheet's fields: those that we print, and those known on foreign forms and in pairings."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from anyascii import anyascii

from scoresheet.errors import OptionError
from scoresheet.forms.code import DETAILS, SIDES
from scoresheet.forms.template import Template
from scoresheet.games.chess.languages import LANGUAGES


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _printed(language: str) -> dict[str, str]:
    languages = _table()["languages"]
    return dict(zip(_table()["keys"], languages.get(language, languages["en"]), strict=True))


def label_languages() -> list[str]:
    """The codes of the languages that every template can be printed in."""
    return sorted(_table()["languages"])


def piece_letters(language: str) -> dict[str, str]:
    """The letters of chess pieces, by their English ones, which a language without its own also uses."""
    return dict(zip("PNBRQK", LANGUAGES.get(language, LANGUAGES["en"]).pieces, strict=True))


def labels_for(template: Template, language: str) -> dict[str, str]:
    """Every label by key: a tag's name, or a word such as `page`. `hint` comes with its blanks filled."""
    if language not in label_languages() and language not in template.labels:
        raise OptionError(
            f"no labels in the language {language!r}", remedy=f"use one of {', '.join(label_languages())}"
        )
    own = {**template.labels[""], **template.labels.get(language, {})}
    labels = {"FideId": "FIDE ID", "Title": "Title", "hint": template.hint}
    labels |= _printed(language) | own
    for side in SIDES:
        for detail in DETAILS:
            labels.setdefault(side + detail, labels[detail])
    blanks = labels | piece_letters(language)
    labels["hint"] = re.sub(r"\{([^{}]+)\}", lambda blank: blanks.get(blank[1], blank[0]), labels["hint"])
    return labels


def bare(label: str) -> str:
    """In small Latin letters, without accents, spaces or punctuation."""
    return re.sub("[^a-z]", "", anyascii(label).lower())


@cache
def vocabulary(where: Literal["in_tables", "on_forms"]) -> dict[str, str]:
    """The key in labels.toml of each bare word that is known there."""
    known = {
        bare(label): key
        for language in label_languages()
        for key, label in _printed(language).items()
        if key in _table()["recognised"]
    }
    for section in ("synonyms", where):
        known |= {bare(word): key for key, words in _table()[section].items() for word in words.split()}
    return known
