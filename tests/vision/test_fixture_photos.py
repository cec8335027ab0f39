"""To add a case, drop a photo named like anything_33345.jpg anywhere under fixtures/photos."""

from pathlib import Path

from pipsight.vision.testing import photo_tests

UNSURE = (
    "lawn/far_36.jpg",
    "lawn/small-pips_23456.jpg",
    "table/big-one_134.jpg",
    "table/clutter_25.jpg",
    "table/empty_none.jpg",
    "table/far_12.jpg",
    "table/numeral-dice_356.jpg",
    "table/round-corners_111.jpg",
)
"""These are read rightly, but with a doubt. Take a name out when it becomes sure."""

test_photo = photo_tests(
    Path(__file__).resolve().parents[2] / "fixtures" / "photos", sure=True, unsure=UNSURE
)
