"""Each player's figures for a game, and the range that chance allows their dice."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from pasa.common.events import Event

# A game shows some 24 counts. At this width, fair dice put one outside in about 1 game in 60.
OUTSIDE_CHANCE = 0.001


@dataclass
class Tally:
    events: Counter[str] = field(default_factory=Counter)
    faces: Counter[int] = field(default_factory=Counter)
    captures: int = 0

    def count(self, event: Event) -> None:
        self.events[event.kind] += 1
        self.faces.update(event.faces)
        if event.kind == "capture":
            self.captures += sum(motion.count for motion in event.motions)

    def to_json(self, faces: int) -> dict[str, Any]:
        return {
            "rolls": self.events["roll"],
            "captures": self.captures,
            "ladders": self.events["ladder"],
            "snakes": self.events["snake"],
            "faces": [self.faces[face] for face in range(1, faces + 1)],
            "allowed": chance_range(self.faces.total(), faces),
        }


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
