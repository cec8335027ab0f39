"""The pages around a game: rules, history, players, the printed card, the review and the TV scoreboard."""

from flask import Blueprint

from . import assets, board, games, history, rules, tiles

blueprint = Blueprint("pages", __name__)
for _part in (assets, board, games, history, rules, tiles):
    blueprint.register_blueprint(_part.blueprint)
