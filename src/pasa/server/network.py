"""The listening socket, and this machine's address on the home network."""

import errno
import ipaddress
import re
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import ifaddr

SEND_BUFFER_BYTES = 128 * 1024
UNREAD_MILLISECONDS = 30_000

# Linux and macOS give a network card one of a few names: en0, enp3s0, eth0, wlan0, wlp2s0. So does
# a bridge that the owner has put a card into: br0, or Proxmox's vmbr0. Containers, virtual machines
# and VPNs make up names without end: bridge100, utun4, docker0, br-5f3a, lxdbr0, tailscale0.
CARD_NAME = re.compile(r"(en|eth|em|wl|bond)[a-z0-9.:]+|(vm)?br\d+")
# Windows gives the maker's description instead. There it is the cards that are too many to list.
NOT_A_CARD = re.compile(
    r"virtual|vpn|tunnel|\btap\b|wintun|wireguard|hamachi|pangp|fortinet|juniper|zerotier"
    r"|loopback|bluetooth",
    re.IGNORECASE,
)


class ListenError(Exception):
    """The message is one line, for the operator."""


@contextmanager
def reporting_failure(host: str, port: int, flag: str) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise ListenError(
                f"port {port} is in use (is pasa already running?); choose another with {flag}"
            ) from None
        cause = "there is no such address"
        if isinstance(error, OSError) and not isinstance(error, socket.gaierror):
            cause = str(error.strerror).partition(" (while")[0]
        raise ListenError(f"cannot listen on {host} port {port}: {cause}") from None


def listen(host: str, port: int) -> socket.socket:
    with reporting_failure(host, port, "--port"):
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    # Accepted connections inherit these. Without the first, asyncio leaves small replies
    # waiting; the others bound what a client that has stopped reading can hold, and how long.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    if user_timeout := getattr(socket, "TCP_USER_TIMEOUT", None):
        listener.setsockopt(socket.IPPROTO_TCP, user_timeout, UNREAD_MILLISECONDS)
    return listener


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a phone first. Nothing is contacted."""
    return rank_addresses(ifaddr.get_adapters())


def rank_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    ranked = []
    for adapter in adapters:
        for ip in adapter.ips:
            if not isinstance(ip.ip, str):
                continue
            address = ipaddress.IPv4Address(ip.ip)
            if address.is_loopback or address.is_link_local:
                continue
            network = ipaddress.IPv4Network((address, ip.network_prefix), strict=False)
            # A network's first address is its router's. If this machine has it, it made the
            # network itself, as it does for its virtual machines.
            is_router = int(address) - int(network.network_address) <= 1
            at_home = ip.ip.startswith("192.168.")
            doubts = (not _is_card(adapter), is_router, not address.is_private, not at_home)
            ranked.append((doubts, ip.ip))
    return [text for _, text in sorted(ranked)]


def _is_card(adapter: ifaddr.Adapter) -> bool:
    if adapter.nice_name == adapter.name:  # they differ only on Windows
        return bool(CARD_NAME.fullmatch(adapter.name))
    return not NOT_A_CARD.search(adapter.nice_name)
