"""Every text that the page shows, gathered from the source for the translators' catalogues."""

import ast
from collections.abc import Iterator
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from scoresheet import findings

_SOURCE = Path(__file__).with_name("src")
_PACKAGE = Path(findings.__file__).parent
LOCALE = _PACKAGE / "locale"
_WITH_ERRORS = (
    "archive/boards.py",
    "archive/editing/*.py",
    "archive/ingest/importer.py",
    "archive/store/edits.py",
    "correction/arrangement.py",
    "correction/corrector.py",
    "reading/answers.py",
    "reading/refusals.py",
    "review/**/*.py",
    "scanning/files.py",
    "tags/typed.py",
)
"""The modules whose errors a person meets on the page in an ordinary evening."""
_OPTIONS: Any = {"parse_template_string": True}
_HEADER = r"""# The review page's messages. docs/development.md says how to correct them, or add a language.
msgid ""
msgstr ""
"Language: {language}\n"
"Plural-Forms: {forms}\n"
"Content-Type: text/plain; charset=utf-8\n"

"""
"""Babel's own has dates, and blanks for people's names."""

Message = str | tuple[str, ...]


def template() -> Catalog:
    catalogue = Catalog()
    for path in sorted(_SOURCE.rglob("*.ts*")):
        for _, message, *_ in extract_from_file(
            "javascript", path, {"t": None, "tn": (1, 2)}, options=_OPTIONS
        ):
            catalogue.add(message, locations=[(path.relative_to(_SOURCE).as_posix(), 0)])
    for message in _of_findings():
        catalogue.add(message, locations=[("findings.py", 0)])
    with_errors = {path for pattern in _WITH_ERRORS for path in _PACKAGE.glob(pattern)}
    for path in sorted(_PACKAGE.rglob("*.py")):
        for text in _of_module(path, path in with_errors):
            catalogue.add(text, locations=[(path.relative_to(_PACKAGE).as_posix(), 0)])
    return catalogue


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def update_catalogue(path: Path, wanted: Catalog) -> None:
    """New messages are left empty, and those that have gone are dropped. An empty file starts a language."""
    catalogue = read_catalogue(path)
    catalogue.update(wanted, no_fuzzy_matching=True)
    header = _HEADER.format(language=path.stem, forms=catalogue.plural_forms)
    write_po(
        messages := BytesIO(),
        catalogue,
        width=110,
        omit_header=True,
        ignore_obsolete=True,
        include_lineno=False,
    )
    path.write_bytes(header.encode() + messages.getvalue().rstrip() + b"\n")


def _of_findings() -> Iterator[Message]:
    for wording in findings.CATALOGUE.values():
        yield (wording.one, wording.text) if wording.one else wording.text
        yield from filter(None, [wording.confirmation])
    yield from (*findings.PLACES.values(), *findings.HEADINGS.values())


def _of_module(path: Path, with_errors: bool) -> Iterator[str]:
    """What is marked, and errors' causes and remedies, apart from those that name a command."""
    for call in (one for one in ast.walk(ast.parse(path.read_bytes())) if isinstance(one, ast.Call)):
        name, texts = getattr(call.func, "id", ""), call.args[:1]
        if with_errors and name.endswith("Error"):
            texts += [one.value for one in call.keywords if one.arg == "remedy"]
        elif name not in ("phrase", "translatable"):
            continue
        for text in map(_text_of, texts):
            yield from [text] * (any(map(str.isalpha, text)) and "--" not in text and "`" not in text)


def _text_of(node: ast.expr) -> str:
    """An f-string's values are numbered."""
    if isinstance(node, ast.JoinedStr):
        numbers = count()
        return "".join(_text_of(part) or f"{{{next(numbers)}}}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
