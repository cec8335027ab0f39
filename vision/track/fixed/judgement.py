"""Decides which of the dice that have newly come to rest were thrown, and which were only moved."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from pipsight.vision.track.association import pair_up
from pipsight.vision.track.settings import SETTINGS as S

from .history import History, Manner
from .table import pair_by_value
from .watched import Watched


@dataclass
class Judgement:
    thrown: list[Watched] = field(default_factory=list)
    moved: dict[Watched, Watched] = field(default_factory=dict)
    """Each newcomer that was only moved, with the missing die that it is."""
    rolled: bool = False
    doubtful: bool = False
    after_another: bool = False
    """Dice flew some time before these were thrown, and were never found."""

    @property
    def like_a_cup(self) -> bool:
        """Under the rim or the shadow of a cup, a die or two may seem to skid."""
        manners = [track.manner for track in self.thrown]
        mostly_uncovered = 2 * manners.count(Manner.UNCOVERED) > len(manners)
        return not self.rolled or (mostly_uncovered and Manner.ROLLED not in manners)

    def add_those_back_in_place(self, lying: Sequence[Watched], history: History, due: int | None) -> None:
        """A die may land where one with the same face lay before, above all under a cup.

        Where the throw has the count that is `due` without it, it was more likely just hidden for a while.
        """
        short = len(self.thrown) != due
        first_rest = min(track.rested_at for track in self.thrown)
        in_the_open = any(track.manner is Manner.ROLLED for track in self.thrown)
        for track in [each for each in lying if each not in self.thrown]:
            back = track.comeback
            if back is None or back.seconds <= first_rest - S.quickest_throw:
                continue
            with_them = back.seconds > first_rest - S.rest
            bare_views = history.bare_views(track.place) if back.was_bare else 0
            maybe_bare = bare_views or (back.was_bare and history.sparse)
            uncovered = back.was_long_hidden and not (in_the_open or track.phantom)
            if bare_views == S.readings or (with_them and back.was_bare and not self.rolled):
                self.thrown.append(track)
            elif maybe_bare or (short and with_them and (uncovered or back.was_carried_off)):
                self.thrown.append(track)
                self.doubtful = True


def judge(
    newcomers: Sequence[Watched],
    missing: Sequence[Watched],
    cup_possible: bool,
    flew_at: float | None = None,
    others_stayed: bool = False,
) -> Judgement:
    """`flew_at` is when dice flew out of sight, a while ago, behind someone who may now have moved."""
    moved = _knocked(newcomers, missing)
    if len(shifted := pair_by_value(newcomers, missing)) == len(newcomers) and _is_one_shift(shifted):
        # A camera that moves leaves no die behind.
        rolled_alone = others_stayed and all(new.manner is Manner.ROLLED for new in newcomers)
        return Judgement([*newcomers], doubtful=True) if rolled_alone else Judgement(moved=shifted)
    rest = [new for new in newcomers if new not in moved and not _is_a_blur_of_any(new, missing)]
    # What may be no die is asked about if it came with likely ones, rolled as they do, or was waited for.
    company = (
        sum(new.die.confidence for new in rest if _is_steady(new)) > S.most
        or any(not new.phantom for new in rest)
        or any(old.called and old.vacated for old in missing)
    )
    rest = [new for new in rest if not new.phantom or _rolled_in(new) or (company and _is_steady(new))]
    missing = [old for old in missing if old not in moved.values()]
    # Where readings are far apart, dice that were set aside one by one are judged together.
    former = pair_by_value(rest, missing, in_turn=True)
    if not 1 < len(former) == len(rest):
        former = max(pair_by_value(rest, missing), former, key=len)
    if all(any(_tipped_over(old, new) for old in missing) for new in rest):
        return Judgement(moved=moved | former)

    def only_pushed(new: Watched) -> bool:
        old = former.get(new)
        if old is None or old.carried_off_before(new):
            return False
        if _rested_before_a_rethrow(new, rest, missing):
            return True
        if new.manner is Manner.ROLLED:
            return new.rested_at - old.absence.lost < S.doubtful_rest
        near = old.place.widths_from(new.place) < S.push
        # Still frames are not read, so the die may have lain there long after it was last seen.
        lay_until = max(old.last_seen, old.absence.showed if old.absence.showed < math.inf else 0)
        return near or new.rested_at - lay_until < S.blink

    rolled = [new for new in rest if new.came_freely and not only_pushed(new)]
    if flew_at and not rolled and all(old.last_seen < flew_at for old in missing if old.vacated):
        return Judgement(rest, moved, rolled=True)
    if not rolled:
        judgement = _judge_uncovered(rest, former, cup_possible)
        if not judgement.thrown and all(_was_away(new, former, missing) for new in rest):
            judgement = Judgement(rest, doubtful=True)
        judgement.moved |= moved
        return judgement
    start = min(track.rested_at for track in rolled) - S.quickest_throw
    earlier = [new for new in rest if new.rested_at < start]
    # Dice that were set aside have the first claim on those that are missing.
    moved |= pair_by_value([new for new in earlier if not new.came_freely], missing)
    moved |= {
        new: old
        for new, old in former.items()
        if new in earlier and new not in moved and old not in moved.values()
    }
    thrown = [new for new in rest if new not in moved]
    put_down_before = any(not new.came_freely and new.rested_at < start - S.long_look for new in thrown)
    return Judgement(thrown, moved, rolled=True, doubtful=put_down_before, after_another=bool(flew_at))


def fell_by_themselves(
    thrown: Sequence[Watched], departed: Sequence[Watched], history: History
) -> list[Watched]:
    """The dice that these were a moment ago, if every one has only tipped over where it lay."""

    def cost(old: Watched, new: Watched) -> float | None:
        apart, away = old.place.widths_from(new.place), new.rested_at - old.absence.showed
        if old.phantom or apart >= S.touching or not 0 <= away < S.long_hidden:
            return None
        untouched = away < S.quickest_throw or not history.saw_a_hand(old.place, old.absence.showed)
        return apart if untouched else None

    pairs = pair_up(departed, thrown, cost)
    return [*pairs.values()] if len(pairs) == len(thrown) else []


def _was_away(new: Watched, former: dict[Watched, Watched], missing: Sequence[Watched]) -> bool:
    """It passes for a die that was slid, but the hand has had it too long, has left, or has taken others.

    A doubtful die passes for any other, so then it is enough that there was time for a throw.
    """
    old = former[new]
    if new.rested_at - old.absence.bared > (S.doubtful_rest if new.came_freely else S.long_hidden):
        return True
    away = new.rested_at - old.last_seen
    others = [each for each in missing if each.vacated and each not in former.values()]
    gathered = any(old.last_seen <= each.last_seen < new.rested_at for each in others)
    carried_off = old.carried_off_before(new) and away > S.long_look
    if new.die.value != old.die.value and any(each.carried_off_before(new) for each in others):
        return True
    return carried_off or (bool(gathered or new.die.doubt or old.die.doubt) and away > S.long_hidden)


def _rested_before_a_rethrow(new: Watched, newcomers: Sequence[Watched], missing: Sequence[Watched]) -> bool:
    """Another die was picked up after it had come to rest, and thrown. To a slow camera a slide is a roll."""
    last_rest = max(each.rested_at for each in newcomers)
    return any(
        old.vacated and new.rested_at < old.last_seen < last_rest - S.quickest_throw for old in missing
    )


def _is_a_blur_of_any(new: Watched, missing: Sequence[Watched]) -> bool:
    return new.phantom and any(
        old.absence.only_blurred and old.place.widths_from(new.place) < 1 for old in missing
    )


def _rolled_in(phantom: Watched) -> bool:
    """The ground beside a die changes as the die rolls, and one reading in many may find a die there."""
    return phantom.manner is Manner.ROLLED and phantom.votes.misses < S.readings * phantom.votes.hits


def _is_steady(track: Watched) -> bool:
    """A cup that is put down beside it passes for a hand that touches it."""
    in_the_open = track.lay_in_the_open or track.in_the_open > S.readings
    return in_the_open and track.votes.hits >= track.votes.misses


def _knocked(newcomers: Sequence[Watched], missing: Sequence[Watched]) -> dict[Watched, Watched]:
    """What no hand took cannot have been thrown: another die knocked it, or something knocked the camera."""
    last_arrival = max(new.rested_at for new in newcomers)

    def could_be_thrown(old: Watched) -> bool:
        jumped = old.absence.bare_looks > 0 and last_arrival - old.last_seen < S.quickest_throw
        return old.absence.taken <= last_arrival and not jumped

    untouched = [old for old in missing if not (old.phantom or could_be_thrown(old))]
    # A hand that slides dice in turn may go unseen at one, and leave another near its place.
    all_are_old = len(pair_by_value(newcomers, missing, in_turn=True)) == len(newcomers)
    knocked = pair_by_value(newcomers, untouched, in_turn=all_are_old)
    # If most dice were swapped for others with no hand in sight, the video was cut.
    swapped = min(len(untouched), len(newcomers)) - len(knocked)
    return {} if swapped and S.pattern * swapped > len(knocked) else knocked


def _tipped_over(old: Watched, new: Watched) -> bool:
    """A hand was at a die a moment ago, and here it is close by: too soon for a throw."""
    soon = old.absence.taken <= new.rested_at < old.last_seen + S.quickest_throw
    return soon and old.absence.bare_looks > 0 and old.place.widths_from(new.place) < S.push


def _is_one_shift(pairs: dict[Watched, Watched]) -> bool:
    """Whether the dice lie in the same pattern as before, as they do when only the camera has moved."""
    if len(pairs) < 2 or any(old.carried_off_before(new) for new, old in pairs.items()):
        return False
    long_gone = all(new.rested_at - old.absence.lost > S.long_look for new, old in pairs.items())
    if long_gone and any(new.manner is Manner.ROLLED for new in pairs):
        return False
    shifts = [(new.place.at - old.place.at) / new.place.width for new, old in pairs.items()]
    return all(abs(one - other) < S.same_place for one, other in combinations(shifts, 2))


def _judge_uncovered(
    newcomers: Sequence[Watched], former: dict[Watched, Watched], cup_possible: bool
) -> Judgement:
    """With no roll in sight, only the faces tell a dice cup from a hand that slid the dice."""
    hidden_together = min(
        (new.rested_at - old.last_seen for new in former for old in former.values()), default=0
    )
    shaken = len(former) > 2 and hidden_together > S.long_hidden
    slid = {
        new: old
        for new, old in former.items()
        if not (shaken or old.carried_off_before(new)) and new.rested_at - old.last_seen < S.long_gap
    }
    turned = [new for new in newcomers if new not in former]
    if len(slid) == len(newcomers) or not (turned or cup_possible):
        return Judgement(moved=former)
    if not turned:
        return Judgement(list(newcomers), doubtful=True)
    quickly = all(new.rested_at - old.last_seen < S.long_look for new, old in slid.items())
    if quickly and len(slid) > len(turned):
        return Judgement(turned, former, doubtful=True)
    return Judgement(list(newcomers))
