"""Each player's figures for a game, and the range that chance allows their dice."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from pasa.common.events import Event

# A game shows some 24 counts. At this width, fair dice put one outside in about 1 game in 60.
OUTSIDE_CHANCE = 0.001


class Tally(NamedTuple):
    faces: tuple[int, ...]  # how often each came up
    rolls: int = 0
    captures: int = 0
    ladders: int = 0
    snakes: int = 0

    def plus(self, event: Event) -> "Tally":
        faces, rolls, captures, ladders, snakes = self
        match event.kind:
            case "roll":
                counts = list(faces)
                for face in event.faces:
                    counts[face - 1] += 1
                faces, rolls = tuple(counts), rolls + 1
            case "capture":
                captures += sum(motion.count for motion in event.motions)
            case "ladder":
                ladders += 1
            case "snake":
                snakes += 1
            case _:
                return self
        return Tally(faces, rolls, captures, ladders, snakes)

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"allowed": chance_range(sum(self.faces), len(self.faces))}


@lru_cache(maxsize=4096)
def chance_range(throws: int, faces: int) -> tuple[int, int]:
    """The counts of one face that fair dice stay within, but for OUTSIDE_CHANCE: exact binomial."""
    log_hit, log_miss = math.log(1 / faces), math.log(1 - 1 / faces)

    def chance(hits: int) -> float:
        ways = math.lgamma(throws + 1) - math.lgamma(hits + 1) - math.lgamma(throws - hits + 1)
        return math.exp(ways + hits * log_hit + (throws - hits) * log_miss)

    def edge(counts: range) -> int:
        tail = 0.0
        for hits in counts:
            tail += chance(hits)
            if tail > OUTSIDE_CHANCE / 2:
                break
        return hits

    return edge(range(throws + 1)), edge(range(throws, -1, -1))
