"""Turns a camera, a stream or a video file into throws. It knows no game."""

from pipsight.vision.sources import BadSource, Frame, Outage, open_source
from pipsight.vision.track.moving.due import DueThrow, Hint

from .front import DiceReader
from .run import watch
from .throw import Activity, Area, Preview, Status, TableDie, Throw, View
from .viewfinder import Viewfinder
from .watcher import Watcher

__all__ = [
    "Activity",
    "Area",
    "BadSource",
    "DiceReader",
    "DueThrow",
    "Frame",
    "Hint",
    "Outage",
    "Preview",
    "Status",
    "TableDie",
    "Throw",
    "View",
    "Viewfinder",
    "Watcher",
    "open_source",
    "watch",
]
