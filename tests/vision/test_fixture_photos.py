"""To add a case, drop a photo named like anything_33345.jpg anywhere under fixtures/photos."""

from pathlib import Path

import pytest

from pipsight.vision.evaluate.labelled import labelled_photos
from pipsight.vision.testing import photo_tests

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
UNSURE = (
    "lawn/daisies_115.jpg",
    "lawn/empty_none.jpg",
    "lawn/far_36.jpg",
    "lawn/feet-and-bucket_246.jpg",
    "lawn/touching_34466.jpg",
    "table/far_12.jpg",
    "table/mixed_123456.jpg",
    "table/numeral-dice_356.jpg",
    "table/one-behind-another_22344.jpg",
    "table/round-corners_111.jpg",
    "unusual/casino_6.jpg",
    "unusual/from-a-chair_22356.jpg",
    "unusual/tight-row_24556.jpg",
    "unusual/unpainted_13446.jpg",
    "unusual/where-the-thrower-stands_13456.jpg",
    "unusual/with-dominoes_26.jpg",
)
"""These are read rightly, but with a doubt. Take a name out when it becomes sure."""

test_photo = photo_tests(FIXTURES / "photos", sure=True, unsure=UNSURE)
test_photo_told_the_count = photo_tests(
    FIXTURES / "photos",
    sure=True,
    unsure=(
        "lawn/touching_34466.jpg",
        "table/far_12.jpg",
        "unusual/tight-row_24556.jpg",
        "unusual/unpainted_13446.jpg",
    ),
    told_count=True,
)


@pytest.mark.parametrize("photo", labelled_photos(FIXTURES / "ambiguous"), ids=lambda photo: photo.path.stem)
def test_an_ambiguous_photo_is_never_sure_and_wrong(reader, photo):
    for expect in (None, *range(1, len(photo.values) + 1)):
        reading = reader.read(photo.path, expect)
        assert reading.values == photo.values or not reading.sure


def test_glare_over_a_pip_is_named(reader):
    reading = reader.read(FIXTURES / "ambiguous" / "glare_25.jpg", 2)
    assert [die.doubt.message.count("glare") for die in reading.dice if die.doubt] == [1]
