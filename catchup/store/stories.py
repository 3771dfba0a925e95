"""Articles about one event."""

from catchup.store.database import Database


class Stories:
    def __init__(self, db: Database) -> None:
        self._db = db
