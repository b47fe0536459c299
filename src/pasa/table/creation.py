"""The first entries of a new table: a fresh one, a rematch, or a game from a saved record."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pasa import bots
from pasa.common.checks import known
from pasa.common.position import Position
from pasa.errors import PasaError
from pasa.records import checked_record, position_class, replay
from pasa.store.entry import Entry
from pasa.table import keys, teaching
from pasa.table.dice import new_secret
from pasa.table.record import filed_names, filed_proof, filed_stand_ins
from pasa.table.state import CREATOR, DEFAULT_SETTINGS, LOG_FORMAT, OPEN, Seat, Table
from pasa.table.text import clean_name

HERE = "here"


def new_table(
    request: Mapping[str, Any],
    seats: Mapping[str, str],
    names: Mapping[str, str],
    settings: Mapping[str, Any],
    digest: str,
    wait: bool,
    lesson: Mapping[str, Any] | None = None,
) -> list[Entry]:
    game = position_class(request["game"])
    for colour in seats:
        known(colour, game.colours, "colour", PasaError)
    players = [colour for colour in game.colours if colour in seats]
    start = game.begin({**request, "players": players})
    held = {colour: _seat(seats[colour]) for colour in players}
    planned = {"lesson": teaching.plan(lesson, start)} if lesson else {}
    created = _created(start, held, {CREATOR: digest}, CREATOR, settings, **planned)
    log = [created, *_named(held, names)]
    if not wait and OPEN not in seats.values():
        log.append(Entry("started"))
    return log


def rematch_of(table: Table, host: int) -> list[Entry]:
    """Everyone keeps their seat and their token. It waits, so that they can add dice strings."""
    seats = {colour: Seat(seat.person, seat.bot) for colour, seat in table.seats.items()}
    terms = table.position.terms.to_json()
    terms.pop("setup", None)
    start = table.position.begin(terms)
    staying = {c: seat for c, seat in table.seats.items() if seat.is_bots or not seat.bot}
    created = _created(
        start,
        seats,
        table.people,
        host,
        table.settings,
        wins={colour: wins for colour, wins in table.wins.items() if colour in staying},
        host_adds_string=host in table.strings,
        **({"lesson": table.lesson.plan} if table.lesson else {}),
    )
    return [created, *_named(seats, {colour: seat.name for colour, seat in staying.items()})]


def from_record(record: object, digest: str) -> list[Entry]:
    """A table that has got as far as the record. Whoever opens it holds every person's seat."""
    fields = checked_record(record)
    start, *later = replay(fields)
    names, bot_seats = filed_names(fields)
    seats = {colour: _seat(bot_seats.get(colour, HERE)) for colour in start.terms.players}
    over = bool(later) and later[-1].phase == "over"
    given_up = [Entry("given_up")] if fields.get("given_up") is True and not over else []
    proof = filed_proof(fields)
    stand_ins = filed_stand_ins(fields)
    created = _created(
        start,
        seats,
        {CREATOR: digest},
        CREATOR,
        {},
        filed_dice=proof.to_json() if proof and proof.secret and (over or given_up) else None,
        filed_stand_ins=sorted(stand_ins),
    )
    actions = [Entry("action", {"action": a, "by": "record"}) for a in fields.get("play", [])]
    return [created, *_named(seats, names), Entry("started"), *actions, *given_up]


def _seat(holder: str) -> Seat:
    known(holder, (HERE, OPEN, *bots.BOTS), "kind of seat", PasaError)
    if holder == HERE:
        return Seat(person=CREATOR)
    return Seat(bot=None if holder == OPEN else holder)


def _created(
    start: Position,
    seats: Mapping[str, Seat],
    people: Mapping[int, str],
    host: int,
    settings: Mapping[str, Any],
    **more: Any,
) -> Entry:
    data = {
        "format": LOG_FORMAT,
        "code": keys.new_code(),
        "terms": start.terms.to_json(),
        "seats": {colour: asdict(seat) for colour, seat in seats.items()},
        "people": {str(person): digest for person, digest in people.items()},
        "host": host,
        "settings": {**DEFAULT_SETTINGS, **settings},
        "secret": new_secret(),
    }
    return Entry("created", data | more)


def _named(seats: Mapping[str, Seat], names: Mapping[str, str]) -> list[Entry]:
    """Names have entries of their own, so that they can be erased without harming the game."""
    cleaned = {
        known(colour, seats, "seat", PasaError): clean_name(name) for colour, name in names.items()
    }
    return [
        Entry("named", {"colour": colour, "name": name})
        for colour, name in cleaned.items()
        if name and not seats[colour].is_open
    ]
