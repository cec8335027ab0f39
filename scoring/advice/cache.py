"""Solver tables on disk. The folder is only a short cut: whatever is wrong with it costs a rebuild.

NumPy is imported where it is used, so that a phone can take moves before it has loaded it.
"""

import hashlib
import io
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from pipsight.scoring.drafts import remove_drafts, replacing

if TYPE_CHECKING:
    from numpy.typing import NDArray

Table: TypeAlias = dict[str, "NDArray[Any]"]

_FORMAT = b"pipsight table 1\n"
_LONGEST_WRITE_SECONDS = 600
_NAME = re.compile(r"[a-z0-9][a-z0-9.-]*")

_log = logging.getLogger(__name__)


def load_or_build(folder: Path | None, name: str, build: Callable[[], Table]) -> Table:
    """The stored table, or else a new one, which is stored if it can be. Its arrays are read-only.

    The name must spell out all that the table depends on: the solver, its version and the house rules.
    """
    table = load(folder, name)
    if table is None:
        table = _read_only(build())
        if folder is not None:
            store(folder, name, packed(name, table))
    return table


def load(folder: Path | None, name: str) -> Table | None:
    """The stored table, or None if it is missing or damaged."""
    if not _NAME.fullmatch(name):
        raise ValueError(f"a table's name has lower-case letters, digits, dots and hyphens, not {name!r}")
    if folder is None:
        return None
    try:
        return unpacked(name, table_file(folder, name).read_bytes())
    except OSError:
        return None
    except ValueError:
        _log.info("The stored table %s is damaged, and is built again.", name)
        return None


def store(folder: Path, name: str, content: bytes) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        remove_drafts(folder, older_than=_LONGEST_WRITE_SECONDS)
        with replacing(table_file(folder, name)) as draft:
            draft.write_bytes(content)
    except OSError as error:
        _log.info("The table %s cannot be stored: %s", name, error)


def table_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.table"


def packed(name: str, table: dict[str, Any]) -> bytes:
    """The content of a table's file."""
    import numpy as np

    archive = io.BytesIO()
    np.savez(archive, **table)
    payload = archive.getvalue()
    return _header(name, payload) + payload


def unpacked(name: str, content: bytes) -> Table:
    import numpy as np

    header_size = len(_header(name, b""))
    if content[:header_size] != _header(name, memoryview(content)[header_size:]):
        raise ValueError(f"the table {name} is damaged or missing")
    file = io.BytesIO(content)
    file.seek(header_size)
    with np.load(file, allow_pickle=False) as archive:
        return _read_only(dict(archive))


def _header(name: str, payload: bytes | memoryview) -> bytes:
    """The checksum covers the name, so that a file copied over another is not believed."""
    checksum = hashlib.sha256(name.encode())
    checksum.update(payload)
    return _FORMAT + checksum.digest()


def _read_only(table: Table) -> Table:
    import numpy as np

    arrays = {key: np.asarray(array) for key, array in table.items()}
    for array in arrays.values():
        array.flags.writeable = False
    return arrays
