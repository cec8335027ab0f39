"""The one function behind `pipsight advise`, its HTTP route and the page "Read my dice"."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from pipsight.scoring.advice.adviser import Advice, Aim, RatedChoice, RatedChoiceJson
from pipsight.scoring.advice.analysis import Analysis, Assessment
from pipsight.scoring.advice.analyst import Analyst
from pipsight.scoring.advice.asking.facts import (
    Facts,
    GivenBoxes,
    GivenDice,
    read_boxes,
    read_faces,
    read_scores,
)
from pipsight.scoring.advice.asking.positions import ASKABLE
from pipsight.scoring.errors import BadSetup
from pipsight.scoring.games import game_and_rules
from pipsight.scoring.games.offers import Choice, ChoiceJson
from pipsight.scoring.games.state import GameState
from pipsight.scoring.phrases import Listed, phrase, tr


class LabelledChoiceJson(RatedChoiceJson, ChoiceJson):
    """A rated choice, with what a page needs to show it."""


class DiceAdviceJson(Assessment):
    game: str
    advice: list[LabelledChoiceJson]


@dataclass(frozen=True)
class DiceAdvice:
    state: GameState
    analysis: Analysis

    @property
    def choices(self) -> tuple[RatedChoice, ...]:
        """Best first. Empty if the dice leave nothing to choose."""
        return self.analysis.advice.choices

    def to_json(self) -> DiceAdviceJson:
        offers = (*self.state.choices(), Choice("roll", phrase("Throw again"))) if self.choices else ()
        offered = {offer.move: offer.to_json() for offer in offers}
        advice: list[LabelledChoiceJson] = [{**each.to_json(), **offered[each.move]} for each in self.choices]
        return {"game": self.state.name, "advice": advice, **self.analysis.assessment()}


def advise(
    game: str,
    dice: GivenDice = "",
    *,
    filled: GivenBoxes = (),
    upper: int | None = None,
    throws_left: int | None = None,
    turn_total: int | None = None,
    scores: str | Iterable[int] = (),
    beat: int | None = None,
    players_after: int | None = None,
    lid: GivenDice = (),
    rules: Mapping[str, object] | None = None,
    analyst: Analyst | None = None,
    wait: bool = True,
) -> DiceAdvice:
    """The choices for some dice, best first. docs/python.md says which facts each game takes.

    Raises a `ScoringError` that names what is wrong with the question.
    """
    kind, named_rules = game_and_rules(game)
    if kind.name not in ASKABLE:
        raise BadSetup(
            "There is no advice for {game}. The games with advice: {games}.",
            game=kind.title,
            games=Listed([*ASKABLE]),
        )
    facts = Facts(
        read_boxes(filled),
        upper,
        throws_left,
        turn_total,
        read_scores(scores),
        beat,
        players_after,
        read_faces(lid),
    )
    state = ASKABLE[kind.name](read_faces(dice), facts, {**named_rules, **(rules or {})})
    names = tuple(
        tr("the next player") if seat == 1 else tr("Player {number}", number=seat + 1)
        for seat in range(len(state.present))
    )
    if state.turns_played:
        over = (
            "That wins the game."
            if state.winners == (0,)
            else "That ends the turn: there is nothing to choose."
        )
        return DiceAdvice(state, Analysis(names, None, Advice(ahead=phrase(over)), None))
    analysis = (analyst or _shared_analyst()).consider(state, names, wait=wait)
    if analysis.aim is Aim.POINTS:
        to_come = tuple(replace(c, value=c.value - state.totals[0]) for c in analysis.advice.choices)
        analysis = replace(analysis, advice=replace(analysis.advice, choices=to_come))
    return DiceAdvice(state, analysis)


@cache
def _shared_analyst() -> Analyst:
    return Analyst()
