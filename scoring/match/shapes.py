"""The shapes of a match's JSON. docs/json.md says what each key means."""

from typing import TYPE_CHECKING, TypedDict

from pipsight.scoring.games.house_rules import RuleValue
from pipsight.scoring.games.offers import CardJson, ChoiceJson, WantedJson
from pipsight.scoring.phrases import Moment

from .players import PlayerJson

if TYPE_CHECKING:
    from pipsight.scoring.advice.adviser import RatedChoiceJson


class EntryJson(TypedDict):
    move: str
    seat: int | None
    source: str


class StepJson(TypedDict):
    number: int
    seat: int
    player: str
    move: str
    dice: list[int]
    entry: int
    source: str
    corrected: bool
    automatic: bool
    turn_number: int
    kind: str
    words: list[str]
    call: str
    moments: list[Moment]


class TurnJson(TypedDict):
    """A row of a printed card."""

    seat: int
    turn: int
    points: int
    total: int


class PositionJson(TypedDict):
    """Whose move it is and what they can do."""

    turn: str | None
    seat: int | None
    prompt: str
    dice: list[int]
    waits_for: WantedJson | None
    choices: list[ChoiceJson]
    short_moves: list[ChoiceJson]
    card: CardJson


class SeatJson(PlayerJson):
    total: int
    left: bool
    sits_out: bool


class HandoverJson(TypedDict):
    player: str
    move: str
    with_kept: bool
    """Only if the dice that were taken for kept were thrown too."""


class StateJson(PositionJson):
    game: str
    finished: bool
    winners: list[str]
    totals: dict[str, int]
    advice: "list[RatedChoiceJson]"
    title: str
    unit: str
    party: bool
    rules: dict[str, RuleValue]
    ended_early: bool
    in_last_round: bool
    cut_short: bool
    thrower: str | None
    players: list[SeatJson]
    order: list[int]
    last: StepJson | None
    moves: list[StepJson]
    may_go_to: HandoverJson | None


class MatchJson(StateJson):
    version: int
    call: str
    can_undo: bool
    move_count: int


class GapJson(PositionJson):
    text: str
    other_answers: list[ChoiceJson]


class CorrectionJson(TypedDict):
    move: str
    dropped: list[StepJson]
    written: list[StepJson]
    totals_before: dict[str, int]
    totals_after: dict[str, int] | None
    finished_after: bool
    question: GapJson | None
