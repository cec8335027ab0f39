"""Half precision, where the processor does it quicker than full."""

from contextlib import AbstractContextManager
from typing import Any

import torch

_NATIVE_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


def quick_arithmetic() -> AbstractContextManager[Any]:
    quick: AbstractContextManager[Any] = torch.autocast("cpu", enabled=_NATIVE_BFLOAT16)
    return quick
