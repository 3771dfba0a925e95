"""Summaries, topics and tags."""

from catchup.store.database import Database


class Analyses:
    def __init__(self, db: Database) -> None:
        self._db = db

    def pending(self) -> int:
        return int(self._db.value("select count(*) from articles where not analysed"))

    def languages(self) -> list[str]:
        """The library's languages, commonest first."""
        return self._db.column("select language from languages order by articles desc")

    def due(self, now: int, limit: int) -> list[int]:
        sql = "select id from articles where not analysed and (page_due is null or page_due > ?) order by date desc limit ?"
        return self._db.column(sql, [now, limit])

    def save(self, rows: list[tuple[str, int, str, str, int]]) -> None:
        with self._db.write() as db:
            sql = "update articles set language = ?, minutes = ?, summary = ?, summary_by = ?, story = id, analysed = 1 where id = ?"
            db.conn.executemany(sql, rows)
