"""Trains the classifier's embedding, with the rest of it frozen, by a supervised contrastive loss."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training.data.augmentation import degraded
from models.training.data.examples import PATCH_MARGIN, PATCH_SIDE, Examples
from models.training.render.rng import Rng
from pipsight.vision.classify.crops import CROP_MARGIN, CROP_SIDE, crop_transform, cut
from pipsight.vision.imaging.boxes import around
from pipsight.vision.load import Pixels

from .networks import ClassifierNet
from .precision import quick_arithmetic

_RUNS, _RUN_LENGTH = 8, 24
"""A batch is runs of neighbouring patches, so that it holds different things on one ground."""
_TEMPERATURE = 0.12


def _view(rng: Rng, patch: Examples) -> Pixels:
    """As on another day. The colours stay true, since they tell one set of dice from another."""
    side = PATCH_SIDE / PATCH_MARGIN * rng.spread(0.9, 1.08)
    box = around(PATCH_SIDE / 2 + rng.arrays().normal(0, 1.2, 2), np.full(2, side))
    turn = rng.gauss(0, 5) + (0 if patch["value"] else 90 * rng.randrange(4))
    crop = cut(patch["pixels"], crop_transform(box, CROP_SIDE, CROP_MARGIN, turn, rng.one_in(2)), CROP_SIDE)
    gains = rng.spread(0.75, 1.45) * np.exp([rng.gauss(0, 0.05), 0, rng.gauss(0, 0.04)])
    return degraded(rng, cv2.transform(crop, np.diag(gains)), 1.2)


@torch.no_grad()
def _features(network: ClassifierNet, patches: Examples, rng: Rng) -> Tensor:
    parts = []
    for start in range(0, len(patches), 64):
        pixels = torch.from_numpy(np.stack([_view(rng, patch) for patch in patches[start : start + 64]]))
        with quick_arithmetic():
            parts.append(network.with_maps(pixels, torch.zeros(len(pixels), 3))[2].float())
    return torch.cat(parts)


def _contrastive_loss(embeddings: Tensor, identities: Tensor) -> Tensor:
    embeddings, itself = functional.normalize(embeddings), torch.eye(len(identities), dtype=torch.bool)
    logs = (embeddings @ embeddings.T / _TEMPERATURE).masked_fill(itself, -1e4).log_softmax(1)
    same = (identities[:, None] == identities) & ~itself
    return -((logs * same).sum(1) / same.sum(1)).mean()


def train_embedding(network: ClassifierNet, patches: Examples, steps: int) -> None:
    """Dice of one make belong together, whichever face is up. Anything else is alike only to itself."""
    rng = Rng("embedding")
    network.to(memory_format=torch.channels_last).eval()
    views = torch.stack([_features(network, patches, rng) for _ in range(2)])
    spread, mean = torch.std_mean(views, (0, 1))
    spread += 0.1 * spread.median()
    identities = torch.from_numpy(np.where(patches["make"], patches["make"], -np.arange(len(patches))))
    first, _, last = head = network.embedding
    assert isinstance(first, nn.Linear)
    assert isinstance(last, nn.Linear)
    first.reset_parameters()
    last.reset_parameters()
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1)
    for step in range(steps):
        starts = rng.arrays().integers(len(patches), size=(_RUNS, 1))
        chosen = np.unique((starts + np.arange(_RUN_LENGTH)) % len(patches))
        inputs = functional.dropout((views[:, chosen].flatten(0, 1) - mean) / spread, 0.05)
        loss = _contrastive_loss(head(inputs), identities[chosen].repeat(2))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.param_groups[0]["lr"] = 4e-3 * (1 - step / steps)
        optimiser.step()
    with torch.no_grad():
        first.weight /= spread
        first.bias -= first.weight @ mean
