"""What the UNO Dominos card asks the referee before a tile is laid."""

from flask import Blueprint, request

from pipsight.scoring.games.uno_dominos import UnoDominos
from pipsight.scoring.games.uno_dominos.referee import EndAnswer
from pipsight.service.errors import Refused
from pipsight.webui.services import services

blueprint = Blueprint("tiles", __name__)


@blueprint.get("/api/games/<game_id>/placements")
def placements(game_id: str) -> dict[str, list[EndAnswer]]:
    state = services().games.get(game_id).match.state
    if not isinstance(state, UnoDominos):
        raise Refused(
            "{game} has no tiles. Placements are for {other}.", game=state.title, other=UnoDominos.title
        )
    return {"ends": state.where(request.args.get("tile", ""))}
