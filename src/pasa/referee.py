"""The referee protocol: one JSON question a line, one JSON answer a line."""

import json
import random
from typing import IO, Any

from pasa import bots
from pasa.common.checks import quoted
from pasa.errors import ActionError, PasaError
from pasa.records import MAX_RECORD_BYTES, checked_record, read_json, replay


def answer(request: object) -> dict[str, Any]:
    try:
        return _state_after(request)
    except PasaError as error:
        return _refusal(error)


def serve(questions: IO[bytes], answers: IO[str]) -> None:
    while line := questions.readline(MAX_RECORD_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):  # too long: skip to the next question
            rest = questions.readline(MAX_RECORD_BYTES)
        try:
            reply = answer(read_json(line))
        except PasaError as error:
            reply = _refusal(error)
        print(json.dumps(reply, separators=(",", ":")), file=answers, flush=True)


def _state_after(request: object) -> dict[str, Any]:
    fields = checked_record(request, extra_keys=("trace", "bot"))
    traced = fields.get("trace", False)
    if not isinstance(traced, bool):
        raise PasaError(f"trace must be true or false, not {quoted(traced)}")
    bot = bots.named(fields["bot"]) if "bot" in fields else None
    positions = replay(fields)
    position = next(positions)
    trace = []
    for position in positions:
        if traced:
            trace.append(position.summary())
    reply = position.summary()
    if traced:
        reply["trace"] = trace
    if bot is not None and position.phase == "move":
        reply["choice"] = bots.choose(bot, position, random.Random()).notation
    return reply


def _refusal(error: PasaError) -> dict[str, Any]:
    fault: dict[str, Any] = {"kind": error.kind, "message": str(error)}
    if isinstance(error, ActionError):
        fault["at"] = error.at
    return {"error": fault}
