"""What a watched throw says by the dice that were picked up for it, and by those that stayed."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.state import GameState

from .memory import Recall, faces_entered
from .observation import Observation, SeenDie, faces
from .splits import Split

SEPARATE_TRIPS_SECONDS = 0.4


class Pickups:
    def __init__(self, state: GameState, seen: Observation, recall: Recall) -> None:
        self._state, self._seen, self._earlier = state, seen, recall.standing
        self._turn, self._idle = [each for each, _ in recall.turn], recall.idle
        self._last = _numbers(self._earlier[0][0].dice if self._earlier else ())
        self._gone = sorted(
            (die for die in seen.gone if die.track not in self._idle), key=lambda die: die.left_at
        )
        self._pauses = [later.left_at - earlier.left_at for earlier, later in pairwise(self._gone)]
        self._lying = faces(die for die in seen.still if die.track not in self._idle)
        self._thrown_as, self._own_dice = faces_entered(recall.turn), recall.own_dice
        self._still = _numbers(seen.still)
        self._unclaimed = self._still - {*self._own_dice.values()}

    @property
    def all_are_in_view(self) -> bool:
        """Whether the dice that stayed and those that landed are all that the last throw left showing."""
        if any(each.counted != each.dice for each in self._turn):  # The one left out may have been its twin.
            return False
        stayed = faces(die for die in self._seen.still if self._thrown_as.get(die.track) == die.value)
        showing = self._state.showing
        return bool(stayed) and stayed == self._lying and len(stayed) + len(self._seen.dice) == len(showing)

    @property
    def may_hide_a_swap(self) -> bool:
        """Every die in view has left, on who knows how many trips, and others were away already."""
        return self._seen.trips_unknown and not self._lying and self._some_were_away

    @property
    def _some_were_away(self) -> bool:
        return len(self._gone) + len(self._lying) < len(self._state.showing)

    def is_another_players_die(self) -> bool:
        if len(self._state.seats) < 2 or not self._last:
            return False
        taken = max(self._seen.gone, key=lambda die: die.left_at, default=None)
        same_die = taken is not None and taken.track in self._last
        if self._turn:
            took_an_idle_die = taken is not None and not same_die and taken.track in self._idle
            # After an undo or a break, it is not known which of two dice is the mover's.
            tapped_in = (
                self._earlier[0][1].after != self._state and faces(self._seen.gone) == self._state.showing
            )
            either = not (same_die or tapped_in) and self._unclaimed - self._idle
            return took_an_idle_die or bool(self._last & self._still or either)
        throws_on = same_die and self._earlier[0][1].seat != self._state.seat
        return bool(self._own_dice) and (throws_on or self._own_dice.get(self._state.seat) in self._still)

    def may_be_thrown_by(self, seat: int) -> bool:
        """Whether that player's die is off the table as well as the mover's."""
        theirs = self._own_dice.get(seat)
        if not self._turn or theirs in self._still:
            return False
        # A die whose number was lost in a break is taken for the one that is nobody's.
        if theirs is None or (theirs <= 0 and self._unclaimed):
            most = max(len(each.still) + max(len(each.gone), 1) for each in (self._seen, *self._turn))
            return most > len(self._still) + 1
        return True

    def is_surely_thrown_by(self, seat: int) -> bool:
        """The mover's die lies, this player's does not, and nobody else has just taken theirs."""
        others = {track for owner, track in self._own_dice.items() if owner != seat}
        taken = self._own_dice.get(seat) not in self._still and not others & _numbers(self._seen.gone)
        return taken and bool(self._last & self._still)

    def what_was_kept(self, splits: Sequence[Split]) -> Split | None:
        """The one way of keeping dice that fits what was seen, if there is one."""
        # A die that was taken can be mixed up with one behind it, which then seems to have changed its face.
        dice = self._seen.still + self._seen.gone
        if any(self._thrown_as.get(die.track, die.value) != die.value for die in dice):
            return None
        count = len(self._seen.dice)
        if any(each.had_an_unseen_die for each in self._turn) and not (self._gone and self.all_are_in_view):
            return None  # It may have been thrown unseen too, or be taken for the die that hid it.
        if self.all_are_in_view:
            again = without(self._state.showing, self._lying)
        elif self._last_trip_took(count):
            again = faces(self._gone[-count:])
        elif self._last_trip_took(count + 1):
            return None  # One of them has not landed.
        else:
            again = faces(self._gone[:count]) if self._first_trip_took(count) else None
        if again is not None:
            # A die that seems to have left may still lie there, under a new number.
            alike = tuple(face for face in self._lying if face in again)
            for split in splits:
                if split.sequence.kept == without(split.sequence.start.showing, again):
                    return None if without(split.sequence.kept, alike) is None else split
        # Where any die may be kept, a short throw proves nothing. Elsewhere the rules may leave one way.
        stayed = faces(die for die in self._seen.still if die.track in self._last)
        # A keep of more than stayed would make a die that was lost, or is yet to come, a kept one.
        fitting = [split for split in splits if not stayed or split.sequence.kept == stayed]
        return fitting[0] if self._state.wanted is None and len(fitting) == 1 else None

    def _last_trip_took(self, count: int) -> bool:
        """If more left than that, the kept ones were taken away before, on a separate trip of the hand."""
        earlier = len(self._gone) - count
        return earlier > 0 and _parts_trips(self._pauses[earlier - 1], self._pauses[earlier:])

    def _first_trip_took(self, count: int) -> bool:
        """It is the less usual one to throw from, so no other pause may rival the one that ends it.

        Dice that were away already may have been thrown as well, and then only a last trip is to be trusted.
        """
        pauses, some_were_away = self._pauses, self._some_were_away
        if len(self._gone) == count:
            return not (some_were_away and max(pauses, default=0) >= SEPARATE_TRIPS_SECONDS)
        if len(self._gone) < count or some_were_away or self._seen.trips_unknown:
            return False
        return _parts_trips(pauses[count - 1], pauses[: count - 1] + pauses[count:])

    def likeliest_first(self, splits: Sequence[Split]) -> list[Split]:
        return sorted(splits, key=lambda split: without(split.sequence.kept, self._lying) is None)


def _numbers(dice: Iterable[SeenDie]) -> set[int]:
    return {die.track for die in dice}


def _parts_trips(pause: float, others: Sequence[float]) -> bool:
    return pause >= max(SEPARATE_TRIPS_SECONDS, 1.5 * max(others, default=0))
