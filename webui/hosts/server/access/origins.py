"""The name, port and scheme by which a browser calls the server."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Self

_HOST_HEADER = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::(?P<port>[0-9]{1,5}))?")
_NEVER_IN_PUBLIC_DNS = (".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".test")


@dataclass(frozen=True)
class Origin:
    name: str
    port: int | None = None
    secure: bool = False

    @classmethod
    def parse(cls, header: str, secure: bool = False) -> Self:
        found = _HOST_HEADER.fullmatch(header.strip().lower())
        if found is None:
            return cls("unreadable.invalid", None, secure)
        port = int(found["port"]) if found["port"] else None
        return cls(found["ipv6"] or found["name"].rstrip("."), port, secure)

    @property
    def address(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
        try:
            return ipaddress.ip_address(self.name)
        except ValueError:
            return None

    @property
    def is_beyond_dns(self) -> bool:
        """Whether this is an address, or a name that is resolved without asking a DNS server outside."""
        return "." not in self.name or self.name.endswith((".local", ".localhost")) or bool(self.address)

    @property
    def is_local(self) -> bool:
        """Whether no website can have this name."""
        return self.is_beyond_dns or self.name.endswith(_NEVER_IN_PUBLIC_DNS)

    @property
    def is_loopback(self) -> bool:
        address = self.address
        return address.is_loopback if address else self.name.rpartition(".")[2] == "localhost"

    @property
    def is_every_interface(self) -> bool:
        address = self.address
        return address is not None and address.is_unspecified

    @property
    def url(self) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        scheme, usual_port = ("https", 443) if self.secure else ("http", 80)
        return f"{scheme}://{name}" if self.port in (None, usual_port) else f"{scheme}://{name}:{self.port}"
