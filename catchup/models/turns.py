"""Whose turn it is at the model: what the user is waiting for goes ahead of background work."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from catchup.models.errors import Interrupted

QUIET_SECONDS = 2  # long enough to bridge the gap between two calls of one post


class Turns:
    """The user's calls keep touching a file, so that background work in any process can stand back."""

    def __init__(self, concurrency: int, beacon: Path) -> None:
        self._slots = threading.Semaphore(concurrency)
        self._beacon = beacon

    @contextmanager
    def take(self, *, background: bool, still_wanted: Callable[[], bool]) -> Iterator[Callable[[], bool]]:
        """Waits for a slot. Gives the function to call every moment for as long as the slot is held."""

        def heartbeat() -> bool:
            if not background:
                self._beacon.touch()
            return still_wanted()

        while heartbeat():
            if background and self._user_is_waiting():
                time.sleep(0.1)
            elif self._slots.acquire(timeout=0.1):
                try:
                    yield heartbeat
                finally:
                    self._slots.release()
                return
        raise Interrupted

    def _user_is_waiting(self) -> bool:
        return self._beacon.exists() and abs(time.time() - self._beacon.stat().st_mtime) < QUIET_SECONDS
