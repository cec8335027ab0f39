"""From pixels to readings. The names here are the public ones."""

from typing import TYPE_CHECKING

from .inference import BadModel
from .lazy import lazy_names
from .load.errors import BadPhoto, PhotoTooLarge
from .memory import DiceMemory
from .reading import Die, Doubt, Reading

if TYPE_CHECKING:
    from .reader import Reader
    from .watch import Area, BadSource, Frame, Throw, Watcher, open_source
else:
    __getattr__ = lazy_names(
        __name__,
        {
            ".reader": ("Reader",),
            ".watch": ("Area", "BadSource", "Frame", "Throw", "Watcher", "open_source"),
        },
    )

__all__ = [
    "Area",
    "BadModel",
    "BadPhoto",
    "BadSource",
    "DiceMemory",
    "Die",
    "Doubt",
    "Frame",
    "PhotoTooLarge",
    "Reader",
    "Reading",
    "Throw",
    "Watcher",
    "open_source",
]
