"""Advice for Farkle: what to keep, and whether to hold."""

from pipsight.scoring.advice.farkle.adviser import FarkleAdviser

__all__ = ["FarkleAdviser"]
