"""The rules of every game, and matches that keep the score. docs/python.md is the guide."""

from .errors import BadMove, BadRecord, BadSetup, IllegalMove, ScoringError, UnreadableMove
from .games import GAMES
from .match.entries import Entry
from .match.lineup import Setup
from .match.match import Match
from .match.players import Player
from .match.records import read_record, write_record
from .match.steps import Source

__all__ = [
    "GAMES",
    "BadMove",
    "BadRecord",
    "BadSetup",
    "Entry",
    "IllegalMove",
    "Match",
    "Player",
    "ScoringError",
    "Setup",
    "Source",
    "UnreadableMove",
    "read_record",
    "write_record",
]
