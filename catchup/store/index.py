"""Queries on the word index."""

from catchup.store.database import Database


class Index:
    def __init__(self, db: Database) -> None:
        self._db = db
