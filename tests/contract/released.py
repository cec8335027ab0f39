"""The samples that release 1.0 made, which fixtures/release/README.md lists, and pictures to send."""

import time
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SAMPLES = FIXTURES / "release"
FIVE_DICE = FIXTURES / "photos/lawn/sun_33345.jpg"
SIX_DICE = FIXTURES / "photos/lawn/spare_123356.jpg"
ONE_DIE = FIXTURES / "photos/table/three_3.jpg"
NO_DICE = FIXTURES / "photos/table/empty_none.jpg"
CLIP = FIXTURES / "clips/cup.mp4"
"""Two throws from a cup: 23356 by the third second, and then 13556."""

PATIENCE = 120


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
