"""Follows a moving camera over the ground, from one frame to the next."""

import math
from itertools import chain

from pipsight.vision.track import geometry
from pipsight.vision.track.association import Layout, patterns
from pipsight.vision.track.frames import SmallFrame
from pipsight.vision.track.geometry import STILL, Matrix
from pipsight.vision.track.ground import Fit, Ground, best_of
from pipsight.vision.track.registration import follow
from pipsight.vision.track.settings import SETTINGS as S


class Steps:
    ground: Ground
    """Of the latest frame that was not all a blur."""

    def __init__(self) -> None:
        self.moved_at = -math.inf
        """Since then the camera has only swayed."""
        self._last_move = self._stance = STILL
        self._tried: dict[SmallFrame, Fit | None] = {}

    def begin(self, ground: Ground) -> None:
        self.ground, self._last_move = ground, STILL

    def fit_to(self, ground: Ground, guess: Matrix | None = None) -> Fit | None:
        """A frame that was followed before it was read is not searched again."""
        guesses = [] if guess is None else [guess]
        if ground.frame in self._tried:
            tried = [self._tried[ground.frame]]
            return best_of(chain(tried, (self.ground.fit_to(ground, each) for each in guesses)))
        fit = follow(self.ground, ground, [*guesses, self._last_move])
        if ground.marked and not (fit and fit.firm):
            # Between two frames a walker may turn by 45 degrees, and leave every die behind.
            rough = chain([fit.move] if fit else [], self.ground.steps_to(ground))
            fit = self.ground.refit_to(ground, rough) or fit
        self._tried = {ground.frame: fit}
        return fit

    def take(self, ground: Ground, move: Matrix, fitted: bool) -> None:
        frame = ground.frame
        frame.pose = geometry.after(self.ground.frame.pose, move)
        self.ground, self._last_move = ground, move if fitted else STILL
        shift = geometry.largest_shift(geometry.between(self._stance, frame.pose), frame.size)
        if shift > S.aim * max(frame.size):
            self.moved_at = frame.seconds
        if frame.seconds - self.moved_at < S.doubtful_rest:  # It sways about where it comes to rest.
            self._stance = frame.pose

    def length(self, move: Matrix) -> float:
        """How far it takes the middle of the picture."""
        middle = complex(*self.ground.frame.size) / 2
        return abs(geometry.moved_with_turn(middle, move)[0] - middle)

    def is_steady(self, move: Matrix, seconds: float) -> bool:
        return self.length(move) <= S.some * max(self.ground.frame.size) * seconds


def move_of_the_dice(old: Layout, seen: Layout) -> Matrix | None:
    if found := patterns(old, seen, S.most_turn):
        best = [each.move for each in found if len(each.pairs) == len(found[0].pairs)]
        return min(best, key=lambda move: abs(complex(*move[:2, 2])))
    alike = [(then.place, now.place) for then in old for now in seen if then.die.value == now.die.value]
    if not alike:
        return None
    then, now = min(alike, key=lambda pair: abs(pair[0].at - pair[1].at))
    return geometry.similarity(1, then.foot, now.foot)
