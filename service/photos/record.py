"""What is remembered of a photo whose throw was entered: its dice, never its pixels."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from pipsight.scoring.games.moves import split_verb
from pipsight.scoring.match.corrections import CORRECTION_VERBS
from pipsight.scoring.match.steps import Step
from pipsight.scoring.throws import Interpretation, Memory, Observation, Role
from pipsight.scoring.throws.memory import INTERPRETATIONS_KEPT
from pipsight.service.fields import Fields
from pipsight.service.game import Game
from pipsight.service.store.database import Database
from pipsight.service.throws.shapes import dice_from_json, dice_json

_LONGEST_CHANGE = 4


@dataclass(frozen=True)
class PhotoRecord:
    id: str
    interpretation: Interpretation
    moves: tuple[str, ...]
    """The last is the throw."""
    seat: int

    def to_text(self) -> str:
        seen = self.interpretation.seen
        dice = {
            "read": dice_json(seen.read),
            "dice": dice_json(seen.dice),
            "spare": self.interpretation.spare,
        }
        made = {"before": self.moves[:-1], "move": self.moves[-1], "seat": self.seat}
        size = dict(zip(("width", "height"), seen.size, strict=True))
        return json.dumps({"id": self.id, **size, **dice, **made, "confirmed": seen.confirmed})

    @classmethod
    def from_text(cls, text: str, version: int) -> Self:
        stored = json.loads(text)
        dice, read = (dice_from_json(Fields(stored), name) for name in ("dice", "read"))
        seen = Observation(dice, read, (stored["width"], stored["height"]), confirmed=stored["confirmed"])
        moves = (*stored.get("before", ()), stored["move"])
        return cls(stored["id"], Interpretation(version, seen, tuple(stored["spare"])), moves, stored["seat"])

    def as_it_stands(self, step: Step | None) -> Observation | None:
        """After any correction of its throw. None if what the photo shows is no longer known."""
        seen = self.interpretation.seen
        if step is None or step.move.verb != "roll":
            return None
        entered, corrected = Counter(step.before.read(self.moves[-1]).dice), Counter(step.move.dice)
        wrong, right = entered - corrected, list((corrected - entered).elements())
        suspects = Counter(die.value for die in seen.dice if die.role is Role.THROWN and die.value in wrong)
        spares = {die.value for die in seen.dice if die.role is Role.OUT}
        # A right value that a dropped die shows may mean that the wrong die was dropped.
        if wrong.total() != len(right) or wrong - suspects or spares.intersection(right):
            return None
        boxes_known = suspects == wrong and len(set(right)) <= 1
        dice = []
        for die in seen.dice:
            if die.role is Role.THROWN and wrong[die.value]:
                wrong[die.value] -= 1
                die = replace(die, value=right.pop(), box=die.box if boxes_known else None)
            dice.append(die)
        return replace(seen, dice=tuple(dice), confirmed=seen.confirmed or step.corrected)


class PhotoRecords:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, game_id: str, record: PhotoRecord) -> None:
        values = game_id, record.interpretation.version, record.id, record.to_text()
        self._database.change("INSERT INTO photos VALUES (?, ?, ?, ?)", *values)

    def find(self, game_id: str, photo_id: str) -> PhotoRecord | None:
        row = self._database.row("SELECT * FROM photos WHERE game_id = ? AND id = ?", game_id, photo_id)
        return PhotoRecord.from_text(row["record"], row["version"]) if row else None

    def latest(self, game_id: str, most: int = -1) -> list[PhotoRecord]:
        query = "SELECT * FROM photos WHERE game_id = ? ORDER BY version DESC LIMIT ?"
        rows = self._database.rows(query, game_id, most)
        return [PhotoRecord.from_text(row["record"], row["version"]) for row in rows]

    def memory(self, game_id: str) -> Memory:
        return Memory(tuple(record.interpretation for record in self.latest(game_id, INTERPRETATIONS_KEPT)))


def took_a_move_back(game: Game) -> bool:
    """Whether the game's latest change may have undone or corrected a throw, as a retake does too."""
    latest = game.match.since(max(game.version - _LONGEST_CHANGE, 0))
    return any(split_verb(entry.move)[0] in ("undo", *CORRECTION_VERBS) for entry in latest)
