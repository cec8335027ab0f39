"""What the dice that left the table, and those that stayed, say about a throw."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice
from pipsight.scoring.games.state import GameState

from .cast import Cast, GoneDie
from .ways import Way

_SEPARATE_TRIPS_SECONDS = 0.4


@dataclass(frozen=True)
class Memory:
    """The last throw that the camera entered."""

    turn: int = -1
    seat: int = -1
    thrown: frozenset[int] = frozenset()
    """The numbers of its dice."""
    idle: frozenset[int] = frozenset()
    """The numbers of the dice that lay still when its turn began."""
    own_dice_seen: bool = False
    """Whether a player has begun a turn with another die than the player before."""

    def after(self, state: GameState, cast: Cast) -> "Memory":
        """`state` is the one that the throw was played in."""
        still = frozenset(die.number for die in cast.still)
        return Memory(
            state.turns_played,
            state.seat,
            frozenset(die.number for die in cast.thrown),
            self.idle if self.turn == state.turns_played else still,
            self.own_dice_seen or (self.seat != state.seat and bool(self.thrown & still)),
        )

    def is_another_players_die(self, state: GameState, cast: Cast) -> bool:
        if len(state.seats) < 2 or not self.thrown:
            return False
        last_taken = max(cast.gone, key=lambda die: die.seconds, default=None)
        same_die = last_taken is not None and last_taken.number in self.thrown
        if self.turn != state.turns_played:
            return self.own_dice_seen and self.seat != state.seat and same_die
        still_lies = any(die.number in self.thrown for die in cast.still)
        return still_lies or (last_taken is not None and not same_die and last_taken.number in self.idle)

    def what_was_kept(self, state: GameState, cast: Cast, ways: Sequence[Way]) -> Way | None:
        """The one way of keeping dice that fits what was seen, if there is one."""
        idle = self.idle if self.turn == state.turns_played else frozenset()
        again = _thrown_again([die for die in cast.gone if die.number not in idle], len(cast.thrown))
        if again is not None:
            kept = without(state.showing, again)
            if seen := next((way for way in ways if way.kept == kept), None):
                return seen
        # Where any die may be kept, a short throw proves nothing. Elsewhere the rules may leave one way.
        if state.wanted is None:
            stayed = tuple(sorted(die.value for die in cast.still if die.number in self.thrown))
            # A keep of more than stayed would make a die that was lost, or is yet to come, a kept one.
            fitting = [way for way in ways if not stayed or way.kept == stayed]
            if len(fitting) == 1:
                return fitting[0]
        return None

    def likeliest_first(self, cast: Cast, ways: Sequence[Way]) -> list[Way]:
        lying = tuple(die.value for die in cast.still if die.number not in self.idle)
        return sorted(
            ways, key=lambda way: (without(way.kept, lying) is None, len(set(way.kept)), -sum(way.kept))
        )


def _thrown_again(gone: Sequence[GoneDie], count: int) -> Dice | None:
    """The faces of the dice that were picked up to be thrown.

    If more left than came back, the kept ones were taken away too, on a separate trip of the hand.
    """
    order = sorted(gone, key=lambda die: die.seconds)
    if len(order) <= count:
        return _faces(order) if len(order) == count else None
    gaps = [later.seconds - earlier.seconds for earlier, later in pairwise(order)]
    split = len(order) - count
    for group, parting, within in (
        (order[split:], gaps[split - 1], gaps[split:]),
        (order[:count], gaps[count - 1], gaps[: count - 1]),
    ):
        if parting >= max(_SEPARATE_TRIPS_SECONDS, 1.5 * max(within, default=0)):
            return _faces(group)
    return None


def _faces(dice: Sequence[GoneDie]) -> Dice:
    return tuple(sorted(die.value for die in dice))
