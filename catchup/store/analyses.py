"""Summaries, topics and tags."""

from catchup.store.database import Database


class Analyses:
    def __init__(self, db: Database) -> None:
        self._db = db
