"""Starting games and making moves."""

from flask import Blueprint

from pipsight.scoring import GAMES
from pipsight.scoring.games.moves import split_verb
from pipsight.scoring.match.corrections import CORRECTION_VERBS
from pipsight.scoring.match.match import MAX_MOVES
from pipsight.scoring.match.players import MAX_NAME_LENGTH, MAX_PLAYERS, STRENGTHS
from pipsight.scoring.match.starting import OpeningJson, who_starts
from pipsight.scoring.match.views import position_json, step_json
from pipsight.service import limits
from pipsight.service.errors import BadRequest, NotFound
from pipsight.service.game import Game, GameJson
from pipsight.service.games import played
from pipsight.webui.bodies import json_body, optional_json_body, request_id
from pipsight.webui.services import services

blueprint = Blueprint("games", __name__, url_prefix="/api")

Created = tuple[GameJson, int, dict[str, str]]


@blueprint.get("/catalogue")
def catalogue() -> dict[str, object]:
    return {
        "games": [game.describe() for game in GAMES.values()],
        "strengths": list(STRENGTHS),
        "limits": {
            "players": MAX_PLAYERS,
            "name_length": MAX_NAME_LENGTH,
            "moves": MAX_MOVES,
            "upload_bytes": limits.UPLOAD_BYTES,
        },
    }


@blueprint.post("/who-starts")
def throw_for_the_start() -> OpeningJson:
    body = json_body()
    if not 1 <= body.integer("seats") <= MAX_PLAYERS:
        raise BadRequest(f'"seats" is the number of players, from 1 to {MAX_PLAYERS}.')
    return who_starts(body.integer("seats"), body.list_of("totals", int)).to_json()


@blueprint.post("/games")
def create() -> Created:
    body = json_body()
    setup = body.text("game"), body.required("players", list), body.optional("rules", dict)
    last_only = body.optional("last_throw_only", bool)
    return _created(services().games.create(*setup, request_id(body.raw.get("id")), last_only))


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> Created:
    body = optional_json_body()
    rotate, last_only = body.optional("rotate", bool), body.optional("last_throw_only", bool)
    return _created(services().games.rematch(game_id, bool(rotate), last_only))


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> GameJson:
    games = services().games
    return games.state(games.get(game_id))


@blueprint.delete("/games/<game_id>")
def delete(game_id: str) -> tuple[str, int]:
    services().games.delete(game_id)
    return "", 204


@blueprint.post("/games/<game_id>/restore")
def restore(game_id: str) -> GameJson:
    games = services().games
    return games.state(games.restore(game_id))


@blueprint.post("/games/<game_id>/choose")
def choose(game_id: str) -> GameJson:
    games = services().games
    return games.state(games.choose(game_id))


@blueprint.get("/games/<game_id>/moves")
def all_moves(game_id: str) -> dict[str, object]:
    match = services().games.get(game_id).match
    names = match.names
    return {"version": match.version, "moves": [step_json(step, names) for step in match.steps]}


@blueprint.get("/games/<game_id>/moves/<int:number>")
def earlier_move(game_id: str, number: int) -> dict[str, object]:
    """A move with the position in which it was made, from which a correction is chosen."""
    match = services().games.get(game_id).match
    if not 1 <= number <= len(match.steps):
        raise NotFound(
            "There is no move {number}: this game has {count}.", number=number, count=len(match.steps)
        )
    step, names = match.steps[number - 1], match.names
    return {"version": match.version, "move": step_json(step, names), **position_json(step.before, names)}


@blueprint.post("/games/<game_id>/moves")
def move(game_id: str) -> GameJson:
    body, games = json_body(), services().games
    game = games.play(
        game_id, [body.text("move")], body.integer("version"), request_id=request_id(body.raw.get("id"))
    )
    return games.state(game)


@blueprint.post("/games/<game_id>/preview")
def preview(game_id: str) -> dict[str, object]:
    text, match = json_body().text("move"), services().games.get(game_id).match
    if split_verb(text)[0] in CORRECTION_VERBS:
        return {"version": match.version, **match.preview(text)}
    after = played(match, [text])
    return {"version": match.version, "move": after.log[-1].move, "after": after.to_json()}


def _created(game: Game) -> Created:
    return services().games.state(game), 201, {"Location": f"/api/games/{game.id}"}
