"""The log and cache of model calls."""

from catchup.store.database import Database


class Calls:
    def __init__(self, db: Database) -> None:
        self._db = db
