"""The training loop that the networks share."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from models.training.data.examples import Examples
from models.training.render.rng import Rng

from .muon import Muon
from .networks import Layer

_STEPS_A_ROUND = 100


@dataclass(frozen=True)
class Schedule:
    augmented: Callable[[Rng, Examples], tuple[Any, ...]]
    losses: Callable[..., Tensor]
    sources: Sequence[tuple[Examples, int]]
    """Each stock of examples, and how many of a batch come from it."""
    steps: int
    rate: float = 1.0
    """Of the rate that suits a new network."""
    most_weight: float = 2.5
    """The hardest examples are drawn so many times as often as one of the mean loss."""


class _Sampler:
    """Draws examples that went badly last time more often, up to a limit."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self.past = [np.full(len(examples), np.inf, np.float32) for examples, _ in schedule.sources]

    def draw(self, rng: Rng) -> list[Any]:
        drawn = []
        for past, (_, share) in zip(self.past, self._schedule.sources, strict=True):
            seen = past[np.isfinite(past)]
            hardness = past / (seen.mean() + 1e-6 if len(seen) else 1)
            weights = hardness.clip(0.35, self._schedule.most_weight).astype(float)
            drawn.append(rng.arrays().choice(len(past), (_STEPS_A_ROUND, share), p=weights / weights.sum()))
        return drawn

    def note(self, chosen: list[Any], losses: Any) -> None:
        parts = np.split(losses, np.cumsum([len(indices) for indices in chosen])[:-1])
        for past, indices, part in zip(self.past, chosen, parts, strict=True):
            past[indices] = np.where(np.isfinite(past[indices]), (past[indices] + part) / 2, part)


def _batch(rng: Rng, schedule: Schedule, chosen: list[Any]) -> list[Tensor]:
    samples = [
        schedule.augmented(rng, examples[index])
        for (examples, _), indices in zip(schedule.sources, chosen, strict=True)
        for index in indices
    ]
    return [torch.from_numpy(np.stack(column)) for column in zip(*samples, strict=True)]


def sample(schedule: Schedule) -> list[Tensor]:
    """A few batches as one."""
    rng = Rng("sample")
    return _batch(rng, schedule, [indices[:8].ravel() for indices in _Sampler(schedule).draw(rng)])


def train(network: nn.Module, schedule: Schedule, checkpoint: Path) -> None:
    """Train in place, going on from the checkpoint if there is one."""
    network.to(memory_format=torch.channels_last).train()
    filters = [layer.conv.weight for layer in network.modules() if isinstance(layer, Layer)][1:]
    others = [weight for weight in network.parameters() if not any(weight is each for each in filters)]
    muon, adam = Muon(filters), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01)
    sampler, done = _Sampler(schedule), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        adam.load_state_dict(saved["adam"])
        muon.momenta, done = saved["muon"], saved["done"]
        sampler.past = [past.numpy() for past in saved["past"]]
    for first in range(done, schedule.steps, _STEPS_A_ROUND):
        rng, started, history = Rng(f"{checkpoint.stem} {first}"), time.monotonic(), []
        drawn, last = sampler.draw(rng), min(first + _STEPS_A_ROUND, schedule.steps)
        for step in range(first, last):
            rate = schedule.rate * min((step + 1) / 40, 1.0, (1 - step / schedule.steps) / 0.8 + 0.005)
            chosen = [indices[step - first] for indices in drawn]
            losses = schedule.losses(network, *_batch(rng, schedule, chosen))
            network.zero_grad()
            losses.mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 5)
            adam.param_groups[0]["lr"] = 2.5e-3 * rate
            adam.step()
            muon.step(0.02 * rate, 0.03)
            sampler.note(chosen, losses.detach().numpy())
            history.append(losses.mean().item())
        state = {
            "network": network.state_dict(),
            "adam": adam.state_dict(),
            "muon": muon.momenta,
            "done": last,
        }
        torch.save(
            {**state, "past": [torch.from_numpy(m) for m in sampler.past]}, checkpoint.with_suffix(".new")
        )
        checkpoint.with_suffix(".new").replace(checkpoint)
        loss, seconds = np.mean(history), time.monotonic() - started
        print(
            f"{checkpoint.stem}: step {last} of {schedule.steps}, loss {loss:.4f}, {seconds:.0f} s",
            flush=True,
        )
    network.eval()
