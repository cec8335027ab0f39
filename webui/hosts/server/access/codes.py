"""Short codes, by which a screen with no camera asks a joined phone to let it in."""

import re
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from pipsight.service import limits
from pipsight.service.errors import Busy, NotFound

CODE_SECONDS = 300
_CODES_FOR_ONE_DEVICE = 4


@dataclass
class JoinRequest:
    code: str
    """Shown on the screen. It lets nobody in: only the holder of `token` gets the cookie."""
    token: str
    device: str
    expires: float
    approved: bool = False


class JoinCodes:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._waiting: list[JoinRequest] = []

    def ask(self, device: str) -> JoinRequest:
        with self._lock:
            self._forget_expired()
            own = [waiting for waiting in self._waiting if waiting.device == device]
            if len(own) >= _CODES_FOR_ONE_DEVICE:
                self._waiting.remove(own[0])
            if len(self._waiting) >= limits.JOIN_CODES:
                raise Busy(
                    "Too many screens are waiting to join: the limit is {most}.", most=limits.JOIN_CODES
                )
            asked = JoinRequest(
                self._unused_code(), secrets.token_urlsafe(24), device, self._clock() + CODE_SECONDS
            )
            self._waiting.append(asked)
            return asked

    def approve(self, typed: str) -> None:
        code = "".join(str(int(digit)) for digit in re.findall(r"\d", typed))
        with self._lock:
            self._forget_expired()
            for waiting in self._waiting:
                if waiting.code == code:
                    waiting.approved = True
                    return
        raise NotFound("No screen is showing that code. Type the six digits that it shows now.")

    def claim(self, token: str) -> bool:
        """Whether the request was approved. An approval can be claimed once."""
        with self._lock:
            self._forget_expired()
            for waiting in self._waiting:
                if secrets.compare_digest(waiting.token.encode(), token.encode()):
                    if waiting.approved:
                        self._waiting.remove(waiting)
                    return waiting.approved
        raise NotFound("That code has expired: ask for a new one.")

    def forget_all(self) -> None:
        with self._lock:
            self._waiting.clear()

    def _unused_code(self) -> str:
        taken = {waiting.code for waiting in self._waiting}
        while (code := str(100_000 + secrets.randbelow(900_000))) in taken:
            pass
        return code

    def _forget_expired(self) -> None:
        now = self._clock()
        self._waiting = [waiting for waiting in self._waiting if waiting.expires > now]
