"""A game that went two ways is stored both ways, and one of those versions counts."""

from pipsight.scoring.games import EVERY_GAME
from pipsight.service.game import PART_MARK
from pipsight.service.store.database import Database

_PARTIES = {name for name, game in EVERY_GAME.items() if game.is_party}


class Versions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def choose(self, game_id: str) -> None:
        self._database.change(
            "UPDATE games SET standing = (SELECT max(standing) + 1 FROM games AS other"
            " WHERE other.lineage = games.lineage) WHERE id = ?",
            game_id,
        )

    def set_beside(self, game_id: str, other_id: str) -> None:
        """Make a game one more version of another. It does not count until it is chosen."""
        self._database.change(
            "UPDATE games SET (lineage, standing) = (SELECT lineage, min(standing) - 1 FROM games"
            " WHERE lineage = (SELECT lineage FROM games WHERE id = ?)) WHERE id = ?",
            other_id,
            game_id,
        )

    def whole_of(self, game_id: str) -> str:
        """The game of which this is a part, or else itself. Parts have no versions of their own."""
        whole = game_id.rpartition(PART_MARK)[0]
        row = self._database.row("SELECT game FROM games WHERE id = ?", whole)
        return whole if row and row["game"] in _PARTIES else game_id

    def counts(self, game_id: str) -> bool:
        return bool(self._database.row("SELECT 1 FROM counted_games WHERE id = ?", game_id))

    def of(self, game_id: str) -> list[str]:
        """Every version that is not in the bin. The one that counts is first."""
        rows = self._database.rows(
            "SELECT id FROM live_games WHERE lineage = (SELECT lineage FROM games WHERE id = ?)"
            " ORDER BY standing DESC",
            game_id,
        )
        return [row["id"] for row in rows]
