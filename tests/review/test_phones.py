"""A phone adds and checks games, and does nothing else."""

import io

import httpx
import pytest
from fastapi.testclient import TestClient

from stacks import MATE, UNCLEAR, picture

pytestmark = pytest.mark.usefixtures("network")

FOR_PHONES = (
    "site",
    "overview",
    "players",
    "board-set",
    "refusals",
    "samples",
    "uploads",
    "boards",
    "games",
    "pages",
)


@pytest.fixture
def url(reviewer):
    (invitation,) = reviewer.client.post("/api/phones").json()
    return invitation["url"]


@pytest.fixture
def phone(reviewer, url):
    return TestClient(reviewer.client.app, base_url=url)


def test_phones_are_let_in_until_that_is_stopped(reviewer, url):
    assert "token" not in url and reviewer.overview()["phones"]
    assert httpx.get(f"{url}api/site", trust_env=False).json()["is_phone"]
    reviewer.client.delete("/api/phones")
    assert TestClient(reviewer.client.app, base_url=url).get("/api/site").status_code == 401
    assert reviewer.client.post("/api/phones").json()[0]["url"] != url


def test_a_phone_adds_and_checks_a_game(reviewer, phone):
    picture(UNCLEAR).save(file := io.BytesIO(), "PNG")
    assert phone.post("/api/uploads?name=image.png", content=file.getvalue()).json()["added"] == 1
    reviewer.wait()
    body = {
        "revision": phone.get("/api/games/1").json()["revision"],
        "plies": [15, 16],
        "tags": {"Result": "1-0"},
    }
    assert phone.post("/api/games/1/accept", json=body).json()["status"] == "ready"


def test_a_phone_is_refused_everything_else(reviewer, phone):
    reviewer.client.app.state.review.start_page = "the other events"
    assert phone.get("/api/site").json()["start_page"] is None
    paths = reviewer.client.app.openapi()["paths"]
    others = [path for path in paths if path.split("/")[2] not in FOR_PHONES or path.endswith("remove")]
    assert {"/api/erasure", "/api/folders", "/api/copy", "/api/games/{game}/remove"} < {*others}
    assert {phone.request(method, path).status_code for path in others for method in paths[path]} == {403}


def test_a_phone_neither_gives_pairings_nor_undoes_them(reviewer, phone):
    pairings = "Round,Board,White,Black\n1,1,Bishop,Knight\n"
    assert phone.post("/api/uploads?name=r1.csv&agreed=true", content=pairings).json()["problems"]
    assert not reviewer.overview()["paired"]
    reviewer.drop("r1.csv", pairings)
    reviewer.upload(picture(MATE))
    assert phone.post("/api/games/1/undo", json={"edit": 1}).status_code == 422
    assert reviewer.overview()["paired"]
