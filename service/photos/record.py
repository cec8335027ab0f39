"""What is remembered of a photo whose throw was entered: its dice, never its pixels."""

import json
import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from sqlite3 import Row
from typing import Any

from pipsight.scoring.games.moves import split_verb
from pipsight.scoring.match.corrections import CORRECTION_VERBS
from pipsight.scoring.match.steps import Step
from pipsight.scoring.throws.memory import INTERPRETATIONS_KEPT, Interpretation, Memory
from pipsight.scoring.throws.observation import Observation, Role, SeenDie
from pipsight.service.game import Game
from pipsight.service.store.database import Database
from pipsight.service.throws.shapes import dice_json

_LONGEST_CHANGE = 4


class PhotoRecords:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, photo_id: str, throw: Interpretation, game: Game) -> None:
        """The throw is the game's last move."""
        seen, (*before, move) = throw.seen, throw.moves
        made = {"before": before, "move": move, "spare": throw.spare, "confirmed": seen.confirmed}
        values = game.id, game.version, photo_id, json.dumps(_picture_json(seen) | made)
        self._database.change("INSERT INTO photos VALUES (?, ?, ?, ?)", *values)

    def find(self, game_id: str, photo_id: str) -> Interpretation | None:
        row = self._database.row("SELECT * FROM photos WHERE game_id = ? AND id = ?", game_id, photo_id)
        return _from_row(row) if row else None

    def memory(self, game_id: str, most: int = INTERPRETATIONS_KEPT, until: float = math.inf) -> Memory:
        query = "SELECT * FROM photos WHERE game_id = ? AND version <= ? ORDER BY version DESC LIMIT ?"
        return tuple(map(_from_row, self._database.rows(query, game_id, until, most)))


def _picture_json(seen: Observation) -> dict[str, object]:
    width, height = seen.size
    picture = {"width": width, "height": height, "read": dice_json(seen.read), "dice": dice_json(seen.dice)}
    return picture | ({"earlier": [*map(_picture_json, seen.earlier)]} if seen.earlier else {})


def _picture(stored: Mapping[str, Any]) -> Observation:
    dice, read = (tuple(map(_die, stored[name])) for name in ("dice", "read"))
    earlier = tuple(map(_picture, stored.get("earlier", ())))
    return Observation(dice, read, (stored["width"], stored["height"]), earlier=earlier)


def _from_row(row: Row) -> Interpretation:
    stored = json.loads(row["record"])
    seen = replace(_picture(stored), confirmed=stored["confirmed"])
    moves = (*stored.get("before", ()), stored["move"])
    return Interpretation(seen, moves, tuple(stored["spare"]), row["version"])


def _die(stored: Mapping[str, Any]) -> SeenDie:
    role = Role.OUT if not stored["used"] else Role.ASIDE if stored.get("aside") else Role.THROWN
    box = stored["box"] and tuple(stored["box"])
    return SeenDie(stored["value"], box, stored.get("doubt"), role, elsewhere="elsewhere" in stored)


def as_it_stands(throw: Interpretation, standing: Mapping[int, Step]) -> Observation | None:
    """After any correction of the throw. None if what its photo shows is no longer known."""
    seen, step = throw.seen, standing.get(throw.version)
    if step is None or step.move.verb != "roll" or throw.roll is None:
        return None
    entered, corrected = Counter(step.before.read(throw.roll).dice), Counter(step.move.dice)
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
    return replace(seen, dice=tuple(dice), confirmed=seen.confirmed or step.entry != throw.version)


def took_a_move_back(game: Game) -> bool:
    """Whether the game's latest change may have undone or corrected a throw, as a retake does too."""
    latest = game.match.since(max(game.version - _LONGEST_CHANGE, 0))
    return any(split_verb(entry.move)[0] in ("undo", *CORRECTION_VERBS) for entry in latest)
