"""A webcam's throws that wait in one game, stored so that a restart loses none."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from pipsight.scoring.throws.memory import Interpretation
from pipsight.scoring.throws.observation import LAPSE, Observation
from pipsight.scoring.throws.sequences import due_throw
from pipsight.service.camera.breaks import resume
from pipsight.service.camera.camera import Camera
from pipsight.service.errors import StorageError
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.throws.pending import Pending, Record, load_observation
from pipsight.service.throws.scorer import Scorer

_VERSIONS_KEPT = 16

_log = logging.getLogger(__name__)


class HeldThrows(Scorer):
    """It is stored before it enters a throw. After a kill just then, `follow` finds that throw entered."""

    def __init__(self, games: Games, game: Game, store: Pending) -> None:
        super().__init__(games, game)
        self._store = store
        self._camera: Camera | None = None
        """The one whose numbers its dice have."""
        self._called_at = game.version
        """The game's version when the camera last called a throw."""
        self._versions: deque[tuple[float, int]] = deque(maxlen=_VERSIONS_KEPT)
        """The game's latest, each with the time of its first frame."""
        store.get(game.id, self._load)
        self._stored = self._record()

    def note_frame(self, seconds: float) -> None:
        """A move is dated by the first fresh frame after it, since the camera's clock is its own."""
        if self._versions and seconds < self._versions[-1][0]:
            self._versions.clear()
        if not self._versions or self._versions[-1][1] != self.match.version:
            self._versions.append((seconds, self.match.version))

    def add_from(self, camera: Camera, seen: Observation, landed: float | None) -> None:
        if not (self.throws or self.memory):
            seen = replace(seen, doubt=LAPSE) if camera.resumed and camera.broke_off == self.game.id else seen
        elif camera.resumed or camera is not self._camera:
            seen = resume(self, seen, camera.may_have_missed)
        self._camera = camera
        # A call may be seconds late, on a slow phone or with someone in front of the dice.
        overtaken = self.may_be_entered(seen, self._called_at)
        seen = replace(seen, overtaken=overtaken, landed_at=self._version_at(landed))
        self._called_at = self.match.version
        self.add(seen)

    def settle(self) -> None:
        """Enter what can be entered, and store what is left."""
        self.save()
        self.advance()
        self.save()

    def save(self, also_store: Callable[[], None] | None = None) -> None:
        if (record := self._record()) == self._stored and not also_store:
            return
        try:
            with self._games.changing():
                self._store.put(self.game.id, self.game.id, record)
                if also_store:
                    also_store()
            self._stored = record
        except StorageError as error:
            _log.error("The throws that wait were not stored: %s", error)

    def _version_at(self, seconds: float | None) -> int:
        if seconds is None or not self._versions:
            return self.match.version
        return max((version for at, version in self._versions if at <= seconds), default=self._versions[0][1])

    def _record(self) -> Record:
        """With no throw waiting, only the last one matters, unless the others tell whose die is whose."""
        if not self.throws:
            return {"memory": self.memory if due_throw(self.match.state).own_dice else self.memory[:1]}
        asked = {"version": self.match.version, "ranked": [*self.ranked]}
        return {"memory": self.memory, "throws": [*self.throws], **asked}

    def _load(self, record: Record) -> None:
        self.memory = tuple(
            Interpretation(load_observation(each["seen"]), tuple(each["moves"]), version=each["version"])
            for each in record["memory"]
        )
        if "throws" in record:
            self.match = self.match.at(record["version"])
            self.throws = [*map(load_observation, record["throws"])]
            self.interpret_first(record["ranked"])
