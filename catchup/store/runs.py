"""Workflow runs."""

from catchup.store.database import Database


class Runs:
    def __init__(self, db: Database) -> None:
        self._db = db
