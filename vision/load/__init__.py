"""Opens photos as they really come: any common format, turned, huge, or broken."""

from typing import TYPE_CHECKING

from pipsight.vision.lazy import lazy_names
from pipsight.vision.load.errors import BadPhoto, PhotoTooLarge
from pipsight.vision.load.files import photo_files

if TYPE_CHECKING:
    from pipsight.vision.load.photo import Photo, PhotoSource, Pixels, open_photo
else:
    __getattr__ = lazy_names(__name__, {".photo": ("Photo", "PhotoSource", "Pixels", "open_photo")})

__all__ = ["BadPhoto", "Photo", "PhotoSource", "PhotoTooLarge", "Pixels", "open_photo", "photo_files"]
