"""A round of real sheets, from dropped scans to a published file: `python -m benchmarks.touches DATA`.

A simulated person, who knows each game, looks only at what the page asks. A click, a key, a typed move and a
typed number are a touch each. The pairings are in already.
"""

import argparse
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page

from benchmarks.browser import chromium, laptop, running, settle
from benchmarks.reading import dev_cases
from scoresheet import Archive, convert
from scoresheet.games import get_game
from scoresheet.review.server import Server

Case = dict[str, Any]
GAMES = 12
ROUNDS = {"two-copies": ("hcs-pair", "flatbed"), "flatbed": ("flatbed",), "one-photo": ("hcs-single",)}
_MOST_TOUCHES = 400


def round_of(data: Path, sets: Sequence[str]) -> list[Case]:
    """The first whole games of these sets. One whose result was not recorded is given one."""
    cases = [case for name in sets for case in dev_cases(data) if case["set"] == name and case["complete"]]
    games = list({tuple(case["moves"][:30]): case for case in cases}.values())[:GAMES]
    for board, case in enumerate(games, 1):
        result = case["result"] if case["result"] != "*" else get_game("chess").result(case["moves"]) or "1-0"
        case |= {
            "board": board,
            "result": result,
            "paths": [data / "dev" / image for image in case["images"]],
        }
    return games


class Person:
    def __init__(self, page: Page, games: Sequence[Case]) -> None:
        self.touches = Counter[str]()
        self._page, self._paths = page, {path: case for case in games for path in case["paths"]}
        self._cases = {path.name: case for path, case in self._paths.items()}

    def run(self) -> str:
        """Returns the published file."""
        page = self._page
        with page.expect_file_chooser() as chooser:
            self._click("files and publishing", "Add files")
        chooser.value.set_files([*self._paths])
        page.locator(".notice.busy").wait_for()
        page.locator(".notice.busy").wait_for(state="detached")
        while (check := page.locator(".summary .primary")).inner_text().startswith("Check"):
            self._click("going to a game", check)
            while id := re.search(r"game=(\d+)", page.url):
                self._answer(int(id[1]))
            page.wait_for_timeout(1000)
        self._click("files and publishing", check)
        with page.expect_download() as file:
            self._click("files and publishing", re.compile(r"^Download \d"))
        return Path(file.value.path()).read_text("utf-8")

    def _answer(self, id: int) -> None:
        """One answer: the first wrong move if any is asked about, or else all the rest."""
        page = self._page
        settle(page)
        game = page.evaluate("(id) => fetch(`api/games/${id}`).then((response) => response.json())", id)
        case, asked, steps = self._cases[game["pages"][0]["name"]], game["questions"], game["steps"]
        wrong = [
            step
            for step, move in zip_longest(steps[:-1], case["moves"])
            if step and not _fits(case, step, move)
        ]
        breaks = any(one["topic"] == "break" for one in asked["others"])
        if any(step["flagged"] for step in wrong) or breaks:
            self._correct(case, (*wrong, steps[-1])[0])
        elif asked["others"]:
            self._click("other questions", asked["others"][0]["confirmation"].capitalize())
        else:
            self._accept(case, game)
        page.wait_for_timeout(300)
        page.locator(".questions[aria-busy=false], .list").wait_for()
        page.wait_for_timeout(300)

    def _correct(self, case: Case, step: Case) -> None:
        page, move = self._page, "".join(case["moves"][step["ply"] - 1 : step["ply"]])
        number = f"{step['number']}{'…' if step['side'] else '.'}"
        offered = [one["move"] for one in step["candidates"][:4]] * step["flagged"]
        if move in offered:
            row = page.locator(".question.move").filter(has=page.get_by_text(number, exact=True))
            return self._click("wrong moves", row.locator(".candidates button").nth(offered.index(move)))
        if page.inner_text(".typing b") != number:
            self._click("wrong moves", page.locator(".moves button").nth(step["ply"] - 1))
        if move:
            return self._type("wrong moves", "#typed", move)
        if step["move"]:
            self._click("wrong moves", "More for this move")
        self._click("wrong moves", re.compile("^The game end(s here|ed before this move)$"))
        if page.locator("dialog").count():
            self._click("wrong moves", "End the game")
        return None

    def _accept(self, case: Case, game: Case) -> None:
        page, board, result = self._page, game["questions"]["board"], game["questions"]["result"]
        own = (
            next((one for one in board["boards"] if one["board"] == str(case["board"])), None)
            if board
            else None
        )
        listed = own["result"].strip("*") if own else ""
        if result and (listed or result["likely"]) != case["result"]:
            self._click(
                "results",
                page.locator(".results button").nth(("1-0", "1/2-1/2", "0-1").index(case["result"])),
            )
        if own and board["likely"] != own["pairing"]:
            self._type("boards, with the rest of the game", "#board-number", own["board"])
        else:
            self._click("accepting", page.locator(".answering .main"))

    def _click(self, why: str, what: Locator | str | re.Pattern[str]) -> None:
        self._count(why)
        (
            what
            if isinstance(what, Locator)
            else self._page.get_by_role("button", name=what, exact=True).first
        ).click()

    def _type(self, why: str, field: str, text: str) -> None:
        """The page sends a key to its field, so that takes no click."""
        self._count(why)
        self._page.keyboard.type(text)
        if (typed := self._page.input_value(field)) != text:
            raise SystemExit(f"{field} has {typed!r} after typing {text!r}")
        self._page.keyboard.press("Enter")

    def _count(self, why: str) -> None:
        self.touches[why] += 1
        if self.touches.total() > _MOST_TOUCHES:
            raise SystemExit(f"no end is in sight at {self._page.url.partition('#')[2]}: {self.touches}")


def _fits(case: Case, step: Case, move: str | None) -> bool:
    return step["move"] in (move, *case.get("also", {}).get(str(step["ply"]), ()))


def measure(games: Sequence[Case], folder: Path, *, results: bool) -> str:
    rows = (
        f"1,{one['board']},White {one['board']},Black {one['board']},{one['result'] * results}"
        for one in games
    )
    (pairings := folder / "pairings.csv").write_text(
        "\n".join(["Round,Board,White,Black,Result", *rows]), "utf-8"
    )
    Archive(folder / "event", create=True).ingest(pairings=pairings)
    with running(Server(folder / "event", port=0)) as url, chromium() as browser:
        person = Person(laptop(browser, url), games)
        published = {record.tags["Board"]: record for record in convert(person.run())}
    wrong = Counter[str]()
    for case in games:
        record = published[str(case["board"])]
        moves = ({"ply": one.ply, "move": one.move} for one in record.moves)
        wrong["moves"] += sum(
            not (step and _fits(case, step, move)) for step, move in zip_longest(moves, case["moves"])
        )
        wrong["results"] += record.tags["Result"] != case["result"]
    touches = person.touches
    return (
        f"{touches.total() / len(games):.2f} touches a game, {dict(touches)}; published wrong: {dict(wrong)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--round", choices=ROUNDS, default="two-copies")
    parser.add_argument("--results", action="store_true", help="the pairings have the results")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(measure(round_of(options.data, ROUNDS[options.round]), Path(folder), results=options.results))


if __name__ == "__main__":
    main()
