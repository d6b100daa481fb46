"""Who may use the page: this machine's browser, or whoever has the token, and never another site."""

import ipaddress
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_JSON_BYTES = 2**16
_FILE_PATHS = ("/api/uploads", "/api/sheets")
"""These take a file, and have limits of their own."""

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


@dataclass(frozen=True)
class Access:
    """Without a token, only loopback is served."""

    token: str | None = None
    name: str = "localhost"
    """The host name that the server was told to listen on."""


def is_loopback(host: str) -> bool:
    """Whether this name or address can only mean this machine."""
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


class Guard:
    """ASGI middleware that checks every request before it reaches the page."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        answer = self._answer(Request(scope)) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive, send_with_headers)

    def _answer(self, request: Request) -> Response | None:
        """The response to a request that goes no further."""
        host, path = request.headers.get("host", ""), request.scope["path"]
        if not self._is_ours(host):
            return _refusal(403, "This page is not served under that host name.")
        # A browser names the origin of every request that can change something.
        origin = request.headers.get("origin", f"http://{host}")
        other_site = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin != f"http://{host}" or (other_site and path != "/"):
            return _refusal(403, "Other sites may not use this page.")
        if self._access.token and (answer := self._check_token(request, self._access.token)):
            return answer
        length = request.headers.get("content-length", "0")
        unbounded = "transfer-encoding" in request.headers or not length.isdecimal()
        if path not in _FILE_PATHS and (unbounded or int(length) > MAX_JSON_BYTES):
            return _refusal(413, "That request is too large.")
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this machine, but it cannot be a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if self._access.token is None:
            return is_loopback(name)
        return bool(_address(name)) or name in ("localhost", self._access.name.lower())

    def _check_token(self, request: Request, token: str) -> Response | None:
        # Cookies ignore ports, so two archives on one machine need two names.
        cookie = f"scoresheet-{request.url.port}"
        if secrets.compare_digest(request.query_params.get("token", "").encode(), token.encode()):
            response = RedirectResponse("/", 303)
            response.set_cookie(cookie, token, httponly=True, samesite="lax")
            return response
        if secrets.compare_digest(request.cookies.get(cookie, "").encode(), token.encode()):
            return None
        return _refusal(
            401, "Scan the QR code that `scoresheet review` shows, or open the address beside it."
        )


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"detail": message}, status)
