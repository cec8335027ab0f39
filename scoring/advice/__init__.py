"""Advice and chances to win. docs/design.md gives the methods."""

from pipsight.scoring.advice.analysis import Analysis
from pipsight.scoring.advice.analyst import Analyst
from pipsight.scoring.advice.asking import DiceAdvice, advise

__all__ = ["Analysis", "Analyst", "DiceAdvice", "advise"]
