"""How a game's presets differ."""

from pasa.records import GAMES
from pasa.web import words


def differences(game: str) -> dict[str, words.Question]:
    presets = GAMES[game].rulebook.presets.values()
    return {
        name: question
        for name, question in words.questions_of(game).items()
        if len({options[name] for options in presets}) > 1
    }
