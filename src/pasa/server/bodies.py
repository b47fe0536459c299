"""The shapes of request bodies. What the values mean is for the tables and the rules to judge."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from pasa.table.record import DICE_STRING
from pasa.table.sums import LEVELS

LONGEST_TIMER = 7 * 24 * 3600

Word = Annotated[str, Field(max_length=64)]
Text = Annotated[str, Field(max_length=2000)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class TableSettings(Body):
    timer: int | None = Field(None, ge=0, le=LONGEST_TIMER, description="Seconds; 0 for none")
    chat: bool | None = None
    watchers: bool | None = None
    hints: bool | None = None

    def chosen(self) -> dict[str, Any]:
        return self.model_dump(include=set(TableSettings.model_fields), exclude_none=True)


class Lesson(Body):
    counting: Literal["off", "each_square", "landing"] = "off"
    questions: list[dict[str, Any]] = Field([], description="Each has square, question and answer")
    sums: int = Field(0, ge=0, le=LEVELS[-1], description="A level; 0 for none")
    learners: list[Word] | None = Field(None, max_length=8, description="Colours; all by default")


class NewTable(TableSettings):
    game: Word = Field(examples=["ludo", "snakes"])
    preset: Word | None = None
    rules: dict[str, Any] | None = None
    board: dict[str, Any] | None = None
    seats: dict[Word, Word] = Field(examples=[{"red": "here", "yellow": "easy"}])
    names: dict[Word, Text] = {}
    lesson: Lesson | None = None
    wait: bool = False
    password: Text | None = None


class SavedGame(Body):
    record: dict[str, Any]
    password: Text | None = None


class Join(Body):
    name: Text
    colour: Word | None = None
    key: Word | None = Field(
        None, min_length=32, description="Random. With it, a repeat gets the same seat and token"
    )


class AtPly(Body):
    ply: int


class Action(AtPly):
    action: Word = Field(examples=["roll", "6:0"])


class Counted(AtPly):
    slips: int = Field(0, ge=0, le=999)


class Answer(Counted):
    answer: Text | None = Field(description="null to be shown the answer")


class OfSeat(Body):
    colour: Word = Field(examples=["green"])


class FillSeat(OfSeat):
    holder: Word = Field(examples=["open", "closed", "easy"])


class DiceString(Body):
    string: str = Field(pattern=f"^{DICE_STRING}$")


class Chat(Body):
    text: Text


class Pause(Body):
    paused: bool


class Code(Body):
    code: Word


class Poll(Body):
    after: int | None = Field(None, description="The last update's number; null for a snapshot")
    in_view: bool = True
    wait: bool = Field(True, description="Whether to wait a few seconds if there is no news")


class Frame(Body):
    """What a socket may send. The first says who it is; a later one is an action, or a ping."""

    token: Word | None = None
    after: int | None = None
    in_view: bool = True
    ply: int = 0
    action: Word | None = None
