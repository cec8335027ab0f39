"""To add a case, drop a photo named like anything_33345.jpg anywhere under fixtures/photos."""

from pathlib import Path

from pipsight.vision.testing import photo_tests

UNSURE = (
    "lawn/daisies_115.jpg",
    "lawn/empty_none.jpg",
    "lawn/far_36.jpg",
    "lawn/small-pips_23456.jpg",
    "lawn/touching_34466.jpg",
    "table/clutter_25.jpg",
    "table/far_12.jpg",
    "table/low-view_245.jpg",
    "table/mixed_123456.jpg",
    "table/numeral-dice_356.jpg",
    "table/round-corners_111.jpg",
)
"""These are read rightly, but with a doubt. Take a name out when it becomes sure."""

test_photo = photo_tests(
    Path(__file__).resolve().parents[2] / "fixtures" / "photos", sure=True, unsure=UNSURE
)
