"""What the classifier is shown, and its loss."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training.data.augmentation import degraded, glared, recoloured, shaken
from models.training.data.examples import PATCH_MARGIN, PATCH_SIDE, Examples
from models.training.render.rng import Rng
from pipsight.vision.classify.crops import (
    CROP_MARGIN,
    CROP_SIDE,
    OUTSIDE,
    crop_transform,
    cut,
    moved,
)
from pipsight.vision.imaging.boxes import Boxes, around, centres
from pipsight.vision.load import Pixels

from .maps import CELL, divergence, face_maps, map_losses
from .networks import ClassifierNet
from .precision import quick_arithmetic

_DIE_SIDE = CROP_SIDE / CROP_MARGIN
_LOW_VIEW = 0.85
"""An upright stick of length 1 looks so long from 32 degrees above."""
_PLAIN_ODDS, _PLAINNESS = 5.0, 0.15


def _framing(rng: Rng, slack: float, any_way_up: bool) -> Boxes:
    """A box as loose as the detector's, now and then squeezed as a picture of the wrong shape is."""
    side = PATCH_SIDE / PATCH_MARGIN * min(np.exp(rng.gauss(0, 0.07 * slack)), 1.4)
    middle = PATCH_SIDE / 2 + side * np.array([rng.gauss(0, 0.04 * slack) for _ in range(2)])
    turn = rng.gauss(0, 6) + any_way_up * 90 * rng.randrange(4)
    transform = crop_transform(around(middle, np.full(2, side)), CROP_SIDE, CROP_MARGIN, turn, rng.one_in(2))
    stretch = np.exp(rng.gauss(0, 0.035) * np.array([1, -1]))
    if rng.one_in(7):
        stretch[rng.randrange(2)] *= rng.uniform(0.68, 0.95)
    transform *= stretch[:, None]
    transform[:, 2] += CROP_SIDE / 2 * (1 - stretch)
    return transform


def _photographed(rng: Rng, pixels: Pixels, rendered: bool, low: bool) -> Pixels:
    """From a `low` angle the pips are thin, and the usual blur would leave nothing to learn from."""
    if rendered and rng.one_in(45):
        return degraded(rng, shaken(rng, pixels, rng.uniform(5, 18)), 3.5)
    # Most real things that are no dice are small, and so blurred in a crop. Blur must not be what tells.
    if rendered and rng.one_in(30 if low else 12):
        return degraded(rng, cv2.GaussianBlur(pixels, (0, 0), rng.uniform(1, 2)), 0.4)
    if not rng.one_in(3.5 if rendered else 8):
        return degraded(rng, pixels, 1.25 if rendered and not low else 0.7)
    side = int(rng.spread(34 if low else 28, 60))
    small = cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA)
    small = degraded(rng, small, side / (95 if low else 70))
    return cv2.resize(small, (CROP_SIDE, CROP_SIDE), interpolation=cv2.INTER_CUBIC)


def _glare(rng: Rng, pixels: Pixels, top: Boxes) -> tuple[Pixels, bool]:
    """Also whether it could hide the middle pip, which alone tells a 2 from a 3 and a 4 from a 5."""
    # On a white that is already clipped it would not show, and the network would learn to doubt every pale 4.
    pixels = cv2.convertScaleAbs(
        pixels, alpha=min(rng.uniform(195, 232) / (np.median(pixels[24:40, 24:40]) + 1), 1)
    )
    middle, glint, central = top.mean(axis=0), rng.one_in(5), not rng.one_in(4)
    place = (
        middle if central and not glint else middle + rng.uniform(0.5, 0.9) * (top[rng.randrange(4)] - middle)
    )
    radius = rng.uniform(1, 2.5) if glint else rng.uniform(3.5, 8)
    return glared(rng, pixels, place + rng.arrays().normal(0, 1.2, 2), radius), central and not glint


def _cut_off(rng: Rng, pixels: Pixels, top: Boxes) -> float:
    """Put the picture's edge through the crop. Returns the share of the upward face that is lost."""
    axis, depth, far = rng.randrange(2), rng.randint(1, 30), rng.one_in(2)
    pixels.swapaxes(0, 1 - axis)[slice(-depth, None) if far else slice(depth)] = OUTSIDE
    inward = CROP_SIDE - top[:, axis] if far else top[:, axis]
    return float((depth - inward.min()) / (np.ptp(inward) + 1e-6))


def _detail(rng: Rng, patch: Examples) -> Pixels:
    """One pip or a speck of anything, much enlarged, as the detector's smallest mistakes are."""
    side = rng.uniform(9, 19)
    middle = np.array([rng.uniform(side, PATCH_SIDE - side) for _ in range(2)])
    if patch["value"] and rng.one_in(2):
        middle = patch["pips"][rng.randrange(int(patch["value"]))]
    transform = crop_transform(around(middle, np.full(2, side)), CROP_SIDE, CROP_MARGIN, rng.uniform(0, 360))
    return degraded(rng, cut(recoloured(rng, patch["pixels"]), transform, CROP_SIDE), 1)


def _hint(rng: Rng, upward: Boxes) -> Boxes:
    """What other dice say of the way up: roughly right, now and then wrong, and half the time nothing."""
    if rng.one_in(2):
        return np.zeros(3, np.float32)
    error = 0.6 if rng.one_in(14) else 0.12
    return np.array([*(each + rng.gauss(0, error) for each in upward), 1], np.float32)


