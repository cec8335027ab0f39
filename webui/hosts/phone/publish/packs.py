"""Many files as one download, which web/workers/packs.js unpacks without copying.

A pack is gzipped. Inside are the length of an index, the index as JSON pairs of path and size, and the files.
"""

import gzip
import json
from collections.abc import Mapping

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""


def pack(files: Mapping[str, bytes]) -> bytes:
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    whole = b"".join([len(index).to_bytes(4, "little"), index, *(files[path] for path in paths)])
    return gzip.compress(whole, mtime=0)
