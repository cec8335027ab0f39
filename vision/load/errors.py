"""The ways in which a photo is refused, and the limits that both hosts keep."""

from pipsight.vision.messages import tr

MOST_BYTES = 200_000_000
ACCEPTED = tr("Use JPEG, PNG, WebP, AVIF, TIFF, BMP or HEIC.")
UNKNOWN_FORM = tr("This is not an image that Pipsight reads, or it is cut off. {accepted}", accepted=ACCEPTED)
JPEG_START = b"\xff\xd8\xff"


class BadPhoto(ValueError):
    """The source is no whole picture in a known format. The message says why, in a user's words."""


class PhotoTooLarge(BadPhoto):
    """The file or the picture in it is over a limit."""


def check_file(data: bytes, width: int = 0, height: int = 0) -> None:
    if not data:
        raise BadPhoto(tr("The file is empty. {accepted}", accepted=ACCEPTED))
    if len(data) > MOST_BYTES:
        raise PhotoTooLarge(tr("The file is too large: the limit is {most} MB.", most=MOST_BYTES // 10**6))
    megapixels = 210 if data.startswith(JPEG_START) else 64
    if width * height > megapixels * 10**6 or max(width, height) > 65_535:
        limit = tr("The limit is {most} megapixels, and 65535 pixels a side.", most=megapixels)
        raise PhotoTooLarge(tr("{x} by {y} pixels is too large. {limit}", x=width, y=height, limit=limit))
