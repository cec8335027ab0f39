"""What can be wrong with a set-up or a move. Every message is one plain sentence or two for a player."""

from .phrases import PhrasedError


class ScoringError(PhrasedError, ValueError):
    """Bad input. Nothing has changed."""


class BadSetup(ScoringError):
    """An unknown game or house rule, or players that the game cannot seat."""


class BadMove(ScoringError):
    """A move that was refused, for either of the two reasons below."""


class UnreadableMove(BadMove):
    """The text is no move of this game, whatever the position."""


class IllegalMove(BadMove):
    """The move was understood, but the rules do not allow it now."""


class BadRecord(ScoringError):
    """A stored or recorded match that does not replay."""
