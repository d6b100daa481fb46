"""Whatever a reviewer does, in any order."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from scoresheet.archive.editing.answers import Answer
from scoresheet.archive.editing.editor import GameEditor
from scoresheet.archive.export import for_databases
from scoresheet.archive.listing import find_games
from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.pages import get_page
from scoresheet.archive.store.records import load_conclusion
from scoresheet.errors import MoveError, OptionError
from scoresheet.games import get_game
from stacks import ENGLISH, QUIET, WON, picture

CHESS = get_game("chess")
UNCLEAR = [*QUIET[:8], "h3|a3", "h6|a6", "Bh4", "O-O"]
PAGES = (1, 2, 3)
choices = st.integers(0, 1000)


def pick(options, choice):
    return options[choice % len(options)]


class Reviewing(RuleBasedStateMachine):
    """Keeps its own account of what was said of each cell, and of each export since the start."""

    def __init__(self, start):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(shutil.copytree(start, Path(self.scratch.name, "archive")))
        self.archive, self.editor = Archive(self.folder), GameEditor()
        self.said = {}
        """For each edit that gave a written move, its cells and the move."""
        self.undone, self.done = [], []
        """The exports that redoing, and undoing, must bring back."""

    def teardown(self):
        self.archive.__exit__()
        self.scratch.cleanup()

    def export(self):
        games = find_games(self.archive)
        return {game.id: (game.status, for_databases(self.shown(game)).text()) for game in games}

    def shown(self, game):
        return load_conclusion(self.archive, game.id)

    def edit(self, action, *games):
        """Returns the edit's number, if it was one."""
        before, logged = self.export(), len(edits.log(self.archive))
        with suppress(MoveError, OptionError):
            games += (action(),)
        after, log = self.export(), edits.log(self.archive)
        assert all(before.get(id) == after.get(id) for id in {*before, *after} - set(games))
        if len(log) == logged:
            assert after == before
            return None
        self.undone, self.done = [], [*self.done, before]
        return log[-1].id

    @rule(
        action=st.sampled_from(["move", "move", "insert", "delete", "end"]), choice=st.tuples(*[choices] * 3)
    )
    def answer(self, action, choice):
        if not (games := [game for game in find_games(self.archive) if game.plies]):
            return
        game = pick(games, choice[0])
        shown = self.shown(game)
        played = [move.move for move in shown.record.moves]
        move = pick(shown.record.moves[::-1], choice[1])
        likely = [one.move for one in move.candidates]
        given = pick([*likely * 3, *CHESS.legal_moves(played[: move.ply - 1])[::5]], choice[2])
        answer = Answer(action, move.ply, given)
        edit = self.edit(lambda: self.editor.answer(self.archive, game.id, game.revision, answer), game.id)
        if edit and action == "move":
            now = self.shown(game).record.moves[move.ply - 1]
            assert now.move == given and (not move.cells or not now.cells or now.cells == move.cells)
            self.said[edit] = {(shown.pages[one.page], one.cell): given for one in move.cells or now.cells}

    @rule(
        choice=choices, tag=st.sampled_from([{"White": "A"}, {"White": "B"}, {"Result": "0-1"}, {"Site": ""}])
    )
    def tag(self, choice, tag):
        if games := find_games(self.archive):
            game = pick(games, choice)
            self.edit(lambda: self.editor.set_tags(self.archive, game.id, game.revision, tag), game.id)

    @rule(page=st.sampled_from(PAGES), choice=choices)
    def move_page(self, page, choice):
        to = pick(["new", "none", *(game.id for game in find_games(self.archive))], choice)
        self.edit(lambda: self.editor.move_page(self.archive, page, to), get_page(self.archive, page).game)

    @rule()
    def undo(self):
        if self.done:
            self.undone.append(self.export())
            self.editor.undo(self.archive)
            assert self.export() == self.done.pop()

    @rule()
    def redo(self):
        if self.undone:
            self.done.append(self.export())
            self.editor.redo(self.archive)
            assert self.export() == self.undone.pop()

    @rule(choice=choices)
    def undo_an_earlier_edit_and_redo_it(self, choice):
        before, standing = self.export(), [edit for edit in edits.log(self.archive) if edit.stands]
        if len(standing) < 2:
            return
        with suppress(OptionError):
            self.editor.undo(self.archive, edit=pick(standing[:-1], choice).id)
            self.answers_stay_on_their_cells()
            self.editor.redo(self.archive)
            self.undone, self.done = [], []  # The order of the log has changed.
        assert self.export() == before

    @rule(without_cache=st.booleans())
    def restart(self, without_cache):
        before = self.export()
        self.archive.__exit__()
        if without_cache:
            shutil.rmtree(self.folder / "cache", ignore_errors=True)
        self.archive, self.editor = Archive(self.folder), GameEditor()
        for game in before:
            self.editor.refresh(self.archive, game)
        assert self.export() == before

    @invariant()
    def answers_stay_on_their_cells(self):
        said = {(cell, move) for cells in self.said.values() for cell, move in cells.items()}
        for shown in map(self.shown, find_games(self.archive)):
            for move in (move for move in shown.record.moves if move.ply in shown.fixed and move.cells):
                assert any(((shown.pages[one.page], one.cell), move.move) in said for one in move.cells)


def test_undoing_restores_the_export_answers_stay_put_and_other_games_are_left_alone(ingest, folder):
    ingest(
        a=picture(UNCLEAR, rows=8),
        b=picture(UNCLEAR, rows=8, hand=1),
        c=picture(ENGLISH[:10], rows=8, tags=WON),
    )
    seeded = settings(
        derandomize=True,
        max_examples=8,
        stateful_step_count=15,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Reviewing(folder), settings=seeded)
