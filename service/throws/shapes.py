"""Dice, questions and answers as JSON, which is the last step. docs/json.md describes the shapes."""

from typing import TYPE_CHECKING, TypedDict

from pipsight.scoring.throws.observation import Observation, Role, SeenDice
from pipsight.scoring.throws.questions import Question, Reason
from pipsight.scoring.throws.wording import question_words
from pipsight.service.errors import BadRequest
from pipsight.service.fields import Fields
from pipsight.service.throws.seen import why

if TYPE_CHECKING:
    from pipsight.vision.watch import TableDie

Json = dict[str, object]


class Outline(TypedDict):
    value: int
    box: list[float]
    """In rounded shares of the picture, so that a still table sends nothing new."""
    thrown: bool
    doubtful: bool


def outline(each: "TableDie", width: int, height: int) -> Outline:
    box = [round(edge / side, 3) for edge, side in zip(each.die.box, (width, height) * 2, strict=True)]
    return Outline(value=each.die.value, box=box, thrown=each.thrown, doubtful=each.die.doubt is not None)


def dice_json(dice: SeenDice, watched: bool = False) -> list[Json]:
    return [
        {"value": die.value, "box": die.box, "used": die.role is not Role.OUT}
        | ({"aside": True} if die.role is Role.ASIDE else {})
        | ({} if die.moved is None else {"moved": die.moved})
        | ({"elsewhere": True} if die.elsewhere else {})
        | ({"doubt": die.doubt, "why": why(die.doubt, watched)} if die.doubt else {})
        for die in dice
    ]


def question_json(question: Question) -> Json:
    words, names = question_words(question, why), question.match.names
    return {
        "id": question.id,
        "kind": question.reason.kind,
        "reason": question.reason.name.lower().replace("_", "-"),
        "text": words.worded(names),
        "words": {place: part.worded(names) for place, part in words._asdict().items()},
        "dice": asked_dice_json(question),
        "options": [
            {
                "label": label.worded(names),
                "parts": label.parts(names),
                "moves": answer.ending + answer.chosen,
            }
            for label, answer in question.options
        ],
        "likely": question.likely,
        "editable": question.editable,
        "can_add": question.can_add,
    }


def asked_dice_json(question: Question) -> list[Json]:
    seen = question.seen
    proposed = question.options[0][1] if question.reason is Reason.SPARE_AGAIN else None
    spares = [at for at, die in enumerate(proposed.dice if proposed else ()) if die.role is Role.OUT]
    return [
        die | {"doubtful": "doubt" in die} | ({"spare": True} if at in spares else {})
        for at, die in enumerate(dice_json(seen.dice, seen.watched))
    ]


def answer_from_json(body: Fields, question: Question) -> Observation | None:
    """None says that it was no throw."""
    if (option := _place(body, "option", len(question.options))) is not None:
        return question.options[option][1]
    die, value = _place(body, "die", len(question.seen.dice)), body.optional("value", int)
    if (die, value) != (None, None):
        alone, no_die = (bool(body.optional(name, bool)) for name in ("alone", "no_die"))
        return question.amended(die, None if value is None else _face(value), alone, no_die)
    if not body.optional("dismiss", bool):
        raise BadRequest('An answer needs "option", "die", "value" or "dismiss": true.')
    return None


def _face(value: int) -> int:
    if not 1 <= value <= 6:
        raise BadRequest("A die shows 1 to 6, not {value}.", value=value)
    return value


def _place(body: Fields, name: str, count: int) -> int | None:
    if (place := body.optional(name, int)) is not None and not 0 <= place < count:
        raise BadRequest('"{name}" must count from 0 among the {count}.', name=name, count=count)
    return place
