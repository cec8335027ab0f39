"""`pipsight restore`."""

from pathlib import Path

import click

from pipsight.cli.folders import data_folder
from pipsight.cli.options import data_option
from pipsight.cli.output import BadInput, counted, one_line
from pipsight.service.errors import StorageError
from pipsight.service.settings import DATABASE_NAME
from pipsight.service.store.backups import Backups, contents_of
from pipsight.webui.hosts.server.folder_lock import holding


@click.command()
@click.argument("backup", required=False)
@data_option("The folder of the games to replace. By default your user's data folder.")
def restore(backup: str | None, data_dir: Path | None) -> None:
    """Go back to a backup of the games, or list the backups.

    BACKUP is a name from the list, "latest", a database file, or a copy of the data folder. The games that
    it replaces are kept as one more backup.
    """
    folder = (data_dir or data_folder()).expanduser()
    backups = Backups(folder)
    if backup is None:
        _list(backups)
        return
    source = _find(backup, backups)
    try:
        with holding(folder, "restoring a backup"):
            replaced = backups.restore(source)
    except StorageError as error:
        raise BadInput(str(error)) from error
    click.echo(one_line(f"Restored {_described(folder / DATABASE_NAME)} from {source}"))
    if replaced:
        click.echo(f"To take this back, restore {replaced.name}")


def _list(backups: Backups) -> None:
    found = backups.every_one()
    click.echo(one_line(f"{counted(len(found), 'backup')} in {backups.folder}"))
    for path in found:
        click.echo(f"  {one_line(path.name)}  {_described(path)}")
    if found:
        click.echo("Nothing was changed. To go back to one, stop Pipsight and run: pipsight restore NAME")


def _find(backup: str, backups: Backups) -> Path:
    given = Path(backup).expanduser()
    candidates = [given, given / DATABASE_NAME, backups.folder / backup, backups.folder / f"{backup}.sqlite3"]
    if backup == "latest":
        candidates = backups.dated()
    for candidate in candidates:
        if candidate.is_file():
            return candidate
    raise BadInput(f"There is no backup {backup!r}. Run 'pipsight restore' by itself to list them.")


def _described(path: Path) -> str:
    contents = contents_of(path)
    return f"{counted(contents.games, 'game')}, {counted(contents.moves, 'move')}" if contents else "damaged"
