"""Sentences that are kept apart from their values, so that the page can translate them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Phrase:
    """`text` is English, with the names of its values in braces. With no values, it is taken as it is."""

    text: str
    values: Mapping[str, int | str | tuple[str, ...] | Phrase | tuple[Phrase, ...]] = field(
        default_factory=dict
    )
    one: str = ""
    """The text where the value `count` is 1."""

    def __str__(self) -> str:
        text = self.one if self.one and self.values["count"] == 1 else self.text
        words = {name: _listed(value) for name, value in self.values.items()}
        return text.format_map(words) if words else text


def phrase(text: str, **values: int | str | tuple[str, ...] | Phrase) -> Phrase:
    """Its text goes into the translators' catalogues."""
    return Phrase(text, values)


def translatable(text: str) -> str:
    """Puts a text that is stored or passed on in English into the translators' catalogues."""
    return text


def _listed(value: object) -> str:
    if not isinstance(value, tuple):
        return str(value)
    return (", " if value and isinstance(value[0], Phrase) else " and ").join(map(str, value))
