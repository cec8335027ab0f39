"""The mover's options, valued by any worth of the turn's endings."""

from dataclasses import dataclass

import numpy as np

from pipsight.scoring.advice.boxes.endings import Model
from pipsight.scoring.advice.boxes.hands import ROW, Floats
from pipsight.scoring.advice.boxes.turn import Strategy
from pipsight.scoring.games.box_game import BoxGame
from pipsight.scoring.games.boxes import DICE
from pipsight.scoring.games.dice import handfuls
from pipsight.scoring.games.moves import Dice, Move


@dataclass(frozen=True)
class Option:
    move: Move
    value: float
    odds: Floats  # of each ending, with best play from here


def must_throw(state: BoxGame) -> bool:
    """Whether the next thing is a throw, with nothing to choose first."""
    return not state.dice or state.kept not in (None, state.dice)


def options_of(model: Model, state: BoxGame, ending_values: Floats) -> list[Option]:
    """Every box that may be filled and every keep of fewer than five; or else the one throw that is due."""
    if must_throw(state):
        return _keeps(model, state, [state.kept or ()], ending_values)
    options = [_box(model, state.dice, box, ending_values) for box in state.options]
    if state.wanted is not None:
        keeps = [kept for size in reversed(range(DICE)) for kept in handfuls(state.dice, size)]
        options += _keeps(model, state, keeps, ending_values)
    return options


def best_of(options: list[Option]) -> Option:
    return max(options, key=lambda option: option.value)


def _box(model: Model, dice: Dice, box: str, ending_values: Floats) -> Option:
    ending = model.ending_of[ROW[dice], model.layout.names.index(box)]
    odds = np.zeros(len(model.endings))
    odds[ending] = 1
    return Option(Move("score", words=(box,)), float(ending_values[ending]), odds)


def _keeps(model: Model, state: BoxGame, keeps: list[Dice], ending_values: Floats) -> list[Option]:
    strategy = Strategy(model, ending_values[:, None])
    odds = strategy.ending_odds(np.array([ROW[kept] for kept in keeps]), state.throws_left).T
    values = odds @ np.where(np.isfinite(ending_values), ending_values, 0)
    return [
        Option(Move("keep", kept), value, row)
        for kept, value, row in zip(keeps, values.tolist(), odds, strict=True)
    ]
