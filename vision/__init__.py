"""From pixels to readings. The names here are the public ones."""

from .inference import BadModel
from .load import BadPhoto, PhotoTooLarge
from .reader import Reader
from .reading import Die, Doubt, Reading

__all__ = ["BadModel", "BadPhoto", "Die", "Doubt", "PhotoTooLarge", "Reader", "Reading"]
