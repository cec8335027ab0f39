"""Photos that were labelled for release 1.0 are still read, with their boxes."""

import json

from tests.contract.released import SAMPLES


def test_check_reads_the_released_labels(pipsight, tmp_path):
    result = pipsight("check", SAMPLES / "photos", "--json", "--sheet", tmp_path / "sheet.jpg")
    truths = [line["truth"] for line in map(json.loads, result.stdout.splitlines()) if "truth" in line]
    assert (result.returncode, sorted(map(len, truths))) == (0, [0, 1, 5, 6])
