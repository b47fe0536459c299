"""One line of a table's log."""

from typing import Any, NamedTuple


class Entry(NamedTuple):
    kind: str
    data: dict[str, Any] = {}  # noqa: RUF012 - never changed
    at: float = 0  # `handle` puts in the time


def stamped(entries: list[Entry], time: float) -> list[Entry]:
    return [Entry(entry.kind, entry.data, time) for entry in entries]
