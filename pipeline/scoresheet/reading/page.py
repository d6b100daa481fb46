"""All that was found on one page, and its form in an archive's cache."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from numpy.typing import NDArray

from scoresheet.correction import continuation
from scoresheet.correction.arrangement import opens_game
from scoresheet.evidence import Evidence, Looks
from scoresheet.forms.code import decode, encode
from scoresheet.games.protocol import Game
from scoresheet.recognition.header import Header
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.identify import Identity
from scoresheet.scanning.writing import GridPicture

CACHE_FORMAT = 6
FEWEST_CELLS = 2
"""A form without our code is unused with fewer written cells: one may be a speck or a stamp."""


@dataclass(frozen=True, eq=False)
class PageReading:
    """A page that has been read, but not yet corrected. `identity` is None on a foreign form."""

    game: str
    grid: Grid
    evidence: Evidence
    header: Header
    identity: Identity | None = None
    grid_fault: str | None = None
    """How the grid lies badly in the picture, so that moves may be hidden."""
    picture_fault: str | None = None
    """What is wrong with the picture itself, if its cells read badly."""
    picture: GridPicture | None = None
    """Handwritten cells, kept in case they need a second look."""
    clocks: Mapping[int, int] = field(default_factory=dict)
    """The minutes left after the move in each cell, where that is written and sure."""

    @property
    def source(self) -> str:
        """The page's name, for messages."""
        return self.evidence.source

    @property
    def is_unused(self) -> bool:
        return sum(map(bool, self.evidence.readings)) < (1 if self.identity else FEWEST_CELLS)

    @property
    def fault(self) -> str | None:
        """Why moves may be hidden or misread, whatever the search makes of them."""
        return self.grid_fault or self.picture_fault

    def starts_game(self, game: Game) -> bool:
        """Whether this is a first page, by its code or else by its moves from the game's start."""
        if self.identity:
            return self.identity.page == 1
        return opens_game(game.search, self.evidence)

    def continues(self, game: Game, moves: Sequence[str]) -> float:
        """The log odds that the page goes on from these moves."""
        return continuation(game, moves, self.evidence)

    def to_bytes(self) -> bytes:
        """The reading at half precision, and without where its code's form lies on the page."""
        evidence, picture, file = self.evidence, self.picture, io.BytesIO()
        facts = {
            "format": CACHE_FORMAT,
            "game": self.game,
            "grid": [self.grid.block_rows, self.grid.first_number],
            "evidence": [evidence.source, evidence.alphabet, evidence.first_number, evidence.copy],
            "hidden": sorted(evidence.hidden),
            "clocks": list(self.clocks.items()),
            "header": self.header.to_dict(),
            "code": encode(self.identity.code).hex() if self.identity else None,
            "faults": [self.grid_fault, self.picture_fault],
            "picture": picture and [picture.crop_width, picture.centre, picture.height],
        }
        features = np.zeros(0) if evidence.features is None else evidence.features
        arrays: dict[str, NDArray[Any]] = {
            "facts": np.frombuffer(json.dumps(facts).encode(), np.uint8),
            "cells": self.grid.cells,
            "log_probs": evidence.log_probs.astype(np.float16),
            "features": features.astype(np.float16),
            "picture": picture.flat if picture else np.zeros(0),
            "picture_cells": picture.grid.cells if picture else np.zeros(0),
        }
        if looks := evidence.looks:
            arrays |= {"look_cells": looks.cell, "look_weights": looks.weight}
            arrays["looks"] = looks.log_probs.astype(np.float16)
        # As `np.savez_compressed`, in half the time and 4% more bytes.
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as bundle:
            for name, array in arrays.items():
                with bundle.open(f"{name}.npy", "w") as member:
                    np.save(member, array)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> PageReading:
        """Raises ValueError for another version's bytes."""
        with np.load(io.BytesIO(data)) as arrays:
            facts, cells = json.loads(arrays["facts"].tobytes()), arrays["cells"]
            log_probs, features = (arrays[name].astype(np.float32) for name in ("log_probs", "features"))
            if facts["format"] != CACHE_FORMAT:
                raise ValueError(f"unknown cache format {facts['format']}")
            flat, picture_cells = arrays["picture"], arrays["picture_cells"]
            looks = None
            if "looks" in arrays:
                looks = Looks(
                    arrays["look_cells"], arrays["look_weights"], arrays["looks"].astype(np.float32)
                )
        grid = Grid(cells, tuple(facts["grid"][0]), facts["grid"][1])
        grid_fault, picture_fault = facts["faults"]
        source, alphabet, first_number, copy = facts["evidence"]
        return cls(
            facts["game"],
            grid,
            Evidence(
                source,
                alphabet,
                log_probs,
                first_number,
                features if features.size else None,
                copy,
                looks,
                hidden=frozenset(facts["hidden"]),
            ),
            Header.from_dict(facts["header"]),
            Identity(decode(bytes.fromhex(facts["code"])), None) if facts["code"] else None,
            grid_fault,
            picture_fault,
            facts["picture"] and GridPicture(flat, replace(grid, cells=picture_cells), *facts["picture"]),
            dict(facts["clocks"]),
        )
