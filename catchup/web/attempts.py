"""Limiting how fast a password can be guessed."""

import threading
from datetime import datetime, timedelta

from catchup.clock import Clock

WINDOW = timedelta(minutes=10)
FROM_ONE_ADDRESS = 5
FROM_ANYWHERE = 50


class Attempts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._recent: list[tuple[str, datetime]] = []

    def allow(self, address: str) -> bool:
        """Counts an attempt before it is judged, so that many at once gain nothing."""
        with self._lock:
            now = self._clock()
            self._recent = [(source, at) for source, at in self._recent if abs(now - at) < WINDOW]
            own = sum(source == address for source, _ in self._recent)
            if own >= FROM_ONE_ADDRESS or len(self._recent) >= FROM_ANYWHERE:
                return False
            self._recent.append((address, now))
            return True

    def succeeded(self, address: str) -> None:
        with self._lock:
            self._recent = [(source, at) for source, at in self._recent if source != address]
