"""One throw as a camera saw it."""

from dataclasses import dataclass, replace

from pipsight.scoring.games.moves import Dice


@dataclass(frozen=True)
class SeenDie:
    number: int
    """The same for as long as the die stays on the table. A die that a person added has 0."""
    value: int
    doubt: str | None = None


@dataclass(frozen=True)
class GoneDie:
    number: int
    value: int
    seconds: float
    """When it was last seen."""


@dataclass(frozen=True)
class Cast:
    thrown: tuple[SeenDie, ...]
    still: tuple[SeenDie, ...] = ()
    gone: tuple[GoneDie, ...] = ()
    """The dice that left the table between the throw before and this one."""
    doubt: str | None = None
    """Why the throw as a whole needs a second look."""

    @property
    def values(self) -> Dice:
        return tuple(sorted(die.value for die in self.thrown))

    @property
    def why_unsure(self) -> str | None:
        return next((die.doubt for die in self.thrown if die.doubt), self.doubt)

    def amended(self, index: int | None, value: int | None) -> "Cast":
        """With the die at `index` changed to `value`. No index adds a die, and no value drops one."""
        thrown = list(self.thrown)
        if value is None and index is not None:
            del thrown[index]
        elif value is not None and index is not None:
            thrown[index] = SeenDie(thrown[index].number, value)
        elif value is not None:
            thrown.append(SeenDie(0, value))
        return replace(self, thrown=tuple(thrown), doubt=None)

    def joined(self, later: "Cast") -> "Cast | None":
        """This and a later handful as one throw, if this one's dice still lie there.

        A doubtful die may have been picked up: that is how a cocked die is thrown again.
        """
        lying = {die.number for die in later.still} | {0}
        staying = tuple(die for die in self.thrown if die.number in lying)
        if not staying or any(die not in staying and not die.doubt for die in self.thrown):
            return None
        mine = {die.number for die in self.thrown}
        return Cast(
            staying + later.thrown,
            tuple(die for die in later.still if die.number not in mine),
            self.gone + tuple(die for die in later.gone if die.number not in mine),
            self.doubt or later.doubt,
        )
