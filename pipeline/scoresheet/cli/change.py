"""`scoresheet tag` and `remove`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from scoresheet.cli.console import counted, emit, say
from scoresheet.cli.options import ArchivePath, Event, Ids, Round, Section, parse_pairs
from scoresheet.errors import OptionError
from scoresheet.tags import one_line, tag_name

if TYPE_CHECKING:
    from scoresheet.archive.store.database import Archive
    from scoresheet.archive.store.pages import StoredPage


def tag(
    folder: ArchivePath,
    tags: Annotated[
        list[str],
        typer.Argument(metavar="NAME=VALUE...", help='Such as "Site=Town hall". No value clears a tag.'),
    ],
    ids: Ids = None,
    round: Round = "",
    section: Section = "",
    board: Annotated[
        str, typer.Option(metavar="N", help="Only this board. One with no game takes a Result.")
    ] = "",
    event: Event = "",
) -> None:
    """Set tags on an archive's games: on all of them, or on those chosen."""
    from scoresheet.archive.boards import board_without_game
    from scoresheet.archive.editing.editor import GameEditor
    from scoresheet.archive.listing import find_games
    from scoresheet.archive.store.database import Archive
    from scoresheet.reading.results import outcome

    typed = {tag_name(name): value for name, value in parse_pairs("", "Event=Open", tags).items()}
    with Archive(folder) as archive:
        games = find_games(archive, event=event, round=round, section=section, board=board, ids=ids or ())
        if board and not (games or ids) and typed.keys() == {"Result"} and outcome(result := typed["Result"]):
            game = GameEditor().type_in(
                archive, board_without_game(archive, round, section, board), result=result
            )
            return emit(f"Game {game} has only a result.\n")
        if not games:
            raise OptionError("no game fits", source=folder, remedy="`scoresheet list` shows what it holds")
        GameEditor().tag_games(archive, [game.id for game in games], typed)
    emit(f"Tagged {counted(len(games), 'game')}.\n")


def remove(
    folder: ArchivePath,
    id: Annotated[
        int | None,
        typer.Option("--id", metavar="N", min=1, help="This game of `list`. It can be undone."),
    ] = None,
    page: Annotated[
        str | None,
        typer.Option(metavar="NAME", help='One page, such as "scan.pdf page 3". It can be undone.'),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Erase all that the archive has of a player, for good.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Erase without asking.")] = False,
) -> None:
    """Remove a game or a page from an archive, or erase a player."""
    from scoresheet.archive.editing.editor import GameEditor
    from scoresheet.archive.store.database import Archive

    if [id, page, player].count(None) != 2:
        raise OptionError("say what to remove", remedy="give one of --id, --page and --player")
    with Archive(folder) as archive:
        if player is not None:
            return _erase(archive, player, yes)
        editor = GameEditor()
        edit = (
            editor.remove_game(archive, id) if id else editor.remove_page(archive, _page(archive, page or ""))
        )
    emit(one_line(f"{edit.description}; `scoresheet undo` brings it back") + "\n")


def _page(archive: Archive, name: str) -> int:
    from scoresheet.archive.store.names import without_count, without_folders
    from scoresheet.archive.store.pages import all_pages

    def counted_name(page: StoredPage) -> str:
        """The first of several that came under one name has no count of its own."""
        return page.name if page.name != without_count(page.name) else f"{page.name} (1)"

    own, pages = without_folders(name), [page for page in all_pages(archive) if not page.removed]
    found = [page for page in pages if own in (without_count(page.name), counted_name(page))]
    if len(found) == 1:
        return found[0].id
    if found:
        choices = {counted_name(page): f" in game {page.game}" * bool(page.game) for page in found}
        remedy = f"give {' or '.join(f'{one!r}{game}' for one, game in choices.items())}"
        remedy = remedy if len(choices) == len(found) else "remove it on the review page"
        raise OptionError(f"{len(found)} pages are called {own!r}", source=archive.folder, remedy=remedy)
    remedy = 'give the name that it was ingested under, such as "scan.pdf page 3"'
    raise OptionError(f"no page is called {name!r}", source=archive.folder, remedy=remedy)


def _erase(archive: Archive, player: str, yes: bool) -> None:
    from scoresheet.archive.erasure import erase_player, plan_erasure

    lines = list(plan_erasure(archive, player).lines())
    emit(one_line(f"Erasing {player} cannot be undone. This will go:") + "\n")
    emit("".join(f"  {one_line(line)}\n" for line in lines))
    if not yes:
        say("Type yes to erase it all.")
        if sys.stdin is None or sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise OptionError("nothing was erased", remedy="answer yes, or give --yes")
    erase_player(archive, player)
    emit("Erased.\n")
