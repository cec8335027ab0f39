"""`pipsight serve`."""

import logging
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from pipsight.cli.folders import cache_folder, data_folder
from pipsight.cli.options import load_reader, model_option
from pipsight.cli.output import BadInput

DEFAULT_PORT = 8766


@click.command()
@click.option(
    "--host",
    default="0.0.0.0",
    metavar="H",
    help="The address to listen on. By default the whole local network; 127.0.0.1 is this computer alone.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="P",
    help=f"The port, {DEFAULT_PORT} by default. 0 takes any free one.",
)
@click.option(
    "--data",
    "data_dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder for games, the key and kept photos. By default your user's data folder.",
)
@click.option("--key", metavar="KEY", help="Use this key for this run, in place of the stored random one.")
@click.option("--new-key", is_flag=True, help="Renew the stored key. Every device must then join again.")
@click.option("--camera", metavar="SOURCE", help="Watch the table: a camera number, video file or stream.")
@click.option("--keep-photos", is_flag=True, help="Keep the photos of throws, labelled, in the data folder.")
@click.option("--no-browser", is_flag=True, help="Do not open the page on this computer.")
@model_option
def serve(
    host: str,
    port: int,
    data_dir: Path | None,
    key: str | None,
    new_key: bool,
    camera: str | None,
    keep_photos: bool,
    no_browser: bool,
    model_dir: Path | None,
) -> None:
    """Serve the scorecard, and print its link and QR code."""
    # Imported here so that `pipsight --help` need not load Flask and OpenCV.
    from pipsight.cli.welcome import print_welcome
    from pipsight.service.errors import RequestError
    from pipsight.webui.hosts.server.access.guard import access
    from pipsight.webui.hosts.server.access.hosts import Host
    from pipsight.webui.hosts.server.addresses import invitation_link
    from pipsight.webui.hosts.server.app import create_app, warm_up
    from pipsight.webui.hosts.server.server import CannotListen, Server, listen
    from pipsight.webui.services import services

    if new_key and key is not None:
        raise BadInput("Give either --key or --new-key, not both.")
    logging.basicConfig(format="pipsight: %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        listener = listen(host, port)
        click.get_current_context().call_on_close(listener.close)
        app = create_app(
            (data_dir or data_folder()).expanduser(),
            key=key,
            reader=load_reader(model_dir) if model_dir else None,
            cache_dir=cache_folder(),
            camera=camera,
            keep_photos=keep_photos,
        )
        if new_key:
            access(app).key.renew()
    except (CannotListen, RequestError) as error:
        raise BadInput(str(error)) from error

    listening = Host(*listener.getsockname()[:2])
    with Server(app, host, port, listener) as server, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        warm_up(services(app))
        print_welcome(listening, access(app).key.text, services(app).settings)
        if not no_browser:
            here = Host("localhost", server.port) if listening.is_every_interface else listening
            _open_browser(invitation_link(here, access(app).key.text))
        server.wait()
    _exit_at_once()


def _exit_at_once() -> NoReturn:
    # All is saved and closed. Python's own teardown aborts if a thread is still inside ONNX Runtime.
    logging.shutdown()
    os._exit(0)


def _open_browser(link: str) -> None:
    # Without a display, Linux would start a text browser over the QR code.
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
