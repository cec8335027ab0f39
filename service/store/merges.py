"""Spellings that count as another person. No game is changed, so a merge can always be taken back."""

import json
from typing import TypedDict

from pipsight.scoring.match.players import name_key
from pipsight.scoring.phrases import Quoted
from pipsight.service import limits
from pipsight.service.errors import NotFound, Refused
from pipsight.service.store.database import Database
from pipsight.service.store.values import read_object


class Merge(TypedDict):
    name: str
    into: str


class People:
    """Who each name stands for."""

    def __init__(self, merges: list[Merge]) -> None:
        self.merges = merges
        self._into = {name_key(merge["name"]): merge["into"] for merge in merges}

    def person(self, name: str) -> str:
        for _ in self.merges:  # No chain is longer, and a damaged row must not make one endless.
            if (key := name_key(name)) not in self._into:
                break
            name = self._into[key]
        return name

    def keys(self, name: str) -> str:
        """The keys of all this person's spellings, as a JSON list for `json_each`."""
        own = name_key(self.person(name))
        others = [key for key in self._into if name_key(self.person(key)) == own]
        return json.dumps([own, *others], ensure_ascii=False)


class Merges:
    def __init__(self, database: Database) -> None:
        self._database = database

    def people(self) -> People:
        rows = self._database.rows("SELECT record FROM pending WHERE kind = 'merged' ORDER BY rowid")
        found = (read_object(row["record"], {"name": (str,), "into": (str,)}) for row in rows)
        return People([{"name": merge["name"], "into": merge["into"]} for merge in found if merge])

    def add(self, name: str, into: str) -> None:
        """Asked for again, it changes nothing."""
        with self._database.transaction():
            people = self.people()
            name, into = people.person(name), people.person(into)
            if name_key(name) == name_key(into):
                return
            if len(people.merges) >= limits.MERGED_NAMES:
                raise Refused("At most {most} names can be merged with others.", most=limits.MERGED_NAMES)
            games_of = "SELECT game_id FROM seats WHERE name_key IN (SELECT value FROM json_each(?))"
            together = f"SELECT 1 FROM counted_games WHERE id IN ({games_of} INTERSECT {games_of})"
            if self._database.row(together, people.keys(name), people.keys(into)):
                raise Refused(
                    "{one} and {other} have played in the same game, so they are two people.",
                    one=Quoted(name),
                    other=Quoted(into),
                )
            record = json.dumps({"name": name, "into": into})
            statement = "INSERT OR REPLACE INTO pending VALUES ('merged', ?, NULL, 0, ?)"
            self._database.change(statement, name_key(name), record)

    def remove(self, name: str) -> None:
        if not self._database.change("DELETE FROM pending WHERE kind = 'merged' AND id = ?", name_key(name)):
            raise NotFound("That name is not merged with another.")
