"""Decides what a photo's dice come to: a throw to enter, or a question with its one-tap answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pipsight.scoring.games.state import GameState
from pipsight.scoring.throws.sighting import Ask, Explanation, Sighting, explain
from pipsight.service.game import Game
from pipsight.service.photos.dice import PhotoDice, dice_json
from pipsight.service.photos.spares import Spares
from pipsight.vision.reading import Doubt

_KINDS = {
    Ask.NOT_NOW: "not-now",
    Ask.MISSING: "missing",
    Ask.EXTRA: "extra",
    Ask.KEPT: "choose",
    Ask.WHICH: "choose",
}
_LEAVE_IT = {"discard": True}
_SPARE_UNSEEN = "The last photo had a die to spare, and this one has none. Were these all just thrown?"


@dataclass(frozen=True)
class Throw:
    move: str
    dice: PhotoDice
    spare_gone: bool = False

    def to_answer(self) -> dict[str, Any]:
        gone = {"spare_gone": True} if self.spare_gone else {}
        return {"move": self.move, "dice": dice_json(self.dice), **gone}


@dataclass(frozen=True)
class Question:
    kind: str
    text: str
    choices: Sequence[tuple[str, dict[str, Any]]] = field(default=())
    can_add: bool = False
    proposed_spares: Sequence[int] = ()
    """Places among the photo's dice."""

    def to_json(self, version: int) -> dict[str, Any]:
        choices = [
            {"label": label, "answer": {"version": version, **answer}} for label, answer in self.choices
        ]
        return {"kind": self.kind, "text": self.text, "choices": choices, "can_add": self.can_add}


def why_not_now(game: Game) -> Question | None:
    mover = game.match.mover
    if mover and mover.computer:
        return Question("not-now", f"It is {mover.name}'s turn, and the computer throws its own dice.")
    sighting = explain(game.match.state, ())
    return Question("not-now", sighting.message) if sighting.ask is Ask.NOT_NOW else None


def ask_if_same_throw(in_same_places: bool, settled: Throw | None = None) -> Question:
    """`settled` is what a person has already made of the photo."""
    likeness = ", in the same places, as in the last photo" if in_same_places else " as were entered last"
    as_new = settled.to_answer() if settled else {}
    choices = [("Same throw: leave it", _LEAVE_IT), ("It is a new throw", as_new)]
    return Question("same", f"These are the same dice{likeness}. Is it the same throw?", choices)


def ask_if_overtaken(game: Game, edited: PhotoDice | None) -> Question:
    match = game.match
    text = f"Another move came in while this photo was taken. {match.call} Is this a new throw?"
    as_it_stands = {} if edited is None else {"dice": dice_json(edited)}
    enter = f"A new throw by {match.names[match.state.seat]}"
    return Question("stale", text, [("Already entered: leave it", _LEAVE_IT), (enter, as_it_stands)])


def interpret(
    state: GameState, dice: PhotoDice, spares: Spares, carried_off: bool, doubt: Doubt | None
) -> Throw | Question:
    """`doubt` is about the whole picture."""
    places = [place for place, die in enumerate(dice) if die.used]
    if not places:
        text = f"Found no dice. {doubt.message if doubt else 'Take the photo again, or tap them in.'}"
        return Question("no-dice", text, can_add=True)
    sighting = explain(state, [dice[place].value for place in places], spares.faces, carried_off=carried_off)
    if sighting.ask is None and spares.any_face and all(die.box for die in dice):
        sighting = replace(sighting, ask=Ask.SPARE, message=_SPARE_UNSEEN)
    doubts = list(dict.fromkeys(dice[place].doubt for place in places if dice[place].doubt))
    throws = [(explanation, _throw(explanation, dice, places)) for explanation in sighting.explanations]
    drops_spare = sighting.ask is Ask.SPARE and bool(sighting.explanations[0].dropped)
    replaces_spare = drops_spare and any(die.box is None for die in dice)
    if not (doubt or doubts) and (sighting.ask is None or replaces_spare):
        return throws[0][1]

    throws.sort(key=lambda pair: -sum(dice[places[at]].doubt is Doubt.MAYBE_NO_DIE for at in pair[0].dropped))
    choices = [(explanation.label, throw.to_answer()) for explanation, throw in throws]
    if sighting.ask is Ask.SPARE and not drops_spare:
        explanation, throw = throws[0]
        own_dice = state.wanted and state.wanted.own_dice
        gone = "the other dice are out of view" if own_dice else "the spare is in the bag"
        choices.append((f"{explanation.label}, and {gone}", replace(throw, spare_gone=True).to_answer()))
    kind = _kind(sighting, drops_spare)
    return Question(
        kind,
        " ".join(filter(None, [sighting.message, *_warnings(dice, doubts, doubt)])),
        choices,
        can_add=kind == "missing" or sighting.ask is Ask.KEPT or doubt is Doubt.MAYBE_MORE,
        proposed_spares=[places[at] for at in sighting.explanations[0].dropped] if drops_spare else (),
    )


def _kind(sighting: Sighting, drops_spare: bool) -> str:
    if sighting.ask is Ask.SPARE:
        return "extra" if drops_spare else "missing"
    return _KINDS[sighting.ask] if sighting.ask else "unsure"


def _warnings(dice: PhotoDice, doubts: Sequence[Doubt | None], whole_picture: Doubt | None) -> list[str]:
    marked = sum(bool(die.doubt) for die in dice if die.used)
    lead = [f"Check the marked {'die' if marked == 1 else 'dice'}."] if marked else []
    return lead + [doubt.message for doubt in dict.fromkeys([*doubts, whole_picture]) if doubt]


def _throw(explanation: Explanation, dice: PhotoDice, places: Sequence[int]) -> Throw:
    dropped = {places[at] for at in explanation.dropped}
    aside = {places[at] for at in explanation.aside}
    settled = (
        replace(die, doubt=None, used=die.used and place not in dropped, aside=place in aside)
        for place, die in enumerate(dice)
    )
    return Throw(explanation.move, tuple(settled))
