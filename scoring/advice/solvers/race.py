"""Races in which players take turns, and the first home wins."""

from collections.abc import Callable

import numpy as np

from pipsight.scoring.advice.solvers import Floats


def still_running(start: Floats, one_turn: Callable[[Floats], Floats], negligible: float = 1e-13) -> Floats:
    """[place, t]: the chance of not being home t turns after each place, until that is negligible for all.

    `start` is 1 at every place but home. `one_turn` averages its argument over where a turn leads.
    """
    steps = [start]
    while steps[-1].max() > negligible:
        steps.append(one_turn(steps[-1]))
    return np.stack(steps, axis=-1)


def ladder(go_on: Floats, stop: Floats) -> Floats:
    """`still_running` for a game without choices, from the chances that a throw leads from place to place.

    After `go_on` the player throws again, and after `stop` the turn is over. What both lack leads home.
    """
    places = len(stop)
    turn = np.linalg.solve(np.eye(places) - go_on, stop)
    return still_running(np.ones(places), lambda running: turn @ running)


def home_in_turn(running: Floats) -> Floats:
    """[..., player, t]: the chance of being first home in turn t. `running` is as for `first_home`."""
    before, after = running[..., :-1], running[..., 1:]
    wins: Floats = np.maximum(before - after, 0)
    wins[..., 1:, :] *= np.cumprod(after[..., :-1, :], axis=-2)
    wins[..., :-1, :] *= np.cumprod(before[..., :0:-1, :], axis=-2)[..., ::-1, :]
    return wins


def first_home(running: Floats) -> Floats:
    """Each player's chance, from their rows of `still_running` in the order of play: [..., player, t]."""
    chances: Floats = home_in_turn(running).sum(axis=-1)
    return chances / chances.sum(axis=-1, keepdims=True)
