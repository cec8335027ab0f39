"""The server's key, and the cookies that stand for it."""

import hashlib
import hmac
import re
import secrets
from pathlib import Path

from werkzeug.http import parse_cookie

from pipsight.service.errors import Refused, StorageError
from pipsight.service.files import write_whole
from pipsight.webui.hosts.server.access.origins import Origin

_WELL_FORMED = re.compile(r"[!-~]{1,200}")


class Key:
    """Either chosen by the host for this run, or random and kept in a file."""

    def __init__(self, path: Path, chosen: str | None = None) -> None:
        if chosen is not None and not _WELL_FORMED.fullmatch(chosen):
            raise Refused("A key is 1 to 200 ASCII letters, digits or punctuation marks, with no spaces.")
        self._path = path
        self.renewable = chosen is None
        self.text = chosen or self._stored() or self._store_new()

    def renew(self) -> None:
        if not self.renewable:
            raise Refused("This key was chosen with --key: start Pipsight with another one to change it.")
        self.text = self._store_new()

    def matches(self, offered: str) -> bool:
        return _same(offered, self.text)

    def matches_bearer(self, authorization: str) -> bool:
        scheme, _, offered = authorization.strip().partition(" ")
        return scheme.lower() == "bearer" and self.matches(offered.strip())

    def matches_cookie(self, cookie_header: str, origin: Origin) -> bool:
        name, value = self.cookie(origin)
        return any(_same(offered, value) for offered in parse_cookie(cookie_header).getlist(name))

    def cookie(self, origin: Origin) -> tuple[str, str]:
        """The name and value of the cookie for a browser that calls the server `origin`.

        A name that somebody else's DNS could point here has a value of its own, which only the link
        gives out. So DNS rebinding gains nothing, and no list of allowed names is needed. Browsers
        share cookies between ports, hence the port in the cookie's name, and a plain page may not replace
        a secure cookie, hence the scheme. A plain cookie goes out in clear, so its value is no secure one's.
        """
        scope = "" if origin.is_beyond_dns else origin.name
        kind = "secure-cookie" if origin.secure else "cookie"
        value = hmac.new(self.text.encode(), f"{kind} {scope}".encode(), hashlib.sha256).hexdigest()
        return f"pipsight{origin.port or ''}{'s' if origin.secure else ''}", value

    def _stored(self) -> str | None:
        try:
            text = self._path.read_text("utf-8-sig", errors="replace").strip()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise StorageError(f"Cannot read the key in {self._path} ({error.strerror}).") from error
        return text if _WELL_FORMED.fullmatch(text) else None

    def _store_new(self) -> str:
        text = secrets.token_hex(16)
        write_whole(self._path, f"{text}\n".encode())
        return text


def _same(offered: str, expected: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), expected.encode())