def augmented(rng: Rng, patch: Examples) -> tuple[Boxes, Boxes, Boxes, Boxes]:
    """A crop; a hint; its value, cocked, hidden, rendered, box, way up, sides and glare; and its maps."""
    maps = np.zeros((2, CROP_SIDE // CELL, CROP_SIDE // CELL), np.float32)
    if patch["rendered"] and rng.one_in(35):
        return _detail(rng, patch), _hint(rng, patch["upward"]), np.zeros(17, np.float32), maps
    value, rendered = int(patch["value"]), bool(patch["rendered"])
    slack = 2.7 if rng.one_in(5) else 0.9
    transform = _framing(rng, slack, any_way_up=not (value or rendered))
    padded = cv2.copyMakeBorder(patch["pixels"], 12, 12, 12, 12, cv2.BORDER_REPLICATE)
    shifted = np.column_stack([transform[:, :2], moved(np.full(2, -12), transform)])
    pixels = recoloured(rng, cut(padded, shifted, CROP_SIDE))
    top, hidden = moved(patch["top"], transform), patch["hidden"] > 0.05
    if value and rendered:
        maps = face_maps(top, moved(patch["pips"][:value], transform), CROP_SIDE)
    dazzled, low = False, bool(value and np.hypot(*patch["upward"]) > _LOW_VIEW)
    if rendered and not low and rng.one_in(7 if 2 <= value <= 5 else 25):
        pixels, in_the_middle = _glare(rng, pixels, top if value else np.full((4, 2), CROP_SIDE / 2))
        dazzled = in_the_middle and 2 <= value <= 5
    pixels = _photographed(rng, pixels, rendered, low)
    if (rendered or not value) and rng.one_in(14 if value else 9):
        hidden |= _cut_off(rng, pixels, top) > 0.2
    zoom = np.linalg.norm(transform[:, :2], axis=1)
    size = (patch["box"][2:] - patch["box"][:2]).clip(1) * zoom
    offset = (moved(centres(patch["box"]), transform) - CROP_SIDE / 2) / _DIE_SIDE
    upward = transform[:, :2] @ patch["upward"] / zoom
    geometry = (*offset, *np.log(size / _DIE_SIDE), *upward)
    flags = (patch["cocked"], hidden or dazzled, rendered)
    answer = np.array([value, *flags, *geometry, *patch["sides"], dazzled], np.float32)
    return pixels, _hint(rng, upward) if rendered else np.zeros(3, np.float32), answer, maps


def without_blanks(patches: Examples) -> Examples:
    """Without the rendered dice whose upward face is washed out. They would teach that a blank is a die."""

    def shows(patch: Examples) -> bool:
        face = np.zeros((PATCH_SIDE, PATCH_SIDE), np.uint8)
        middle = patch["top"].mean(axis=0)
        cv2.fillConvexPoly(face, (middle + 0.85 * (patch["top"] - middle)).astype(np.int32), 1)
        mean, spread = cv2.meanStdDev(patch["pixels"], mask=face)
        return bool(spread.max() > 0.025 * mean.max() + 1)

    return np.asarray(patches[[not patch["value"] or shows(patch) for patch in patches]])


@torch.no_grad()
def legible(network: ClassifierNet, patches: Examples) -> Examples:
    """Without the dice whose value `network` cannot tell. They are smudges, or wrongly labelled."""
    whole = around(np.full(2, PATCH_SIDE / 2), np.full(2, PATCH_SIDE / PATCH_MARGIN))
    transform, kept = crop_transform(whole, CROP_SIDE, CROP_MARGIN), patches["value"] == 0
    dice = np.flatnonzero(~kept)
    for batch in np.array_split(dice, len(dice) // 64 + 1):
        pixels = np.stack([cut(each, transform, CROP_SIDE) for each in patches["pixels"][batch]])
        chances = network(torch.from_numpy(pixels), torch.zeros(len(batch), 3))[:, 1:7].softmax(1).numpy()
        kept[batch] = chances[np.arange(len(batch)), patches["value"][batch] - 1] > 0.8
    return np.asarray(patches[kept])


def losses(
    classifier: nn.Module, pixels: Tensor, hints: Tensor, answers: Tensor, maps: Tensor, guidance: float
) -> Tensor:
    """`guidance` weighs the geometry and the maps, which speed the start and later matter less."""
    assert isinstance(classifier, ClassifierNet)
    with quick_arithmetic():
        output, drawn, _, sides = (each.float() for each in classifier.with_maps(pixels, hints))
    value, cocked, rendered = answers[:, 0].long(), answers[:, 1], answers[:, 3]
    die, logs = (value > 0).float(), output[:, :7].log_softmax(1)
    own = logs.gather(1, value[:, None])[:, 0]
    # Some public labels are wrong, so no photograph may pull without limit.
    named = -(rendered * own + (1 - rendered) * (own.exp() + 0.003).log())
    dazzled = answers[:, 16]
    vague = torch.maximum(0.7 * cocked, dazzled)
    face = (1 - vague) * named - vague * logs[:, 1:].logsumexp(1)
    # The doubts that players meet are about dice that are nearly plain, which the loss above has long let go.
    odds = logs[:, 1:].logsumexp(1) - logs[:, 0]
    face = face + _PLAINNESS * functional.softplus(_PLAIN_ODDS - (2 * die - 1) * odds)
    flags = functional.binary_cross_entropy_with_logits(output[:, 7:9], answers[:, 1:3], reduction="none")
    errors = (output[:, 9:] - answers[:, 4:10]).abs()
    geometry = 1.2 * errors[:, :4].sum(1) + 0.4 * errors[:, 4:].sum(1)
    seen = divergence(sides, answers[:, 10:16]).sum(1)
    guided = geometry + (1 - cocked) * (1 - dazzled) * (map_losses(drawn, maps) + 0.4 * seen)
    total: Tensor = face + die * (0.4 * flags.sum(1) + guidance * rendered * guided)
    return total
