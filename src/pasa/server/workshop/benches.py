"""The workshop's worker processes, which give way to the games."""

from pasa.hosting.scheduler import Workers

# A page has one request under way at a time, so each queue has room for a class of 35.
MOST_QUICK_JOBS = 100
MOST_SLOW_JOBS = 40
LARGEST_QUICK_BOARD = 1000


class Benches:
    def __init__(self) -> None:
        # Apart, so that nobody's drawing waits behind another's printing.
        self.quick = Workers(1, niceness=5, most_waiting=MOST_QUICK_JOBS)
        self.slow = Workers(1, niceness=10, most_waiting=MOST_SLOW_JOBS)

    def for_preview(self, size: object) -> Workers:
        large = isinstance(size, int) and size > LARGEST_QUICK_BOARD
        return self.slow if large else self.quick

    def close(self) -> None:
        self.quick.close()
        self.slow.close()
