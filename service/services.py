"""The long-lived parts of one Pipsight, wired together for whichever host runs them."""

from collections.abc import Callable
from contextlib import ExitStack

from pipsight.scoring.advice import Analyst
from pipsight.service.camera.cameras import Cameras
from pipsight.service.computer import ComputerPlayers
from pipsight.service.events import Events
from pipsight.service.games import Games
from pipsight.service.history.archive import Archive
from pipsight.service.history.imports import Imports
from pipsight.service.history.queries import History
from pipsight.service.history.rivalry import Rivalry
from pipsight.service.host import Host
from pipsight.service.nights import Nights
from pipsight.service.photos.flow import PhotoFlow
from pipsight.service.photos.kept import KeptPhotos
from pipsight.service.photos.record import PhotoRecords
from pipsight.service.photos.viewfinder import Viewfinders
from pipsight.service.settings import Settings
from pipsight.service.store.database import Database
from pipsight.service.store.games import GameStore
from pipsight.service.store.players import PlayerStore
from pipsight.service.throws.learned import LearnedDice
from pipsight.service.throws.pending import Pending


class Services:
    def __init__(self, settings: Settings, host: Host, analyst: Analyst | None = None) -> None:
        self.settings = settings
        self.host = host
        self._closing = ExitStack()
        self.database = Database(settings.database_path, host.journal_mode)
        self.on_close(self.database.close)

        self.events = Events()
        self.analyst = analyst or Analyst(settings.cache_dir, submit=host.scheduler.submit)
        players = PlayerStore(self.database)
        store = GameStore(self.database, players)
        self.games = Games(self.database, store, self.analyst, self.events)
        self.history = History(store, players, self.analyst, host.scheduler)
        self.rivalry = Rivalry(players)
        self.archive = Archive(self.games, store, players)
        self.imports = Imports(self.games, store, players)
        self.nights = Nights(self.games, self.events)

        records = PhotoRecords(self.database)
        kept = KeptPhotos(self.games, records, settings.photos_dir, settings.keep_photos)
        self.learned = LearnedDice(self.games, self.database)
        self.photos = PhotoFlow(
            self.games, records, Pending(self.database, "photo"), host, kept, self.learned
        )
        self.viewfinders = Viewfinders(self.games, self.photos, records, host, self.learned)
        self.cameras = Cameras(self.games, self.events, self.database, host, self.learned, settings.camera)
        self.on_close(self.cameras.close)

        waiting = store.waiting_for_computer()
        computer = ComputerPlayers(
            self.games,
            self.analyst,
            host.scheduler,
            settings.computer_pace,
            waiting,
            self.cameras.asks_about_the_last_turn,
        )
        self.on_close(computer.close)

    def on_close(self, callback: Callable[[], object]) -> None:
        """The last to ask is called first."""
        self._closing.callback(callback)

    def close(self) -> None:
        self.events.close()
        self._closing.close()
