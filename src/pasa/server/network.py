"""The listening socket, and this machine's address on the home network."""

import errno
import ipaddress
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import ifaddr

SEND_BUFFER_BYTES = 128 * 1024
UNREAD_MILLISECONDS = 30_000

# Interfaces that lead to containers, virtual machines and VPNs rather than to the wi-fi.
VIRTUAL_INTERFACES = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tail",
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
    found = [
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return rank_addresses(found)


def rank_addresses(by_interface: list[tuple[str, str]]) -> list[str]:
    ranked = []
    for interface, text in by_interface:
        address = ipaddress.IPv4Address(text)
        if not (address.is_loopback or address.is_link_local):
            name = interface.lower()
            virtual = name.startswith(VIRTUAL_INTERFACES) or "virtual" in name
            ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(ranked)]
