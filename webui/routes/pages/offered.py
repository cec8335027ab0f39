"""A game as the pages offer it in the device's language."""

from pipsight.scoring.games.state import Description, GameState
from pipsight.scoring.language import translated
from pipsight.webui.translation import device_language


def offered(game: type[GameState]) -> Description:
    """A title that is a brand's name, as Kniffel is in German, makes that brand's rules the usual ones."""
    description = game.describe()
    title = translated(game.title, device_language())
    if title not in game.other_names:
        return description
    own_name, usual = str.__str__(game.title), game.other_names[title]
    description["other_names"] = [own_name, *(name for name in game.other_names if name != title)]
    description["presets"] = game.presets(own_name)
    for rule in description["rules"]:
        rule["default"] = usual.get(rule["name"], rule["default"])  # type: ignore[arg-type]
    return description
