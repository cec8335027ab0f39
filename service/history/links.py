"""A game as a link. The game itself is after the #, which a browser sends to no host."""

import base64
import re
import zlib

from pipsight.service import limits
from pipsight.service.errors import BadRequest

_CODE = re.compile(r"receive/?#([A-Za-z0-9_-]+)")


def link_to(root: str, export: str) -> str:
    """`root` is the address of the Pipsight that is to open the link."""
    code = base64.urlsafe_b64encode(zlib.compress(export.encode(), 9)).decode().rstrip("=")
    return f"{root.rstrip('/')}/receive#{code}"


def export_in(text: str) -> bytes:
    """The export in a link, which may stand among other words, as in a pasted message."""
    found = _CODE.search(text)
    if not found:
        raise BadRequest(
            "This is not the link to a game. Choose Send this game in the other Pipsight's menu."
        )
    unpacker = zlib.decompressobj()
    try:
        export = unpacker.decompress(base64.urlsafe_b64decode(found[1] + "=="), limits.UPLOAD_BYTES)
    except (ValueError, zlib.error):
        export = b""
    if not unpacker.eof:
        raise BadRequest("This link is cut off or damaged. Copy it again, or send the game as a file.")
    return export
