"""Listening for a page's requests, and telling people where."""

import ipaddress
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

import ifaddr
import numpy as np
import uvicorn
import zxingcpp
from fastapi import FastAPI

from scoresheet.errors import OptionError
from scoresheet.review.access import Access
from scoresheet.review.guard import is_loopback

USUAL_PORT = 8064


class Listener:
    """Takes its port when it is made, so its addresses are known before it runs."""

    def __init__(self, host: str, port: int | None) -> None:
        self._socket = _listen(host, port)
        self._address, self._port = self._socket.getsockname()[:2]
        self.access = Access(name=None if is_loopback(self._address) else host)
        self.url = addresses(self._address, self._port, self.access.token)[0]

    def on_network(self, token: str) -> list[str]:
        """Its addresses for other devices, likeliest first."""
        return addresses(self._address, self._port, token)[1]

    def serve(self, make_app: Callable[[Access], FastAPI], *, is_first: bool = True) -> None:
        """Only the first listener of an application starts and ends it."""
        try:
            app = make_app(self.access)
        except BaseException:
            self._socket.close()
            raise
        config = uvicorn.Config(
            app,
            log_level="warning",
            proxy_headers=False,
            ws="none",
            lifespan="on" if is_first else "off",
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(config)

    def run(self, on_start: Callable[[], object] | None = None) -> None:
        """Serve until Ctrl+C or `stop`."""
        if on_start:
            # The port already listens, and opening some browsers blocks until they close.
            threading.Thread(target=on_start, daemon=True).start()
        with self._socket, suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        """Make `run` return."""
        self._server.should_exit = True


def addresses(address: str, port: int, token: str) -> tuple[str, list[str]]:
    """The page's address on this machine, and those that another device may use, likeliest first."""

    def url(host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{port}/{token}/"

    if not ipaddress.ip_address(address).is_unspecified:
        return url(address), [] if is_loopback(address) else [url(address)]
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    shared = [ip for ip in own if not (is_loopback(ip) or ipaddress.ip_address(ip).is_link_local)]
    # Home and club networks use 192.168; 172 is usually a container's.
    shared.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return url("::1" if ":" in address else "127.0.0.1"), [url(ip) for ip in shared]


def qr_picture(text: str) -> str:
    """As SVG."""
    return str(zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode).to_svg())


def qr_code(text: str, *, coloured: bool) -> str:
    """A QR code in block characters, two modules to a line. Colours keep it black on white in any theme."""
    dark = np.asarray(zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode).to_image()) < 128
    dark = np.pad(dark, ((0, len(dark) % 2), (0, 0)))
    lines = ("".join(" ▄▀█"[shape] for shape in row) for row in 2 * dark[::2] + dark[1::2])
    return "".join(f"\x1b[30;107m{line}\x1b[0m\n" if coloured else f"{line}\n" for line in lines)


def _listen(host: str, port: int | None) -> socket.socket:
    def bind(port: int) -> socket.socket:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
        # Accepted connections inherit this; without it, each small response is held back for 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener

    if port is None:
        with suppress(OSError, TypeError):
            return bind(USUAL_PORT)
    try:
        return bind(port or 0)
    except (OSError, TypeError) as error:
        where = f"{host}:{port}" if port else host
        raise OptionError(
            f"cannot listen on {where} ({error})", remedy="choose another --host or --port"
        ) from error
