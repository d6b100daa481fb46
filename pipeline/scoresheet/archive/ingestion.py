"""One `ingest`, from its options to its receipt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Self, get_args

from scoresheet.archive.editing.again import give_again, overruled
from scoresheet.archive.editing.commit import commit
from scoresheet.archive.editing.lists import give_pairings, give_players, round_lists
from scoresheet.archive.editing.stacks import Filing, set_boards
from scoresheet.archive.ingest.importer import Importer, Receipt
from scoresheet.archive.ingest.lists import Listed, file_digest
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.edits import Edit
from scoresheet.archive.store.event import is_spent, load_event, spend
from scoresheet.archive.store.names import without_folders
from scoresheet.archive.store.sources import Batch
from scoresheet.errors import InputError, OptionError
from scoresheet.event.formats import implied_tags, joined, read_pairings, read_players
from scoresheet.files.text import Decoder
from scoresheet.games import check_language, check_result, check_start, get_game
from scoresheet.reading.options import check_early
from scoresheet.tags import one_line
from scoresheet.tags.typed import tags_as_meant

_MOST_NAMED = 10


@dataclass(frozen=True)
class Ingestion:
    """A batch whose options have been checked, and whose pairings and players have been read."""

    paths: Sequence[Path]
    given: Batch
    """What the person said, without what the pairings imply."""
    lists: Sequence[Listed] = ()
    list_files: Sequence[Path] = ()
    boards_from: Filing | None = None
    encoding: str | None = None
    notes: Sequence[str] = field(default_factory=list)
    """What had to be assumed about the text files."""
    is_chosen: bool = True
    """Whether a person named the paths. Files in a watched folder keep the round that they had."""

    @property
    def is_empty(self) -> bool:
        """Then it only finishes an interrupted run."""
        return not (self.paths or self.lists)

    @property
    def _tags(self) -> dict[str, str]:
        return {**implied_tags([one for listed in self.lists for one in listed.pairings]), **self.given.tags}

    def arrived(self, files: Sequence[Path]) -> Self:
        """For files in a watched folder, once the lists have been taken."""
        return replace(
            self, paths=files, given=replace(self.given, tags=self._tags), lists=(), is_chosen=False
        )

    def run(
        self, db: Database, work: Callable[[], None], on_file: Callable[[int], None] = lambda _: None
    ) -> Receipt:
        """Take it all in. `work` reads whatever waits."""
        tags = self._tags
        importer = Importer(db, replace(self.given, tags=tags), on_file, self.encoding)
        receipt = importer.receipt
        for listed in self.lists:
            take_list(db, listed, replace(self.given, tags=tags), receipt)
        importer.add_paths(self.paths, named={*self.paths} - {*self.list_files} if self.is_chosen else ())
        take_found_lists(db, self.given, receipt)
        commit(
            db,
            lambda edit: receipt.notes.extend(
                give_again(edit, receipt.known, self.given, apply=self.is_chosen and not receipt.added)
            ),
        )
        work()
        if filing := self.boards_from:
            stack = [*receipt.added, *receipt.known]
            commit(
                db, lambda edit: receipt.notes.extend(set_boards(edit, stack, filing, tags, receipt.paths))
            )
        receipt.notes += [] if receipt.added else overruled(db, receipt.known, self.given)
        return receipt


def take_list(db: Database, listed: Listed, batch: Batch, receipt: Receipt) -> None:
    """As one edit."""
    name, had = without_folders(listed.name), len(round_lists(load_event(db)))

    def give(edit: Edit) -> None:
        spend(db, [*listed.digests, *listed.marks])
        if listed.players:
            return give_players(edit, name, listed.players)
        revision = give_pairings(edit, name, batch.asked or "chess", listed, batch.tags)
        receipt.pairings.append(str(revision))
        receipt.notes += [f"withdrawn: {board.title}" for board in revision.withdrawn[:_MOST_NAMED]]

    commit(db, give)
    lists = round_lists(load_event(db)).values()
    if len(lists) > max(had, len({(one.kind, one.event, one.round, one.section) for one, *_ in lists})):
        receipt.notes.append(
            "two lists of one round have the same boards; name their sections with `scoresheet pairings`"
        )


def take_found_lists(db: Database, batch: Batch, receipt: Receipt) -> None:
    """Those that lay among the scans, the oldest first. Folders come again, so each counts once."""
    for listed in sorted(receipt.lists, key=lambda one: one.saved):
        if not is_spent(db, listed.digests[0]):
            unsaid = {"Round": listed.round or batch.tags.get("Round", "")}
            pairings = [replace(one, tags={**unsaid, **one.tags}) for one in listed.pairings]
            tags = {name: value for name, value in batch.tags.items() if name != "Round"}
            take_list(db, replace(listed, pairings=pairings), replace(batch, tags=tags), receipt)
            receipt.notes += [
                f"{listed.name}: taken as {'players' if listed.players else 'pairings'}",
                *listed.notes,
            ]


def plan_ingestion(
    paths: Sequence[Path],
    *,
    pairings: Sequence[Path],
    players: Path | None,
    round: int | None,
    section: str,
    tags: Mapping[str, str],
    game: str | None,
    language: str | None,
    boards_from: Filing | None,
    encoding: str | None,
) -> Ingestion:
    """Whatever is wrong with the options is raised here, before any archive is made or changed."""
    if boards_from not in (None, *get_args(Filing)):
        raise OptionError(f"{boards_from!r} gives no boards", remedy="choose names or order")
    if boards_from and not paths:
        raise OptionError("--boards-from needs the scans", remedy="give their files or folder again")
    if paths and not any(path.exists() for path in paths):
        raise InputError("no such file or folder", source=paths[0])
    rules, decoder = get_game(game or "chess"), Decoder(encoding)
    said = tags_as_meant(tags)
    said |= {"Section": one_line(section)} if section.strip() else {}
    said |= {"Round": str(round)} if round else {}
    given = Batch(rules.name if game else "", check_language(rules, language) or "", said)
    check_early(game, lambda rules: check_start(check_result(rules, said), said))
    read = partial(read_pairings, round=round, sides=rules.sides, date=said.get("Date"), decoder=decoder)
    lists = [Listed(players.name, (), players=read_players(players, decoder=decoder))] if players else []
    if pairings:
        paired, name = (
            joined({path: read(path) for path in pairings}),
            ", ".join(path.name for path in pairings),
        )
        lists.append(Listed(name, list(map(file_digest, pairings)), paired))
    return Ingestion(
        paths, given, lists, [*pairings, *filter(None, [players])], boards_from, encoding, decoder.notes
    )
