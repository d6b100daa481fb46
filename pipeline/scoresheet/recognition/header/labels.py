"""The printed words of a foreign form's header, found by Tesseract."""

from __future__ import annotations

import difflib
import os
import re
import shutil
import subprocess
from dataclasses import dataclass

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box

_TIMEOUT_S = 20
_WORDS = {
    "Round": "round rd rnd runde ronde ronda rodada rolda turno runda kolo rond fordulo kierros tur typ",
    "Board": "board bd brett mesa tablero taula tauler taboleiro tabuleiro table echiquier bord tavolo"
    " scacchiera tisch szachownica sachovnice stol tabla masa poyta",
    "Date": "date datum fecha data dato tarih paiva",
    "Result": "result results ergebnis resultat resultado risultato uitslag wynik vysledek eredmeny tulos"
    " sonuc",
    "White": "white weiss weib blancs blanc blancas blanques brancas bianco wit biale bily hvid hvit vit"
    " beyaz red",
    "Black": "black schwarz noirs noir negras negres pretas nero zwart czarne cerny sort svart siyah",
    "Draw": "draw drawn remis remise tablas nulle patta empate",
    "Won": "won wins win gewinnt gagne gagnent ganan vince wint",
    "Number": "nr no n num number name nom nombre naam of player",
    "Other": "event site section opening elo rating club team time control signature tournament turnier"
    " partie veranstaltung eroffnung verein ort gruppe unterschrift bedenkzeit torneo torneio"
    " prova categoria grupo fed firma tiempo tempo tournoi cadence lieu toernooi pairing place"
    " id",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}


@dataclass(frozen=True)
class Word:
    """`meaning` is a tag's name, a result, Draw, Won, Number (as in `Round No.`), Other or None."""

    text: str
    box: Box
    meaning: str | None


def has_tesseract() -> bool:
    return shutil.which("tesseract") is not None


def find_words(picture: NDArray[np.uint8]) -> list[Word]:
    """Nothing where Tesseract is missing or fails: a header is never worth failing a game for."""
    # Not through pytesseract, which cannot keep one call to one thread and takes long to import.
    command = ["tesseract", "stdin", "stdout", "--psm", "11", "--dpi", "200"]
    for setting in (
        "tessedit_create_tsv=1",
        "tessedit_do_invert=0",
        "load_system_dawg=0",
        "load_freq_dawg=0",
    ):
        command += ["-c", setting]
    image = b"P5 %d %d 255\n" % picture.shape[::-1] + picture.tobytes()
    try:
        environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        done = subprocess.run(command, input=image, capture_output=True, timeout=_TIMEOUT_S, env=environment)
    except (OSError, subprocess.TimeoutExpired):
        return []
    rows = (line.split("\t") for line in done.stdout.decode(errors="replace").splitlines())
    return [
        _word(row[11].strip(), Box(*map(float, row[6:10])))
        for row in rows
        if row[0] == "5" and len(row) == 12
    ]


def _word(text: str, box: Box) -> Word:
    if result := re.fullmatch(r"\W*([1lI][-–—:]+[0O]|[0O][-–—:]+[1lI])\W*", text):
        return Word(text, box, "0-1" if result[1][0] in "0O" else "1-0")
    # Tesseract often joins a label to the rule or the writing after it.
    found = re.match(r"[\W_]*([^\W\d_]+)[.:;°º)\]]*", text)
    if not found:
        return Word(text, box, None)
    word, letter = anyascii(found[1]).lower(), box.width / len(text)
    close = (
        [word] if word in _MEANINGS or len(word) < 5 else difflib.get_close_matches(word, _MEANINGS, 1, 0.8)
    )
    box = box._replace(x=box.x + letter * found.start(1) * 0.7)
    box = box._replace(width=letter * (found.end() - found.start(1) * 0.7))
    return Word(word, box, _MEANINGS.get(close[0]) if close else None)
