"""The review page's requests, made without a browser."""

import io
import time
from contextlib import contextmanager

from fastapi.testclient import TestClient

import stacks
from scoresheet import Archive
from scoresheet.review.access import Access
from scoresheet.review.app import create_app


def moves(game):
    return [step["move"] for step in game["steps"][:-1]]


def flagged(game):
    return [step["ply"] for step in game["steps"] if step["flagged"]]


def asked(game):
    """The kinds of its questions, besides its moves."""
    board, result = (game["questions"][name] or {} for name in ("board", "result"))
    findings = [board.get("finding"), *game["questions"]["others"], result.get("finding")]
    return [finding["kind"] for finding in findings if finding]


def fixed(game):
    return [step["ply"] for step in game["steps"] if step["fixed"]]


def ticked(game):
    """The move that a person gave, for each page and cell that has one."""
    steps = (step for step in game["steps"] if step["fixed"])
    return {(cell["page"], cell["cell"]): step["move"] for step in steps for cell in step["cells"]}


class Reviewer:
    """Does what the page does."""

    def __init__(self, client):
        self.client = client

    def upload(self, *pictures, game="chess", **where):
        for number, picture in enumerate(pictures):
            file = io.BytesIO()
            picture.save(file, "PNG")
            sent = self.client.post(
                "/api/uploads",
                params={"name": f"{number}.png", "game": game, **where},
                content=file.getvalue(),
            )
            assert sent.json()["added"] == 1
        self.wait()
        return self.games()

    def drop(self, name, text, agreed=True, **where):
        params = {"name": name, "agreed": agreed, **where}
        receipt = self.client.post("/api/uploads", params=params, content=text.encode())
        self.wait()
        return receipt.json()

    def wait(self):
        while self.client.app.state.review.background.progress:
            time.sleep(0.01)

    def games(self):
        return [self.game(row["id"]) for row in self.overview()["rows"] if row["id"]]

    def overview(self, **filters):
        return self.client.get("/api/overview", params={"round": "", **filters}).json()

    def send(self, game, path, **body):
        tags = {
            one["name"]: one["value"] for one in game.get("fields", ()) if one["name"] in body.get("tags", ())
        }
        seen = {"revision": game["revision"], "digest": game.get("digest", ""), "seen": tags}
        return self.client.post(f"/api/games/{game['id']}/{path}", json=seen | body)

    def change(self, game, path, **body):
        response = self.send(game, path, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def answer(self, game, action, ply, move=""):
        return self.change(game, "moves", action=action, ply=ply, move=move)

    def accept(self, game, plies=(), tags=(), **body):
        return self.change(game, "accept", plies=[*plies], tags=dict(tags), **body)

    def game(self, id):
        return self.client.get(f"/api/games/{id}").json()

    def move_page(self, page, to):
        return self.client.post(f"/api/pages/{page['id']}/game", json={"to": to}).json()["game"]


@contextmanager
def reviewing(folder):
    app = create_app(Archive(folder), Access("token"), workers=stacks.thread_workers)
    with TestClient(app, base_url="http://127.0.0.1:8064/token") as client:
        yield Reviewer(client)
