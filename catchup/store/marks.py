"""Read and starred marks, and undoing them."""

from catchup.store.database import Database


class Marks:
    def __init__(self, db: Database) -> None:
        self._db = db
