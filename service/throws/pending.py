"""What is not a move and must still outlast a restart: open questions, held throws, a camera's settings."""

import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeVar

from pipsight.scoring.throws.observation import Edge, MissingDie, Observation, Role, SeenDie
from pipsight.service.store.database import Database

Loaded = TypeVar("Loaded")
Record = Mapping[str, Any]


class Pending:
    """The records of one kind. Those that name a game are deleted with it."""

    def __init__(self, database: Database, kind: str) -> None:
        self._database, self._kind = database, kind

    def ids(self, having: str) -> list[str]:
        """Of the records that have this key."""
        query = "SELECT id FROM pending WHERE kind = ? AND instr(record, ?)"
        return [row["id"] for row in self._database.rows(query, self._kind, f'"{having}":')]

    def get(self, key: str, load: Callable[[Record], Loaded]) -> Loaded | None:
        """A damaged record is as good as none."""
        if row := self._database.row("SELECT record FROM pending WHERE kind = ? AND id = ?", self._kind, key):
            with suppress(ValueError, TypeError, KeyError):
                return load(json.loads(row["record"]))
        return None

    def put(self, key: str, game_id: str | None, record: Record) -> None:
        text = json.dumps(record, default=asdict, separators=(",", ":"))
        values = self._kind, key, game_id, time.time_ns() // 1000, text
        self._database.change("INSERT OR REPLACE INTO pending VALUES (?, ?, ?, ?, ?)", *values)

    def drop(self, key: str) -> None:
        self._database.change("DELETE FROM pending WHERE kind = ? AND id = ?", self._kind, key)

    def trim(self, most: int, seconds: int) -> None:
        """Keep only the newest, and none that is older."""
        newest = "SELECT rowid FROM pending WHERE kind = ? AND stored > ? ORDER BY rowid DESC LIMIT ?"
        values = self._kind, self._kind, (time.time() - seconds) * 1e6, most
        self._database.change(f"DELETE FROM pending WHERE kind = ? AND rowid NOT IN ({newest})", *values)


def load_observation(record: Record) -> Observation:
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in record.items()
    }
    for name in ("dice", "read", "still", "gone"):
        fields[name] = tuple(map(_load_die, record[name]))
    fields["earlier"] = tuple(map(load_observation, record.get("earlier", ())))
    fields["missing"] = tuple(
        MissingDie(die["behind"], die["beyond"] and Edge(die["beyond"])) for die in record.get("missing", ())
    )
    return Observation(**fields)


def _load_die(record: Record) -> SeenDie:
    return SeenDie(**{**record, "box": record["box"] and tuple(record["box"]), "role": Role(record["role"])})
