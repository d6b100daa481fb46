"""A game's result: who says what, and whether they agree."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from scoresheet.event.players import Player, are_reversed
from scoresheet.event.result import Result
from scoresheet.findings import ANSWER, LAST_NOTE, PAIRINGS, POSITION, Finding, found
from scoresheet.reading.decisions import Decision
from scoresheet.tags.results import read_result


class Claim(NamedTuple):
    """A result for the players as they now sit. It `is_turned` if it was given with the other colours."""

    result: Result
    is_turned: bool = False

    @classmethod
    def of(cls, text: str, names: Sequence[str], players: Sequence[Player]) -> "Claim | None":
        """`names` are the first mover's and the other's, as far as whoever gave the result knew them."""
        if (read := read_result(text)) in (None, "*"):
            return None
        result = Result.of(str(read))
        is_turned = are_reversed(names, players) and result.reversed() != result
        return cls(result.reversed() if is_turned else result, is_turned)


def against_pairings(given: Claim, claims: Mapping[str, Claim]) -> list[Finding]:
    """A person may overrule the pairings' result, but that lapses when the pairings have another."""
    listed = claims.get(PAIRINGS, given).result
    if listed.agrees_with(given.result):
        return []
    results = listed.text, given.result.text
    return [found("results_differ", subject=listed.text, sources=(PAIRINGS, ANSWER), results=results)]


def overruling(sources: Iterable[int], given: str, listed: Result | None) -> list[Decision]:
    """What a person has also decided, who gives a result while the pairings have this one."""
    claim = Claim.of(given, ("", ""), (Player(), Player()))
    if not (listed and claim) or listed.agrees_with(claim.result):
        return []
    return [Decision(id, "confirm", listed.text, "results_differ") for id in sources]


def settle(
    claims: Mapping[str, Claim], given: Claim | None, has_moves: bool, confirmed: Collection[tuple[str, str]]
) -> tuple[Result | None, list[Finding]]:
    """A person's, or else the final position's, or else the pairings', or else the others' if they agree."""
    final = claims[POSITION].result if POSITION in claims else None
    results = {source: claim.result for source, claim in claims.items() if source != LAST_NOTE or not final}
    voices = [given] if given else list(claims.values())
    forfeit = next((one.result for one in voices if not one.result.played), None) if has_moves else None
    findings = [found("forfeit_played", subject=forfeit.text)] if forfeit else []
    if forfeit and ("forfeit_played", forfeit.text) in confirmed:
        return forfeit, findings
    # Moves belong to a colour, and a result to a player. So only a word on the new colours settles it.
    vouched = [one.result for one in [*voices, *claims.values()] if not one.is_turned]
    if has_moves and voices and all(one.is_turned for one in voices) and voices[0].result not in vouched:
        findings.append(found("whose_result"))
    if given and final and not given.result.agrees_with(final):
        texts = {"result": given.result.text, "final": final.text}
        if ("against_position", " ".join(texts.values())) in confirmed:
            return given.result, [*findings, Finding("signed_result", texts)]
        return final, [*findings, Finding("against_position", texts, subject=" ".join(texts.values()))]
    if given:
        return final or given.result, findings
    if differ := not all(one.agrees_with(other) for one, other in combinations(results.values(), 2)):
        said = tuple(one.text for one in results.values())
        findings.append(found("results_differ", sources=tuple(results), results=said))
    ranked = [result for source, result in results.items() if source in (POSITION, PAIRINGS) or not differ]
    best = min(ranked, key=lambda one: (has_moves and not one.played) or not one.points, default=None)
    return best, findings
