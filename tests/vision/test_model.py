import json
import shutil
import subprocess
from pathlib import Path

import pytest

from pipsight.vision import BadModel, DiceMemory, Reader
from pipsight.vision.model import shipped_models

CHECKOUT = Path(__file__).resolve().parents[2]
PHOTO = CHECKOUT / "fixtures" / "photos" / "lawn" / "sun_33345.jpg"
NETWORKS = ("finder.onnx", "reader.onnx")
RELEASES = {
    "without an embedding": "38a1d5e145c15144f5afdd3a6945a227b122f70c",
    "with an embedding": "3f40c091f12b12b04a3e506dfd18c65e1e52f112",
}


@pytest.fixture
def copy(tmp_path):
    for name in (*NETWORKS, "faces.onnx", "calibration.json"):
        shutil.copy(shipped_models() / name, tmp_path)
    return tmp_path


@pytest.mark.parametrize("commit", RELEASES.values(), ids=RELEASES)
def test_a_folder_from_a_release_still_reads(reader, commit, tmp_path):
    for name in NETWORKS:
        shown = subprocess.run(["git", "show", f"{commit}:models/{name}"], cwd=CHECKOUT, capture_output=True)
        if shown.returncode:
            pytest.skip("needs the releases' networks from the git history")
        (tmp_path / name).write_bytes(shown.stdout)
    older, taught = Reader(tmp_path), DiceMemory().learn("new", reader.read(PHOTO), (3, 3, 3, 4, 5))
    reading = older.read(PHOTO, memory=taught)
    assert (reading.values, reading.sure) == ((3, 3, 3, 4, 5), True)
    assert older.read(PHOTO, memory=taught.learn("old", reading, reading.values)).sure


def test_a_folder_is_read_by_its_own_calibration(copy):
    assert Reader(copy).read(PHOTO).sure
    calibration = json.loads((copy / "calibration.json").read_text())
    (copy / "calibration.json").write_text(json.dumps(calibration | {"value_sharpness": 0.1}), "utf-16")
    assert not Reader(copy).read(PHOTO).sure


@pytest.mark.parametrize(
    "change",
    [
        {"weights": {"luck": 1}},
        {"weights": {"constant": "high"}},
        {"weights": []},
        {"most_risk": 2},
        {"x": 1},
    ],
)
def test_a_bad_calibration_is_named(copy, change):
    whole = (copy / "calibration.json").read_text()
    for text in (json.dumps(json.loads(whole) | change), whole[:40], "[]"):
        (copy / "calibration.json").write_text(text)
        with pytest.raises(BadModel, match=r"calibration\.json is not a Pipsight calibration"):
            Reader(copy)


def test_a_missing_or_damaged_network_is_named(copy):
    for wrong in (b"not a network", (copy / "finder.onnx").read_bytes()):
        (copy / "reader.onnx").write_bytes(wrong)
        with pytest.raises(BadModel, match=r"reader\.onnx is damaged"):
            Reader(copy)
    (copy / "finder.onnx").unlink()
    with pytest.raises(BadModel, match=r"finder\.onnx cannot be opened"):
        Reader(copy)
