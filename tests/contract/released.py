"""The samples that release 1.0 made. fixtures/release/README.md lists them."""

import time
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SAMPLES = FIXTURES / "release"
FIVE_DICE = SAMPLES / "photos" / "sun_33345.jpg"
SIX_DICE = SAMPLES / "photos" / "spare_123356.jpg"
ONE_DIE = SAMPLES / "photos" / "three_3.jpg"
NO_DICE = SAMPLES / "photos" / "empty_none.jpg"
CLIP = SAMPLES / "cup.mp4"
"""Two throws from a cup: 23356 by the third second, and then 13556."""

PATIENCE = 120


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
