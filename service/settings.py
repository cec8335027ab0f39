"""What was chosen when Pipsight was started."""

from dataclasses import dataclass
from pathlib import Path

DATABASE_NAME = "games.sqlite3"


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    cache_dir: Path
    keep_photos: bool = False
    computer_pace: float = 1.2
    camera: str | None = None
    """A camera, video file or stream that the host watches itself."""

    @property
    def database_path(self) -> Path:
        return self.data_dir / DATABASE_NAME

    @property
    def photos_dir(self) -> Path:
        return self.data_dir / "photos"
