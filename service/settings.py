"""What the host chose when starting the server."""

from dataclasses import dataclass
from pathlib import Path

DATABASE_NAME = "games.sqlite3"


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    cache_dir: Path
    model_dir: Path | None
    camera: str | None
    keep_photos: bool
    computer_pace: float

    @property
    def database_path(self) -> Path:
        return self.data_dir / DATABASE_NAME

    @property
    def key_path(self) -> Path:
        return self.data_dir / "key"

    @property
    def photos_dir(self) -> Path:
        return self.data_dir / "photos"
