"""What all the rooms of one server share."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pasa.hosting.coach import Coach
from pasa.hosting.presence import Patience
from pasa.i18n.phrases import say
from pasa.store.entry import StoreError, tag_of
from pasa.store.log import Store
from pasa.table.dice import DiceSource
from pasa.table.refusals import UnavailableError

REPEAT_COMPLAINT_SECONDS = 10

logger = logging.getLogger(__name__)


@dataclass
class House:
    store: Store
    dice: DiceSource
    patience: Patience
    coach: Coach
    # No turn timer counts the time before this, when nobody could play.
    awake_since: float = field(default_factory=time.time)
    store_failures: int = 0
    # The tables at which someone came or went, until the other servers have been told.
    unreported: set[str] | None = None
    _complained_at: float = 0

    def note_presence(self, table_id: str) -> None:
        if self.unreported is not None:
            self.unreported.add(table_id)

    @contextmanager
    def storing(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self.store_failures += 1
            if time.time() - self._complained_at > REPEAT_COMPLAINT_SECONDS:
                self._complained_at = time.time()
                logger.error("%s", error)
            phrase = say(
                "The server could not save that, so it was not done. Try again in a moment."
            )
            raise UnavailableError(phrase) from error

    @contextmanager
    def replaying(self, table_id: str) -> Iterator[None]:
        """A damaged log is the database's fault, and stops no table but its own."""
        with self.storing():
            try:
                yield
            except StoreError:
                raise
            except Exception as error:
                cause = type(error).__name__  # its message may quote a name
                raise StoreError(f"table {tag_of(table_id)} is damaged: {cause}") from None
