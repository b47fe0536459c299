"""Who is asking, and whether they may. `digest` is the hash of the asker's token, if any."""

from pasa.i18n.phrases import say
from pasa.table.refusals import ConflictError, ForbiddenError, StrangerError
from pasa.table.state import Table


def member(table: Table, digest: str | None) -> int:
    person = table.person_with(digest)
    if person is None:
        raise StrangerError(say("You have no seat at this table."))
    return person


def host(table: Table, digest: str | None) -> int:
    if member(table, digest) != table.host:
        raise ForbiddenError(say("Only the host can do that."))
    return table.host


def may_see(table: Table, digest: str | None) -> bool:
    # A guest must be able to see a table with an open seat before sitting down.
    return (
        table.settings["watchers"]
        or table.person_with(digest) is not None
        or any(seat.is_open for seat in table.seats.values())
    )


def require_sight(table: Table, digest: str | None) -> None:
    if not may_see(table, digest):
        raise StrangerError(say("The host has closed this table to watchers."))


def require_lobby(table: Table) -> None:
    if table.status != "lobby":
        raise ConflictError(say("The game has already begun."))


def require_playing(table: Table) -> None:
    if table.status == "lobby":
        raise ConflictError(say("The game has not begun yet."))
    if table.finished:
        raise ConflictError(say("The game is over."))
