"""Muon (Jordan et al., 2024): momentum, made orthogonal before it is applied.

PyTorch's own takes only matrices, and works in bfloat16 even on processors that emulate it slowly.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

from .precision import quick_arithmetic


def _orthogonal(matrix: Tensor) -> Tensor:
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix


class Muon:
    def __init__(self, weights: Iterable[Tensor]) -> None:
        self._weights = list(weights)
        self.momenta = [torch.zeros_like(weight) for weight in self._weights]

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        for weight, momentum in zip(self._weights, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.08)
            with quick_arithmetic():
                update = _orthogonal(weight.grad.lerp(momentum, 0.92).flatten(1))
            weight.mul_(1 - rate * decay).sub_(update.view(weight.shape), alpha=rate)
