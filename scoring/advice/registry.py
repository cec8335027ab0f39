"""Each dice game's adviser, by the game's name. A solver, and NumPy with it, is imported on first use."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from pipsight.scoring.advice.adviser import Adviser

ADVISERS: Mapping[str, tuple[str, str]] = {
    "big-roller": ("boxes", "BoxAdviser"),
    "yatzy": ("boxes", "BoxAdviser"),
    "pig": ("pig", "PigAdviser"),
    "bunco": ("bunco", "BuncoAdviser"),
    "blackjack": ("blackjack", "BlackjackAdviser"),
    "round-the-clock": ("round_the_clock", "RoundTheClockAdviser"),
    "stuck-in-the-mud": ("stuck_in_the_mud", "StuckInTheMudAdviser"),
    "super-six": ("super_six", "SuperSixAdviser"),
    "farkle": ("farkle", "FarkleAdviser"),
}


def adviser_class(game: str) -> type[Adviser[Any]]:
    module, name = ADVISERS[game]
    kind: type[Adviser[Any]] = getattr(import_module(f"{__package__}.{module}"), name)
    return kind
