"""One line of a match's log, and how it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass

from pipsight.scoring.errors import BadRecord
from pipsight.scoring.phrases import Listed, Quoted

from .shapes import EntryJson
from .steps import Source


@dataclass(frozen=True)
class Entry:
    """One line of the log."""

    move: str
    seat: int | None = None
    """Whom it was made for. None for an undo or a correction."""
    source: Source = Source.TAP

    def __str__(self) -> str:
        """Its line in a recorded game."""
        return self.move if self.source is Source.TAP else f"{self.source}> {self.move}"

    def to_json(self) -> EntryJson:
        return {"move": self.move, "seat": self.seat, "source": self.source.value}

    @classmethod
    def from_json(cls, json: object) -> "Entry":
        if not isinstance(json, Mapping) or not isinstance(json.get("move"), str):
            raise BadRecord(
                'A logged move looks like {{"move": "hold", "seat": 0}}, not {given}.', given=Quoted(json)
            )
        source = json.get("source", Source.TAP)
        if source not in tuple(Source):
            raise BadRecord(
                "A move's source is {sources}, not {given}.",
                sources=Listed([*Source], "or"),
                given=Quoted(source),
            )
        return cls(json["move"], json.get("seat"), Source(source))
