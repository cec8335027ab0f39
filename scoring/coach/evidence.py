"""What a log shows of a player's choices, and what it hides. A hidden choice is never judged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pipsight.scoring.games.box_game import BoxGame
from pipsight.scoring.games.state import GameState
from pipsight.scoring.games.turn_order import TABLE_VERBS
from pipsight.scoring.match.steps import Step


@dataclass(frozen=True)
class Act:
    """A step, with the position in which it was chosen."""

    step: Step
    before: GameState
    chosen: str | None
    """As advice would name it: a throw is `roll`. None if the log does not show what was chosen."""

    @property
    def is_play(self) -> bool:
        """Not a player's coming or going, nor an early end."""
        return self.step.move.verb not in TABLE_VERBS


def acts_of(steps: Sequence[Step]) -> Iterator[Act]:
    before = None
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        before = before or step.before
        if not _is_withdrawn_keep(step, following):
            yield Act(step, before, _chosen(step))
            before = None


def _is_withdrawn_keep(step: Step, following: Step | None) -> bool:
    """Before a box is filled, a `keep` binds nobody until dice are thrown: another move may replace it."""
    if not isinstance(step.after, BoxGame) or step.move.verb != "keep":
        return False
    if step.after.wanted is None:
        return True
    return following is not None and following.move.verb in ("keep", "score") and bool(_chosen(following))


def _chosen(step: Step) -> str | None:
    before, move = step.before, step.move
    if move.verb in TABLE_VERBS or step.automatic:
        return None
    if isinstance(before, BoxGame):
        return _chosen_with_boxes(before, step)
    if move.verb == "roll":
        return "roll"
    if any(short.kind == move.verb for short in before.short_moves()):
        # `bank 18` with 18 on the table can only have been a hold.
        return next((c.move for c in before.choices() if before.play(c.move) == step.after), None)
    return str(move)


def _chosen_with_boxes(before: BoxGame, step: Step) -> str | None:
    move = step.move
    if move.verb == "roll":
        skips_throws = isinstance(step.after, BoxGame) and step.after.throws > before.throws + 1
        hides_keep = bool(before.dice) and before.kept in (None, before.dice)
        return None if skips_throws or hides_keep else "roll"
    if move.verb == "score":
        # Points typed in while a throw was left may come from dice that were never entered.
        return None if move.number is not None and before.wanted else f"score {move.words[0]}"
    return str(move)
