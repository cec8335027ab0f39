"""The addresses by which phones can reach this computer."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from urllib.parse import quote

import ifaddr

from pipsight.webui.hosts.server.access.origins import Origin

_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|bridge\d|veth|virbr|lx[cd]|incus|cni|flannel|podman|vmnet|vmenet|vnic|vboxnet|feth|cali|mpqemu"
    r"|u?tun|tap|wg|zt|ppp|ipsec|gpd|cscotun|awdl|llw|p2p-)"
    r"|virtual|hyper-v|vmware|parallels|wsl|loopback|bluetooth|vpn|tunnel|wintun|tailscale|wireguard|zerotier"
    r"|nordlynx|anyconnect|cisco|pangp|globalprotect|forti|juniper|pulse secure|zscaler|cloudflare|warp"
    r"|mullvad|proton|surfshark|hamachi|netextender|nebula|\b(tap|tun)\b",
    re.IGNORECASE,
)
_WIRELESS_NAME = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_WIRED_NAME = re.compile(r"^(eth|en)|ethernet|gbe|gigabit|family controller", re.IGNORECASE)
_SMALLEST_NETWORK = 29
"""A longer prefix leaves no room for phones: it is a tunnel's."""


@dataclass(frozen=True)
class Adapter:
    name: str
    address: str
    prefix: int = 24


@dataclass(frozen=True)
class Endpoint:
    """One way to reach the server."""

    origin: Origin
    adapter: str | None = None


def ways_in(listening: Origin) -> list[Endpoint]:
    """Where a server that listens on `listening` can be found, the likeliest for a phone first."""
    if not listening.is_every_interface:
        return [Endpoint(listening)]
    ways = [Endpoint(replace(listening, name=each.address), each.name) for each in ranked(adapters())]
    return ways or [Endpoint(replace(listening, name="127.0.0.1"))]


def adapters() -> list[Adapter]:
    return [
        Adapter(adapter.nice_name, address.ip, address.network_prefix)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]


def ranked(found: Iterable[Adapter]) -> list[Adapter]:
    """Wi-Fi, cable, adapters of no known kind, and then virtual ones."""
    best: dict[str, Adapter] = {}
    for adapter in sorted(found, key=_rank):
        address = ipaddress.ip_address(adapter.address)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified):
            best.setdefault(adapter.address, adapter)
    return list(best.values())


def _rank(adapter: Adapter) -> tuple[object, ...]:
    address = ipaddress.ip_address(adapter.address)
    virtual = bool(_VIRTUAL_NAME.search(adapter.name)) or adapter.prefix > _SMALLEST_NETWORK
    # A virtual adapter's name says nothing of its kind: Hyper-V's may be the house's real network.
    wireless = not virtual and bool(_WIRELESS_NAME.search(adapter.name))
    wired = not virtual and bool(_WIRED_NAME.search(adapter.name))
    return (
        virtual,
        not (wireless or wired),
        not address.is_private,
        not wireless,
        # A router gives out other addresses. A computer that has the first one made the network itself.
        address.packed[-1] == 1,
        not adapter.address.startswith("192.168."),
        address,
    )


def invitation_link(origin: Origin, key: str, page: str = "play", needs_tls: bool = False) -> str:
    """With `needs_tls` it opens the plain page that leads to HTTPS. No browser sends what follows a #."""
    mark = "#" if needs_tls and not origin.is_loopback else "?"
    return f"{origin.url}/{page}{mark}key={quote(key, safe='')}"
