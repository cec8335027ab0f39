import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipsight.vision.evaluate.labelled import (
    BadLabel,
    LabelledDie,
    Sidecar,
    label_for,
    labelled_photo,
    write_sidecar,
)

DIE = {"value": 3, "box": [1, 2, 30, 40]}


@pytest.mark.parametrize(
    ("name", "values"),
    [("a_53334.jpg", (3, 3, 3, 4, 5)), ("a_none.png", ()), ("A_NONE.JPG", ()), ("12_34.5 🎲_6.webp", (6,))],
)
def test_the_end_of_the_name_gives_the_dice(name, values):
    assert labelled_photo(Path(name)).values == values


@pytest.mark.parametrize(
    "name", ["a.jpg", "123.jpg", "a_127.jpg", "IMG_0123.jpg", "a_.jpg", "a_3.annotated.jpg"]
)
def test_other_names_are_no_labels(name):
    assert labelled_photo(Path(name)) is None


@given(st.lists(st.integers(1, 6), max_size=30))
def test_a_label_reads_back(values):
    assert labelled_photo(Path(f"x_{label_for(values)}.jpg")).values == tuple(sorted(values))


def test_a_sidecar_is_optional_and_reads_back(tmp_path):
    photo = labelled_photo(tmp_path / "a_3.jpg")
    assert photo.sidecar() is None
    sidecar = Sidecar((LabelledDie(3, (1, 2, 30, 40)),), confirmed=False)
    write_sidecar(photo.path, sidecar)
    assert photo.sidecar() == sidecar
    assert [json.loads(path.read_text()) for path in tmp_path.iterdir()] == [
        {"version": 1, "confirmed": False, "dice": [DIE]}
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sidecar_from_an_editor_needs_only_its_dice(tmp_path, encoding):
    (tmp_path / "a_3.json").write_text('{"dice": [{"value": 3, "box": [1.5, 2, 29.5, 40]}]}', encoding)
    assert labelled_photo(tmp_path / "a_3.jpg").sidecar() == Sidecar((LabelledDie(3, (1, 2, 30, 40)),))


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ([], "not of the form"),
        ({"dice": [3]}, "not of the form"),
        ({"dice": [DIE], "confirmed": "no"}, "not of the form"),
        ({"dice": [{**DIE, "box": [0, 0, 1e999, 9]}]}, "not of the form"),
        ({"version": 2}, "version 2"),
        ({"dice": [{**DIE, "value": 7}]}, "a die of 7"),
        ({"dice": [{**DIE, "box": [50, 50, 20, 20]}]}, "empty box"),
        ({"dice": [DIE, DIE]}, "lists 33, but the name says 3"),
    ],
)
def test_a_bad_sidecar_is_named_with_its_cause(tmp_path, record, cause):
    (tmp_path / "a_3.json").write_text(json.dumps(record))
    with pytest.raises(BadLabel, match=f"a_3.json .*{cause}"):
        labelled_photo(tmp_path / "a_3.jpg").sidecar()
