"""Why a table says no. Each kind of refusal carries a sentence for the player."""

from typing import ClassVar

from pasa.i18n.phrases import Phrase


class RefusalError(Exception):
    kind: ClassVar[str]

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(str(phrase))
        self.phrase = phrase


class BadRequestError(RefusalError):
    kind = "request"


class NotFoundError(RefusalError):
    kind = "not_found"


class StrangerError(RefusalError):
    """The token is missing, or belongs to nobody at this table."""

    kind = "token"


class ForbiddenError(RefusalError):
    kind = "forbidden"


class ConflictError(RefusalError):
    """The table is not in a state where this can be done."""

    kind = "conflict"


class TooLargeError(RefusalError):
    kind = "too_large"


class TooManyError(RefusalError):
    kind = "too_many"


class UnavailableError(RefusalError):
    """Nothing was stored; the same request may work later."""

    kind = "unavailable"
