"""The passwords of phone and desktop apps, of which only digests are kept."""

from dataclasses import dataclass
from datetime import datetime

from catchup.clock import from_seconds, to_seconds
from catchup.store.database import Database


@dataclass(frozen=True, slots=True)
class AppPassword:
    id: int
    name: str
    created: datetime
    used: datetime | None


class AppPasswords:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[AppPassword]:
        return self._select("true order by id")

    def find(self, digest: str) -> AppPassword | None:
        return next(iter(self._select("digest = ?", digest)), None)

    def add(self, name: str, digest: str, now: datetime) -> None:
        with self._db.write() as db:
            sql = "insert into app_passwords (name, digest, created) values (?, ?, ?)"
            db.execute(sql, [name, digest, to_seconds(now)])

    def note_use(self, password_id: int, now: datetime) -> None:
        with self._db.write() as db:
            db.execute("update app_passwords set used = ? where id = ?", [to_seconds(now), password_id])

    def revoke(self, password_id: int) -> None:
        with self._db.write() as db:
            db.execute("delete from app_passwords where id = ?", [password_id])

    def _select(self, where: str, *parameters: str) -> list[AppPassword]:
        rows = self._db.read(f"select id, name, created, used from app_passwords where {where}", parameters)
        return [AppPassword(id, name, from_seconds(created), from_seconds(used)) for id, name, created, used in rows]
