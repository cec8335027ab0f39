"""These need the training extra."""

import shutil

import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the training extra")
pytest.importorskip("numba", reason="needs the training extra")

import torch

from models.training.evaluate.photographs import staged
from models.training.fine_tune import NothingToLearn, boxed, fine_tune
from models.training.fit.export import restored
from models.training.fit.networks import ClassifierNet, DetectorNet, unfolded
from models.training.render.grounds import Grounds
from models.training.render.rng import Rng
from models.training.render.scene import box_of
from pipsight.vision import Reader
from pipsight.vision.evaluate.labelled import BadLabel, labelled_photo
from pipsight.vision.inference import NATIVE, run_now
from pipsight.vision.reader import shipped_models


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
    shipped = pytest.approx(run_now(NATIVE.network(path, outputs, **more)(pixels, **more)), abs=1e-2)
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
