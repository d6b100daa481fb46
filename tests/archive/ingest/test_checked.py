import shutil

from scoresheet.archive.ingest.checked import CheckedGames, ready_now
from scoresheet.archive.store.database import Archive
from stacks import ENGLISH, MATE, UNCLEAR, WON, picture


def test_only_other_ready_games_are_learnt_from_and_a_shared_player_is_noted(ingest, folder):
    ingest(a=picture(MATE, tags={"White": "Mönch"}))
    with Archive(folder) as archive:
        before = ready_now(archive)
    ingest(b=picture(UNCLEAR, hand=1, tags=WON), c=picture(ENGLISH, hand=2, tags=WON))
    pages = CheckedGames(folder).pages(0, "chess", ["monch", ""])
    assert [(page.moves, page.shares_player) for page in pages] == [(MATE, True), (ENGLISH, False)]
    assert pages[0].plies == {cell: cell + 1 for cell in range(len(MATE))}
    assert [page.moves for page in before.pages(0, "chess", [])] == [MATE]
    assert before.pages(1, "chess", []) == []


def test_what_is_learnt_goes_with_the_cache(ingest, folder):
    ingest(a=picture(MATE))
    shutil.rmtree(folder / "cache")
    assert CheckedGames(folder).pages(0, "chess", []) == []
