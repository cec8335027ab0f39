"""The shapes of a review's JSON."""

from typing import TypedDict

from pipsight.scoring.advice.analysis import ChancePoint


class AccountRow(TypedDict):
    key: str
    label: str
    value: float
    text: str


class DecisionJson(TypedDict):
    """One that was not `recorded` has no `made`, `best` or `cost`."""

    move_number: int
    turn: int
    situation: str
    dice: list[int]
    recorded: bool
    mattered: bool
    made: str | None
    best: str | None
    made_text: str | None
    best_text: str | None
    cost: float | None
    cost_text: str
    why: str


class MistakeJson(TypedDict):
    move_number: int
    cost: float
    text: str


class PlayerCosts(TypedDict):
    name: str
    mistake_count: int
    mistakes: float
    mistakes_text: str
    luck: float
    not_recorded: float


class PlayerSummary(PlayerCosts):
    choices: int


class PlayerReview(PlayerCosts):
    """Each [account](design.md#the-coach) is `start` + `luck` - `mistakes` + `not_recorded` + `others` =
    `final`.
    """

    computer: bool
    start: float
    others: float
    others_luck: float
    """A part of `others`."""
    final: float
    account: list[AccountRow]
    verdict: str
    won: bool
    recap: str
    """A kinder `verdict`."""
    choices: list[DecisionJson]
    costliest: list[MistakeJson]


class Heading(TypedDict):
    aim: str | None
    unit: str | None


class ReviewSummary(Heading):
    players: list[PlayerSummary]


class ReviewJson(Heading):
    game: str
    finished: bool
    judged: bool
    exact: bool
    note: str
    players: list[PlayerReview]
    chances: list[ChancePoint]
