"""Letting phones in, and shutting them out again."""

import threading

from fastapi import FastAPI

from scoresheet.errors import OptionError
from scoresheet.review.access import Access, new_token
from scoresheet.review.listening import Listener

EVERY_ADDRESS = "0.0.0.0"


class Phones:
    """They get a new token each time. `shared` is the page's own listener, if they can reach it."""

    def __init__(self, access: Access, shared: Listener | None = None) -> None:
        self.urls: list[str] = []
        """Empty while they are shut out."""
        self._access, self._shared, self._lock = access, shared, threading.Lock()
        self._own: Listener | None = None
        if shared:
            self._admit(shared)

    def let_in(self, app: FastAPI) -> None:
        with self._lock:
            if self.urls:
                return
            if not (listener := self._shared):
                listener = self._own = Listener(EVERY_ADDRESS, 0)
                listener.serve(lambda _: app, is_first=False)
                threading.Thread(target=listener.run, daemon=True).start()
            self._admit(listener)
        if not self.urls:
            self.shut_out()
            raise OptionError("this computer is on no network", remedy="join the phone's Wi-Fi or hotspot")

    def shut_out(self) -> None:
        with self._lock:
            self.urls, self._access.phone_token = [], None
            if self._own:
                self._own.stop()
            self._own = None

    def _admit(self, listener: Listener) -> None:
        token = self._access.phone_token = new_token()
        self.urls = listener.on_network(token)
