"""The map of the ground: the dice that lie on it, whether in view or not."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

from pipsight.vision.reading import Die

from .association import pair_up
from .frames import Place, Sighting, SmallFrame
from .votes import Votes


@dataclass(eq=False)
class Track:
    """One die, followed from reading to reading."""

    number: int
    votes: Votes
    place: Place
    """In the picture that last showed it. `seen_from` gives it in any other."""
    first_seen: float
    last_seen: float

    @property
    def die(self) -> Die:
        return self.votes.die

    @property
    def phantom(self) -> bool:
        return self.votes.phantom

    def sighting(self, frame: SmallFrame) -> Sighting:
        return Sighting(self.die, self.place.seen_from(frame.pose), self.number)


Kind = TypeVar("Kind", bound=Track)


class GroundMap(Generic[Kind]):
    def __init__(self, kind: type[Kind]) -> None:
        self.tracks: list[Kind] = []
        self._kind, self._numbers = kind, count(1)

    def begin(self, seen: Sighting, seconds: float) -> Kind:
        self.tracks.append(self._kind(next(self._numbers), Votes(seen.die), seen.place, seconds, seconds))
        return self.tracks[-1]

    def forget(self, tracks: Iterable[Kind]) -> None:
        gone = set(tracks)
        self.tracks = [track for track in self.tracks if track not in gone]

    @staticmethod
    def claim(
        tracks: Iterable[Kind], unclaimed: list[Sighting], cost: Callable[[Kind, Sighting], object]
    ) -> dict[Sighting, Kind]:
        """Pairs tracks with sightings, which it takes out of `unclaimed`."""
        pairs = pair_up(tracks, unclaimed, cost)
        unclaimed[:] = [seen for seen in unclaimed if seen not in pairs]
        return pairs
