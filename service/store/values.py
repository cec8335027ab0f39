"""JSON that is stored in a column, read so that one damaged value spoils nothing else."""

import json
from collections.abc import Mapping
from typing import Any


def read_object(text: object, types: Mapping[str, tuple[type, ...]]) -> dict[str, Any] | None:
    """The object, if it has each of these keys with a value of one of its types."""
    try:
        found = json.loads(text) if isinstance(text, str) else None
    except ValueError:
        return None
    if isinstance(found, dict) and all(key in found and type(found[key]) in types[key] for key in types):
        return found
    return None
