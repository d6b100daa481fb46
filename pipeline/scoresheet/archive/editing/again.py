"""Files that are given again: with other options, which are applied or explained, or after their removal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.pages import Options, StoredPage, pages_of_file
from scoresheet.archive.store.records import load_conclusion
from scoresheet.reading.tags import POSITION_TAGS

_MOST_NAMED = 3


def give_again(archive: Archive, files: Sequence[str], given: Options, *, apply: bool) -> list[str]:
    """Deal with a `Receipt`'s known files, and return notes for the person. Their games are left pending.

    `given` has only what the person said. Pass `apply` only if they surely meant these files: a folder that
    grows round by round is given again with each round's number. The change is one edit in the log.
    """
    with archive.transaction():
        pages = [page for file in dict.fromkeys(files) for page in pages_of_file(archive, file)]
        notes = list(_removals(archive, pages))
        differing = [page for page in pages if not page.removed and _with(page, given) != page.options]
        if not (differing := [page for page in differing if page.state != "blank"]):
            return notes
        what = ", ".join(dict.fromkeys(said for page in differing for said in _news(page, given)))
        if not apply:
            how = "to change that, give them again with no new file, or use `scoresheet tag`"
            return [*notes, f"{_names(differing)}: already in the archive, and not given {what}; {how}"]
        changes = [
            change
            for page in differing
            for change in edits.page_changes(archive, page.id, options=_with(page, given).stored)
        ]
        edits.apply(archive, None, f"{_names(differing)}: given {what}", changes)
        return [*notes, f"{_names(differing)}: now given {what}; `scoresheet undo` takes that back"]


def overruled(archive: Archive, files: Sequence[str], given: Options) -> list[str]:
    """Once they are searched, a note for each given tag that some of these files' games do not have."""
    pages = (page for file in dict.fromkeys(files) for page in pages_of_file(archive, file))
    games = sorted({page.game for page in pages if page.game}) if given.tags else []
    tags = {game: found.record.tags for game in games if (found := load_conclusion(archive, game))}
    return [
        f"game {_some(others)}: a sheet's code, a pairing or a correction gives another {name};"
        f' `scoresheet tag ARCHIVE "{name}={value}" --id {others[0]}` changes it'
        for name, value in given.tags.items()
        if name not in POSITION_TAGS
        and (others := [str(game) for game in tags if tags[game].get(name) != value])
    ]


def _with(page: StoredPage, given: Options) -> Options:
    """Our own sheets and PGN files say which game they are."""
    own = page.options
    options = replace(own, tags={**own.tags, **given.tags})
    if page.state == "typed":
        return options
    is_other_game = given.game and given.game != (page.kind or own.game or "chess") and not page.code
    return replace(
        options, game=given.game if is_other_game else own.game, language=given.language or own.language
    )


def _news(page: StoredPage, given: Options) -> Iterator[str]:
    own, new = page.options, _with(page, given)
    yield from (f"{name} {value}" for name, value in new.tags.items() if own.tags.get(name) != value)
    yield from [f"the game {new.game}"] * (new.game != own.game)
    yield from [f"the language {new.language}"] * (new.language != own.language)


def _removals(archive: Archive, pages: Sequence[StoredPage]) -> Iterator[str]:
    removed = [page for page in pages if page.removed]
    last = edits.last_page_edits(archive) if removed else {}
    for edit in dict.fromkeys(last[page.id] for page in removed if page.id in last):
        names = _names([page for page in removed if last.get(page.id) == edit])
        yield f"{names}: removed earlier, and left out; `scoresheet undo ARCHIVE {edit}` brings it back"


def _names(pages: Sequence[StoredPage]) -> str:
    return _some(list(dict.fromkeys(page.name for page in pages)))


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
