"""The dice in view, with what their source knows of each and what a person has said of them."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from pipsight.scoring.games.moves import Dice

MAYBE_NO_DIE, MAYBE_MORE, TOO_MANY = "maybe-no-die", "maybe-more", "too-many"
"""The reader's doubts that bear on the count."""
UNSEEN = "not-seen-rolling"
LAPSE = "after-a-lapse"


class Role(StrEnum):
    THROWN = "thrown"
    ASIDE = "aside"
    """Kept or stuck from an earlier throw of the turn."""
    OUT = "out"


@dataclass(frozen=True)
class SeenDie:
    value: int
    box: tuple[int, int, int, int] | None = None
    """None for a die that a person added."""
    doubt: str | None = None
    role: Role = Role.THROWN
    moved: bool | None = None
    """Whether it is new in its place since the last throw. None where nothing can tell."""
    track: int = 0
    """The webcam's number for it, the same for as long as it stays on the table."""
    left_at: float = 0.0
    elsewhere: bool = False
    """An earlier picture of this throw showed it, so it has no box in this one."""


SeenDice = tuple[SeenDie, ...]


class Edge(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    TOP = "top"
    BOTTOM = "bottom"


@dataclass(frozen=True)
class MissingDie:
    """Where a die of the throw that could not be read probably lies. With neither, it is not known."""

    behind: int | None = None
    """The face of the die that hides it."""
    beyond: Edge | None = None
    """The edge of the picture that it went over."""


@dataclass(frozen=True)
class Observation:
    dice: SeenDice
    """Those that may be part of the throw, as a person has put them right."""
    read: SeenDice = ()
    """The same, as they were read."""
    size: tuple[int, int] = (1, 1)
    doubt: str | None = None
    """About the picture as a whole."""
    watched: bool = False
    """The dice were seen being picked up and thrown, so `dice` has only those that landed."""
    still: SeenDice = ()
    """Other dice that a live camera saw lying."""
    gone: SeenDice = ()
    """Where it was watched, the dice that have left since the throw before."""
    trips_unknown: bool = False
    """The hand may have made more trips than their times show."""
    tipped: bool = False
    """Nobody seems to have thrown: these are the dice that are `gone`, which fell over where they lay."""
    landed_at: int | None = None
    """The game's version when the webcam's dice landed. They may be called, or settled, much later."""
    inserted: bool = False
    """A person has said that it came before the tap that ended the last turn."""
    missing: tuple[MissingDie, ...] = ()
    """There may be some even if no die at all is in view."""
    vouched: bool = False
    """Its sender says that it is the mover's new throw, with the kept dice out of view, as a script does."""
    final: bool = False
    retake: bool = False
    """It takes the place of the last move, which stands until this one is entered."""
    overtaken: bool = False
    """The game has changed in a way that the thrower may not have known of."""
    new: bool = False
    """A person has been asked whether this throw was entered before, and has gone on with it."""
    earlier: tuple["Observation", ...] = ()
    """What was `read` in each earlier photo of this throw, so that it is known if it is sent again."""
    overlap: bool = False
    """Some of the dice from `elsewhere` may be in this picture too."""
    same_turn: bool | None = None
    """A person's word on whether it is the mover's throw, or begins the next turn."""
    ending: tuple[str, ...] = ()
    """The moves that ended the turn before it, which nobody had entered."""
    confirmed: bool = False
    chosen: tuple[str, ...] = ()
    spare_gone: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(6), compare=False)
    """Two like throws in a row are two questions, so that a double tap cannot answer both."""

    @property
    def counted(self) -> SeenDice:
        return tuple(die for die in self.dice if die.role is not Role.OUT)

    @property
    def left_out(self) -> SeenDice:
        """The real dice that take no part. One that the reader itself suspected is taken for a phantom."""
        suspects = {die.box for die in self.read if die.doubt == MAYBE_NO_DIE}
        return tuple(die for die in self.dice if die.role is Role.OUT and die.box and die.box not in suspects)

    @property
    def in_view(self) -> SeenDice:
        return tuple(die for die in self.counted + self.left_out if not die.elsewhere)

    @property
    def had_an_unseen_die(self) -> bool:
        """Of a watched throw. The webcam may have taken that die and the one before it for one."""
        return bool(self.missing) or any(not die.track for die in self.dice)

    def unplaced(self, overtaken: bool) -> Self:
        """Without what a person said of its place in a game that has since changed."""
        return replace(self, chosen=(), same_turn=None, ending=(), inserted=False, overtaken=overtaken)

    def put_right(self, dice: Iterable[SeenDie], chosen: Iterable[str] = ()) -> Self:
        """A person's word on the dice, and perhaps on the moves that they make."""
        new = self.new or self.doubt == UNSEEN
        return replace(self, dice=tuple(dice), chosen=tuple(chosen), doubt=None, confirmed=True, new=new)


def faces(dice: Iterable[SeenDie], role: Role | None = None) -> Dice:
    return tuple(sorted(die.value for die in dice if role in (None, die.role)))
