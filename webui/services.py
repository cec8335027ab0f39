"""The long-lived parts of one app, wired together. Blueprints reach them through `services()`."""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack

from flask import Flask, current_app

from pipsight.scoring.advice import Analyst
from pipsight.service.computer import ComputerPlayers
from pipsight.service.errors import RequestError
from pipsight.service.events import Events
from pipsight.service.games import Games
from pipsight.service.history.archive import Archive
from pipsight.service.history.queries import History
from pipsight.service.photos.flow import PhotoFlow
from pipsight.service.photos.kept import KeptPhotos
from pipsight.service.photos.reading import SharedReader
from pipsight.service.photos.record import PhotoRecords
from pipsight.service.settings import Settings
from pipsight.service.store.database import Database
from pipsight.service.store.games import GameStore
from pipsight.service.store.players import PlayerStore
from pipsight.vision import Reader
from pipsight.webui.hosts.server.access.codes import JoinCodes
from pipsight.webui.hosts.server.access.key import Key

EXTENSION = "pipsight"


class Services:
    def __init__(self, settings: Settings, key: str | None, reader: Reader | None) -> None:
        self.settings = settings
        self.database = Database(settings.database_path)
        with ExitStack() as closing:
            closing.callback(self.database.close)
            self.key = Key(settings.key_path, key)
            self._closing = closing.pop_all()
        self.join_codes = JoinCodes()
        self.trusted_names: set[str] = set()
        """The host names under which someone has shown the key."""

        self.events = Events()
        self.analyst = Analyst(settings.cache_dir)
        players = PlayerStore(self.database)
        store = GameStore(self.database, players)
        self.games = Games(self.database, store, self.analyst, self.events)
        self.history = History(store, players, self.analyst)
        self.archive = Archive(self.games, store, players)

        self.shared_reader = SharedReader(reader, settings.model_dir)
        records = PhotoRecords(self.database)
        kept = KeptPhotos(self.games, records, settings.photos_dir, settings.keep_photos)
        self.photos = PhotoFlow(self.games, records, self.shared_reader, kept)

        waiting = store.waiting_for_computer()
        self.on_close(ComputerPlayers(self.games, self.analyst, settings.computer_pace, waiting).close)

    @property
    def reader(self) -> Reader:
        return self.shared_reader.load()

    def warm_up(self) -> None:
        """Get the advice and the reader ready while the names are typed."""
        self.analyst.warm()
        threading.Thread(target=self._load_reader, name="reader", daemon=True).start()

    def on_close(self, callback: Callable[[], object]) -> None:
        self._closing.callback(callback)

    def close(self) -> None:
        self.events.close()
        self._closing.close()

    def _load_reader(self) -> None:
        try:
            self.shared_reader.load()
        except RequestError as error:
            logging.getLogger(__name__).error("%s", error)


def services(app: Flask | None = None) -> Services:
    found: Services = (app or current_app).extensions[EXTENSION]
    return found
