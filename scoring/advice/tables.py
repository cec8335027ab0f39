"""Slow results, made once and shared by all threads, whether or not they can wait for them."""

import contextlib
import pickle
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from pipsight.scoring.advice.cache import Table, load, load_or_build, packed, store, unpacked
from pipsight.scoring.memo import Memo

Result = TypeVar("Result")

_STORED_IN_MEMORY = 24
_RECENT_IN_MEMORY = 64


@dataclass(frozen=True)
class Order:
    """A table that another process can build. `receive` takes what `fill_order` returns there."""

    name: str
    build: Callable[[], Table]
    receive: Callable[[bytes], object]

    def to_bytes(self) -> bytes:
        return pickle.dumps((self.name, self.build))


def fill_order(order: bytes) -> bytes:
    """Build the table that an `Analyst` of this same program has ordered. An order is trusted code."""
    name, build = pickle.loads(order)
    return packed(name, build())


class Pending(Exception):
    """A result is not ready, and the caller cannot wait. `make` makes it, however long that takes."""

    def __init__(self, key: Hashable, make: Callable[[], object], order: Order | None = None) -> None:
        super().__init__(f"{key} is not ready")
        self.key = key
        self.make = make
        self.order = order


class Tables:
    """Hands out slow results, and waits for those that are missing."""

    def __init__(self, folder: Path | None = None, shipped: Path | None = None) -> None:
        self._folder, self._shipped = folder, shipped
        self._stored: Memo[Table] = Memo(_STORED_IN_MEMORY)
        self._recent: Memo[Any] = Memo(_RECENT_IN_MEMORY)

    def stored(self, name: str, build: Callable[[], Table]) -> Table:
        """A table from memory, or else from the folder, or else newly built.

        `build` is a `partial` of a module's function, so that it can be sent to another process.
        """
        return self.shipped(name) or self._stored.make_once(
            name, lambda: load_or_build(self._folder, name, build)
        )

    def shipped(self, name: str) -> Table | None:
        """A table that came with the app, if this one did."""
        with contextlib.suppress(KeyError):
            return self._stored.find(name)
        table = load(self._shipped, name)
        return table and self._stored.keep(name, table)

    def recent(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """A result that is quick to make, such as a solved turn, and that the next moves will want too."""
        return cast(Result, self._recent.recall(key, make))


class ReadyTables(Tables):
    """The same results as `tables`, for a caller that cannot wait: a missing one raises Pending."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._folder, self._shipped = tables._folder, tables._shipped
        self._stored, self._recent = tables._stored, tables._recent

    def stored(self, name: str, build: Callable[[], Table]) -> Table:
        try:
            return self._stored.find(name)
        except KeyError:
            table = load(self._shipped, name) or load(self._folder, name)
        if table is not None:
            return self._stored.keep(name, table)
        order = Order(name, build, partial(self._receive, name))
        raise Pending(name, partial(self._tables.stored, name, build), order)

    def _receive(self, name: str, content: bytes) -> None:
        self._stored.keep(name, unpacked(name, content))
        if self._folder is not None:
            store(self._folder, name, content)
