"""What Pipsight makes of a position, and its place in a state's JSON."""

from dataclasses import dataclass, replace
from typing import NotRequired, TypedDict, cast

from pipsight.scoring.advice.adviser import Advice, AdviceExtras, Aim, Chances, RatedChoiceJson


class ChancePoint(TypedDict):
    """One follows each turn."""

    moves: int
    win_chance: dict[str, float]
    exact: bool


class Assessment(AdviceExtras):
    """All of an analysis but its ranked choices."""

    advice_aim: Aim | None
    """What `value` measures."""
    advice_exact: bool
    advice_note: str
    """Why it is not exact."""
    outlook: str
    """A sentence on the coming throw."""
    win_chance: NotRequired[dict[str, float]]
    """By name, with shared wins split."""
    win_chance_exact: NotRequired[bool]
    win_chance_stand_in: NotRequired[bool]
    """The chances should not be shown."""
    advice_pending: NotRequired[bool]
    """A table is being built, and this version will be sent again."""


class AnalysisJson(Assessment):
    advice: list[RatedChoiceJson]


@dataclass(frozen=True)
class Analysis:
    names: tuple[str, ...]
    aim: Aim | None
    advice: Advice
    chances: Chances | None
    """None in a game without an adviser."""
    pending: bool = False
    """A table is being built. Until it is, the advice may be missing and the chances a stand-in."""

    def to_json(self) -> AnalysisJson:
        return {"advice": [choice.to_json() for choice in self.advice.choices], **self.assessment()}

    def assessment(self) -> Assessment:
        json: Assessment = {
            "advice_aim": self.aim,
            "advice_exact": self.advice.exact,
            "advice_note": self.advice.note,
            "outlook": self.advice.outlook,
        }
        json.update(cast(Assessment, self.advice.extra))
        if self.chances is not None:
            json["win_chance"] = dict(zip(self.names, self.chances.by_seat, strict=True))
            json["win_chance_exact"] = self.chances.exact
            if self.chances.stand_in:
                json["win_chance_stand_in"] = True
        if self.pending:
            json["advice_pending"] = True
        return json


def named(advice: Advice, names: tuple[str, ...]) -> Advice:
    """The advice with the players' names in its sentences."""
    choices = tuple(replace(choice, names=names) for choice in advice.choices)
    return replace(advice, choices=choices, names=names)
