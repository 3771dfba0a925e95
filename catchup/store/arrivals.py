"""Storing what feeds bring."""

from catchup.store.database import Database


class Arrivals:
    def __init__(self, db: Database) -> None:
        self._db = db
