"""Feeds, their addresses and their polling state."""

from catchup.store.database import Database


class Feeds:
    def __init__(self, db: Database) -> None:
        self._db = db
