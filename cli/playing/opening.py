"""The throw for who starts, before the first move."""

import random
from collections.abc import Callable, Sequence

from pipsight.cli.playing.screen import tell
from pipsight.scoring import Player, UnreadableMove
from pipsight.scoring.games.moves import FACES, Dice, read_dice, split_verb
from pipsight.scoring.match.starting import who_starts
from pipsight.scoring.wording import quoted, spoken

_DICE = 2


def read_opening_throw(line: str) -> Dice:
    verb, rest = split_verb(line)
    dice = read_dice(rest) if verb == "roll" else ()
    if len(dice) != _DICE:
        raise UnreadableMove(
            f"The throw for who starts is of two dice, as in 'roll 34', not {quoted(line.strip())}."
        )
    return dice


def in_order_of_play(players: Sequence[Player], throw_of: Callable[[str], Dice], seed: int) -> list[Player]:
    """Round the table from whoever throws lowest. `throw_of` gives the dice of a person, by name."""
    totals: list[int] = []
    computers_dice = random.Random(seed)
    while (opening := who_starts(len(players), totals)).thrower is not None:
        player = players[opening.thrower]
        if player.computer:
            dice = tuple(computers_dice.choices(FACES, k=_DICE))
            tell(f"{player.name} throws {spoken(dice)}.")
        else:
            dice = throw_of(player.name)
        totals.append(sum(dice))
    return [players[seat] for seat in opening.order or ()]
