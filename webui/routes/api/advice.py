"""Advice with no game."""

from typing import Any

from flask import Blueprint

from pipsight.scoring.advice import advise
from pipsight.scoring.advice.asking.dice_advice import DiceAdviceJson
from pipsight.service.errors import BadRequest
from pipsight.service.fields import Fields
from pipsight.webui.bodies import json_body
from pipsight.webui.services import services

blueprint = Blueprint("advice", __name__, url_prefix="/api")


@blueprint.post("/advice")
def ask() -> DiceAdviceJson:
    body = json_body()
    return advise(
        body.text("game"),
        _text_or_list(body, "dice"),
        filled=body.raw["filled"]
        if isinstance(body.raw.get("filled"), dict)
        else _text_or_list(body, "filled"),
        upper=body.optional("upper", int),
        throws_left=body.optional("throws_left", int),
        turn_total=body.optional("turn_total", int),
        scores=_text_or_list(body, "scores"),
        beat=body.optional("beat", int),
        players_after=body.optional("players_after", int),
        lid=_text_or_list(body, "lid"),
        rules=body.optional("rules", dict),
        analyst=services().analyst,
        wait=body.optional("wait", bool) is not False,
    ).to_json()


def _text_or_list(body: Fields, name: str) -> str | list[Any]:
    value = body.raw.get(name)
    if value is not None and type(value) not in (str, int, list):
        raise BadRequest(f'"{name}" must be a list, or text.')
    return value if isinstance(value, list) else "" if value is None else str(value)
