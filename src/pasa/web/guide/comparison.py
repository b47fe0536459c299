"""How a game's presets differ."""

from pasa.i18n import words
from pasa.records import GAMES


def differences(game: str) -> dict[str, words.Question]:
    presets = GAMES[game].rulebook.presets.values()
    return {
        name: question
        for name, question in words.questions_of(game).items()
        if len({options[name] for options in presets}) > 1
    }
