"""Which camera keeps which game's score: a game's own, or the shared one that follows the play."""

import threading
from functools import partial
from typing import TYPE_CHECKING

from pipsight.service.camera.camera import SERVER, Camera, CameraJson
from pipsight.service.camera.scorer import HeldJson, Scorer
from pipsight.service.errors import Refused
from pipsight.service.events import Events
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.host import Host
from pipsight.service.throws.learned import LearnedDice
from pipsight.service.throws.seen import seen_by_webcam

if TYPE_CHECKING:
    from cv2.typing import MatLike

    from pipsight.vision.watch import Throw


class CameraStatus(CameraJson, HeldJson):
    held_in: str | None


class Cameras:
    """A game id of None stands for the shared camera, and for whichever game it is on."""

    def __init__(
        self, games: Games, events: Events, host: Host, learned: LearnedDice, server_has_one: bool
    ) -> None:
        self._games = games
        self._events = events
        self._new_camera = partial(Camera, host, learned, self.publish)
        self._lock = threading.RLock()
        self._own: dict[str, Camera] = {}
        self._scorers: dict[str, Scorer] = {}
        """A game's held throws stay with it when the camera goes to another."""
        self._published: dict[str, CameraStatus] = {}
        self.shared = self._new_camera(SERVER if server_has_one else None)
        games.on_change(self._notice)
        games.on_delete(self._forget)
        self._follow_the_play()

    @property
    def playing(self) -> bool:
        scorer = self._scorers.get(self.shared.game_id or "")
        return scorer is not None and scorer.playing

    def of(self, game_id: str | None) -> Camera:
        own, shared = self._own.get(game_id or ""), self.shared
        stands_in = shared.sender and shared.game_id == game_id
        return own if own and own.sender and not (own.problem and stands_in) else shared

    def scorer(self, game_id: str | None) -> Scorer:
        if (scorer := self._scorers.get(game_id or self.shared.game_id or "")) is None:
            raise Refused("No camera is keeping this game's score.")
        return scorer

    def lend(self, game: Game | None) -> str:
        """Returns the token for the browser's frames."""
        if game is None:
            sender = self.shared.lend()
            self._follow_the_play()
            return sender
        with self._lock:
            self._keep_score_of(game)
            camera = self._own.setdefault(game.id, self._new_camera())
            camera.game_id = game.id
            return camera.lend()

    def share_with(self, game: Game) -> None:
        with self._lock:
            self._keep_score_of(game)
            self.shared.game_id = game.id
            self.publish()

    async def take(self, sender: str, pixels: "MatLike", seconds: float) -> bool:
        """Watch a frame. Returns False, and ignores it, if no camera listens to that sender."""
        camera = next((each for each in (self.shared, *self._own.values()) if each.sender == sender), None)
        if camera:
            scorer = self._scorers.get(camera.game_id or "")
            self.score(camera, await camera.see(pixels, seconds, scorer.expected if scorer else None))
        return camera is not None

    def score(self, camera: Camera, throw: "Throw | None") -> None:
        scorer = self._scorers.get(camera.game_id or "")
        if throw and scorer and camera is self.of(camera.game_id):
            scorer.see(seen_by_webcam(throw))
        self.publish()

    def status(self, game_id: str | None) -> CameraStatus:
        mine, scorers = game_id or self.shared.game_id, dict(self._scorers)
        held: HeldJson = (
            scorers[mine].to_json() if mine in scorers else {"question": None, "held": 0, "take_back": None}
        )
        camera = self.of(game_id)
        left = (
            at for at, each in scorers.items() if each.waiting and at != mine and self._has_left(each.game)
        )
        return {**camera.to_json(), **held, "held_in": next(left, None) if camera.sender else None}

    def publish(self) -> None:
        with self._lock:
            for game_id, scorer in list(self._scorers.items()):
                if (status := self.status(game_id)) != self._published.get(game_id):
                    self._published[game_id] = status
                    self._events.publish(game_id, "camera", status)
                if status["game"] != game_id and self.shared.game_id != game_id and not scorer.waiting:
                    self._drop(game_id)

    def close(self) -> None:
        for camera in (self.shared, *self._own.values()):
            camera.close()

    def _has_left(self, game: Game) -> bool:
        """A browser that takes its camera on to another game just stops sending to this one."""
        camera = self.of(game.id)
        return camera.game_id != game.id or bool(camera.problem and game.standalone)

    def _notice(self, game: Game) -> None:
        """A new game takes the shared camera, and so does one that is played while it is idle."""
        if scorer := self._scorers.get(game.id):
            scorer.advance()
            self.publish()
        if self.shared.sender and (
            game.version == 0 or (not self.playing and game.played_since(game.version - 1))
        ):
            self._follow(game)

    def _forget(self, game_id: str) -> None:
        self._drop(game_id)
        if self.shared.game_id == game_id:
            self.shared.game_id = None
            self._follow_the_play()
        self.publish()

    def _drop(self, game_id: str) -> None:
        with self._lock:
            self._scorers.pop(game_id, None)
            self._published.pop(game_id, None)
            if camera := self._own.pop(game_id, None):
                camera.close()

    def _follow_the_play(self) -> None:
        if self.shared.sender and not self.playing and (game := self._games.current()):
            self._follow(game)

    def _keep_score_of(self, game: Game) -> None:
        if not game.match.state.uses_dice:
            raise Refused(f"{game.match.state.title} has no dice for a camera to read.")
        self._scorers.setdefault(game.id, Scorer(self._games, game))

    def _follow(self, game: Game) -> None:
        if game.standalone and game.match.state.uses_dice and self.of(game.id) is self.shared:
            self.share_with(game)
