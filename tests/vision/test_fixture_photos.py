"""To add a case, drop a photo named like anything_33345.jpg anywhere under fixtures/photos."""

from pathlib import Path

import pytest

from pipsight.vision.evaluate.grading import grade
from pipsight.vision.evaluate.labelled import labelled_photo
from pipsight.vision.load import photo_files

FOLDER = Path(__file__).resolve().parents[2] / "fixtures" / "photos"


@pytest.mark.parametrize("path", photo_files(FOLDER), ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_the_photo_is_read_as_its_name_says(reader, path):
    photo = labelled_photo(path)
    assert photo, "the name must end in its dice, as in lawn_33345.jpg or lawn_none.jpg"
    reading = reader.read(path)
    assert reading.values == photo.values
    if sidecar := photo.sidecar():
        assert all(grade(reading, photo.values, sidecar.dice).right), "a die is outlined in the wrong place"
