"""What is remembered of a photo whose throw was entered: its dice, never its pixels."""

import json
from dataclasses import dataclass
from typing import Self

from pipsight.service.fields import Fields
from pipsight.service.photos.dice import PhotoDice, dice_from_json, dice_json, left_out
from pipsight.service.store.database import Database


@dataclass(frozen=True)
class PhotoRecord:
    id: str
    width: int
    height: int
    read: PhotoDice
    dice: PhotoDice
    """As entered."""
    move: str
    seat: int
    confirmed: bool
    """Whether a person looked at the dice before they were entered."""
    spare: tuple[int, ...]
    """The faces of the dice that are believed to lie about unused after this photo."""

    @property
    def in_view(self) -> PhotoDice:
        return (*(die for die in self.dice if die.used), *left_out(self.dice, self.read))

    def to_text(self) -> str:
        return json.dumps({**vars(self), "read": dice_json(self.read), "dice": dice_json(self.dice)})

    @classmethod
    def from_text(cls, text: str) -> Self:
        stored = json.loads(text)
        dice = {name: dice_from_json(Fields(stored), name) for name in ("read", "dice")}
        return cls(**{**stored, **dice, "spare": tuple(stored["spare"])})


class PhotoRecords:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, game_id: str, version: int, record: PhotoRecord) -> None:
        values = game_id, version, record.id, record.to_text()
        self._database.change("INSERT INTO photos VALUES (?, ?, ?, ?)", *values)

    def find(self, game_id: str, photo_id: str) -> PhotoRecord | None:
        row = self._database.row("SELECT record FROM photos WHERE game_id = ? AND id = ?", game_id, photo_id)
        return PhotoRecord.from_text(row["record"]) if row else None

    def latest(self, game_id: str, most: int = -1) -> dict[int, PhotoRecord]:
        """By the version that each made, newest first."""
        rows = self._database.rows(
            "SELECT version, record FROM photos WHERE game_id = ? ORDER BY version DESC LIMIT ?",
            game_id,
            most,
        )
        return {row["version"]: PhotoRecord.from_text(row["record"]) for row in rows}
