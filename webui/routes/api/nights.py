"""A Bunco night as its host runs it. Its tables are games, with the routes of any game."""

from flask import Blueprint, Response

from pipsight.scoring.games.bunco_night.night import TablePlace
from pipsight.scoring.games.bunco_night.result import Result, Tally, tally
from pipsight.service.errors import BadRequest
from pipsight.service.fields import Fields
from pipsight.service.nights import RoomJson, room_topic
from pipsight.webui.bodies import json_body, request_id
from pipsight.webui.services import services
from pipsight.webui.streams import event_stream

blueprint = Blueprint("nights", __name__, url_prefix="/api/nights")

_MOST_OF_A_TALLY = 999


@blueprint.post("")
def create() -> tuple[RoomJson, int]:
    body = json_body()
    setup = body.required("players", list), body.optional("rules", dict)
    return show(services().nights.create(*setup, request_id(body.raw.get("id"))).id), 201


@blueprint.get("")
def under_way() -> dict[str, str | None]:
    night = services().nights.under_way()
    return {"under_way": night.id if night else None}


@blueprint.get("/<night_id>")
def show(night_id: str) -> RoomJson:
    nights = services().nights
    return nights.room(nights.get(night_id))


@blueprint.get("/<night_id>/events")
def events(night_id: str) -> Response:
    nights = services().nights
    nights.get(night_id)
    return event_stream(room_topic(night_id), "night", lambda: nights.latest_room(night_id))


@blueprint.post("/<night_id>/moves")
def move(night_id: str) -> RoomJson:
    body = json_body()
    services().nights.play(night_id, body.text("move"), request_id(body.raw.get("id")))
    return show(night_id)


@blueprint.post("/<night_id>/results")
def enter_result(night_id: str) -> RoomJson:
    body = json_body()
    place, winner = TablePlace(body.integer("round"), body.integer("table")), body.integer("winner")
    if winner not in (0, 1):
        raise BadRequest(
            "Choose the pair that won.", '"winner" is 0 for chairs 0 and 2, or 1 for chairs 1 and 3.'
        )
    result = Result(winner, _tally(body, "buncos"), _tally(body, "minis"))
    versions = body.optional("version", int), body.optional("night_version", int)
    services().nights.enter_result(night_id, place, result, request_id(body.raw.get("id")), *versions)
    return show(night_id)


def _tally(body: Fields, name: str) -> Tally:
    counts = body.optional(name, dict) or {}
    for player, count in counts.items():
        is_player = player.isdecimal() and len(player) <= 2
        if not is_player or type(count) is not int or not 0 <= count <= _MOST_OF_A_TALLY:
            raise BadRequest(
                "Buncos and minis are counted from 0 to {most}.",
                f'"{name}" maps a place in "players" to a count, as in {{"3": 1}}.',
                most=_MOST_OF_A_TALLY,
            )
    return tally({int(player): count for player, count in counts.items()})
