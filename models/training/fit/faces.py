"""What the face network is shown, and its loss."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training.data.augmentation import degraded, recoloured
from models.training.data.examples import FACE_PATCH_MARGIN, FACE_PATCH_SIDE, Examples
from models.training.render.rng import Rng
from pipsight.vision.classify.crops import FACE_MARGIN, FACE_SIDE, crop_transform, moved
from pipsight.vision.imaging.boxes import Boxes, around
from pipsight.vision.load import Pixels

from .maps import face_maps, map_losses
from .networks import FaceNet
from .precision import quick_arithmetic

_GUIDANCE = 0.1
_PLAIN, _ONE_PLAIN_FACE_IN = 0.998, 8


def _framing(rng: Rng, stretch: float) -> Boxes:
    """An error in the face's place, or in the way up, is stretched with it."""
    side = FACE_PATCH_SIDE / FACE_PATCH_MARGIN * np.exp(rng.gauss(0, 0.065))
    middle = FACE_PATCH_SIDE / 2 + side * np.array(
        [rng.gauss(0, 0.035), rng.gauss(0, 0.015 + 0.02 * stretch)]
    )
    turn = rng.gauss(0, 3 * stretch) + (stretch == 1) * 90 * rng.randrange(4)
    return crop_transform(around(middle, np.full(2, side)), FACE_SIDE, FACE_MARGIN, turn, rng.one_in(2))


def _photographed(rng: Rng, pixels: Pixels, stretch: float) -> Pixels:
    """A camera's pixels are as many times taller as the face is stretched."""
    width = rng.spread(36, 170)
    size = (min(round(width), FACE_SIDE), min(round(width / stretch), FACE_SIDE))
    small = degraded(rng, cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), 0.35 + 0.45 / stretch)
    return cv2.resize(small, (FACE_SIDE, FACE_SIDE), interpolation=cv2.INTER_CUBIC)


def augmented(rng: Rng, face: Examples) -> tuple[Pixels, np.int64, np.float32, Boxes]:
    """A face view, its value, whether it is rendered, and its maps."""
    stretch, size = float(face["stretch"]), (FACE_SIDE, FACE_SIDE)
    transform = _framing(rng, stretch)
    pixels = cv2.warpAffine(face["pixels"], transform, size, borderMode=cv2.BORDER_REPLICATE)
    maps = face_maps(
        moved(face["top"], transform), moved(face["pips"][: face["value"]], transform), FACE_SIDE
    )
    pixels = _photographed(rng, recoloured(rng, pixels), stretch)
    return pixels, np.int64(face["value"]), np.float32(face["rendered"]), maps


@torch.no_grad()
def mostly_hard(network: FaceNet, faces: Examples) -> Examples:
    """Without most of those that `network` finds plain. In use it is shown only doubtful dice."""
    rim, kept = (FACE_PATCH_SIDE - FACE_SIDE) // 2, np.arange(len(faces)) % _ONE_PLAIN_FACE_IN == 0
    for batch in np.array_split(np.arange(len(faces)), len(faces) // 64 + 1):
        chances = network(torch.from_numpy(faces["pixels"][batch, rim:-rim, rim:-rim])).softmax(1).numpy()
        kept[batch] |= chances[np.arange(len(batch)), faces["value"][batch] - 1] < _PLAIN
    return np.asarray(faces[kept])


def losses(network: nn.Module, pixels: Tensor, values: Tensor, rendered: Tensor, maps: Tensor) -> Tensor:
    assert isinstance(network, FaceNet)
    with quick_arithmetic():
        logits, drawn = (each.float() for each in network.with_maps(pixels))
    named = functional.cross_entropy(logits, values - 1, reduction="none")
    return named + _GUIDANCE * rendered * map_losses(drawn, maps)
