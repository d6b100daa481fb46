"""These requests go straight to the application: no socket is opened, whatever host they name."""

from types import SimpleNamespace

import ifaddr
import numpy as np
import pytest
import zxingcpp
from fastapi.testclient import TestClient

from scoresheet.review.app import create_app
from scoresheet.review.guard import MAX_JSON_BYTES, Access
from scoresheet.review.server import addresses, qr_code


def client(folder, token=None, host="127.0.0.1"):
    return TestClient(create_app(folder, Access(token)), base_url=f"http://{host}:8064")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:8064", "Origin": "http://localhost:8064"}, 200),
        ({"Host": "[::1]:8064"}, 200),
        ({"Host": "other.example:8064"}, 403),
        ({"Host": "192.0.2.1:8064"}, 403),
        ({"Host": "[oops"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_this_page_on_this_machine_is_served(folder, headers, status):
    assert client(folder).get("/api/queue", headers=headers).status_code == status
    assert client(folder).post("/api/uploads?name=a.txt", headers=headers).status_code == status


def test_on_a_network_everything_needs_the_token(folder):
    phone = client(folder, "secret", "192.0.2.1")
    for path in ("/", "/api/queue", "/static/main.js", "/?token=guess", "/?token=é"):
        assert phone.get(path).status_code == 401
    opened = phone.get("/?token=secret")
    assert opened.status_code == 200 and "secret" not in str(opened.url)
    assert phone.get("/api/queue").status_code == 200
    assert phone.get("/?token=secret", headers={"Host": "other.example"}).status_code == 403


def test_the_page_may_load_nothing_from_elsewhere_and_requests_are_small(folder):
    assert "default-src 'self'" in client(folder).get("/").headers["Content-Security-Policy"]
    assert client(folder).post("/api/undo", content=bytes(MAX_JSON_BYTES + 1)).status_code == 413


def test_the_qr_code_holds_this_machines_address_on_the_network_and_the_token(monkeypatch):
    own = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20", ("::1", 0, 0))]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=own)])
    here, phone = addresses("0.0.0.0", 8064, "secret")
    assert (here, phone[0]) == (
        "http://127.0.0.1:8064/?token=secret",
        "http://192.168.1.20:8064/?token=secret",
    )
    lines = qr_code(phone[0], coloured=False).splitlines()
    light = [[char not in dark for char in line] for line in lines for dark in ("▀█", "▄█")]
    assert zxingcpp.read_barcode(np.kron(light, np.full((4, 4), 255)).astype(np.uint8)).text == phone[0]
