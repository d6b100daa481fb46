"""The headers of a file for the page to save."""

from collections.abc import Sequence
from urllib.parse import quote

_MOST_FAULTS = 5


def download_headers(name: str, faults: Sequence[str] = ()) -> dict[str, str]:
    """The page shows each line of X-Faults."""
    lines = [*faults[:_MOST_FAULTS], *[f"… ({len(faults)})"] * (len(faults) > _MOST_FAULTS)]
    return {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}",
        "X-Faults": quote("\n".join(lines)),
    }
