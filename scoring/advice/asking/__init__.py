"""Advice with no game: for some dice, and a few facts about the position."""

from pipsight.scoring.advice.asking.dice_advice import DiceAdvice, advise
from pipsight.scoring.advice.asking.positions import ASKABLE

__all__ = ["ASKABLE", "DiceAdvice", "advise"]
