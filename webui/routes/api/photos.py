"""Reading a photo, and making it a throw. docs/throws.md describes the routes."""

import hashlib
from dataclasses import replace

from flask import Blueprint, request

from pipsight.scoring.throws import Moves
from pipsight.scoring.throws.observation import SeenDice, faces
from pipsight.scoring.throws.outcomes import GO_ON
from pipsight.scoring.wording import digits
from pipsight.service import limits
from pipsight.service.errors import BadRequest, NotFound
from pipsight.service.fields import Fields
from pipsight.service.photos.flow import Asked, Outcome, Shot
from pipsight.service.throws.shapes import Json, answer_from_json, dice_from_json, dice_json, question_json
from pipsight.webui.bodies import image_body, json_body, query_flag, query_number, request_id
from pipsight.webui.services import services

blueprint = Blueprint("photos", __name__, url_prefix="/api")

_TO_LEAVE_IT = {"same": "Same throw: leave it", "stale": "Already entered: leave it"}


@blueprint.post("/read")
async def read() -> Json:
    expect, image = query_number("expect", most=limits.DICE_IN_A_PHOTO), image_body()
    async with services().host.reader_turn() as reader:
        return {"file": "photo", **(await reader.read_async(image, expect=expect)).to_json()}


@blueprint.post("/games/<game_id>/photos")
async def upload(game_id: str) -> Json:
    version = query_number("version")
    if version is None:
        raise BadRequest("Add ?version=, with the game's version from when the camera was opened.")
    shot = Shot(game_id, version, final=bool(query_flag("final")), retake=bool(query_flag("retake")))
    if given := request_id(request.args.get("id")):
        shot = replace(shot, id=hashlib.sha256(given.encode()).hexdigest()[:16])
    return outcome_json(await services().photos.upload(shot, image_body()))


@blueprint.get("/games/<game_id>/photos/<photo_id>")
def entered(game_id: str, photo_id: str) -> Json:
    if (outcome := services().photos.entered(game_id, photo_id)) is None:
        raise NotFound("No throw was entered from that photo.")
    return outcome_json(outcome)


@blueprint.post("/games/<game_id>/photos/<photo_id>")
def answer(game_id: str, photo_id: str) -> Json:
    body, photos = json_body(), services().photos
    if outcome := photos.entered(game_id, photo_id):
        return outcome_json(outcome)
    asked = photos.asked(game_id, photo_id)
    if (final := body.optional("final", bool)) is not None:
        asked = replace(asked, shot=replace(asked.shot, final=final))
    if (question_id := body.optional_text("question")) == asked.id:
        return outcome_json(photos.answer(asked, answer_from_json(body)))
    if question_id is not None:  # An answer that is sent again gets the question that it led to.
        return outcome_json(
            Outcome(photo_id, services().games.get(game_id), asked.question.seen, None, asked)
        )
    if body.optional("discard", bool):
        return outcome_json(photos.answer(asked, None))
    asked = replace(asked, shot=replace(asked.shot, version=body.integer("version")))
    return outcome_json(photos.answer(asked, _written_out(body)))


@blueprint.get("/learned-dice")
def learned() -> Json:
    return {"pictures": len(services().learned.memory)}


@blueprint.delete("/learned-dice")
def forget() -> tuple[str, int]:
    services().learned.forget()
    return "", 204


def outcome_json(outcome: Outcome) -> Json:
    question = outcome.asked and _question_json(outcome.asked)
    return {
        "photo": outcome.photo,
        "width": outcome.seen.size[0],
        "height": outcome.seen.size[1],
        "dice": question["dice"] if question else dice_json(outcome.seen.dice),
        "label": digits(faces(outcome.seen.in_view)) if outcome.entered and not outcome.outdated else None,
        "entered": outcome.entered,
        "entered_at": outcome.entered_at,
        "question": question,
        "hint": outcome.hint,
        "state": services().games.state(outcome.game),
    }


def _question_json(asked: Asked) -> Json:
    """A photo's question has fewer kinds, and also each option as a choice with its answer written out."""
    json, state = question_json(asked.question, asked.id, asked.match), asked.match.state
    choices: list[tuple[str, Json]] = []
    if json["kind"] in _TO_LEAVE_IT:
        choices.append((_TO_LEAVE_IT[json["kind"]], {"discard": True}))
    for option, shown in zip(asked.question.options, json["options"], strict=True):
        written: Json = {"move": option.moves[-1], "dice": dice_json(option.dice)} if option.moves else {}
        more = {"before": option.moves[:-1], "spare_gone": option.spare_gone}
        choices.append((shown["label"], written | {name: value for name, value in more.items() if value}))
    kind = "choose" if json["kind"] in ("kept", "which", "whose") else json["kind"]
    return {
        **json,
        "kind": kind if not state.finished and state.wanted else "not-now",
        "choices": [
            {"label": label, "answer": {"version": asked.shot.version, **it}} for label, it in choices
        ],
    }


def _written_out(body: Fields) -> Moves | SeenDice:
    if (move := body.optional_text("move")) is None:
        return GO_ON if body.optional("dice", list) is None else dice_from_json(body, "dice")
    before = body.list_of("before", str) if body.optional("before", list) else []
    spare_gone = bool(body.optional("spare_gone", bool))
    return Moves((*before, move), dice_from_json(body, "dice"), spare_gone=spare_gone)
