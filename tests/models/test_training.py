"""These need the training extra."""

import json
import shutil

import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the training extra")
pytest.importorskip("numba", reason="needs the training extra")

import torch

from models.training import recipe
from models.training.data.shards import render_faces, render_shard
from models.training.evaluate import calibrate
from models.training.evaluate.photographs import staged
from models.training.fine_tune import NothingToLearn, boxed, fine_tune
from models.training.fit.export import restored
from models.training.fit.networks import ClassifierNet, DetectorNet, unfolded
from models.training.render.grounds import Grounds
from models.training.render.rng import Rng
from models.training.render.scene import box_of
from pipsight.vision import Reader
from pipsight.vision.classify.augmentation import OUTPUTS
from pipsight.vision.classify.embedding import FINGERPRINT_BYTES
from pipsight.vision.evaluate.labelled import BadLabel, labelled_photo
from pipsight.vision.inference import NATIVE, run_now
from pipsight.vision.model import load_model, shipped_models


def scene_of(seed):
    return staged(Rng(seed), Grounds(Rng(seed), 3), (240, 180), [4], 70, lawn=False)


@pytest.mark.parametrize("seed", range(8))
def test_a_dies_box_is_the_outline_of_its_pixels(seed):
    scene = scene_of(seed)
    rows, columns = np.nonzero(scene.render()[1] == 0)
    outline = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
    assert box_of(scene.camera, scene.dice[0]) == pytest.approx(outline, abs=4)


def test_a_seed_gives_one_picture():
    assert np.array_equal(scene_of(1).render()[0], scene_of(1).render()[0])
    assert not np.array_equal(scene_of(1).render()[0], scene_of(2).render()[0])


@pytest.mark.parametrize(
    ("kind", "name", "outputs", "more"),
    [(DetectorNet, "finder", 5, {}), (ClassifierNet, "reader", 17, {"upward": np.zeros((1, 3), np.float32)})],
)
def test_the_shipped_weights_come_back_whole(kind, name, outputs, more):
    path = shipped_models() / f"{name}.onnx"
    pixels = np.random.default_rng(0).integers(0, 256, (1, 64, 64, 3), dtype=np.uint8)
    expected = run_now(NATIVE.network(path, outputs, **more)(pixels, **more))
    # An export stamps the fingerprint.
    expected[:, OUTPUTS : OUTPUTS + 1] = 0
    shipped = pytest.approx(expected, abs=1e-2)
    network, inputs = restored(kind(), path), [torch.from_numpy(each) for each in (pixels, *more.values())]
    assert network(*inputs).detach().numpy() == shipped
    assert unfolded(network, *inputs)(*inputs).detach().numpy() == shipped


def test_a_photo_without_boxes_is_used_only_if_the_reader_agrees(reader, fixture_photo, tmp_path):
    photo = fixture_photo(values="33345")
    right, wrong = (shutil.copy(photo.path, tmp_path / name) for name in ("a_33345.jpg", "b_33346.jpg"))
    assert sorted(boxed(labelled_photo(right), reader).values) == [3, 3, 3, 4, 5]
    with pytest.raises(BadLabel, match="do not match"):
        boxed(labelled_photo(wrong), reader)


def test_fine_tuning_writes_a_model_that_reads(fixture_photo, tmp_path):
    photo = fixture_photo(values="33345")
    with pytest.raises(NothingToLearn):
        fine_tune(tmp_path, tmp_path / "model", steps=2)
    shutil.copy(photo.path, tmp_path)
    fine_tune(tmp_path, tmp_path / "model", steps=2)
    tuned = Reader(tmp_path / "model").read(photo.path)
    assert tuned.values == photo.values
    assert tuned != Reader().read(photo.path)
    own, shipped = (load_model(folder).calibration for folder in (tmp_path / "model", shipped_models()))
    assert own.weights != shipped.weights
    assert own.most_risk == shipped.most_risk


@pytest.fixture
def training_photos(fixture_photo, tmp_path):
    """A folder of the form that `build` takes, with one photo of each kind."""
    folder, dice, empty = tmp_path / "photos", fixture_photo(values="33345"), fixture_photo(count=0)
    for name, photo in (("train", dice), ("train/no-dice", empty), ("grounds", empty)):
        (folder / name).mkdir(parents=True)
        shutil.copy(photo.path, folder / name / "a.jpg")
    label = {"file": "a.jpg", "dice": [{"value": die.value, "box": die.box} for die in dice.sidecar().dice]}
    (folder / "train" / "labels.jsonl").write_text(json.dumps(label) + "\n")
    return folder


def test_a_few_steps_of_the_whole_recipe_export_networks(
    training_photos, fixture_photo, tmp_path, monkeypatch
):
    brief = recipe.Round(shards=1, steps=1, rate=0.01)
    for name in [each for each in vars(recipe) if each.endswith("_ROUND")]:
        monkeypatch.setattr(recipe, name, brief)
    monkeypatch.setattr(recipe, "DETECTOR_ROUNDS", (brief,))
    for name in ("LAMPLIT", "ROW", "LAWN"):
        monkeypatch.setattr(recipe, f"{name}_SHARDS", 1)
    monkeypatch.setattr(recipe, "EMBEDDING_STEPS", 2)
    monkeypatch.setattr(recipe, "LOOKALIKES", 20)
    monkeypatch.setattr(recipe, "render_shard", lambda *args, **_: render_shard(*args, scenes=4))
    monkeypatch.setattr(recipe, "render_faces", lambda *args, **_: render_faces(*args, scenes=4))

    recipe.from_scratch(training_photos, tmp_path / "work", tmp_path / "new")
    Reader(tmp_path / "new")
    recipe.refine(training_photos, tmp_path / "more work", shipped_models(), tmp_path / "refined")
    photo = fixture_photo(values="33345")
    shipped, refined = (Reader(folder).read(photo.path) for folder in (None, tmp_path / "refined"))
    assert refined.values == photo.values
    assert refined.dice[0].appearance[:FINGERPRINT_BYTES] != shipped.dice[0].appearance[:FINGERPRINT_BYTES]


def test_calibration_is_fitted_and_each_collection_is_reported(reader, fixture_photos, capsys):
    photos = [*fixture_photos(count=5)[:2], *fixture_photos(count=0)]
    cases = [calibrate.Case.of(reader, photo.path, photo.values, None) for photo in photos]
    shipped = load_model(shipped_models()).calibration
    fitted = calibrate.report({calibrate.RENDERS: cases, "mine": cases[:1]}, shipped)
    assert calibrate.tallies(cases, fitted)[0].exact == len(cases)
    assert capsys.readouterr().out.splitlines()[2].split()[:3] == ["mine", "1", "1"]
