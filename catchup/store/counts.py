"""How many articles there are where."""

from catchup.store.database import Database


class Counts:
    def __init__(self, db: Database) -> None:
        self._db = db
