"""Turns the frames of a hand-held phone into throws. It knows no game."""

from pipsight.vision.watch.viewfinder.preview import DueThrow, Hint, Preview, Status
from pipsight.vision.watch.viewfinder.viewfinder import Viewfinder

__all__ = ["DueThrow", "Hint", "Preview", "Status", "Viewfinder"]
