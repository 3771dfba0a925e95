"""Reading stored articles."""

import json
import sqlite3
from collections.abc import Iterable
from datetime import datetime

from catchup.clock import from_seconds
from catchup.records import EVERYTHING, Article, Body, Enclosure, Selection
from catchup.store.database import Database, json_list
from catchup.store.selection import conditions, newest_first
from catchup.text.compression import unpack, unpack_body

COLUMNS = "articles.*, (select title from feeds where id = articles.feed_id) as feed_title"
SELECT = f"select {COLUMNS} from articles"


class Articles:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, article_id: int) -> Article | None:
        return next(iter(self.by_ids([article_id])), None)

    def by_ids(self, ids: Iterable[int]) -> list[Article]:
        """Those that exist, in the order asked for."""
        wanted = list(ids)
        rows = self._db.read(f"{SELECT} where articles.id in (select value from json_each(?))", [json_list(wanted)])
        found = {row["id"]: to_article(row) for row in rows}
        return [found[article_id] for article_id in wanted if article_id in found]

    def newest(
        self, selection: Selection = EVERYTHING, limit: int = 50, after: tuple[datetime, int] | None = None
    ) -> list[Article]:
        """A page of articles. `after` is the date and id of the last one seen, so reading some skips none."""
        return [to_article(row) for row in self._db.read(*newest_first(COLUMNS, selection, limit, after))]

    def count(self, selection: Selection = EVERYTHING) -> int:
        where, parameters = conditions(selection)
        return int(self._db.value(f"select count(*) from articles where {where}", parameters))

    def last_id(self) -> int:
        return int(self._db.value("select max(id) from articles") or 0)

    def body(self, article_id: int) -> Body:
        row = self._db.read("select html, text from bodies where article_id = ?", [article_id]).fetchone()
        return unpack_body(row["html"], row["text"]) if row else Body("", "")

    def texts(self, ids: Iterable[int]) -> dict[int, str]:
        sql = "select article_id, text from bodies where article_id in (select value from json_each(?))"
        return {article_id: unpack(text) for article_id, text in self._db.read(sql, [json_list(ids)])}


def to_article(row: sqlite3.Row) -> Article:
    return Article(
        id=row["id"],
        feed_id=row["feed_id"],
        feed_title=row["feed_title"],
        url=row["url"],
        title=row["title"],
        author=row["author"],
        published=from_seconds(row["published"]),
        date=from_seconds(row["date"]),
        arrived=from_seconds(row["arrived"]),
        image=row["image"],
        enclosure=Enclosure(row["enclosure_url"], row["enclosure_type"] or "") if row["enclosure_url"] else None,
        read=bool(row["read"]),
        starred=bool(row["starred"]),
        muted=bool(row["muted"]),
        language=row["language"],
        minutes=row["minutes"],
        summary=row["summary"],
        summary_by=row["summary_by"],
        translated_title=row["translated_title"],
        topic=row["topic"],
        tags=tuple(json.loads(row["tags"])) if row["tags"] else (),
        story=row["story"],
        copy_of=row["copy_of"],
        translated=row["translation"] is not None,
    )
