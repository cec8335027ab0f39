"""Dice, questions and answers as JSON. docs/throws.md describes the shapes."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypedDict

from pipsight.scoring import Match
from pipsight.scoring.phrases import Part
from pipsight.scoring.throws import Answer, Origin, Question, Role, SeenDie
from pipsight.scoring.throws.observation import SeenDice
from pipsight.scoring.throws.wording import option_label, question_words
from pipsight.service import limits
from pipsight.service.errors import BadRequest
from pipsight.service.fields import Fields
from pipsight.service.throws.seen import why
from pipsight.vision.reading import Doubt

if TYPE_CHECKING:
    from pipsight.vision.watch import TableDie

Json = dict[str, Any]


class OptionJson(TypedDict):
    label: str
    parts: list[Part]
    moves: tuple[str, ...]


class QuestionJson(TypedDict):
    id: str
    kind: str
    reason: str
    text: str
    words: dict[str, str]
    dice: list[Json]
    options: list[OptionJson]
    likely: int
    editable: bool
    can_add: bool


def dice_json(dice: Sequence[SeenDie], origin: Origin = Origin.PHOTO) -> list[Json]:
    return [
        {
            "value": die.value,
            "box": die.box and list(die.box),
            "used": die.role is not Role.OUT,
            **({"aside": True} if die.role is Role.ASIDE else {}),
            **({"doubt": die.doubt, "why": why(die.doubt, origin)} if die.doubt else {}),
        }
        for die in dice
    ]


def dice_from_json(fields: Fields, name: str) -> SeenDice:
    dice = fields.objects(name)
    if len(dice) > limits.DICE_IN_A_PHOTO:
        raise BadRequest(f"A photo holds at most {limits.DICE_IN_A_PHOTO} dice.")
    return tuple(map(_die_from_json, dice))


def _die_from_json(die: Fields) -> SeenDie:
    if not 1 <= die.integer("value") <= 6:
        raise BadRequest(f"A die shows 1 to 6, not {die.integer('value')}.")
    box = None
    if die.optional("box", list) is not None:
        edges = die.list_of("box", int)
        if len(edges) != 4 or edges[0] >= edges[2] or edges[1] >= edges[3]:
            raise BadRequest('"box" is left, top, right and bottom, or null for a die that was added.')
        box = edges[0], edges[1], edges[2], edges[3]
    doubt = die.optional_text("doubt")
    role = Role.ASIDE if die.optional("aside", bool) else Role.THROWN
    return SeenDie(
        die.integer("value"),
        box,
        doubt if doubt is None or doubt in tuple(Doubt) else Doubt.UNCLEAR,
        Role.OUT if die.optional("used", bool) is False else role,
    )


def outline_json(each: "TableDie", width: int, height: int) -> Json:
    """The box is in rounded shares of the picture, so that a still table sends nothing new."""
    box = [round(edge / side, 3) for edge, side in zip(each.die.box, (width, height) * 2, strict=True)]
    return {
        "value": each.die.value,
        "box": box,
        "thrown": each.thrown,
        "doubtful": each.die.doubt is not None,
    }


def question_json(question: Question, question_id: str, match: Match) -> QuestionJson:
    seen, labels = question.seen, [option_label(option, question, match) for option in question.options]
    words = question_words(question, match, partial(why, origin=seen.origin))
    dice = [{**die, "doubtful": "doubt" in die} for die in dice_json(seen.dice, seen.origin)]
    for place in question.proposed_spares:
        dice[place]["spare"] = True
    return {
        "id": question_id,
        "kind": question.reason.kind,
        "reason": question.reason.name.lower().replace("_", "-"),
        "text": str(words),
        "words": words._asdict(),
        "dice": dice,
        "options": [
            {"label": label.worded(match.names), "parts": label.parts(match.names), "moves": option.moves}
            for option, label in zip(question.options, labels, strict=True)
        ],
        "likely": len(question.likely),
        "editable": question.editable,
        "can_add": question.can_add,
    }


def answer_from_json(body: Fields) -> Answer | None:
    """None says that it was no throw."""
    option, die, value = (body.optional(name, int) for name in ("option", "die", "value"))
    if (option, die, value) != (None, None, None):
        alone, no_die = (bool(body.optional(name, bool)) for name in ("alone", "no_die"))
        return Answer(option, die, value, alone, no_die)
    if not body.optional("dismiss", bool):
        raise BadRequest('An answer needs "option", "die", "value" or "dismiss": true.')
    return None
