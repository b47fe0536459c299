"""Limits on how often and how many."""

import ipaddress
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias, get_args

from starlette.types import Scope

from pasa.i18n.phrases import say
from pasa.server.rates import Counts, read_windows
from pasa.server.settings import Limits
from pasa.table.refusals import TooManyError

Rate: TypeAlias = Literal[
    "requests",
    "tables",
    "wrong_guesses",
    "replays",
    "previews",
    "board_jobs",
    "chat",
    "commands",
    "frames",
]

HOUSEHOLD_PREFIX = 64  # one IPv6 household holds a whole network of this size

TOO_OFTEN = {
    "tables": say("Too many tables have been made from this address. Try again in a while."),
    "wrong_guesses": say("Too many wrong guesses. Try again in ten minutes."),
    "chat": say("Not so fast! Wait a few seconds before your next message."),
}


def address_of(scope: Scope) -> str:
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((address, HOUSEHOLD_PREFIX), False))


class Throttle:
    """With no limits given, it lets everything through."""

    def __init__(self, limits: Limits | None) -> None:
        self._limits = limits
        self._counts = {
            rate: [Counts(w) for w in read_windows(getattr(limits, rate))] if limits else []
            for rate in get_args(Rate)
        }
        self._connections = Counter[str]()
        self.all_connections = 0

    def spend(self, rate: Rate, who: str) -> None:
        for counts in self._counts[rate]:
            if not counts.take(who):
                raise _too_often(rate)

    def require_some_left(self, rate: Rate, who: str) -> None:
        if not all(counts.has_room(who) for counts in self._counts[rate]):
            raise _too_often(rate)

    def require_room_to_watch(self, watchers: int) -> None:
        if self._limits and watchers >= self._limits.watchers_per_table:
            raise TooManyError(say("This table has as many watchers as it can take."))

    @contextmanager
    def connection(self, address: str) -> Iterator[None]:
        if self._limits and (
            self._connections[address] >= self._limits.connections_per_address
            or self.all_connections >= self._limits.connections
        ):
            raise TooManyError(say("There are too many connections. Close a tab and try again."))
        self._connections[address] += 1
        self.all_connections += 1
        try:
            yield
        finally:
            self.all_connections -= 1
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]


def _too_often(rate: Rate) -> TooManyError:
    return TooManyError(TOO_OFTEN.get(rate) or say("Too many requests. Try again in a moment."))
