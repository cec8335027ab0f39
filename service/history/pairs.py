"""How two players have done against each other. In a game of three or more, to finish ahead is to win."""

from collections.abc import Iterable
from typing import TypedDict

from pipsight.scoring.language import plural
from pipsight.scoring.match.players import name_key
from pipsight.scoring.phrases import Phrase, phrase
from pipsight.service.store.results import FinalScore, Mistakes, PlayedGame

_ROUNDING = 1e-6


class Opponent(TypedDict):
    name: str
    wins: int
    losses: int
    ties: int


class Rival(Opponent):
    streak: int
    """Wins in a row, or below 0 losses."""
    luckier: int
    """The reviewed games with clearly better dice."""
    unluckier: int


def standing(outcome: FinalScore) -> tuple[bool, int]:
    """The greater is ahead."""
    return outcome.won, -outcome.total if outcome.lowest_wins else outcome.total


def no_games(name: str) -> Rival:
    return {"name": name, "wins": 0, "losses": 0, "ties": 0, "streak": 0, "luckier": 0, "unluckier": 0}


def count_game(rival: Rival, own: FinalScore, other: FinalScore) -> None:
    if standing(own) == standing(other):
        rival["ties"] += 1
        rival["streak"] = 0
    elif standing(own) > standing(other):
        rival["wins"] += 1
        rival["streak"] = max(rival["streak"], 0) + 1
    else:
        rival["losses"] += 1
        rival["streak"] = min(rival["streak"], 0) - 1


def _count_luck(rival: Rival, own: Mistakes, other: Mistakes) -> None:
    """A game counts only if the throws that were not entered could not turn it round."""
    lead = own.luck - other.luck
    if abs(lead) > abs(own.not_recorded) + abs(other.not_recorded) + _ROUNDING:
        rival["luckier" if lead > 0 else "unluckier"] += 1


def rivals(results: Iterable[PlayedGame]) -> list[Rival]:
    """From one player's games, oldest first. Whoever they have met most often comes first."""
    found: dict[str, Rival] = {}
    for result in results:
        for name, side in result.opponents:
            if result.outcome and side.outcome:
                rival = found.setdefault(name_key(name), no_games(name))
                rival["name"] = name
                count_game(rival, result.outcome, side.outcome)
                if result.review and side.review:
                    _count_luck(rival, result.review, side.review)
    return sorted(found.values(), key=lambda rival: -(rival["wins"] + rival["losses"] + rival["ties"]))


def lead(name: str, rival: Rival, naming_both: bool = True) -> Phrase:
    ahead, behind = (name, rival["name"]) if rival["wins"] >= rival["losses"] else (rival["name"], name)
    fewer, more = sorted((rival["wins"], rival["losses"]))
    if more == fewer:
        template = "{ahead} and {behind} are level at {more}–{fewer}."
    else:
        template = (
            "{ahead} leads {behind} {more}–{fewer}." if naming_both else "{ahead} leads {more}–{fewer}."
        )
    return phrase(template, ahead=ahead, behind=behind, more=more, fewer=fewer)


def run(name: str, rival: Rival) -> list[Phrase]:
    """Nothing where the score itself says as much."""
    length, who = abs(rival["streak"]), name if rival["streak"] > 0 else rival["name"]
    if not 1 < length < rival["wins"] + rival["losses"] + rival["ties"]:
        return []
    return [
        phrase(plural("{who} has won the last game.", "{who} has won the last {n} games.", length), who=who)
    ]


def said_of_pair(name: str, rival: Rival) -> list[str]:
    said = [lead(name, rival), *run(name, rival)]
    if rival["ties"]:
        said.append(phrase(plural("They have tied {n} game.", "They have tied {n} games.", rival["ties"])))
    fewer, more = sorted((rival["luckier"], rival["unluckier"]))
    if more > fewer:
        who = name if rival["luckier"] == more else rival["name"]
        template = plural(
            "{who} had the luck in {more} of {n} game.",
            "{who} had the luck in {more} of {n} games.",
            more + fewer,
        )
        said.append(phrase(template, who=who, more=more))
    elif more:
        said.append(phrase("The luck has been even."))
    return [each.worded() for each in said]
