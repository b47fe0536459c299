"""Checking a record's rolls against its dice's secret."""

from typing import NamedTuple

from pasa.common.checks import quoted
from pasa.common.position import roll_text
from pasa.errors import PasaError
from pasa.records import checked_record, replay
from pasa.table.dice import Draw, commitment_to, derive
from pasa.table.record import Proof, proof_in


class Verdict(NamedTuple):
    proof: Proof
    rolls_checked: int
    fault: str | None = None


def verify(record: object) -> Verdict:
    fields = checked_record(record)
    proof = proof_in(fields)
    if proof is None:
        raise PasaError("this record was not played at a table, so it has no dice to check")
    if proof.secret is None:
        raise PasaError("this record was saved before the game ended, so its dice are still secret")
    if commitment_to(proof.secret) != proof.commitment:
        return Verdict(proof, 0, "The secret is not the one that the table committed to.")
    number = checked = 0
    actions = iter(enumerate(fields.get("play", [])))
    # Each roll is checked before it is played: a changed one may make later moves illegal.
    for position in replay(fields):
        index, action = next(actions, (None, None))
        if index is None or position.phase not in ("opening", "roll"):
            continue
        number += 1
        if number < proof.first_roll:
            continue
        draw = Draw(proof.secret, proof.strings, number, position.dice, position.faces)
        if action != (expected := roll_text(derive(draw))):
            fault = (
                f"Roll {number} ({position.mover}'s, at index {index} of play) was tampered with: "
                f'the record says {quoted(action)}, but the dice gave "{expected}".'
            )
            return Verdict(proof, checked, fault)
        checked += 1
    if position.phase != "over" and fields.get("given_up") is not True:
        return Verdict(proof, checked, "The record has been cut short: the game is not over in it.")
    return Verdict(proof, checked)
