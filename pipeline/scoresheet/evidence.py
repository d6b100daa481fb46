"""What the recogniser hands to the corrector."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Evidence:
    """The character probabilities of one page's cells, in the order of play: two cells a row."""

    source: str
    """The page's name, for messages."""
    alphabet: str
    log_probs: NDArray[np.float32]
    """Cells × frames × classes. Class 0 is the CTC blank; class i + 1 is alphabet[i]."""
    first_number: int | None = None
    """The move number printed beside the first row, where it could be read."""
    features: NDArray[np.float32] | None = None
    """Cells × frames × depth: how each frame looks to the model, for adapting to the writer."""
    copy: int | None = None
    """Which player's copy this is (0 or 1), where the sheet's own code says."""
