"""Turns a camera, a stream or a video file into throws. It knows no game."""

from pipsight.vision.watch.capture import BadSource, Frame, Outage, without_secrets
from pipsight.vision.watch.frame_rate import TOO_SLOW
from pipsight.vision.watch.readers import DiceReader
from pipsight.vision.watch.run import watch
from pipsight.vision.watch.sources import Source, ask_for_camera, open_source
from pipsight.vision.watch.throw import Activity, Area, TableDie, Throw, View
from pipsight.vision.watch.viewfinder import DueThrow, Hint, Preview, Status, Viewfinder
from pipsight.vision.watch.watcher import Watcher

__all__ = [
    "TOO_SLOW",
    "Activity",
    "Area",
    "BadSource",
    "DiceReader",
    "DueThrow",
    "Frame",
    "Hint",
    "Outage",
    "Preview",
    "Source",
    "Status",
    "TableDie",
    "Throw",
    "View",
    "Viewfinder",
    "Watcher",
    "ask_for_camera",
    "open_source",
    "watch",
    "without_secrets",
]
