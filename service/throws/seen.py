"""Puts what the reader and the watcher saw in the terms of the scoring, which knows nothing of pictures."""

from typing import TYPE_CHECKING

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice
from pipsight.scoring.phrases import tr
from pipsight.scoring.throws.observation import LAPSE, UNSEEN, Edge, MissingDie, Observation, Role, SeenDie
from pipsight.vision.reading import Doubt, Reading

if TYPE_CHECKING:
    from pipsight.vision.watch import TableDie, Throw

_PERHAPS_NO_THROW = tr("They may not have been thrown.")
_LAPSE_WHY = tr("The camera was not watching for a moment, so it may have missed a throw before this one.")


def seen_in_photo(reading: Reading, vouched: bool = False) -> Observation:
    dice = tuple(SeenDie(die.value, die.box, die.doubt) for die in reading.dice)
    # The game says more about a wrong count than the reader's doubt does.
    doubt = None if reading.doubt is Doubt.WRONG_COUNT else reading.doubt
    return Observation(dice, dice, (reading.width, reading.height), doubt, vouched=vouched)


def seen_in_viewfinder(throw: "Throw", saw_last_throw: bool, idle: set[int], lying: Dice) -> Observation:
    """That a die is new in its place means something only if the last throw was seen too.

    If it was not, dice that show nothing but the faces which were left `lying` may be those very dice.
    """
    # Beside dice that lie as they did, the old faces in new places are evidence for the game to weigh.
    same_faces = throw.values == tuple(sorted(die.value for die in throw.gone))
    placed = saw_last_throw and same_faces and any(not each.thrown for each in throw.dice)
    maybe_old = not saw_last_throw and bool(throw.values) and without(lying, throw.values) is not None
    unseen = maybe_old or (throw.unseen and (throw.on_a_hand or not placed))

    def seen(each: "TableDie") -> SeenDie:
        moved = each.thrown and (True if saw_last_throw and not unseen else None)
        role = Role.OUT if each.number in idle else Role.THROWN
        box, doubt = each.die.box if each.in_view else None, each.die.doubt if each.thrown else None
        return SeenDie(each.die.value, box, doubt, role, moved, elsewhere=not each.in_view)

    dice, size = tuple(map(seen, throw.dice)), (throw.width, throw.height)
    doubt = None if throw.doubt is Doubt.WRONG_COUNT else throw.doubt
    still, again = tuple(map(SeenDie, throw.idle)), throw.reopens
    return Observation(dice, dice, size, UNSEEN if unseen else doubt, still=still, retake=again, new=again)


def seen_by_webcam(throw: "Throw") -> Observation:
    def seen(each: "TableDie") -> SeenDie:
        return SeenDie(each.die.value, each.die.box, each.die.doubt, moved=each.thrown, track=each.number)

    # The game knows how many dice it waits for, which settles whether there may be one more.
    doubt = None if throw.doubt is Doubt.MAYBE_MORE else throw.doubt
    gone = [die for die in throw.gone if die.number in throw.tipped] or throw.gone
    return Observation(
        tuple(map(seen, throw.thrown)),
        size=(throw.width, throw.height),
        doubt=LAPSE if throw.after_a_lapse else doubt or (UNSEEN if throw.unseen else None),
        watched=True,
        still=tuple(seen(each) for each in throw.dice if not each.thrown),
        gone=tuple(SeenDie(die.value, die.box, track=die.number, left_at=die.seconds) for die in gone),
        tipped=bool(throw.tipped),
        trips_unknown=throw.from_low_down,
        missing=tuple(
            MissingDie(behind, Edge(beyond) if beyond else None) for behind, beyond in throw.unread
        ),
    )


def why(doubt: str, watched: bool) -> str:
    """The sentence for a doubt, for someone who holds a phone or who sits at a table."""
    if doubt == LAPSE:
        return _LAPSE_WHY
    if not watched:
        return _PERHAPS_NO_THROW if doubt == UNSEEN else Doubt(doubt).message
    from pipsight.vision.watch import throw

    return throw.UNSEEN_WHY if doubt == UNSEEN else throw.why(Doubt(doubt))
