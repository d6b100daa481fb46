"""The secrets in a page's address. Whoever has the address can use the page, and nobody else."""

import hmac
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field

from scoresheet.errors import OutputError
from scoresheet.files.output import write_atomically
from scoresheet.files.places import state_folder
from scoresheet.files.private import make_private_folder

_KEY_BYTES, _TOKEN_BYTES = 32, 16
_TICKET_SECONDS = 120
"""Enough for a browser to start on a slow laptop."""


@dataclass(frozen=True)
class Access:
    """Every path of a page begins with its token. So a tab sends no other event's, as it would a cookie."""

    token: str
    name: str | None = None
    """The host name that the server listens on, if other devices can reach it."""
    _started: int = field(default_factory=time.time_ns)
    _spent: set[str] = field(default_factory=set)

    def takes(self, ticket: str) -> bool:
        """Whether this is one of `new_ticket`'s, made in this run, recently, and not used before."""
        made = ticket.partition("-")[0]
        if ticket in self._spent or not is_same(ticket, _ticket(self.token, made)):
            return False
        self._spent.add(ticket)
        return int(made) >= max(self._started, time.time_ns() - _TICKET_SECONDS * 10**9)


def new_token() -> str:
    """For one run."""
    return secrets.token_hex(_TOKEN_BYTES)


def lasting_token(page: str) -> str:
    """The same for this user and page in every run, so that an open tab works again after a restart."""
    file, key = state_folder() / "key", b""
    with suppress(OSError):
        key = file.read_bytes()
    if len(key) != _KEY_BYTES:
        key = secrets.token_bytes(_KEY_BYTES)
        with suppress(OSError, OutputError):  # Then the token lasts for this run.
            make_private_folder(file.parent)
            write_atomically(file, key, private=True)
    return _signed(key, page)


def new_ticket(url: str) -> str:
    """An address that leads to a page's own, once. It is for a command line, which other users can see."""
    server, token, _ = url.rsplit("/", 2)
    return f"{server}/?ticket={_ticket(token, str(time.time_ns()))}"


def is_same(given: str, secret: str) -> bool:
    """In a time that says nothing of the secret."""
    return hmac.compare_digest(given.encode("utf-8", "replace"), secret.encode("utf-8", "replace"))


def _ticket(token: str, made: str) -> str:
    return f"{made}-{_signed(token.encode(), made)}"


def _signed(key: bytes, text: str) -> str:
    return hmac.digest(key, text.encode("utf-8", "replace"), "sha256")[:_TOKEN_BYTES].hex()
