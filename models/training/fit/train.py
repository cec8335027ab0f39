"""The training loop that both networks share."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from models.training.data.examples import Examples
from models.training.render.rng import Chance

from .muon import Muon
from .networks import Layer

_STEPS_A_ROUND = 100


@dataclass(frozen=True)
class Course:
    lesson: Callable[[Chance, Examples], tuple[Any, ...]]
    losses: Callable[..., Tensor]
    sources: Sequence[tuple[Examples, int]]
    """Each stock of examples, and how many of a batch come from it."""
    steps: int
    rate: float = 1.0
    """Of the rate that suits a new network."""


class _Sampler:
    """Draws examples that went badly last time more often, up to a limit."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self.marks = [np.full(len(examples), np.inf, np.float32) for examples, _ in course.sources]

    def draw(self, chance: Chance) -> list[Any]:
        drawn = []
        for marks, (_, share) in zip(self.marks, self._course.sources, strict=True):
            seen = marks[np.isfinite(marks)]
            weights = (marks / (seen.mean() + 1e-6 if len(seen) else 1)).clip(0.35, 2.5).astype(float)
            drawn.append(
                chance.arrays().choice(len(marks), (_STEPS_A_ROUND, share), p=weights / weights.sum())
            )
        return drawn

    def note(self, chosen: list[Any], losses: Any) -> None:
        parts = np.split(losses, np.cumsum([len(indices) for indices in chosen])[:-1])
        for marks, indices, part in zip(self.marks, chosen, parts, strict=True):
            marks[indices] = np.where(np.isfinite(marks[indices]), (marks[indices] + part) / 2, part)


def _batch(chance: Chance, course: Course, chosen: list[Any]) -> list[Tensor]:
    lessons = [
        course.lesson(chance, examples[index])
        for (examples, _), indices in zip(course.sources, chosen, strict=True)
        for index in indices
    ]
    return [torch.from_numpy(np.stack(column)) for column in zip(*lessons, strict=True)]


def sample(course: Course) -> list[Tensor]:
    """A few batches as one."""
    chance = Chance("sample")
    return _batch(chance, course, [indices[:8].ravel() for indices in _Sampler(course).draw(chance)])


def train(network: nn.Module, course: Course, checkpoint: Path) -> None:
    """Train in place, going on from the checkpoint if there is one."""
    network.to(memory_format=torch.channels_last).train()
    filters = [layer.conv.weight for layer in network.modules() if isinstance(layer, Layer)][1:]
    others = [weight for weight in network.parameters() if not any(weight is each for each in filters)]
    muon, adam = Muon(filters), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01)
    sampler, done = _Sampler(course), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        adam.load_state_dict(saved["adam"])
        muon.momenta, done = saved["muon"], saved["done"]
        sampler.marks = [marks.numpy() for marks in saved["marks"]]
    for first in range(done, course.steps, _STEPS_A_ROUND):
        chance, started, history = Chance(f"{checkpoint.stem} {first}"), time.monotonic(), []
        drawn, last = sampler.draw(chance), min(first + _STEPS_A_ROUND, course.steps)
        for step in range(first, last):
            rate = course.rate * min((step + 1) / 40, 1.0, (1 - step / course.steps) / 0.8 + 0.005)
            chosen = [indices[step - first] for indices in drawn]
            losses = course.losses(network, *_batch(chance, course, chosen))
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
            {**state, "marks": [torch.from_numpy(m) for m in sampler.marks]}, checkpoint.with_suffix(".new")
        )
        checkpoint.with_suffix(".new").replace(checkpoint)
        seconds = time.monotonic() - started
        print(
            f"{checkpoint.stem}: step {last} of {course.steps}, loss {np.mean(history):.4f}, {seconds:.0f} s",
            flush=True,
        )
    network.eval()
