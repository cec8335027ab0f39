"""Why a move of Farkle is advised, in a few plain words."""

from pipsight.scoring.advice.phrases import percent
from pipsight.scoring.advice.solvers.farkle import throws
from pipsight.scoring.games.farkle import DICE, Farkle
from pipsight.scoring.phrases import Phrase, dice_counted, phrase


def why_keep(points: int, live: int, *, holds: bool, wins: bool) -> Phrase:
    if holds:
        then = phrase("hold and win" if wins else "hold")
    else:
        then = phrase("throw all six again" if live == DICE else "throw {dice}", dice=dice_counted(live))
    return phrase("Makes {points} this turn; then {then}.", points=points, then=then)


def why_hold(state: Farkle, *, wins: bool) -> Phrase:
    template = "Banks {points} and wins the game." if wins else "Banks {points}, making {total}."
    return phrase(template, points=state.turn_total, total=state.banked[state.seat] + state.turn_total)


def why_roll(state: Farkle, to_stay_in: int) -> Phrase:
    least = max(state.least_bank, to_stay_in)
    if state.turn_total >= least:
        template = (
            "{risk} chance of a third Farkle with {dice}, which costs {fine} more."
            if state.fine
            else "{risk} chance of a Farkle with {dice}."
        )
    elif to_stay_in > state.least_bank:
        template = (
            "Holding would lose the game: this turn needs {least}, so take the {risk} chance of a Farkle."
        )
    else:
        template = "The first bank needs {least}, so take the {risk} chance of a Farkle."
    risk = percent(throws(state.scoring).farkle_chance(state.live))
    return phrase(template, risk=risk, dice=dice_counted(state.live), least=least, fine=state.fine)
