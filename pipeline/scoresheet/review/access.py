"""The secrets in a page's address. Whoever has the address can use the page, and nobody else."""

import hmac
import secrets
import time
from dataclasses import dataclass, field

_TOKEN_BYTES = 16
_TICKET_SECONDS = 120
"""Enough for a browser to start on a slow laptop."""


def new_token() -> str:
    return secrets.token_hex(_TOKEN_BYTES)


@dataclass
class Access:
    """Every path of a page begins with its token. So a tab sends no other event's, as it would a cookie.

    It is new in each run, as a tab that is left open sends it to whoever has the port next.
    """

    token: str = field(default_factory=new_token)
    name: str | None = None
    """The host name that the server listens on, if other devices can reach it."""
    phone_token: str | None = None
    """While phones are let in. With it one can add and check games, and do nothing else."""
    _spent: set[str] = field(default_factory=set)

    def takes(self, ticket: str) -> bool:
        """Whether this is one of `new_ticket`'s, made just now and not used before."""
        made = ticket.partition("-")[0]
        if ticket in self._spent or not is_same(ticket, _ticket(self.token, made)):
            return False
        self._spent.add(ticket)
        return int(made) >= time.time_ns() - _TICKET_SECONDS * 10**9


def new_ticket(url: str) -> str:
    """An address that leads to a page's own, once. It is for a command line, which other users can see."""
    server, token, _ = url.rsplit("/", 2)
    return f"{server}/?ticket={_ticket(token, str(time.time_ns()))}"


def is_same(given: str, secret: str) -> bool:
    """In a time that says nothing of the secret."""
    return hmac.compare_digest(given.encode("utf-8", "replace"), secret.encode("utf-8", "replace"))


def _ticket(token: str, made: str) -> str:
    signature = hmac.digest(token.encode(), made.encode("utf-8", "replace"), "sha256")
    return f"{made}-{signature[:_TOKEN_BYTES].hex()}"
