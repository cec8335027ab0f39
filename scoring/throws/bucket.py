"""Keeps for which dice came back out of the bucket. No camera sees which dice those were."""

import math
from collections.abc import Sequence
from itertools import pairwise

from pipsight.scoring.games.dice import handfuls, without
from pipsight.scoring.games.moves import Dice
from pipsight.scoring.games.state import GameState

from .memory import Keeping, Recall
from .observation import Observation, SeenDice, faces
from .pickups import SEPARATE_TRIPS_SECONDS
from .splits import Split

_NEXT_BEST = 1


class Bucket:
    """What a watched throw may have come from, if a reasonable keep was made. `keeps` leave its count."""

    def __init__(
        self, keeps: Sequence[Split], seen: Observation, recall: Recall, ranked: Sequence[str]
    ) -> None:
        self._seen, self._gone, self._lying = seen, recall.in_play(seen.gone), recall.in_play(seen.still)
        self._ranks = {move: rank for rank, move in enumerate(advised_keeps(ranked))}
        self._keeps = self.best_first(keeps)
        self._keeping = recall.keeping
        self._reach = _NEXT_BEST if self._ranks and self._keeping <= Keeping.POOR else math.inf
        """The worst rank of a keep for which these players may be expected to fetch a die."""
        last_trip = _last_trip(self._gone)
        self._may_be_mixed = seen.trips_unknown or len(last_trip) > len(seen.dice)
        """Whether what seems one trip of the hand may have taken both kept dice and thrown ones."""
        any_dice = (each for size in range(len(self._gone) + 1) for each in handfuls(faces(self._gone), size))
        self._picked_up = [*any_dice] if self._may_be_mixed else [last_trip, ()]

    def rivals(self, plain: Split | None) -> list[Split]:
        """The keeps that fetch dice and fit what was seen, best first. `plain` fits without fetching any."""
        fetched = [each for each in self._keeps if each is not plain and self._fits(each)]
        if plain is None:
            return fetched
        # Dice that all leave and as many that land look the same, whether or not they were swapped.
        may_be_swap = len(self._gone) == len(self._seen.dice)
        return [
            each
            for each in fetched
            if self._rank(each) < self._rank(plain) or (may_be_swap and self._rank(each) <= self._reach)
        ]

    def only_story(self, fetched: Sequence[Split]) -> Split | None:
        """The advised keep, if it is one of those and no other reasonable one could have looked the same."""
        if self._seen.trips_unknown or self._keeping is not Keeping.GOOD:
            return None
        stories = self._keeps if self._may_be_mixed else fetched
        reasonable = [each for each in stories if self._rank(each) <= self._reach]
        return fetched[0] if reasonable == fetched[:1] and self._rank(fetched[0]) == 0 else None

    def best_first(self, splits: Sequence[Split]) -> list[Split]:
        return sorted(splits, key=self._rank)

    def _rank(self, split: Split) -> float:
        return self._ranks.get(split.sequence.moves[0], math.inf)

    def _fits(self, split: Split) -> bool:
        showing, kept = split.sequence.start.showing, split.sequence.kept
        away, again = without(showing, faces(self._gone + self._lying)) or (), without(showing, kept) or ()
        ways = (without(again, picked_up) for picked_up in self._picked_up)
        return bool(self._gone or self._lying) and any(
            back and without(away, back) is not None for back in ways
        )


def keeping_shown(cast: Observation, state: GameState, ranked: Sequence[str]) -> Keeping:
    """By the keep that a watched throw follows."""
    keep = cast.chosen[0]
    if not (cast.watched and cast.gone and keep in advised_keeps(ranked)[_NEXT_BEST + 1 :]):
        return Keeping.GOOD
    picked_up = without(faces(cast.gone), without(state.showing, state.read(keep).dice) or ()) is not None
    return Keeping.POOR if picked_up else Keeping.POOR_FROM_THE_BUCKET


def advised_keeps(ranked: Sequence[str]) -> list[str]:
    return [move for move in ranked if move.startswith("keep")]


def _last_trip(gone: SeenDice) -> Dice:
    order = sorted(gone, key=lambda die: die.left_at)
    gaps = (later.left_at - earlier.left_at for earlier, later in pairwise(order))
    start = max((at for at, gap in enumerate(gaps, 1) if gap >= SEPARATE_TRIPS_SECONDS), default=0)
    return faces(order[start:])
