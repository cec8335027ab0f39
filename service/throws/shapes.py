"""Dice, questions and answers as JSON, which is the last step."""

from typing import TYPE_CHECKING, NotRequired, TypedDict

from pipsight.scoring.phrases import Part
from pipsight.scoring.throws.observation import Observation, Role, SeenDice, SeenDie
from pipsight.scoring.throws.questions import Question, Reason
from pipsight.scoring.throws.wording import question_words
from pipsight.service.errors import BadRequest
from pipsight.service.fields import Fields
from pipsight.service.game import GameJson
from pipsight.service.throws.seen import why

if TYPE_CHECKING:
    from pipsight.vision.watch import Hint, Status, TableDie


class SeenDieJson(TypedDict):
    value: int
    box: tuple[int, int, int, int] | None
    used: bool
    aside: NotRequired[bool]
    """Kept from an earlier throw."""
    moved: NotRequired[bool]
    elsewhere: NotRequired[bool]
    """Seen in an earlier picture."""
    doubt: NotRequired[str]
    why: NotRequired[str]
    doubtful: NotRequired[bool]
    spare: NotRequired[bool]
    """Proposed for leaving out."""


class WordsJson(TypedDict):
    before: str
    lead: str
    after: str


class OptionJson(TypedDict):
    label: str
    parts: list[Part]
    moves: tuple[str, ...]


class QuestionJson(TypedDict):
    """What is in doubt about a throw."""

    id: str
    kind: str
    """The throw has a doubt (`unsure`), too few dice (`missing`, `no-dice`) or too many (`extra`). It may
    show a die in both of two photos (`overlap`), follow an unknown keep (`kept`), have several explanations
    (`which`), or be the next player's (`whose`). It repeats earlier dice (`same`), is a retake of other dice
    (`retake`), waited through another move (`stale`), or is not legal (`not-now`).
    """
    reason: str
    text: str
    words: WordsJson
    dice: list[SeenDieJson]
    """A webcam adds the doubt `after-a-lapse`."""
    options: list[OptionJson]
    likely: int
    """How many options, from the first, are likely."""
    editable: bool
    can_add: bool


class AnswerJson(TypedDict, total=False):
    """Send the `question`'s id with these, until no question is left. Options and dice count from 0."""

    option: int
    die: int
    """With `value` it changes that die, and without it leaves the die out."""
    value: int
    """Alone, it adds a die."""
    alone: bool
    """That die is the whole throw."""
    no_die: bool
    dismiss: bool
    again: bool
    """A photo's question is asked anew after any moves since."""


class OutcomeJson(TypedDict):
    """A photo, with the moves `entered` or a question."""

    photo: str
    width: int
    height: int
    dice: list[SeenDieJson]
    label: str | None
    """Every face in view."""
    entered: tuple[str, ...] | None
    entered_at: int | None
    """The version to send with a retake."""
    question: QuestionJson | None
    hint: str | None
    state: GameJson


class Outline(TypedDict):
    value: int
    box: list[float]
    """In shares of the picture."""
    thrown: bool
    doubtful: bool


class LiveDie(Outline):
    number: int
    """It lasts from frame to frame."""
    spare: bool


class Slot(TypedDict):
    """An empty one has 0 for its number and its value."""

    number: int
    value: int
    doubtful: bool


class SightJson(TypedDict):
    """The viewfinder's answer to a frame."""

    status: "Status"
    hint: "Hint | None"
    missing: int
    pause: float
    """Seconds until the next frame."""
    dice: list[LiveDie]
    slots: list[Slot]
    lost: bool
    outcome: OutcomeJson | None


def outline(each: "TableDie", width: int, height: int) -> Outline:
    box = [round(edge / side, 3) for edge, side in zip(each.die.box, (width, height) * 2, strict=True)]
    return Outline(value=each.die.value, box=box, thrown=each.thrown, doubtful=each.die.doubt is not None)


def dice_json(dice: SeenDice, watched: bool = False) -> list[SeenDieJson]:
    return [_die_json(die, watched) for die in dice]


def _die_json(die: SeenDie, watched: bool) -> SeenDieJson:
    json: SeenDieJson = {"value": die.value, "box": die.box, "used": die.role is not Role.OUT}
    if die.role is Role.ASIDE:
        json["aside"] = True
    if die.moved is not None:
        json["moved"] = die.moved
    if die.elsewhere:
        json["elsewhere"] = True
    if die.doubt:
        json["doubt"], json["why"] = die.doubt, why(die.doubt, watched)
    return json


def question_json(question: Question) -> QuestionJson:
    words, names = question_words(question, why), question.match.names
    return {
        "id": question.id,
        "kind": question.reason.kind,
        "reason": question.reason.name.lower().replace("_", "-"),
        "text": words.worded(names),
        "words": {
            "before": words.before.worded(names),
            "lead": words.lead.worded(names),
            "after": words.after.worded(names),
        },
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


def asked_dice_json(question: Question) -> list[SeenDieJson]:
    seen = question.seen
    proposed = question.options[0][1] if question.reason is Reason.SPARE_AGAIN else None
    spares = [at for at, die in enumerate(proposed.dice if proposed else ()) if die.role is Role.OUT]
    dice = dice_json(seen.dice, seen.watched)
    for at, die in enumerate(dice):
        die["doubtful"] = "doubt" in die
        if at in spares:
            die["spare"] = True
    return dice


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
