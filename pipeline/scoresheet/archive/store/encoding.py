"""Decisions and fits as their tables hold them."""

import hashlib
import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import Literal, cast

from scoresheet.games.record import GameRecord
from scoresheet.reading.fitting import Fit
from scoresheet.reading.move_list import MoveList, Ply
from scoresheet.reading.remarks import Remark
from scoresheet.reading.verdicts import Verdict

Stored = Mapping[tuple[int, str], str]
"""The value of each page and key."""


def verdict_of(page: int, key: str, value: str) -> Verdict:
    """The inverse of `stored_verdicts`."""
    (about, place, after), (ply, _, move) = key.split(), value.partition(" ")
    return Verdict(cast(Literal["ply", "end"], about), page, place, int(after), move, int(ply))


def stored_verdicts(verdicts: Iterable[Verdict]) -> Stored:
    """One key for each, so that each can be undone alone."""
    return {one.key: f"{one.ply} {one.move}".strip() for one in verdicts}


def remark_of(page: int, key: str, value: str) -> Remark:
    """The inverse of `stored_remarks`."""
    (about, place, after), (ply, _, text) = key.split(), value.partition(" ")
    return Remark(cast(Literal["comment", "played"], about), page, place, int(after), text, int(ply))


def stored_remarks(remarks: Iterable[Remark]) -> Stored:
    """As verdicts are."""
    return {(one.page, f"{one.about} {one.place} {one.after}"): f"{one.ply} {one.text}" for one in remarks}


def move_list_of(page: int, value: str) -> MoveList:
    """The inverse of `stored_move_list`."""
    plies, ended = json.loads(value)
    return MoveList(page, tuple(Ply(*ply) for ply in plies), ended)


def stored_move_list(listed: MoveList) -> Stored:
    """One key for the whole list, so its corrections are undone from the last one back."""
    return {(listed.page, "moves"): json.dumps([listed.plies, listed.ended], ensure_ascii=False)}


def stored_tags(pages: Iterable[int], tags: Mapping[str, str]) -> Stored:
    """The same tags on each page."""
    return {(page, f"tag {name}"): value for page in pages for name, value in tags.items()}


def stored_confirmation(pages: Iterable[int], about: str, subject: str) -> Stored:
    """On each page, a person's word that a doubt is groundless."""
    return {(page, f"confirm {about}"): subject for page in pages}


def basis_of(corners: Mapping[int, str | None], verdicts: Iterable[Verdict], start: Mapping[str, str]) -> str:
    """A digest of all that a search follows from: pages and corners, verdicts, the first position."""
    given = [sorted(corners.items()), sorted(map(astuple, verdicts)), sorted(start.items())]
    return hashlib.sha256(json.dumps(given).encode()).hexdigest()[:32]


def packed(fit: Fit) -> bytes:
    """A fit as compressed JSON."""
    standing = [[*astuple(verdict), ply] for verdict, ply in fit.standing.items()]
    parts = [fit.record.to_dict(), fit.pages, standing, list(map(astuple, fit.waiting))]
    return zlib.compress(json.dumps(parts).encode())


def unpacked(data: bytes) -> Fit:
    """The inverse of `packed`."""
    report, pages, standing, waiting = json.loads(zlib.decompress(data))
    plies = {Verdict(*fields): ply for *fields, ply in standing}
    return Fit(GameRecord.from_dict(report), tuple(pages), plies, tuple(Verdict(*one) for one in waiting))


def pages_of_packed(data: bytes) -> list[int]:
    """A packed fit's pages, without the work of making its record."""
    return list(json.loads(zlib.decompress(data))[1])
