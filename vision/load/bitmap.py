"""The formats that can only be decoded whole."""

from PIL.Image import Image

from pipsight.vision.load.errors import BadPhoto, refusing_damage
from pipsight.vision.load.header import open_header, orientation_of
from pipsight.vision.load.photo import Photo
from pipsight.vision.load.pixels import least_reduction, to_bgr


def open_bitmap(data: bytes, kind: str) -> Photo:
    return open_image(open_header(data, kind), kind)


def open_image(image: Image, kind: str) -> Photo:
    if not image.width or not image.height:
        raise BadPhoto("This picture has no pixels.")
    reduction = least_reduction(*image.size)
    with refusing_damage(kind):
        image.load()
        # Only now: a PNG's tag may follow its pixels, and loading a TIFF turns it and drops the tag.
        orientation = orientation_of(image)
        pixels = to_bgr(image, reduction)
        return Photo.of_pixels(pixels, image.size, reduction, orientation)
