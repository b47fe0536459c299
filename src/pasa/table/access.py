"""Who is asking, and whether they may."""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from pasa.i18n.phrases import Who, say
from pasa.table.moment import Now
from pasa.table.refusals import ConflictError, ForbiddenError, StrangerError
from pasa.table.state import Table


class Role(Enum):
    ANYONE = auto()
    WATCHER = auto()  # anyone who may see the game
    PLAYER = auto()
    HOST = auto()
    SYSTEM = auto()  # the program that runs the table, for bots and timers


# The hash of a token, None for a visitor without one, or `Role.SYSTEM`.
Asker: TypeAlias = str | Role | None

NOBODY = -1


class Sender(NamedTuple):
    """A command's sender, who has been found to have its role."""

    who: Asker
    person: int  # NOBODY for a stranger
    now: Now


def require(table: Table, who: Asker, role: Role) -> int:
    """Refuses whoever lacks the role. Returns their person's number, or NOBODY."""
    if (who is Role.SYSTEM) != (role is Role.SYSTEM):
        raise ForbiddenError(say("Only the host can do that."))
    person = table.person_with(who)
    if person is not None:
        if role is Role.HOST and person != table.host:
            raise ForbiddenError(say("Only the host can do that."))
        return person
    if role in (Role.PLAYER, Role.HOST):
        raise StrangerError(say("You have no seat at this table."))
    # A guest must be able to see a table with an open seat before sitting down.
    if role is Role.WATCHER and not (table.settings["watchers"] or table.has_open_seat):
        raise StrangerError(say("The host has closed this table to watchers."))
    return NOBODY


def require_lobby(table: Table) -> None:
    if table.status != "lobby":
        raise ConflictError(say("The game has already begun."))


def require_playing(table: Table) -> None:
    if table.status == "lobby":
        raise ConflictError(say("The game has not begun yet."))
    if table.finished:
        raise ConflictError(say("The game is over."))


def require_seat(table: Table, person: int, colour: str) -> None:
    if table.seats[colour].person != person:
        raise ForbiddenError(say("It is {who}'s turn.", who=Who(colour)))
