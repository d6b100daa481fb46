"""These requests go straight to the application: no socket is opened, whatever host they name."""

from types import SimpleNamespace

import ifaddr
import numpy as np
import pytest
import zxingcpp
from fastapi.testclient import TestClient

from scoresheet import Archive
from scoresheet.review import access
from scoresheet.review.access import Access, new_ticket
from scoresheet.review.app import create_app
from scoresheet.review.guard import MAX_JSON_BYTES
from scoresheet.review.listening import addresses, qr_code


def client(folder, host="127.0.0.1", start="/secret"):
    given = Access("secret", None if host == "127.0.0.1" else "0.0.0.0")
    return TestClient(create_app(Archive(folder), given), base_url=f"http://{host}:8064{start}")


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
    assert client(folder).get("/api/overview", headers=headers).status_code == status
    assert client(folder).post("/api/uploads?name=a.txt", headers=headers).status_code == status


@pytest.mark.parametrize("host", ["127.0.0.1", "192.0.2.1"])
def test_every_request_needs_the_token(folder, host):
    stranger = client(folder, host, start="")
    routes = stranger.app.openapi()["paths"]
    assert len(routes) > 20
    for start in ("", "/guess", "/é", "/secre", "/secrets"):
        for path, methods in {**routes, "/static/page.js": ["get"], "/?ticket=é-é": ["get"]}.items():
            assert {stranger.request(method, start + path).status_code for method in methods} == {401}
    assert "double-click" in stranger.get("/", headers={"Accept": "text/html"}).text
    assert "<html" in stranger.get("/secret").text
    assert stranger.get("/secret/static/page.js").status_code == 200
    assert stranger.get("/secret/", headers={"Host": "other.example"}).status_code == 403
    assert not stranger.cookies


def test_the_address_that_a_browser_is_started_with_works_once_and_hides_the_token(folder, monkeypatch):
    url = "http://127.0.0.1:8064/secret/"
    browser = client(folder, start="")
    first, second, late = new_ticket(url), new_ticket(url), new_ticket(url)
    assert "secret" not in first and browser.get(first).url == url
    assert browser.get(first).status_code == 401
    assert browser.get(new_ticket(url.replace("secret", "other"))).status_code == 401
    assert browser.get(second).url == url
    monkeypatch.setattr(access, "_TICKET_SECONDS", -1)
    assert browser.get(late).status_code == 401


def test_the_page_may_load_nothing_from_elsewhere_and_requests_are_small(folder):
    assert "default-src 'self'" in client(folder).get("/").headers["Content-Security-Policy"]
    assert client(folder).post("/api/undo", content=bytes(MAX_JSON_BYTES + 1)).status_code == 413


def test_the_qr_code_holds_this_machines_address_on_the_network_and_the_token(monkeypatch):
    own = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20", ("::1", 0, 0))]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=own)])
    here, phone = addresses("0.0.0.0", 8064, "secret")
    assert (here, phone[0]) == ("http://127.0.0.1:8064/secret/", "http://192.168.1.20:8064/secret/")
    lines = qr_code(phone[0], coloured=False).splitlines()
    light = [[char not in dark for char in line] for line in lines for dark in ("▀█", "▄█")]
    assert zxingcpp.read_barcode(np.kron(light, np.full((4, 4), 255)).astype(np.uint8)).text == phone[0]
