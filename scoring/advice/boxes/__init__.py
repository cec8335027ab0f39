"""Advice and chances to win for Big Roller and Yatzy. docs/design.md gives the method."""

from pipsight.scoring.advice.boxes.adviser import BoxAdviser

__all__ = ["BoxAdviser"]
