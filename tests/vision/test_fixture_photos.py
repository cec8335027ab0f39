"""To add a case, drop a photo named like anything_33345.jpg anywhere under fixtures/photos."""

from pathlib import Path

from pipsight.vision.testing import photo_tests

UNSURE = ()

test_photo = photo_tests(Path(__file__).resolve().parents[2] / "fixtures" / "photos")
