"""`pipsight build-app`: the phone app as a folder of static files."""

from pathlib import Path

import click

from pipsight.cli.folders import cache_folder
from pipsight.cli.output import BadInput
from pipsight.webui.hosts.phone import publish


@click.command("build-app")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def build_app(folder: Path) -> None:
    """Write the app that runs on a phone with no server.

    The files work from any folder of any HTTPS host, or of localhost. The first build fetches about 55 MB
    from npm and PyPI.
    """
    try:
        built = publish.build_app(folder, cache_folder(), lambda line: click.echo(f"{line}...", err=True))
    except publish.BuildError as error:
        raise BadInput(str(error)) from error
    click.echo(
        f"Wrote version {built.version} to {folder}: {built.file_count} files, {built.size / 1e6:.0f} MB."
    )
    click.echo("Publish that folder over HTTPS, and open its address on the phone.")
