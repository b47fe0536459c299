"""Rolls and moves: a person's, and those that bots make by themselves."""

from random import Random

from pasa import bots
from pasa.common.position import ROLL, Position, roll_text
from pasa.errors import IllegalMoveError
from pasa.i18n.phrases import Who, say
from pasa.store.entry import Entry, Marks
from pasa.table import access
from pasa.table.dice import DiceSource, Draw
from pasa.table.refusals import ConflictError, ForbiddenError
from pasa.table.state import Table

STAND_IN_BOT = "easy"
ACTIONS_PER_COMMIT = 16
# Some legal boards take practically for ever. Bots alone stop here, before they fill the disk.
LONGEST_AUTOMATIC_STREAK = 10_000
# Pages are still showing the bots' moves when a person's turn begins; the timer allows for it.
SECONDS_TO_SHOW_AN_ACTION = 1.0
MOST_SECONDS_TO_SHOW = 15.0

_bot_chance = Random()


def act(table: Table, digest: str | None, ply: int, action: str, dice: DiceSource) -> list[Entry]:
    """An illegal move is refused when the entry is applied, which is before it is stored."""
    person = access.member(table, digest)
    if not table.colours_of(person):
        raise ForbiddenError(say("You have no seat at this table."))
    if _already_played(table, person, ply, action):
        return []
    if not table.started or table.given_up:
        access.require_playing(table)
    if ply != len(table.played):
        raise ConflictError(say("The game has moved on since then."))
    if table.paused:
        raise ConflictError(say("The game is paused."))
    position = table.position
    if position.turn is None:
        raise ForbiddenError(say("The game is over."))
    if table.task:
        raise ConflictError(say("{who} is still working it out.", who=Who(table.task.colour)))
    seat = table.seats[position.turn]
    if seat.person != person:
        raise ForbiddenError(say("It is {who}'s turn.", who=Who(position.turn)))
    if ROLL.fullmatch(action):
        raise IllegalMoveError('the table rolls the dice: send "roll"')
    if action == "roll":
        if position.phase == "move":
            raise IllegalMoveError(f"{position.turn} has to move before rolling again")
        action = _roll(table, position, table.rolls + 1, dice)
    returns = [Entry("stand_in", {"colour": position.turn, "on": False})] if seat.stand_in else []
    return [*returns, Entry("action", {"action": action, "by": person})]


def _already_played(table: Table, person: int, ply: int, action: str) -> bool:
    if not 0 <= ply < len(table.played):
        return False
    earlier = table.played[ply]
    sent = "roll" if ROLL.fullmatch(earlier.action) else earlier.action
    return earlier.by == person and sent == action


def _roll(table: Table, position: Position, number: int, dice: DiceSource) -> str:
    strings = list(table.strings.values())
    return roll_text(dice(Draw(table.secret, strings, number, position.dice, position.faces)))


def deadline(table: Table, awake_since: float) -> float | None:
    """When the timer hands the current turn to a bot. Time that the server was down is free."""
    if not (table.settings["timer"] and table.running):
        return None
    showing = min(table.automatic_streak * SECONDS_TO_SHOW_AN_ACTION, MOST_SECONDS_TO_SHOW)
    allowed: float = table.settings["timer"] + showing
    return max(table.waiting_since, awake_since) + allowed


def next_automatic(table: Table, awake_since: float) -> float | None:
    """When a bot next has to act; None while the table only waits for people."""
    if not table.running or table.automatic_streak >= LONGEST_AUTOMATIC_STREAK:
        return None
    if _deserted(table):
        return None
    seat = table.seats[table.position.mover]
    if not table.task and (seat.bot or seat.stand_in or table.turn_timed_out):
        return table.waiting_since
    return deadline(table, awake_since)


def marks_of(table: Table) -> Marks:
    return Marks(next_automatic(table, awake_since=0), table.finished)


def _deserted(table: Table) -> bool:
    """When everyone has left, the game waits for them rather than being played out."""
    return {seat.stand_in for seat in table.seats.values() if seat.person is not None} == {True}


def needs_thought(table: Table, position: Position) -> bool:
    """Whether the next action is a choice that has to be made away from the event loop."""
    return bots.thinks_long(bots.named(table.seats[position.mover].bot or STAND_IN_BOT), position)


def considered_move(table: Table, position: Position, move: str) -> list[Entry]:
    """The move that a bot has thought out for `position`, if the table still stands there."""
    if table.position is not position or not table.running:
        return []
    return [Entry("action", {"action": move, "by": "bot"})]


def note_hint(table: Table, digest: str | None, ply: int) -> list[Entry]:
    person = access.member(table, digest)
    access.require_playing(table)
    position = table.position
    if not table.settings["hints"]:
        raise ForbiddenError(say("This table plays without hints."))
    if ply != len(table.played) or position.phase != "move":
        raise ConflictError(say("There is no move to choose just now."))
    if table.seats[position.mover].person != person:
        raise ForbiddenError(say("It is {who}'s turn.", who=Who(position.mover)))
    return [] if table.hinted_at == ply else [Entry("hint", {"colour": position.mover})]


def automatic_actions(
    table: Table, now: float, awake_since: float, dice: DiceSource
) -> list[Entry]:
    """What bots do now: the turn that is due, and the bots' turns that follow it."""
    due = next_automatic(table, awake_since)
    if due is None or due > now:
        return []
    if table.task:
        return [Entry("excused")]
    position, rolls = table.position, table.rolls
    entries: list[Entry] = []
    while (
        position.turn and len(entries) < ACTIONS_PER_COMMIT and not needs_thought(table, position)
    ):
        seat = table.seats[position.turn]
        if entries and not (seat.bot or seat.stand_in or position.in_same_turn_as(table.position)):
            break
        if position.phase == "move":
            bot = bots.named(seat.bot or STAND_IN_BOT)
            action = bots.choose(bot, position, _bot_chance).notation
        else:
            rolls += 1
            action = _roll(table, position, rolls, dice)
        entries.append(
            Entry("action", {"action": action, "by": "bot" if seat.is_bots else "stand_in"})
        )
        position, _ = position.after(action)
    return entries
