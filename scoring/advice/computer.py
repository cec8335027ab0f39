"""The computer player: the advice seen through more or less blur, and dice that follow from a seed."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist

from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.adviser import Aim, RatedChoice
from pipsight.scoring.games.moves import FACES, Move
from pipsight.scoring.games.state import GameState
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.players import STRENGTHS, checked_strength

__all__ = ["STRENGTHS", "computer_move"]

# The standard deviation of the error in judging a choice: in points, in turns, or in log-odds of winning.
_BLUR: Mapping[str, Mapping[Aim, float]] = {
    "easy": {Aim.POINTS: 5.0, Aim.TURN_POINTS: 300.0, Aim.TURNS: 0.5, Aim.WIN: 0.2},
    "medium": {Aim.POINTS: 1.8, Aim.TURN_POINTS: 100.0, Aim.TURNS: 0.15, Aim.WIN: 0.06},
    "hard": dict.fromkeys(Aim, 0.0),
}


def computer_move(
    match: Match, analyst: Analyst, strength: str | None = None, seed: int | None = None
) -> str:
    """The mover's next move, as ordinary text. The same match always gives the same move.

    `strength` defaults to the mover's, and `seed` to the match's. This may wait for a solver's table.
    In a game without an adviser, it chooses at random.
    """
    state, mover, adviser = match.state, match.mover, analyst.adviser(match)
    if mover is None:
        raise ValueError("The game is over, so the computer has no move.")
    state.check_computer()
    strength = checked_strength(strength or mover.computer)

    moment = _moment(match, match.setup.seed if seed is None else seed)
    move = "roll"
    if adviser is None:
        moves = [choice.move for choice in state.choices()] + ["roll"] * (state.wanted is not None)
        move = moves[int(_chance(moment, f"choice {len(match.steps)}") * len(moves))]
    elif state.owed and state.choices():
        move = _in_last_round(state, [choice.move for choice in adviser.advise(state).choices] or ["roll"])
    elif (aim := adviser.aim(state)) and state.choices() and (choices := analyst.advise(match).choices):
        blur = _BLUR[strength][aim] * (state.odds_at_stake if aim is Aim.WIN else 1.0)
        move = _pick(choices, aim, blur, moment)
    if move != "roll":
        return move
    assert state.wanted is not None, "a state without a choice waits for a throw"
    faces = (FACES[int(_chance(moment, f"die {die}") * len(FACES))] for die in range(state.wanted.count))
    return str(Move("roll", tuple(sorted(faces))))


def _in_last_round(state: GameState, advised: Sequence[str]) -> str:
    """The advice for the whole game, but it stops as soon as it has won, and never while it is behind."""
    after = {move: state.play(move) for move in advised if move != "roll"}
    endings = [move for move in after if after[move].turns_played != state.turns_played]
    sign = 1 if state.lowest_wins else -1
    endings.sort(key=lambda move: sign * after[move].totals[state.seat])
    if endings and after[endings[0]].winners == (state.seat,):
        return endings[0]
    hopeful = (move for move in advised if move not in endings or state.seat in after[move].leaders)
    move = next(hopeful, None) or endings[0]
    return endings[0] if move in endings else move


def _moment(match: Match, seed: int) -> str:
    """Names the mover's next throw by its place in their own play, which no other move or undo shifts."""
    state = match.state
    throws = [step for step in match.steps if step.move.verb == "roll" and step.before.seat == state.seat]
    turns = [step.before.turns_played for step in throws]
    earlier_turns = len(set(turns) - {state.turns_played})
    return f"{seed} {state.seat} {earlier_turns} {turns.count(state.turns_played)}"


def _chance(moment: str, purpose: str) -> float:
    """Evenly spread between 0 and 1, and the same in every version of Python."""
    digest = hashlib.sha256(f"{moment} {purpose}".encode()).digest()
    return (int.from_bytes(digest[:6]) + 0.5) / 2**48


def _pick(choices: Sequence[RatedChoice], aim: Aim, blur: float, moment: str) -> str:
    if not blur or (aim is Aim.WIN and choices[0].value >= 1):
        return choices[0].move

    def judged(choice: RatedChoice) -> float:
        worth = _log_odds(choice.value) if aim is Aim.WIN else aim.sign * choice.value
        return worth + blur * NormalDist().inv_cdf(_chance(moment, choice.move))

    return max(choices, key=judged).move


def _log_odds(chance: float) -> float:
    """On this scale a player who is far behind or ahead is no more careless than in a close game."""
    chance = min(max(chance, 1e-15), 1 - 1e-15)
    return math.log(chance / (1 - chance))
