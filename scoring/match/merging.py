"""One match that was logged in two places, made one again unless it was played two ways."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile

from pipsight.scoring.errors import BadMove
from pipsight.scoring.games.moves import Move
from pipsight.scoring.games.state import GameState

from .match import MAX_RERUN_IN_A_FILE, Match
from .steps import Step


def merged(ours: Match, theirs: Match, theirs_is_newer: bool) -> Match | None:
    """Our log, with entries added until it holds all that stands in theirs. None if play went two ways.

    Names, advice settings and moves that were taken back are no way of their own.
    """
    pairs = zip(ours.log, theirs.log, strict=False)
    parted = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    we_passed, they_passed = _when_at(ours, theirs, parted), _when_at(theirs, ours, parted)
    match: Match | None = None
    if they_passed is not None and (we_passed is None or theirs_is_newer):
        match = _followed(ours, theirs, they_passed)
    elif we_passed is not None:
        match = ours
    return match and _with_their_players(match, ours, theirs, parted)


def _is_steered(match: Match) -> bool:
    """A night and its tables take a bell or a result back by a further move, and not by an undo."""
    return match.state.is_party or match.state.is_part


def _standing(match: Match) -> Sequence[Step]:
    """The steps, without those that further moves have taken back."""
    if not _is_steered(match):
        return match.steps
    by_start: dict[GameState, Step] = {}
    for step in match.steps:
        by_start[step.before] = step
        while step.after in by_start:
            by_start.popitem()
    return list(by_start.values())


def _moves(match: Match) -> list[Move]:
    return [step.move for step in _standing(match)]


def _back_to(match: Match, version: int) -> Iterator[Match]:
    """As it is, and then as it was at each earlier version down to that one."""
    return takewhile(lambda earlier: earlier.version >= version, match.history())


def _when_at(match: Match, other: Match, since: int) -> int | None:
    """The last version at which the match stood where the other stands now."""
    standing = _standing(other)
    if other.last_step not in (None, *standing[-1:]):
        # Both may have rung the bell, so that the logs agree beyond the place where play parted.
        since = min(since, standing[-1].entry if standing else 0)
    for earlier in _back_to(match, since):
        if (_is_steered(match) or earlier.move_count == other.move_count) and earlier.state == other.state:
            return earlier.version if _moves(earlier) == _moves(other) else None
    return None


def _followed(match: Match, theirs: Match, since: int) -> Match | None:
    try:
        for before, after in pairwise(reversed(list(_back_to(theirs, since)))):
            if after.last_step is not before.last_step:
                (entry,), last = after.since(before.version), match.last_step
                while match.last_step is last:  # An undo may meet a rename of ours first.
                    match = match.play(entry.move, entry.source, MAX_RERUN_IN_A_FILE)
    except BadMove:
        return None
    return match if _moves(match) == _moves(theirs) else None


def _with_their_players(match: Match, ours: Match, theirs: Match, parted: int) -> Match:
    """A name or a setting is news only if ours has never had it, so an old copy changes nothing back."""
    had = {move for earlier in _back_to(ours, parted) for move in _settings(earlier)}
    wanted = {(move.verb, move.seat): move for move in _settings(ours)}
    wanted |= {(move.verb, move.seat): move for move in _settings(theirs) if move not in had}
    for move in wanted.values():
        if move not in _settings(match):
            with suppress(BadMove):
                match = match.play(str(move))
    return match


def _settings(match: Match) -> Iterator[Move]:
    for seat, player in enumerate(match.players):
        yield Move("rename", words=(player.name,), seat=seat)
        yield Move("advice", words=(player.advice,), seat=seat)
