"""The dice that are believed to lie on the lawn from earlier throws, each with the ground about it."""

from collections import Counter, deque
from collections.abc import Collection, Iterable
from dataclasses import replace

from pipsight.vision.classify.embedding import similarities
from pipsight.vision.track.settings import SETTINGS as S
from pipsight.vision.track.visits import Visit, lies_as_it_did

from .due import DueThrow
from .passed import Passed
from .walk import Walk


class Known:
    def __init__(self) -> None:
        self.views: dict[int, Visit] = {}
        """By the dice's numbers, the oldest first."""
        self.idle: set[int] = set()
        """The numbers of those that were in no throw."""
        self._compared: set[Visit] = set()
        self._were_gathered: deque[bool] = deque(maxlen=S.readings)

    @property
    def scattered(self) -> bool:
        """The throws of this game do not fit in one picture, though now and then one does."""
        return any(self._were_gathered)

    def recognise(self, walk: Walk, wanted: DueThrow) -> None:
        """On a table a die often lands where another lay, so there only kept dice are looked for."""
        for track in walk.tracks:
            if track.known_as is None and track.view and track.view not in self._compared and not track.told:
                for number, old in self.views.items():
                    sought = self.scattered or number in self.idle or _face(old) in wanted.kept
                    if sought and _face(old) == _face(track.view) and lies_as_it_did(old, track.view):
                        walk.forget(each for each in walk.outside if each.known_as == number)
                        track.known_as = number
        self._compared = {track.view for track in walk.tracks if track.view}

    def idle_faces(self, placed: Collection[int]) -> Counter[int]:
        return Counter(_face(self.views[number]) for number in self.idle if number not in placed)

    def have_the_faces(self, dice: Iterable[Passed], placed: Collection[int]) -> bool:
        """Whether these could all be dice of the last throw that have not been recognised."""
        old = (view for number, view in self.views.items() if number not in {*placed, *self.idle})
        return Counter(each.die.value for each in dice) <= Counter(map(_face, old))

    def of_another_make(self, thrown: Collection[Passed], still: Iterable[Passed]) -> list[Passed]:
        """Those that look like no other die of this throw or of the last."""
        played = [view.dice[0].die for number, view in self.views.items() if number not in self.idle]

        def is_odd(die: Passed) -> bool:
            others = [*played, *(each.die for each in (*thrown, *still) if each is not die)]
            looks = [each.appearance for each in others if each.appearance]
            likeness = (
                similarities(each.appearance, looks).max() for each in die.votes.readings if each.appearance
            )
            return len(looks) >= S.pattern and bool(max(likeness, default=1) < S.other_make)

        return [each for each in thrown if not each.told and is_odd(each)]

    def note_the_spread(self, thrown: Collection[Passed]) -> None:
        gathered = any(each.has_left for each in thrown) and len({each.last_seen for each in thrown}) > 1
        if gathered or len(thrown) >= S.pattern:
            self._were_gathered.append(gathered)

    def add(self, dice: dict[Passed, int], others: dict[Passed, int], wanted: DueThrow) -> None:
        """A throw was entered with these dice. Kept dice that it did not show are still somewhere."""
        unseen = Counter(wanted.kept) - Counter(
            each.die.value for each in dice if each.known_as in self.views
        )
        stay = self.idle | {number for number, view in self.views.items() if _face(view) in unseen}
        self.idle |= {
            number
            for each, number in others.items()
            if each.die.value not in wanted.kept and not each.die.doubt
        }
        self.views = {number: view for number, view in self.views.items() if number in stay}
        for each, number in (others | dice).items():
            if each.view:
                self.views[number] = replace(each.view, dice=[replace(each.view.dice[0], die=each.die)])
        self.idle = {*[number for number in self.views if number in self.idle][-S.votes :]} - {*dice.values()}


def _face(view: Visit) -> int:
    return view.dice[0].die.value
