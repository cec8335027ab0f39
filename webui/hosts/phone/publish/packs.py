"""Many files as one download, which web/workers/packs.js lays out without copying or inflating it.

A pack is the length of an index, the index, and each file as zlib compresses it. The index is JSON, with
each file's path, size and compressed size.
"""

import json
import zlib
from collections.abc import Mapping

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""


def pack(files: Mapping[str, bytes]) -> bytes:
    deflated = {path: zlib.compress(files[path], 9) for path in sorted(files)}
    index = json.dumps([[path, len(files[path]), len(each)] for path, each in deflated.items()]).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *deflated.values()])
