"""The shapes of a match's JSON."""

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
    """A move that stands. `kind`, `dice` and `words` are its parts."""

    number: int
    seat: int
    player: str
    move: str
    dice: list[int]
    entry: int
    """The version that it made."""
    source: str
    corrected: bool
    automatic: bool
    """Made by `no-touch`."""
    assumed: bool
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
    """Whose move it is and what they can do. `turn` is their name."""

    turn: str | None
    seat: int | None
    prompt: str
    dice: list[int]
    waits_for: WantedJson | None
    choices: list[ChoiceJson]
    short_moves: list[ChoiceJson]
    """Results without their dice."""
    card: CardJson


class SeatJson(PlayerJson):
    total: int
    left: bool
    sits_out: bool
    away: list[str]
    """Of a team's `members`."""


class HandoverJson(TypedDict):
    """Whose the last throw may have been, and the move that hands it over."""

    player: str
    move: str
    with_kept: bool
    """The kept dice go too."""
    question: "GapJson | None"


class StateJson(PositionJson):
    game: str
    finished: bool
    winners: list[str]
    totals: dict[str, int]
    advice: "list[RatedChoiceJson]"
    """Best first."""
    title: str
    unit: str
    """What the totals count."""
    party: bool
    """It is a Bunco night."""
    rules: dict[str, RuleValue]
    ended_early: bool
    """Stopped by `end`."""
    in_last_round: bool
    cut_short: bool
    """Shortened by `last-round`."""
    thrower: str | None
    """The team's member who throws."""
    players: list[SeatJson]
    order: list[int]
    last: StepJson | None
    moves: list[StepJson]
    """The last 30."""
    may_go_to: HandoverJson | None
    may_throw_early: bool


class MatchJson(StateJson):
    version: int
    """Rises with every change, undo included."""
    call: str
    """What just happened."""
    can_undo: bool
    move_count: int


class GapJson(PositionJson):
    """Preview again with an answer to it."""

    text: str
    other_answers: list[ChoiceJson]


class CorrectionJson(TypedDict):
    """What a correction would do to a `version`. Any other move's preview has the state `after` it."""

    move: str
    dropped: list[StepJson]
    written: list[StepJson]
    totals_before: dict[str, int]
    totals_after: dict[str, int] | None
    finished_after: bool
    question: GapJson | None
