"""The database as a file: copying it, checking it, and putting another in its place."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

HEADER = b"SQLite format 3\0"


@contextmanager
def opened(path: Path, *, wait: float = 60) -> Iterator[sqlite3.Connection]:
    """Never creates a database, and never migrates one."""
    address = f"{path.absolute().as_uri()}?mode=rw"
    with closing(sqlite3.connect(address, timeout=wait, uri=True, isolation_level=None)) as db:
        yield db


def with_side_files(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]


def snapshot(path: Path, target: Path) -> None:
    """A copy of one moment, in one file, while others go on writing. It has its name only once it is whole."""
    draft = target.with_suffix(".part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with opened(path) as source, opened(draft) as copy:
            copy.execute("pragma journal_mode = memory")
            source.backup(copy)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def damage(path: Path) -> str | None:
    """SQLite's words for the first fault in the file, if it has one. This reads all of it."""
    try:
        with opened(path) as db:
            [verdict] = db.execute("pragma quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        return str(error)
    return None if verdict == "ok" else str(verdict).splitlines()[-1]


def is_in_use(path: Path) -> bool:
    """Whether any program has it open, even an idle one."""
    try:
        with opened(path, wait=0) as db:
            db.executescript("pragma locking_mode = exclusive; begin exclusive; rollback")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
    return False


def continue_ids(path: Path, *, after: Path) -> None:
    """Skips the ids that another database has given out, under which apps and links still know other things."""
    given_out = []
    with suppress(sqlite3.DatabaseError), opened(after) as db:  # it may be missing or damaged
        given_out = db.execute("select name, seq from sqlite_sequence").fetchall()
    with opened(path) as db:
        for table, last in given_out:
            if not db.execute("update sqlite_sequence set seq = max(seq, ?) where name = ?", [last, table]).rowcount:
                db.execute("insert into sqlite_sequence values (?, ?)", [table, last])
