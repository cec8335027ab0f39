"""A team's members come and go. The team is away only while all of them are."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.games.moves import Move, split_verb
from pipsight.scoring.games.state import GameState

from .players import Player, name_key


def read_members_move(text: str, players: Sequence[Player]) -> Move | None:
    """`leave Cy` or `return #2 Cy`, if that names a member of a team."""
    verb, rest = split_verb(text)
    if verb not in ("leave", "return") or re.fullmatch(r"#\d+", rest):
        return None
    for seat, team in enumerate(players):
        for member in team.members:
            if name_key(rest) in (name_key(member), name_key(f"#{seat + 1} {member}")):
                return Move(verb, words=(member,), seat=seat)
    return None


def team_after(move: Move, team: Player, seat: int, state: GameState) -> tuple[Player, bool]:
    """The team, and whether all of it comes or goes. Whoever was to throw next still does, if they stay."""
    (member,), was_here = move.words, {*team.here} if state.present[seat] else set[str]()
    if (member in was_here) != (move.verb == "leave"):
        raise IllegalMove(
            "That player has not left."
            if member in was_here
            else "That player is not in the game at this point."
        )
    if not (here := was_here ^ {member}):
        return team, True
    turns = state.turns_had.get(seat, 0)
    place = team.members.index(team.thrower(turns))
    thrower = next(each for each in team.members[place:] + team.members[:place] if each in here)
    team = replace(team, away=tuple(each for each in team.members if each not in here))
    return replace(team, shift=team.here.index(thrower) - turns), not was_here
