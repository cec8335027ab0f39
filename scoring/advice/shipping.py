"""The small tables that an app brings along, so that its first advice needs no wait."""

from pathlib import Path

from pipsight.scoring.advice.adviser import adviser_of
from pipsight.scoring.advice.cache import packed, table_file
from pipsight.scoring.advice.tables import Tables
from pipsight.scoring.games import GAMES


def ship_tables(folder: Path, cache: Path | None = None) -> list[Path]:
    """Write the tables for `Analyst(shipped=folder)`. What `cache` already holds is not built again."""
    folder.mkdir(parents=True, exist_ok=True)
    tables, files = Tables(cache), []
    for game in (game for game in GAMES.values() if game.adviser):
        for name, table in adviser_of(game, tables).to_ship(game.name).items():
            files.append(table_file(folder, name))
            files[-1].write_bytes(packed(name, table))
    return files
