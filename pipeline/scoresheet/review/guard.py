"""Who may use the page: whoever has its token, and never another site."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scoresheet.review.access import Access, is_same

MAX_JSON_BYTES = 2**16
_FILE_PATHS = ("/api/uploads", "/api/printing/logo")
"""These take a file, and have limits of their own."""

_NO_TOKEN = (
    "This address is incomplete, or is from before scoresheet was restarted. Use the tab that it opened, "
    "double-click Scoresheet again, or take the address or QR code that `scoresheet review` shows."
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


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

        first, phone = scope.get("path", "")[1:].partition("/")[0], self._access.phone_token
        token = phone if phone and is_same(first, phone) else self._access.token
        answer = self._answer(Request(scope), f"/{token}") if scope["type"] == "http" else None
        known = {"root_path": f"/{token}", "is_phone": token == phone}
        await (answer or self._app)({**scope, **known}, receive, send_with_headers)

    def _answer(self, request: Request, home: str) -> Response | None:
        """The response to a request that goes no further."""
        host = request.headers.get("host", "")
        start, path = request.scope["path"][: len(home)], request.scope["path"][len(home) :]
        if not self._is_ours(host):
            return _refusal(403, "This page is not served under that host name.")
        # A browser names the origin of every request that can change something.
        origin = request.headers.get("origin", f"http://{host}")
        other_site = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin != f"http://{host}" or (other_site and path not in ("", "/")):
            return _refusal(403, "Other sites may not use this page.")
        has_token = is_same(start, home)
        if (has_token and not path) or self._access.takes(request.query_params.get("ticket", "")):
            return RedirectResponse(f"{home}/", 303, {"Cache-Control": "no-store"})
        if not (has_token and path.startswith("/")):
            is_shown = "text/html" in request.headers.get("accept", "")
            return PlainTextResponse(_NO_TOKEN, 401) if is_shown else _refusal(401, _NO_TOKEN)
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
        if not (self._access.name or self._access.phone_token):
            return is_loopback(name)
        return bool(_address(name)) or name in ("localhost", (self._access.name or "localhost").lower())


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"detail": message}, status)
