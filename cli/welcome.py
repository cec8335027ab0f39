"""What `pipsight serve` prints once it is listening."""

import io
import sys
from contextlib import suppress
from dataclasses import replace

import click
import segno

from pipsight.cli.output import one_line
from pipsight.service.settings import Settings
from pipsight.webui.hosts.server.access.origins import Origin
from pipsight.webui.hosts.server.addresses import Endpoint, invitation_link, ways_in

_FIREWALL_HELP = {
    "win32": "allow Python on private networks in Windows Firewall, and mark this Wi-Fi as private",
    "darwin": "allow incoming connections for Python in System Settings > Network > Firewall",
}
_WITH_HTTPS = [
    "Each phone warns once, because Pipsight made its own certificate. The link shows the way past.",
    "If a TV cannot get past that warning, start Pipsight with --no-https.",
]
_WITHOUT_HTTPS = [
    "With --no-https, others on this network can read the key and the games, and phones have no viewfinder."
]


def own_link(listening: Origin, key: str) -> str:
    """For this computer's browser, which needs no TLS."""
    return invitation_link(
        replace(listening, name="localhost") if listening.is_every_interface else listening, key
    )


def print_welcome(listening: Origin, key: str, settings: Settings, https: bool) -> None:
    first, *others = ways_in(listening)
    best = first.origin
    link = invitation_link(best, key, needs_tls=https)
    lines = ["Pipsight is running. Scan this code with each phone, or open the link.", ""]
    lines += [_qr_code(link), "", f"  {link}", ""]
    if listening.is_loopback:
        lines.append("Only this computer can reach it. Leave out --host to let phones join.")
    elif best.is_loopback:
        lines.append("This computer is on no network. Join the Wi-Fi or a phone's hotspot, and start again.")
    else:
        lines += _help_for_phones(best, others, key, https)
        lines.append(f"On this computer, open {own_link(listening, key)}")
    lines.append(f"Games are stored in {one_line(str(settings.data_dir))}")
    if settings.keep_photos:
        lines.append(f"Photos are kept in {one_line(str(settings.photos_dir))}")
    lines.append("Press Ctrl-C to stop.")
    click.echo("\n".join(lines))


def print_new_key(listening: Origin, key: str, https: bool) -> None:
    link = invitation_link(ways_in(listening)[0].origin, key, needs_tls=https)
    lines = ["", "The key was renewed, so the code above no longer works. Scan this one.", ""]
    with suppress(OSError):  # The key is renewed whether or not anyone still reads the terminal.
        click.echo("\n".join([*lines, _qr_code(link), "", f"  {link}", ""]))


def _help_for_phones(best: Origin, others: list[Endpoint], key: str, https: bool) -> list[str]:
    firewall = _FIREWALL_HELP.get(sys.platform, f"open the port (with ufw: sudo ufw allow {best.port}/tcp)")
    return [
        f"On a TV, open {best.url}/board and approve its code from a phone.",
        *(_WITH_HTTPS if https else _WITHOUT_HTTPS),
        "",
        "If a phone cannot connect:",
        "  - Put it on the same Wi-Fi as this computer, with any VPN off.",
        "  - Guest Wi-Fi keeps devices apart: use the main network, or a phone's hotspot.",
        f"  - If there is a firewall, {firewall}.",
        *(
            f"  - Try {invitation_link(other.origin, key, needs_tls=https)} ({one_line(other.adapter or '')})"
            for other in others
        ),
        "",
    ]


def _qr_code(link: str) -> str:
    code = segno.make_qr(link, error="l")
    drawing = io.StringIO()
    code.terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    try:
        "".join(rows).encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        rows = ["".join("  " if dark else "##" for dark in row) for row in code.matrix_iter(border=2)]
    # The blocks are the code's light squares, so the colours must not be left to the terminal's theme.
    return "\n".join("  " + click.style(row, fg="bright_white", bg="black") for row in rows)
