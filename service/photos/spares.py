"""What a game's earlier photos say about dice that lie about and are not part of the throw."""

from dataclasses import dataclass

from pipsight.scoring.match.steps import Step
from pipsight.service.game import Game
from pipsight.service.photos.dice import left_out
from pipsight.service.photos.record import PhotoRecords
from pipsight.service.photos.standing import standing_steps

_RECORDS_CONSULTED = 24


@dataclass(frozen=True)
class Spares:
    faces: tuple[int, ...] = ()
    """Those that they may show."""
    lasting: tuple[int, ...] = ()
    """Those to go on believing in, if the next photo shows none."""
    any_face: bool = False
    """One was just in view and the dice have been gathered since, so another may have been left lying."""


def known_spares(records: PhotoRecords, game: Game) -> Spares:
    """An undo does not take a spare off the lawn."""
    state = game.match.state
    wanted = None if state.finished else state.wanted
    version, last = next(iter(records.latest(game.id, 1).items()), (0, None))
    if last is None or not last.spare or wanted is None:
        return Spares()
    if not wanted.own_dice:
        gathered = not (wanted.aside or wanted.may_keep)
        return Spares(last.spare, last.spare, gathered and bool(left_out(last.dice, last.read)))
    faces = (*last.spare, *_left_by_others(game.match.last_step, state.seat, since=version))
    return Spares(faces, faces[-max(len(last.spare), wanted.idle) :])


def carries_dice_off(records: PhotoRecords, game: Game) -> bool:
    """Whether the dice set aside were out of the picture, the last time that there were any."""
    standing = standing_steps(game.match)
    for version, record in records.latest(game.id, _RECORDS_CONSULTED).items():
        if version in standing and (wanted := standing[version].before.wanted) and wanted.aside:
            return not any(die.aside for die in record.dice)
    return False


def certain_count(records: PhotoRecords, game: Game) -> int | None:
    """A hint for the reader, but only where nothing but the throw should be in view."""
    wanted = None if game.match.finished else game.match.state.wanted
    if wanted is None or wanted.aside or wanted.may_keep or wanted.idle or known_spares(records, game).faces:
        return None
    return wanted.count


def _left_by_others(step: Step | None, mover: int, since: int) -> list[int]:
    """Each other player's last throw from version `since` on, the oldest first."""
    by_seat: dict[int, tuple[int, ...]] = {}
    while step and step.entry >= since:
        if step.move.verb == "roll" and step.seat != mover:
            by_seat.setdefault(step.seat, step.move.dice)
        step = step.previous
    return [face for dice in reversed(by_seat.values()) for face in dice]
