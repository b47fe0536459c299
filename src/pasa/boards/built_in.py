"""The boards that come with pasa."""

from collections.abc import Mapping

from pasa.boards.design import Design
from pasa.common.phrases import say
from pasa.snakes.board import CLASSIC

BUILT_IN: Mapping[str, Design] = {"classic": Design(CLASSIC, say("Classic").text)}
