"""What the service needs from the place where it runs: a server with threads, or a phone with one."""

from collections.abc import Callable, Coroutine, Iterable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Any, Protocol

from pipsight.service.events import Subscription

if TYPE_CHECKING:
    from pipsight.vision import Reader
    from pipsight.vision.load import Photo

Job = Callable[[], object]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Scheduler(Protocol):
    """A job never runs inside the call that hands it over. The host logs whatever it raises."""

    def call_later(self, seconds: float, job: Job) -> Timer: ...

    def submit(self, job: Job) -> None:
        """Run slow work, such as building a solver's table."""

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        """Run work that awaits the networks."""


class Host(Protocol):
    @property
    def scheduler(self) -> Scheduler: ...

    @property
    def journal_mode(self) -> str:
        """How a write becomes durable, as SQLite names it.

        With "WAL", a commit has reached the disk when it returns. With "MEMORY", the host stores the data
        folder itself before it lets an answer or an event out.
        """

    async def load_reader(self) -> "Reader":
        """The one reader, loaded on first use. Raises `Busy` if it cannot be."""

    def reader_turn(self) -> AbstractAsyncContextManager["Reader"]:
        """The reader, once it is this photo's turn. Raises `Busy` if too many are waiting."""

    async def open_photo(self, data: bytes) -> "Photo": ...

    def stream(self, subscription: Subscription) -> Iterable[bytes]:
        """Take a subscription's events to the page that asked, and close it when that page has gone.

        The result is the body of the answer. It is empty where the host has another way to the page.
        """
