"""The rendered photos that a phone can enter without a question."""

import io
from functools import cache
from pathlib import Path

from PIL import Image

from pipsight.vision.evaluate.labelled import labelled_photos

FOLDER = Path(__file__).resolve().parents[2] / "fixtures" / "photos"


@cache
def _is_clear(reader, path, values):
    """Sure both as it is and saved again as the page does, so that it is not on the edge of a doubt."""
    as_sent = io.BytesIO()
    with Image.open(path) as image:
        image.save(as_sent, "JPEG", quality=90)
    readings = (reader.read(source) for source in (as_sent.getvalue(), path))
    return all(reading.sure and reading.values == values for reading in readings)


def clear_photos(reader, count, suits):
    """Each with its `.path` and its `.values` in ascending order. They are read only as they are needed."""
    for photo in labelled_photos(FOLDER):
        if len(photo.values) == count and suits(photo.values) and _is_clear(reader, photo.path, photo.values):
            yield photo
