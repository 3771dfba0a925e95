"""The SQLite file: a connection for each thread, write transactions, and migrations."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlite_utils

from catchup.store.migrations import migrate

Parameters = Sequence[Any] | Mapping[str, Any]
BUSY_SECONDS = 60


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._by_thread: dict[int, sqlite_utils.Database] = {}
        self._last_users: dict[int, threading.Thread] = {}  # a new thread may get the id of one that has ended
        try:
            migrate(self._current(), path)
        except BaseException:
            self.close()
            raise

    def read(self, sql: str, parameters: Parameters = ()) -> sqlite3.Cursor:
        return self._current().conn.execute(sql, parameters)

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        row = self.read(sql, parameters).fetchone()
        return row and row[0]

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.read(sql, parameters)]

    @contextmanager
    def write(self) -> Iterator[sqlite_utils.Database]:
        """One transaction, which an inner `write` joins."""
        db = self._current()
        if db.conn.in_transaction:
            yield db
            return
        # Taking the lock at the start makes a second writer wait, where a deferred one would fail.
        db.conn.execute("begin immediate")
        try:
            yield db
            db.conn.commit()
        except BaseException:
            db.conn.rollback()
            raise

    def close(self) -> None:
        """Spares the connections of threads that still run: closing one in mid-query would crash the process."""
        for thread, user in self._last_users.copy().items():
            if thread in self._by_thread and (user is threading.current_thread() or not user.is_alive()):
                self._by_thread.pop(thread).close()

    def _current(self) -> sqlite_utils.Database:
        thread = threading.get_ident()
        self._last_users[thread] = threading.current_thread()
        if thread not in self._by_thread:
            self._by_thread[thread] = self._connect()
        return self._by_thread[thread]

    def _connect(self) -> sqlite_utils.Database:
        # Only `close` touches another thread's connection.
        connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        connection.executescript(
            "pragma foreign_keys = on; pragma synchronous = normal; pragma temp_store = memory;"
            "pragma wal_autocheckpoint = 4000;"
            "pragma secure_delete = on"  # as many builds have it: a removed feed's secret must not linger in free space
        )
        return sqlite_utils.Database(connection, execute_plugins=False)


def json_list(values: Iterable[int | str]) -> str:
    """One parameter for `in (select value from json_each(?))`, which has no limit on its length."""
    return json.dumps(list(values))
