"""Every route: `api` for JSON, `pages` for people, and `joining`, which only a server adds."""

import importlib
import pkgutil
from collections.abc import Iterator
from types import ModuleType

from flask import Blueprint


def blueprints_in(package: ModuleType) -> Iterator[Blueprint]:
    """The `blueprint` of each module that has one."""
    for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if blueprint := getattr(importlib.import_module(found.name), "blueprint", None):
            yield blueprint
