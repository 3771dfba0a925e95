"""The named migrations: each .sql file in this folder is one, applied in the order of the names."""

import sqlite3
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import sqlite_utils

from catchup.errors import CatchUpError

SCRIPTS = sorted(Path(__file__).parent.glob("*.sql"))


def migrate(db: sqlite_utils.Database, path: Path) -> None:
    migrations = sqlite_utils.Migrations("catchup")
    for script in SCRIPTS:
        migrations(name=script.stem)(partial(_run, script))
    applied = {migration.name for migration in migrations.applied(db)}
    known = {script.stem for script in SCRIPTS}
    if applied - known:
        raise CatchUpError(f"{path} was written by a newer CatchUp. Upgrade CatchUp to open it; nothing was changed.")
    if known - applied:
        from filelock import FileLock

        with FileLock(path.with_suffix(".migrating")):
            db.enable_wal()
            migrations.apply(db)


def _run(script: Path, db: sqlite_utils.Database) -> None:
    for statement in _statements(script.read_text("utf-8")):
        db.conn.execute(statement)


def _statements(script: str) -> Iterator[str]:
    """One at a time, because `executescript` would commit the migration's transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
