import pytest

from scoresheet.errors import MoveError, OptionError
from scoresheet.reading.typed import convert


def read(text, **options):
    (record,) = convert(text, **options)
    return record.language, " ".join(move.move for move in record.moves[2:]), record.warnings


@pytest.mark.parametrize(
    ("language", "letters"),
    {
        **{"en": "N B Q R K", "de": "S L D T K", "fr": "C F D T R", "es": "C A D T R", "pt": "C B D T R"},
        **{"nl": "P L D T K", "fi": "R L D T K", "is": "R B D H K", "pl": "S G H W K", "cs": "J S D V K"},
        **{"hu": "H F V B K", "ro": "C N D T R", "tr": "A F V K Ş", "ru": "К С Ф Л Кр", "el": "Ι Α Β Π Ρ"},
    }.items(),
)
def test_the_language_is_detected_from_the_game(language, letters):
    text = "1.e4 e5 2.{}f3 d6 3.{}c4 a6 4.{}e2 b6 5.{}g1 h6 6.{}d1".format(*letters.split())
    assert read(text) == (language, "Nf3 d6 Bc4 a6 Qe2 b6 Rg1 h6 Kd1", ())


def test_a_game_that_differs_between_two_languages_is_refused_until_one_is_given():
    with pytest.raises(MoveError, match=r"2\.Ne2 in German and 2\.Be2 in Czech.*--language de or cs"):
        convert("1.e4 e5 2.Se2")
    assert read("1.e4 e5 2.Se2", language="CS") == ("cs", "Be2", ())


def test_english_wins_a_tie_with_a_warning():
    (record,) = convert('[FEN "r3k3/8/8/8/8/8/8/R3K3 w - - 0 1"]\n1.Rd1 Rd8')
    assert [move.move for move in record.moves] == ["Rd1", "Rd8"]
    assert "1.Rd1 in English and 1.Kd1 in Spanish" in record.warnings[0]


def test_a_piece_is_likelier_than_a_pawn_with_a_letter():
    assert read("1.e4 e5 2.Pf3 Pc6")[:2] == ("nl", "Nf3 Nc6")
    assert read("1.e4 e5 2.Sf3 Sc6") == ("de", "Nf3 Nc6", ())


@pytest.mark.parametrize("move", ["Bb4", "Nc4", "Kf3", "Rf3", "Re2", "Sf4", "de2"])
def test_one_mistake_is_not_explained_away_by_another_language(move):
    with pytest.raises(MoveError, match=f"2.{move} is"):
        convert(f"1.e4 e5 2.{move} a6")


def test_a_refusal_is_made_in_the_language_of_the_game():
    with pytest.raises(MoveError, match=r"3\.Lb6 is illegal \(read as German\)"):
        convert("1.e4 e5 2.Sf3 Sc6 3.Lb6 a6")


def test_a_given_language_is_the_only_one_tried():
    with pytest.raises(MoveError, match=r"2.Sf3"):
        convert("1.e4 e5 2.Sf3", language="en")
    with pytest.raises(OptionError, match="choose from en, de"):
        convert("1.e4", language="xx")


def test_each_game_of_a_file_has_its_own_language():
    assert [record.language for record in convert("1.Sf3 Sf6 *\n1.Cf3 Cf6 *\n1.Nf3 *")] == ["de", "es", "en"]


def test_a_variation_counts_as_evidence():
    (record,) = convert("1.e4 e5 (1...Sf6 2.Lc4)")
    assert [move.move for move in record.moves[1].variations[0]] == ["Nf6", "Bc4"]
