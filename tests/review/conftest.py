import io
import time

import pytest
from fastapi.testclient import TestClient

import stacks
from scoresheet.archive.store.database import Archive
from scoresheet.review.app import create_app
from scoresheet.review.guard import Access


@pytest.fixture
def folder(tmp_path, monkeypatch):
    stacks.replace_models(monkeypatch)
    with Archive(tmp_path / "archive", create=True) as archive:
        return archive.folder


class Reviewer:
    """Does what the page does."""

    def __init__(self, client):
        self.client = client

    def upload(self, *pictures, game="chess"):
        for number, picture in enumerate(pictures):
            file = io.BytesIO()
            picture.save(file, "PNG")
            sent = self.client.post(
                "/api/uploads", params={"name": f"{number}.png", "game": game}, content=file.getvalue()
            )
            assert sent.json()["added"] == 1
        while self.client.app.state.review.background.progress:
            time.sleep(0.01)
        return self.games()

    def games(self):
        return [self.client.get(f"/api/games/{game['id']}").json() for game in self.queue()["games"]]

    def queue(self):
        return self.client.get("/api/queue").json()

    def send(self, game, path, **body):
        return self.client.post(
            f"/api/games/{game['id']}/{path}", json={"revision": game["revision"], **body}
        )

    def change(self, game, path, **body):
        response = self.send(game, path, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def answer(self, game, action, ply, move=""):
        return self.change(game, "moves", action=action, ply=ply, move=move)


@pytest.fixture
def reviewer(folder):
    with TestClient(
        create_app(folder, Access(), stacks.thread_workers), base_url="http://127.0.0.1:8064"
    ) as client:
        yield Reviewer(client)
