"""The `decisions` table: what people have decided about each page, one key for each decision."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.encoding import move_list_of, remark_of, verdict_of
from scoresheet.archive.store.pages import StoredPage
from scoresheet.reading.move_list import MoveList
from scoresheet.reading.remarks import Remark
from scoresheet.reading.verdicts import Verdict


@dataclass(frozen=True)
class Decided:
    """All that was decided about a game's pages. The pages that have been in the game longest come first."""

    verdicts: Sequence[Verdict] = ()
    page_tags: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    confirmed: frozenset[tuple[str, str]] = frozenset()
    remarks: Sequence[Remark] = ()
    move_list: MoveList | None = None
    """That of the latest typed page whose moves were corrected."""

    @property
    def tags(self) -> dict[str, str]:
        """Where pages differ, the first one's."""
        return {name: value for tags in reversed([*self.page_tags.values()]) for name, value in tags.items()}


def stored_decisions(archive: Archive, page: int) -> dict[str, str]:
    """A page's keys and values."""
    rows = archive.rows("SELECT key, value FROM decisions WHERE page = ? ORDER BY key", page)
    return {row["key"]: row["value"] for row in rows}


def has_corrections(archive: Archive, page: int) -> bool:
    """Whether a person has given a page moves or tags."""
    return any(not key.startswith("confirm ") for key in stored_decisions(archive, page))


def load_decisions(archive: Archive, pages: Iterable[StoredPage]) -> Decided:
    """What people have decided about these pages."""
    verdicts, confirmed, remarks, lists = [], set(), [], []
    tags: dict[int, dict[str, str]] = {}
    for page in sorted(pages, key=lambda page: (page.placed, page.id)):
        for key, value in stored_decisions(archive, page.id).items():
            word, _, name = key.partition(" ")
            if word == "tag":
                tags.setdefault(page.id, {})[name] = value
            elif word == "confirm":
                confirmed.add((name, value))
            elif word == "moves":
                lists.append(move_list_of(page.id, value))
            elif word in ("comment", "played"):
                remarks.append(remark_of(page.id, key, value))
            else:
                verdicts.append(verdict_of(page.id, key, value))
    latest = max(lists, key=lambda listed: listed.page, default=None)
    return Decided(verdicts, tags, frozenset(confirmed), remarks, latest)


def store_decision(archive: Archive, page: int, key: str, value: str | int | None) -> None:
    """None takes the decision away."""
    archive.write("DELETE FROM decisions WHERE page = ? AND key = ?", page, key)
    if value is not None:
        archive.insert("decisions", page=page, key=key, value=value)
