"""What SQLite's and the system's errors mean for the user, where the fault is the disk's or the file's."""

import errno
import sqlite3

from catchup.errors import CatchUpError

FULL = "The disk is full. Free some space and try again; everything saved so far is safe."
UNWRITABLE = "The disk failed to read or write. Check its free space and its health; everything saved so far is kept."
FORBIDDEN = "The database cannot be opened for writing. Check that this user owns data/ and that its disk has space."
DAMAGED = "The database is damaged. Run “catchup doctor”, which says how to get your data back."
BUSY = "Another program has kept the database locked for a minute. Close it and try again."

_MEANINGS = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_READONLY: FORBIDDEN,
    sqlite3.SQLITE_CANTOPEN: FORBIDDEN,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: BUSY,
}


def explained(error: Exception) -> Exception:
    """A CatchUpError if this is such a fault, and otherwise the error itself."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return CatchUpError(FULL)
    if isinstance(error, OSError) and error.filename:
        return CatchUpError(f"A file cannot be used. ({error.strerror}: {error.filename!r:.300})")
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return CatchUpError(_MEANINGS[primary_code]) if primary_code in _MEANINGS else error
