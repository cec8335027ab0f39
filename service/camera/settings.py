"""What a camera takes up again after a restart: its game, Pause, the throwing area, its place in a video."""

import hashlib
import logging

from pipsight.service.camera.camera import SERVER, Camera
from pipsight.service.errors import StorageError
from pipsight.service.store.database import Database
from pipsight.service.throws.pending import Pending, Record

_log = logging.getLogger(__name__)


class CameraSettings:
    def __init__(self, database: Database, source: str | None) -> None:
        """`source` names the server's camera. It may hold a password, so only its hash is stored."""
        self._cameras, self._videos = Pending(database, "camera"), Pending(database, "video")
        self._source = hashlib.sha256(ascii(source).encode()).hexdigest()
        self._video: str | None = None

    def restore(self, camera: Camera) -> None:
        def load(record: Record) -> None:
            status = camera.status
            status.game, status.paused = record["game"], record["paused"]
            camera.broke_off = status.game
            status.area = record["area"] and tuple(record["area"])

        self._cameras.get(self._key(camera), load)

    def save(self, camera: Camera) -> None:
        status = camera.status
        record = {"game": status.game, "paused": status.paused, "area": status.area}
        try:
            self._cameras.put(self._key(camera), None if camera.sender == SERVER else status.game, record)
            self.save_place(camera)
        except StorageError as error:
            _log.error("The camera's settings were not stored: %s", error)

    def open_video(self, video: str) -> float:
        """How many seconds of it the server's camera has played before."""
        self._video = video
        return self._videos.get(video, lambda record: float(record["seconds"])) or 0.0

    def save_place(self, camera: Camera) -> None:
        if self._video and camera.sender == SERVER and camera.seconds:
            self._videos.put(self._video, None, {"seconds": camera.seconds})

    def _key(self, camera: Camera) -> str:
        return self._source if camera.sender == SERVER else str(camera.status.game)
