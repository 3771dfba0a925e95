"""One embedding an article."""

from catchup.store.database import Database


class Vectors:
    def __init__(self, db: Database) -> None:
        self._db = db
