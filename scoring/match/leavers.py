"""Taking back a `leave` at a Bunco night. It is a correction, so everyone sits as if it had not been made."""

from itertools import chain
from typing import cast

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.games.bunco_night.night import BuncoNight
from pipsight.scoring.games.moves import split_verb

from .commands import read_any_move
from .match import Match
from .steps import Step

_SEATING_VERBS = ("next", "back", "spread")


def recent_leaves(night: Match, round_begun: bool) -> dict[int, Step]:
    """By player, the leaves that can be taken back: nobody has played in seats that were drawn since."""
    leaves: dict[int, Step] = {}
    step, played = None if night.finished else night.last_step, round_begun
    while step and not (played and step.move.verb in _SEATING_VERBS):
        played = played or step.move.verb == "next"
        if step.move.verb == "leave" and not night.state.present[step.seat]:
            leaves.setdefault(step.seat, step)
        step = step.previous
    return leaves


def hosts_move(night: Match, text: str, round_begun: bool) -> str:
    """The move to log. `stay Ann` takes back her `leave`, and so may `undo` and `return Ann`."""
    verb, rest = split_verb(text)
    if verb == "undo":
        # An undo would take back only the new seats that the leave led to, and they would be drawn again.
        last = night.last_step
        leave = last.previous if last and last.move.verb == "spread" and not round_begun else None
        return f"remove {leave.number}" if leave and leave.move.verb == "leave" else text
    if verb not in ("stay", "return"):
        return text
    player = cast(int, read_any_move(f"return {rest}", night.state, night.names).seat)
    leave = recent_leaves(night, round_begun).get(player)
    if leave and (verb == "stay" or _missed_nothing(leave, cast(BuncoNight, night.state), round_begun)):
        removal = f"remove {leave.number}"
        if not night.correction(removal).dropped:
            return removal
    if verb == "stay" and not night.state.present[player]:
        raise IllegalMove("It is too late to take that back, but the player can return.")
    return f"return {rest}"


def _missed_nothing(leave: Step, now: BuncoNight, round_begun: bool) -> bool:
    """Whether the leaver's round is still in play, and nobody has played on in their chair."""
    then = cast(BuncoNight, leave.before)
    if len(then.rounds) != len(now.rounds) or now.round.held:
        return False
    chairs = zip(chain(*then.round.seating), chain(*now.round.seating), strict=False)
    return not round_begun or (leave.seat, None) in chairs
