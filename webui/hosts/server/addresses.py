"""The addresses by which phones can reach this computer."""

import ipaddress
import re
from collections.abc import Iterable
from urllib.parse import quote

import ifaddr

from pipsight.webui.hosts.server.access.hosts import Host

_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]|cni|podman|vmnet|vboxnet|u?tun|tap|wg|zt|ppp)"
    r"|hyper-v|virtualbox|vmware|vpn|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)
_WIRELESS_ADAPTER = re.compile(r"^wl|^en0$|wi-?fi|wireless", re.IGNORECASE)


def reachable_hosts(listening: Host) -> list[Host]:
    """Where a server that listens on `listening` can be found, the likeliest for a phone first."""
    if not listening.is_every_interface:
        return [listening]
    found = [
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]
    return [Host(address, listening.port) for address in ranked_addresses(found) or ["127.0.0.1"]]


def ranked_addresses(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Of (adapter name, IPv4 address) pairs: real adapters before virtual ones, Wi-Fi before cable."""
    ranked = []
    for name, text in adapters:
        address = ipaddress.ip_address(text)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified):
            virtual, wireless = bool(_VIRTUAL_ADAPTER.search(name)), bool(_WIRELESS_ADAPTER.search(name))
            ranked.append((virtual, not address.is_private, not wireless, text))
    return list(dict.fromkeys(text for *_, text in sorted(ranked)))


def invitation_link(host: Host, key: str) -> str:
    return f"{host.url}/play?key={quote(key, safe='')}"
