"""The named migrations: each .sql file in this folder is one, applied in the order of the names."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import sqlite_utils

from catchup.errors import CatchUpError
from catchup.store import files
from catchup.store.trouble import explained

SCRIPTS = sorted(Path(__file__).parent.glob("*.sql"))
BACKUPS = "backups"  # a folder beside the database
COPIES_KEPT = 3

log = logging.getLogger(__name__)


def migrate(db: sqlite_utils.Database, path: Path) -> None:
    """In one transaction, so that an upgrade that is cut short leaves a database that the old version still opens."""
    if not _pending(db, path):
        return
    from filelock import FileLock

    with FileLock(path.with_suffix(".migrating")):
        db.execute("pragma page_size = 8192")  # for a new file: half of a smaller page stays empty behind a body
        db.enable_wal()
        with db.conn:
            db.conn.execute("begin immediate")
            pending = _pending(db, path)  # another process may have been first
            if 0 < len(pending) < len(SCRIPTS):
                _back_up(path, pending[0])
            _migrations().apply(db)
        _prune_copies(path)


def require_known(path: Path, name: Path) -> None:
    """Refuses a database that is another program's or a newer CatchUp's. `name` is what the user knows it by."""
    with files.opened(path) as connection:
        if len(_pending(sqlite_utils.Database(connection, execute_plugins=False), name)) == len(SCRIPTS):
            raise CatchUpError(f"{name} holds no CatchUp database; nothing was changed.")


def _migrations() -> sqlite_utils.Migrations:
    migrations = sqlite_utils.Migrations("catchup")
    for script in SCRIPTS:
        migrations(name=script.stem)(_runner(script))
    return migrations


def _pending(db: sqlite_utils.Database, path: Path) -> list[str]:
    applied = {migration.name for migration in _migrations().applied(db)}
    known = {script.stem for script in SCRIPTS}
    if applied - known:
        raise CatchUpError(f"{path} was written by a newer CatchUp. Upgrade CatchUp to open it; nothing was changed.")
    return sorted(known - applied)


def _back_up(path: Path, migration: str) -> None:
    copy = _copy_before(migration, path)
    log.warning("Upgrading the database, after saving a copy as %s", copy)
    try:
        copy.parent.mkdir(mode=0o700, exist_ok=True)
        files.snapshot(path, copy)
    except (OSError, sqlite3.Error) as error:
        raise CatchUpError(f"The copy could not be saved, so nothing was upgraded. {explained(error)}") from error


def _prune_copies(path: Path) -> None:
    """Goes by the exact names that upgrades give, so nothing else in the folder is touched."""
    copies = [copy for script in SCRIPTS if (copy := _copy_before(script.stem, path)).is_file()]
    for old in copies[:-COPIES_KEPT]:
        with suppress(OSError):  # the upgrade itself has succeeded
            for file in files.with_side_files(old):
                file.unlink(missing_ok=True)


def _copy_before(migration: str, path: Path) -> Path:
    return path.parent / BACKUPS / f"before-{migration}.db"


def _runner(script: Path) -> Callable[[sqlite_utils.Database], None]:
    def run(db: sqlite_utils.Database) -> None:
        for statement in _statements(script.read_text("utf-8")):
            db.conn.execute(statement)

    return run


def _statements(script: str) -> Iterator[str]:
    """One at a time, because `executescript` would commit the migration's transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
