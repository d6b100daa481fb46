"""The page's catalogues."""

import re

import pytest

from web.messages import LOCALE, read_catalogue, template

WANTED = template()


def names_in(text):
    return set(re.findall(r"\{\w+\}", text))


def forms(text):
    return [text] if isinstance(text, str) else text


def test_the_languages_and_the_messages_are_found():
    assert {path.stem for path in LOCALE.glob("*.po")} >= {"es", "fr", "de", "pt", "it", "ru", "zh"}
    assert all(
        text in WANTED for text in ("Rating", "reads as {texts}", "{0} is illegal", "the PDF is encrypted")
    )


@pytest.mark.parametrize("path", sorted(LOCALE.glob("*.po")), ids=lambda path: path.stem)
def test_every_message_is_translated_with_the_same_values(path):
    catalogue, faulty = read_catalogue(path), []
    for wanted in (one for one in WANTED if one.id):
        found = catalogue.get(wanted.id)
        texts = forms(found.string) if found and not found.fuzzy else [""]
        count = catalogue.num_plurals if wanted.pluralizable else 1
        if len(texts) != count or not all(
            text and names_in(text) == names_in(forms(wanted.id)[-1]) for text in texts
        ):
            faulty.append(wanted.id)
    assert faulty == []
