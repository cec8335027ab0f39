"""Copies of a tuple with one value changed, as for one seat of an immutable state."""

from typing import TypeVar

T = TypeVar("T")


def changed(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def added(values: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    return changed(values, index, values[index] + amount)
