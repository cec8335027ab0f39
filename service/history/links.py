"""A game as a link. The game itself is after the #, which a browser sends to no host."""

import base64
import re
import unicodedata
import zlib
from urllib.parse import urlsplit

from pipsight.service import limits
from pipsight.service.errors import BadRequest, TooLarge

_CODE = re.compile(r"receive/?#([A-Za-z0-9_-]+)")
_HOST = re.compile(r"([\w-]+(\.[\w-]+)*\.?|\[[\w:.%]+\])(:\d+)?")
_PAGE = re.compile(
    r"/((games|nights)/(new|[0-9a-f]{12}.*)|rules(/[\w-]+)?|index\.html"
    r"|play|board|history|bin|players?|new|ask|receive)$"
)


def root_of(typed: str) -> str:
    """Where a Pipsight begins, from any address of it as people type or paste it, and never with its key."""
    text = unicodedata.normalize("NFKC", typed).replace("\u200b", "").strip()
    found = re.search(r"(?i)https?://\S+", text)
    address = (found[0] if found else text).strip("<>()\"'“”‘’.,;")
    try:
        parts = urlsplit(address if found else f"//{address}")
        # A server's port answers plain HTTP, and leads on to HTTPS itself. The phone app needs HTTPS.
        scheme = parts.scheme or ("http" if parts.port else "https")
        sound = parts.port not in range(80) and _HOST.fullmatch(parts.netloc) and " " not in address
    except ValueError:
        sound = False
    if not sound:
        raise BadRequest("Give the other Pipsight's whole address, such as 192.168.1.20:8766.")
    return f"{scheme}://{parts.netloc.lower()}{_PAGE.sub('', parts.path).rstrip('/')}/"


def link_to(root: str, export: str) -> str:
    """`root` is the address of the Pipsight that is to open the link."""
    if len(export.encode()) > limits.LINK_BYTES:
        raise _too_large()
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
        export = unpacker.decompress(base64.urlsafe_b64decode(found[1] + "=="), limits.LINK_BYTES + 1)
    except (ValueError, zlib.error):
        export = b""
    if len(export) > limits.LINK_BYTES:
        raise _too_large()
    if not unpacker.eof:
        raise BadRequest("This link is cut off or damaged. Copy it again, or send the game as a file.")
    return export


def _too_large() -> TooLarge:
    size = limits.LINK_BYTES // limits.MEGABYTE
    return TooLarge("A link holds a game of at most {size} MB. Send this one as a file.", size=size)
