"""Standing conditions that the user should know about, each shown until it is cleared."""

from catchup.records import Notice
from catchup.store.database import Database


class Notices:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Notice]:
        return [Notice(*row) for row in self._db.read("select key, message, detail from notices order by rowid")]

    def post(self, notice: Notice) -> bool:
        """Returns whether this is news, so that a log can say it once."""
        standing = {other.key: other for other in self.all()}.get(notice.key)
        if standing != notice:
            with self._db.write() as db:
                db.execute("replace into notices values (?, ?, ?)", [notice.key, notice.message, notice.detail])
        return standing is None or standing.message != notice.message

    def has(self, key: str) -> bool:
        return bool(self._db.value("select 1 from notices where key = ?", [key]))

    def clear(self, key: str) -> None:
        if self.has(key):
            with self._db.write() as db:
                db.execute("delete from notices where key = ?", [key])
