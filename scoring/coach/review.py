"""The review of a match, and its JSON. docs/design.md has the method."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.adviser import Adviser, Aim
from pipsight.scoring.advice.analysis import ChancePoint
from pipsight.scoring.advice.boxes import BoxAdviser
from pipsight.scoring.coach import phrases
from pipsight.scoring.coach.accounts import Account, Books
from pipsight.scoring.coach.evidence import Act, acts_of
from pipsight.scoring.coach.report import Report
from pipsight.scoring.coach.shapes import Heading, ReviewJson, ReviewSummary
from pipsight.scoring.games.state import GameState
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.steps import Step
from pipsight.scoring.phrases import Phrase, phrase, worded


@dataclass(frozen=True)
class Review:
    match: Match
    aim: Aim | None
    """None in a game without choices."""
    accounts: Sequence[Account]
    exact: bool
    basis: Sequence[Phrase]
    """What the choices were judged by."""
    chances: Sequence[ChancePoint]

    @property
    def note(self) -> str:
        return worded(self.basis)

    def to_json(self) -> ReviewJson:
        return {
            **self._heading(),
            "game": self.match.state.name,
            "finished": self.match.finished,
            "judged": self.aim is not None,
            "exact": self.exact,
            "note": self.note,
            "players": [report.in_full() for report in self._reports()],
            "chances": list(self.chances),
        }

    def summary_json(self) -> ReviewSummary:
        return {**self._heading(), "players": [report.summary() for report in self._reports()]}

    def _heading(self) -> Heading:
        return {
            "aim": self.aim.value if self.aim else None,
            "unit": phrases.SCALES[self.aim].unit if self.aim else None,
        }

    def _reports(self) -> list[Report]:
        if self.aim is None:
            return []
        return [Report(self.match, seat, account, self.aim) for seat, account in enumerate(self.accounts)]


def review_match(
    match: Match,
    analyst: Analyst,
    *,
    graph: bool = True,
    track: Callable[[Sequence[Act]], Iterable[Act]] = iter,
) -> Review:
    """Judges the moves that stand, finished or not. Waits for the solvers' tables.

    `track` is given all the work, and yields it a piece at a time: it may show progress.
    """
    chances = (analyst.chance_history(match) or []) if graph else []
    adviser = _adviser(match, analyst)
    steps = _longest_stretch(match.steps, adviser) if adviser else ()
    start = steps[0].before if steps else match.setup.first_state()
    aim = adviser.aim(start) if adviser else None
    if adviser is None or aim is None:
        return Review(
            match, None, (), True, [phrase("This game has no choices for the coach to judge.")], chances
        )
    books = Books(adviser, aim, start)
    # Once a rival is far ahead, good dice hardly move a chance to win. Points show what they were.
    by_points = isinstance(adviser, BoxAdviser) and aim is Aim.WIN
    in_points = [Books(_ForPoints(adviser.tables), Aim.POINTS, start)] if by_points else []
    for act in track(list(acts_of(steps))):
        for each in (books, *in_points):
            each.enter(act)
    for each in in_points:
        for account, points in zip(books.accounts, each.accounts, strict=True):
            account.luck_in_points = points.luck + points.not_recorded
    basis = [phrase(phrases.SCALES[aim].basis)]
    if not books.exact:
        basis.append(phrase("The figures are in part estimated."))
    advised = [step for step in match.steps if not (step.after.owed or step.after.ended_early)]
    if match.state.owed:
        basis.append(phrase("The last round had no advice, and is not judged."))
    if steps and len(steps) < len(advised):
        first, last = steps[0].number, steps[-1].number
        basis.append(phrase("Only moves {first} to {last} were advised by that aim.", first=first, last=last))
    return Review(match, aim, books.accounts, books.exact, basis, chances)


class _ForPoints(BoxAdviser):
    def aim(self, state: GameState) -> Aim:
        return Aim.POINTS


def _adviser(match: Match, analyst: Analyst) -> Adviser[Any] | None:
    adviser = analyst.adviser(match)
    if isinstance(adviser, BoxAdviser) and len(match.names) == 1:
        return _ForPoints(adviser.tables)  # With nobody to beat, `advice=win` ranks by points too.
    return adviser


def _longest_stretch(steps: Sequence[Step], adviser: Adviser[Any]) -> Sequence[Step]:
    """The most steps in a row that share an aim: Pig's changes when a second player comes or goes.

    Of a game that is ended early, only the points have a final value.
    """

    def aim_of(step: Step) -> Aim | None:
        aim = adviser.aim(step.before)
        if step.after.owed:
            return None
        if step.after.ended_early:
            return aim if aim is Aim.POINTS else None
        return aim if step.after.finished or adviser.aim(step.after) is aim else None

    return max((list(run) for aim, run in groupby(steps, aim_of) if aim), key=len, default=[])
