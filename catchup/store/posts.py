"""Posts."""

from catchup.store.database import Database


class Posts:
    def __init__(self, db: Database) -> None:
        self._db = db
