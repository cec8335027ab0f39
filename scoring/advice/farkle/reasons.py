"""Why a move of Farkle is advised, in a few plain words."""

from collections.abc import Mapping
from typing import Literal

from pipsight.scoring.advice.phrases import percent
from pipsight.scoring.advice.solvers.farkle import throws
from pipsight.scoring.games.farkle import DICE, Farkle
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Phrase, phrase

Result = Literal["wins", "shares", "draws level"] | None

_KEEP_AND_HOLD: Mapping[Result, str] = {
    "wins": "Makes {points} this turn; then hold and win.",
    "shares": "Makes {points} this turn; then hold and share the win.",
    "draws level": "Makes {points} this turn; then hold, for a shared win at best.",
    None: "Makes {points} this turn; then hold.",
}
_HOLD: Mapping[Result, str] = {
    "wins": "Banks {points} and wins the game.",
    "shares": "Banks {points} and shares the win.",
    "draws level": "Banks {points} and draws level, for a shared win at best.",
    None: "Banks {points}, making {total}.",
}


def why_keep(points: int, live: int, holds: bool, result: Result) -> Phrase:
    if holds:
        return phrase(_KEEP_AND_HOLD[result], points=points)
    if live == DICE:
        return phrase("Makes {points} this turn; then throw all six again.", points=points)
    return phrase(
        plural(
            "Makes {points} this turn; then throw {n} die.",
            "Makes {points} this turn; then throw {n} dice.",
            live,
        ),
        points=points,
    )


def why_hold(state: Farkle, result: Result) -> Phrase:
    return phrase(_HOLD[result], points=state.turn_total, total=state.banked[state.seat] + state.turn_total)


def why_roll(state: Farkle, to_stay_in: int) -> Phrase:
    least = max(state.least_bank, to_stay_in)
    template: str
    if state.turn_total >= least:
        template = (
            plural(
                "{risk} chance of a third Farkle with {n} die, which costs {fine} more.",
                "{risk} chance of a third Farkle with {n} dice, which costs {fine} more.",
                state.live,
            )
            if state.fine
            else plural(
                "{risk} chance of a Farkle with {n} die.",
                "{risk} chance of a Farkle with {n} dice.",
                state.live,
            )
        )
    elif to_stay_in > state.least_bank:
        template = (
            "Holding would lose the game: this turn needs {least}, so take the {risk} chance of a Farkle."
        )
    else:
        template = "The first bank needs {least}, so take the {risk} chance of a Farkle."
    risk = percent(throws(state.scoring).farkle_chance(state.live))
    return phrase(template, risk=risk, least=least, fine=state.fine)
