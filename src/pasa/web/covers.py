"""The pictures of the first page: each game, caught in the middle of play."""

from pasa.records import from_record

_POSES = {
    "ludo": {
        "preset": "modern",
        "setup": {
            "coins": {
                "red": "0 0 4 23",
                "green": "0 0 7 54",
                "yellow": "0 0 0 17",
                "blue": "0 0 11 57",
            }
        },
    },
    "snakes": {
        "players": ["red", "green", "blue"],
        "setup": {"squares": {"red": 67, "green": 33, "blue": 17}},
    },
}


def covers() -> dict[str, str]:
    return {
        f"cover-{game}.svg": from_record({"game": game, **pose}).svg()
        for game, pose in _POSES.items()
    }
