"""Everything that is fixed before the first roll."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pasa.common.options import Options


def _plain_copy(data: Mapping[str, Any]) -> dict[str, Any]:
    copy: dict[str, Any] = json.loads(json.dumps(data, default=dict))
    return copy


@dataclass(frozen=True)
class Terms:
    game: str
    preset: str
    rules: Options
    players: tuple[str, ...]
    setup: Mapping[str, Any] | None = None
    board: Mapping[str, Any] | None = None

    def __post_init__(self) -> None:
        # The caller may go on to change the mapping that it passed.
        if self.setup is not None:
            object.__setattr__(self, "setup", _plain_copy(self.setup))

    def to_json(self) -> dict[str, Any]:
        """A referee request. It spells out every option, so it outlives any change of a preset."""
        return _plain_copy({key: value for key, value in vars(self).items() if value is not None})
