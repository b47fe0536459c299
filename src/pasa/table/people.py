"""Commands about the people at a table: leaving, standing in, hosting, pausing and talking."""

from collections.abc import Mapping
from typing import Any

from pasa.hosting.presence import Presence
from pasa.i18n.phrases import Who, say
from pasa.store.entry import Entry
from pasa.table import access
from pasa.table.play import STAND_IN_BOT
from pasa.table.refusals import ConflictError, ForbiddenError
from pasa.table.state import OPEN, Seat, Table
from pasa.table.text import clean_chat


def chat(table: Table, digest: str | None, message: str) -> list[Entry]:
    person = access.member(table, digest)
    if not table.settings["chat"]:
        raise ForbiddenError(say("The host has switched chat off."))
    return [Entry("chat", {"person": person, "text": clean_chat(message)})]


def pause(table: Table, digest: str | None, on: bool) -> list[Entry]:
    person = access.member(table, digest)
    access.require_playing(table)
    return [] if table.paused == on else [Entry("paused", {"on": on, "person": person})]


def change_settings(table: Table, digest: str | None, wanted: Mapping[str, Any]) -> list[Entry]:
    access.host(table, digest)
    changes = {key: value for key, value in wanted.items() if table.settings[key] != value}
    return [Entry("settings", changes)] if changes else []


def give_up(table: Table, digest: str | None) -> list[Entry]:
    """End the game without a winner, which reveals its dice."""
    access.host(table, digest)
    if table.given_up:
        return []
    access.require_playing(table)
    return [Entry("given_up")]


def remove(table: Table, digest: str | None, colour: str) -> list[Entry]:
    """The host sends a player away, and their token stops working."""
    access.host(table, digest)
    person = _persons_seat(table, colour).person
    if person is None or person == table.host:
        raise ConflictError(say("The host cannot be removed."))
    return _vacated(table, person)


def leave(table: Table, digest: str | None) -> list[Entry]:
    """Before the start a seat is given up. Later a bot keeps it warm, and the token still works."""
    person = access.member(table, digest)
    heir = _heir(table, person)
    hands_over = (
        [Entry("host", {"person": heir})] if person == table.host and heir is not None else []
    )
    if table.status != "lobby":
        access.require_playing(table)
        return [*_stand_ins(table, person, on=True), *hands_over]
    if person == table.host and heir is None:
        raise ConflictError(say("Nobody is here to take over as host. Delete the table instead."))
    return [*hands_over, *_vacated(table, person)]


def take_back(table: Table, digest: str | None) -> list[Entry]:
    return _stand_ins(table, access.member(table, digest), on=False)


def stand_in(table: Table, digest: str | None, colour: str, presence: Presence) -> list[Entry]:
    """Hand another player's seats to a bot. From a host who is long gone, the asker takes over."""
    asker = access.member(table, digest)
    access.require_playing(table)
    absentee = _persons_seat(table, colour).person
    if absentee is None or absentee == asker:
        return leave(table, digest)
    waited_for = table.running and table.awaited in table.colours_of(absentee)
    slow = waited_for and presence.is_slow(table.waiting_since)
    if not (slow or presence.is_absent(absentee)):
        raise ConflictError(say("{who} is still here. Give them a minute.", who=Who(colour)))
    deposed = absentee == table.host and (slow or presence.is_gone(absentee))
    takes_over = [Entry("host", {"person": asker})] if deposed else []
    return [*_stand_ins(table, absentee, on=True), *takes_over]


def claim_host(table: Table, digest: str | None, presence: Presence) -> list[Entry]:
    person = access.member(table, digest)
    if person == table.host:
        return []
    if not presence.is_gone(table.host):
        raise ConflictError(say("The host was here a moment ago. Give them a minute."))
    return [Entry("host", {"person": person})]


def _persons_seat(table: Table, colour: str) -> Seat:
    seat = table.seats.get(colour)
    if seat is None or seat.person is None:
        raise ConflictError(say("No person is sitting there."))
    return seat


def _heir(table: Table, leaver: int) -> int | None:
    staying = (seat.person for seat in table.seats.values() if not seat.stand_in)
    return next((person for person in staying if person not in (None, leaver)), None)


def _stand_ins(table: Table, person: int, *, on: bool) -> list[Entry]:
    return [
        Entry("stand_in", {"colour": colour, "on": on})
        for colour in table.colours_of(person)
        if table.seats[colour].stand_in != on
    ]


def _vacated(table: Table, person: int) -> list[Entry]:
    holder = OPEN if table.status == "lobby" else STAND_IN_BOT
    seats = [Entry("seat", {"colour": c, "with": holder}) for c in table.colours_of(person)]
    return [Entry("removed", {"person": person}), *seats]
