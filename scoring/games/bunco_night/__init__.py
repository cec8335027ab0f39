"""Bunco as a party. The night is one match, and each table of each round is another.

`coordinator` says which moves keep them in step. docs/bunco-night.md has the rules.
"""

from .night import BuncoNight
from .table import BuncoTable

__all__ = ["BuncoNight", "BuncoTable"]
