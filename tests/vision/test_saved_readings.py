"""However a photo was saved, the reader gives the clean photo's dice, in the same places."""

import pytest
from PIL import Image

from pipsight.vision.evaluate.grading import grade
from pipsight.vision.evaluate.labelled import LabelledDie
from tests.vision.saved_forms import COLOUR_FORMS, GREY_FORMS, saved, turned

FORMS = {
    **COLOUR_FORMS,
    **GREY_FORMS,
    **{f"jpeg-turn-{turn}": lambda image, turn=turn: turned(image, "JPEG", turn) for turn in range(2, 9)},
    **{f"{kind}-turned": lambda image, kind=kind: turned(image, kind, 6) for kind in ("PNG", "WEBP", "AVIF")},
    "messenger": lambda image: saved(image, "JPEG", quality=55, progressive=True),
}


@pytest.fixture(scope="module")
def clean(fixture_photos, reader):
    """The clearest throw of five, so that no form can be said to have lost its pips."""
    readings = {photo.path: reader.read(photo.path) for photo in fixture_photos(count=5)}
    path = max(readings, key=lambda path: min(die.confidence for die in readings[path].dice))
    with Image.open(path) as image:
        return image.convert("RGB"), readings[path]


def assert_same(reading, expected, scale=1):
    places = [LabelledDie(die.value, tuple(edge * scale for edge in die.box)) for die in expected.dice]
    assert (reading.width, reading.height) == (expected.width * scale, expected.height * scale)
    assert reading.values == expected.values
    assert all(grade(reading, expected.values, places).right)
    assert reading.sure


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_as_the_clean_photo(reader, clean, form):
    image, expected = clean
    assert_same(reader.read(FORMS[form](image)), expected)


def test_fifty_megapixels_read_as_the_clean_photo(reader, clean):
    image, expected = clean
    scale = int((50e6 / (image.width * image.height)) ** 0.5) + 1
    huge = image.resize((image.width * scale, image.height * scale), Image.Resampling.BILINEAR)
    assert_same(reader.read(turned(huge, "JPEG", 6)), expected, scale)
