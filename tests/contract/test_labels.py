"""Photos that were labelled for release 1.0 are still read, with their boxes."""

import json
import shutil

from tests.contract.released import FIVE_DICE, NO_DICE, ONE_DIE, SAMPLES, SIX_DICE


def test_check_reads_the_released_labels(pipsight, tmp_path):
    folder = shutil.copytree(SAMPLES / "labels", tmp_path / "photos")
    for photo in (NO_DICE, ONE_DIE, FIVE_DICE, SIX_DICE):
        shutil.copy(photo, folder)
    result = pipsight("check", folder, "--json", "--sheet", tmp_path / "sheet.jpg")
    truths = [line["truth"] for line in map(json.loads, result.stdout.splitlines()) if "truth" in line]
    assert (result.returncode, sorted(map(len, truths))) == (0, [0, 1, 5, 6])
