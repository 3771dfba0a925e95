"""Small named values that belong to the database rather than to feeds.yaml."""

import json
import secrets
from typing import Any

from catchup.store.database import Database


class Preferences:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, key: str, default: Any = None) -> Any:
        stored = self._db.value("select value from preferences where key = ?", [key])
        return default if stored is None else json.loads(stored)

    def set(self, key: str, value: Any) -> None:
        with self._db.write() as db:
            db.execute("replace into preferences values (?, ?)", [key, json.dumps(value)])

    def secret(self, key: str) -> str:
        """A random value, made when it is first asked for. Setting it to None withdraws it."""
        if not self.get(key):
            with self._db.write():  # another thread may have been first, and have shown its value
                self.set(key, self.get(key) or secrets.token_urlsafe(32))
        return str(self.get(key))
