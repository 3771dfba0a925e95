"""Letting pages go first. Threads share the interpreter, so busy background work makes a page several times slower."""

import threading
import time

LONGEST_WAIT = 0.15  # seconds


class Visits:
    """Counts the pages that are being made."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._open = 0
        self._next_wait = 0.0

    def begin(self) -> None:
        with self._changed:
            self._open += 1

    def end(self) -> None:
        with self._changed:
            self._open -= 1
            self._changed.notify_all()

    def give_way(self) -> None:
        """For background work to call between small steps. However many pages come, it keeps half of the time."""
        start = time.monotonic()
        if self._open and start >= self._next_wait:
            with self._changed:
                self._changed.wait_for(lambda: not self._open, LONGEST_WAIT)
            self._next_wait = 2 * time.monotonic() - start
