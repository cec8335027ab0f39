"""Turns the frames of a hand-held phone into throws. It knows no game."""

from pipsight.vision.watch.viewfinder.preview import Hint, Preview, Status, Wanted
from pipsight.vision.watch.viewfinder.viewfinder import Viewfinder

__all__ = ["Hint", "Preview", "Status", "Viewfinder", "Wanted"]
