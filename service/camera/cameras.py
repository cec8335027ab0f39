"""Which camera keeps which game's score: a browser's, or the server's shared one, which follows the play."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pipsight.scoring.throws.questions import Reason
from pipsight.service.camera.camera import SERVER, Camera, CameraStatus
from pipsight.service.camera.held import HeldThrows
from pipsight.service.camera.settings import CameraSettings
from pipsight.service.errors import DamagedGame, NotFound, Refused
from pipsight.service.events import Events
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.host import Host
from pipsight.service.store.database import Database
from pipsight.service.throws.learned import LearnedDice
from pipsight.service.throws.pending import Pending
from pipsight.service.throws.seen import seen_by_webcam

if TYPE_CHECKING:
    from pipsight.vision.track.frames import Picture
    from pipsight.vision.watch import Throw


class Cameras:
    """A game id of None stands for the shared camera, and for whichever game it is on."""

    def __init__(
        self,
        games: Games,
        events: Events,
        database: Database,
        host: Host,
        learned: LearnedDice,
        source: str | None,
    ) -> None:
        self._games, self._events, self._learned = games, events, learned
        self._held, self.settings = Pending(database, "webcam"), CameraSettings(database, source)
        self._new_camera = partial(Camera, host, learned, self.score)
        self._lock = threading.RLock()
        self._own: dict[str | None, Camera] = {}
        self._scorers: dict[str | None, HeldThrows] = {}
        """A game's held throws stay with it when the camera goes to another."""
        self._published: dict[str, CameraStatus] = {}
        self._lost: str | None = None
        """The game that was deleted under the shared camera, which returns to it if that is undone."""
        self.shared = self._new_camera(None if source is None else SERVER)
        games.on_change(self._notice)
        games.on_delete(self._forget)
        if self.shared.sender:
            self.settings.restore(self.shared)
        for game_id in filter(None, [self.shared.status.game, *self._held.ids(having="throws")]):
            with suppress(NotFound, DamagedGame):
                self.recall(games.get(game_id))
        if self.shared.status.game not in self._scorers:
            self.shared.status.game = None
        self._follow_the_play()

    @property
    def playing(self) -> bool:
        scorer = self._scorers.get(self.shared.status.game)
        return scorer is not None and not scorer.match.finished

    def of(self, game_id: str | None) -> Camera:
        own, shared = self._own.get(game_id), self.shared
        stands_in = shared.sender and shared.status.game == game_id
        return own if own and own.sender and not (own.status.problem and stands_in) else shared

    def asks_about_the_last_turn(self, game_id: str) -> bool:
        """The computer waits for such an answer, or it might win a game that was already lost."""
        with self._lock:  # Between one question and the next there is none.
            question = (scorer := self._scorers.get(game_id)) and scorer.question
        return bool(question and question.reason is not Reason.COMPUTERS_TURN)

    @contextmanager
    def scorer(self, game_id: str | None) -> Iterator[HeldThrows]:
        """It is up to date, and no other thread has it. Afterwards it enters what it can."""
        with self._lock:
            if (scorer := self._scorers.get(game_id or self.shared.status.game)) is None:
                raise Refused("No camera is keeping this game's score.")
            scorer.advance()
            yield scorer
            scorer.settle()
            self.publish()

    def recall(self, game: Game) -> None:
        """Take up any throws that waited in a game when the program stopped, or when the game was deleted."""
        with self._lock:
            self._scorer_for(game).settle()
            self.publish()

    def assign(self, game: Game) -> None:
        """Put the shared camera on a game."""
        _check_dice(game)
        with self._lock:
            self._scorer_for(game)
            self.shared.status.game = game.id
            self.settings.save(self.shared)

    def lend(self, game: Game, resumes: str | None = None) -> str:
        """Returns the token for the browser's frames."""
        _check_dice(game)
        with self._lock:
            self._scorer_for(game)
            if (camera := self._own.get(game.id)) is None:
                camera = self._own[game.id] = self._new_camera()
                camera.status.game = game.id
                self.settings.restore(camera)
            return camera.lend(resumes)

    def release(self, game_id: str, sender: str | None) -> None:
        with self._lock:
            self.of(game_id).release(sender)

    def adjust(
        self, game_id: str | None, paused: bool | None, area: tuple[float, ...] | None, aiming: bool | None
    ) -> None:
        """None leaves a setting as it is, and an empty area is the whole picture."""
        with self._lock:
            if (camera := self.of(game_id)).sender:
                if area is not None:
                    camera.status.area = area or None
                if paused is not None:
                    camera.pause(paused)
                if aiming is not None:
                    camera.aim(aiming)
                self.settings.save(camera)

    async def take(self, sender: str, frame: "bytes | Picture", seconds: float, late: bool = False) -> bool:
        """Watch a frame. Returns False, and ignores it, if no camera listens to that sender."""
        with self._lock:
            camera = next(
                (each for each in (self.shared, *self._own.values()) if each.sender == sender), None
            )
            if camera is None:
                return False
            scorer = self._scorers.get(camera.status.game)
            if scorer and not late and camera is self.of(scorer.game.id):
                scorer.note_frame(seconds)
            expected, breaks = scorer.expected if scorer else None, camera.breaks
        self.score(camera, await camera.see(frame, seconds, expected, late), breaks)
        return True

    def score(self, camera: Camera, throw: "Throw | None", breaks: int) -> None:
        """`breaks` were the camera's before that frame. A later one is left for the next throw to check."""
        with self._lock, suppress(NotFound):
            if throw and (game_id := camera.status.game) in self._scorers and camera is self.of(game_id):
                with self.scorer(game_id) as scorer:
                    seen = seen_by_webcam(throw)
                    scorer.add_from(camera, seen, throw.landed)
                    if breaks == camera.breaks:
                        camera.resumed = camera.may_have_missed = False
                    scorer.save(partial(self.settings.save_place, camera))
                if (
                    scorer.memory
                    and scorer.memory[0].seen.id == seen.id
                    and scorer.memory[0].version == scorer.game.version
                ):
                    self._learned.learn(scorer.game, throw.reading, scorer.memory[0].seen)
            elif throw:
                self.settings.save(camera)
            self.publish()

    def status(self, game_id: str | None) -> CameraStatus:
        with self._lock:
            status = replace(self.of(game_id).status)
            if mine := self._scorers.get(game_id or self.shared.status.game):
                status.held, status.take_back = mine.waiting, mine.to_take_back
                status.question = mine.question if mine.waiting and not mine.awaits_the_computer else None
            left = (at for at, each in self._scorers.items() if each is not mine and self._is_left(each))
            status.held_in = status.source and next(left, None)
            return status

    def publish(self) -> None:
        with self._lock:
            for scorer in list(self._scorers.values()):
                game_id, status = scorer.game.id, self.status(scorer.game.id)
                if status != self._published.get(game_id):
                    self._published[game_id] = status
                    self._events.publish(game_id, "camera", status.to_json())
                if game_id not in (status.game, self.shared.status.game) and not scorer.waiting:
                    self._drop(game_id)

    def close(self) -> None:
        for camera in (self.shared, *self._own.values()):
            camera.close()

    def _scorer_for(self, game: Game) -> HeldThrows:
        if game.id not in self._scorers:
            self._scorers[game.id] = HeldThrows(self._games, game, self._held)
        return self._scorers[game.id]

    def _is_left(self, scorer: HeldThrows) -> bool:
        """Whether throws wait with no camera. A browser that takes its own elsewhere just stops sending."""
        game, status = scorer.game, self.of(scorer.game.id).status
        return bool(scorer.waiting and (status.game != game.id or (status.problem and game.standalone)))

    def _notice(self, game: Game) -> None:
        """A new game takes the shared camera, and so does one that is played while it is idle."""
        if not (self.shared.sender or game.id in self._scorers):
            return  # A game that no camera could take need not wait for one.
        with self._lock:
            if scorer := self._scorers.get(game.id):
                scorer.settle()
                self.publish()
            is_back = game.id == self._lost and game.id == self._games.current_id()
            if game.id == self._lost:
                self._lost = None
            is_new = game.version == 0 or is_back
            if self.shared.sender and (is_new or (not self.playing and game.played_since(game.version - 1))):
                self._follow(game)

    def _forget(self, game_id: str) -> None:
        with self._lock:
            self._drop(game_id)
            if self.shared.status.game == game_id:
                self.shared.status.game, self._lost = None, game_id
                self._follow_the_play()
            self.publish()

    def _drop(self, game_id: str) -> None:
        self._scorers.pop(game_id, None)
        self._published.pop(game_id, None)
        if camera := self._own.pop(game_id, None):
            camera.close()

    def _follow_the_play(self) -> None:
        if self.shared.sender and not self.playing and (game := self._games.current()):
            self._follow(game)

    def _follow(self, game: Game) -> None:
        if game.standalone and game.match.state.uses_dice and self.of(game.id) is self.shared:
            self.assign(game)
            self.publish()


def _check_dice(game: Game) -> None:
    if not game.match.state.uses_dice:
        raise Refused("{game} has no dice for a camera to read.", game=game.match.state.title)
