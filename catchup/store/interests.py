"""What the user opens, stars and wants less of."""

from catchup.store.database import Database


class Interests:
    def __init__(self, db: Database) -> None:
        self._db = db
