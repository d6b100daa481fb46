"""What one typed move says in a language."""

import re
from functools import cache, lru_cache

import chess

from scoresheet.games.chess.descriptive.spelling import DIALECTS, STRAY_CAPTURES
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.spelling import FIGURINES, SHAPES, TYPED_FILES, TYPED_PIECES
from scoresheet.games.chess.typed import descriptive
from scoresheet.games.chess.typed.fitting import Pattern
from scoresheet.games.chess.typed.signs import CASTLING, TAKES, any_of

_CYRILLIC_LOOKALIKES = "аbсdеfgh"
_LONGEST = len("K Kt P (K Kt 5) x Q Kt P (Q Kt 6) e.p.")
_PROMOTABLE = (chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN)


@lru_cache(maxsize=50_000)
def patterns(text: str, language: str) -> tuple[Pattern, ...]:
    """The meanings of a move in which capitals are pieces and small letters are files."""
    if len(text) > _LONGEST:
        return ()
    if castling := re.fullmatch(CASTLING, text):
        wing = (castling["wing"] or "").lower()[:1]
        if castling["dash"] is not None:
            wing = "q" if castling["long"] else "k"
        return (Pattern(chess.KING, castles={"": "KQ", "q": "Q", "l": "Q"}.get(wing, "K")),)
    if language in DIALECTS:
        return descriptive.patterns(text, language)
    matches = (shape.fullmatch(re.sub("[ ()]", "", text)) for shape in _shapes(language))
    own = tuple(found for match in matches if match and (found := _pattern(match.groupdict(), language)))
    if not own and language in STRAY_CAPTURES and re.match(descriptive.STRAY_CAPTURE, text):
        return descriptive.patterns(text, STRAY_CAPTURES[language])
    return own


@lru_cache(maxsize=50_000)
def caseless_patterns(text: str, language: str) -> tuple[Pattern, ...]:
    """The further meanings of a move whose capitals mean nothing: nf3, NF3, E4, bxc4 for a bishop."""
    if len(text) > _LONGEST or language in DIALECTS:
        return ()
    lower = text.lower().replace("i̇", "i")
    texts = [lower] if re.fullmatch(r"[a-h][1-8][a-h][1-8].?", lower) else [lower, lower.capitalize()]
    texts += [re.sub(r"(?<=[x×:])\w", lambda victim: victim[0].upper(), each) for each in texts]
    found = dict.fromkeys(pattern for each in texts for pattern in patterns(each, language))
    return tuple(pattern for pattern in found if pattern not in patterns(text, language))


@cache
def _pieces(language: str) -> dict[str, int]:
    rows = (*FIGURINES, LANGUAGES[language].pieces)
    letters = {letter: piece for row in rows for piece, letter in enumerate(row, chess.PAWN)}
    return {"P": chess.PAWN} | letters | TYPED_PIECES.get(language, {})


@cache
def _promotions(language: str) -> dict[str, int]:
    """English letters serve where the language's own do not, since coordinates use them everywhere."""
    letters = [*_pieces("en").items(), *_pieces(language).items()]
    return {letter.lower(): piece for letter, piece in letters if piece in _PROMOTABLE}


@cache
def _files(language: str) -> dict[str, int]:
    rows = ("abcdefgh", _CYRILLIC_LOOKALIKES, LANGUAGES[language].files, *TYPED_FILES.get(language, ()))
    return {letter: file for row in rows for file, letter in enumerate(row)}


@cache
def _shapes(language: str) -> tuple[re.Pattern[str], ...]:
    """The table's shapes as expressions. Those that end alike merge, and what only some have is optional."""
    piece, file = any_of(_pieces(language)), any_of(_files(language))
    places = {
        "P": f"(?P<piece>{piece})",
        "f": f"(?P<file>{file})",
        "r": "(?P<rank>[1-8])",
        "x": f"(?P<takes>{TAKES})",
        "-": "(?(takes)(?!)|-)",  # a hyphen only without a capture sign, and a victim only with one
        "V": f"(?(takes)(?P<victim>{piece})|(?!))",
        "F": f"(?P<to_file>{file})",
        "R": "(?P<to_rank>[1-8])",
    }
    by_ending: dict[str, list[str]] = {}
    for shape in (shape for table in SHAPES for shape in table):
        by_ending.setdefault(shape[-2], []).append(shape)
    end = rf"(?P<colon>:)?(?:[=/]?(?P<promotion>(?i:{any_of(_promotions(language))})))?:?"
    expressions = []
    for alike in by_ending.values():
        fields = (field for field in places if field in "".join(alike).replace("q", "fr"))
        # As little as possible is taken for the origin: the Russian х is a capture sign before it is a file.
        parts = (
            places[f] + ("" if all(f in shape for shape in alike) else "??" if f == "f" else "?")
            for f in fields
        )
        expressions.append(re.compile("".join(parts) + end))
    return tuple(expressions)


def _pattern(parts: dict[str, str | None], language: str) -> Pattern | None:
    letter, victim, promotion = (parts.get(key) or "" for key in ("piece", "victim", "promotion"))
    file, to_file = (_files(language).get(parts.get(key) or "") for key in ("file", "to_file"))
    rank, to_rank = (int(parts.get(key) or 0) for key in ("rank", "to_rank"))
    coordinates = file is not None and rank and to_rank
    piece = _pieces(language).get(letter, 0 if coordinates else chess.PAWN)
    captures = bool(parts["takes"] or parts["colon"])
    if piece == chess.PAWN:
        step = None if file is None or to_file is None else abs(file - to_file)
        if (rank and file is None) or not (step in (None, 1) or (step == 0 and coordinates)):
            return None
        captures |= step == 1
        if file is None and not (captures or letter):
            file = to_file
    elif piece and promotion:
        return None
    spelled = [text for text in (letter, victim, promotion) if text.isalpha()]
    return Pattern(
        piece,
        _squares(file, rank),
        _squares(to_file, to_rank),
        captures,
        victim=_pieces(language).get(victim, 0),
        promotion=_promotions(language).get(promotion.lower(), 0),
        lettered=any(_pieces(language).get(text) != chess.PAWN for text in spelled),
        cost=int(piece == chess.PAWN and letter.isalpha()),
    )


def _squares(file: int | None, rank: int) -> int:
    files = chess.BB_ALL if file is None else chess.BB_FILES[file]
    return files & (chess.BB_RANKS[rank - 1] if rank else chess.BB_ALL)
