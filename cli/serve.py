"""`pipsight serve`."""

import gc
import logging
import os
import sys
import threading
import webbrowser
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from pipsight.cli.folders import cache_folder, data_folder
from pipsight.cli.options import data_option, load_reader, model_option
from pipsight.cli.output import BadInput

if TYPE_CHECKING:
    from ssl import SSLContext

    from pipsight.webui.hosts.server.access.origins import Origin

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
@data_option("The folder for games, the key and kept photos. By default your user's data folder.")
@click.option(
    "--https/--no-https",
    default=True,
    help="Other devices use HTTPS, and each browser warns once. --no-https serves a TV that cannot pass "
    "the warning, but the key and the games then cross the network in clear.",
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
    https: bool,
    key: str | None,
    new_key: bool,
    camera: str | None,
    keep_photos: bool,
    no_browser: bool,
    model_dir: Path | None,
) -> None:
    """Serve the scorecard, and print its link and QR code."""
    # Imported here so that `pipsight --help` need not load Flask and OpenCV.
    from pipsight.cli.welcome import own_link, print_new_key, print_welcome
    from pipsight.service.errors import RequestError
    from pipsight.service.store.backups import Backups
    from pipsight.webui.hosts.server.access.guard import access
    from pipsight.webui.hosts.server.access.origins import Origin
    from pipsight.webui.hosts.server.app import create_app, warm_up
    from pipsight.webui.hosts.server.folder_lock import check_not_in_use, holding
    from pipsight.webui.hosts.server.server import Server
    from pipsight.webui.hosts.server.sockets import CannotListen, listen
    from pipsight.webui.hosts.server.stopping import stop_requests
    from pipsight.webui.services import services

    if new_key and key is not None:
        raise BadInput("Give either --key or --new-key, not both.")
    logging.basicConfig(format="pipsight: %(message)s")
    folder = (data_dir or data_folder()).expanduser()
    backups = Backups(folder)
    with stop_requests() as stop, ExitStack() as running:
        try:
            check_not_in_use(folder)
            listener = running.enter_context(listen(host, port))
            address, port = listener.getsockname()[:2]
            listening = Origin(address, port)
            reader = load_reader(model_dir) if model_dir else None
            running.enter_context(holding(folder, f"serving on port {port}"))
            tls = _tls(folder, listening, https)
            backups.make_before_opening()
            app = create_app(
                folder,
                key=key,
                reader=reader,
                cache_dir=cache_folder(),
                camera=camera,
                keep_photos=keep_photos,
            )
            parts, door = services(app), access(app)
            running.callback(parts.close)
            if new_key:
                door.renew_key()
        except (CannotListen, RequestError) as error:
            raise BadInput(str(error)) from error

        parts.on_close(lambda: backups.make(parts.database))
        backups.make_regularly(parts.database, parts.host.scheduler)
        door.on_new_key = lambda: print_new_key(listening, door.key.text, https)
        server = running.enter_context(Server(app, host, port, listener, tls, https))
        gc.freeze()  # A full collection stops every table, and need not walk what was loaded at the start.
        print_welcome(listening, door.key.text, parts.settings, https)
        warm_up(parts)  # After all that can fail, since only `_exit_at_once` is safe from here on.
        if not no_browser:
            _open_browser(own_link(listening, door.key.text))
        stop.wait(lambda: server.running)
    _exit_at_once()


def _tls(folder: Path, listening: "Origin", https: bool) -> "SSLContext | None":
    """Under --no-https, pages that are open at the secure address go on working."""
    from pipsight.webui.hosts.server.addresses import ways_in
    from pipsight.webui.hosts.server.certificate import FILE_NAME, tls_context

    if not https and not (folder / FILE_NAME).exists():
        return None
    return tls_context(folder, [way.origin.name for way in ways_in(listening)])


def _exit_at_once() -> NoReturn:
    # All is saved and closed. Python's own teardown aborts if a thread is still inside ONNX Runtime.
    logging.shutdown()
    os._exit(0)


def _open_browser(link: str) -> None:
    # Without a display, Linux would start a text browser over the QR code.
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
