"""Article pages that are due to be fetched, and their text."""

from catchup.store.database import Database


class Pages:
    def __init__(self, db: Database) -> None:
        self._db = db
