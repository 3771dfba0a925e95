"""Article pages that are due to be fetched, and their text."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from catchup.clock import to_seconds
from catchup.records import PackedBody
from catchup.store import words
from catchup.store.database import Database
from catchup.text.urls import host_of

_SELECT = """select articles.id, articles.url, feeds.address, feeds.full_text, articles.page_tries
    from articles {index} cross join feeds on feeds.id = feed_id where articles.url is not null"""


@dataclass(frozen=True, slots=True, repr=False)
class Page:
    article_id: int
    url: str
    feed_address: str
    full_text: str | None  # the feed's own setting
    tries: int

    @property
    def host(self) -> str:
        return host_of(self.url)


class Pages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def pending(self) -> int:
        """How many pages have yet to be tried."""
        sql = """select count(*) from articles indexed by articles_awaiting_page cross join feeds on feeds.id = feed_id
            where page_due is not null and page_tries = 0 and subscribed"""
        return int(self._db.value(sql))

    def due(self, now: datetime, longest_wait: timedelta, limit: int) -> list[Page]:
        """Newest first. A time further off than any wait was set by a clock that has since gone back."""
        sql = f"""{_SELECT.format(index="indexed by articles_awaiting_page")} and page_due is not null and subscribed
            and (page_tries = 0 or page_due <= ? or page_due > ?) order by read, date desc limit ?"""
        return [Page(*row) for row in self._db.read(sql, [to_seconds(now), to_seconds(now + longest_wait), limit])]

    def of(self, article_id: int) -> Page | None:
        row = self._db.read(f"{_SELECT.format(index='')} and articles.id = ?", [article_id]).fetchone()
        return Page(*row) if row else None

    def save(self, article_id: int, body: PackedBody, image: str | None) -> None:
        with self._db.write() as db, words.reindexed(db, article_id):
            same = self._db.value("select text = ? from bodies where article_id = ?", [body.text, article_id])
            sql = "update bodies set text = ?, html = ? where article_id = ?"
            db.conn.execute(sql, [body.text, body.html, article_id])
            sql = """update articles set extracted = 1, page_due = null, page_tries = 0, image = coalesce(image, ?),
                analysed = analysed and ? where id = ?"""
            db.conn.execute(sql, [image, bool(same), article_id])

    def put_off(self, article_id: int, until: datetime | None, *, tried: bool = True) -> None:
        """With no time, there will be no other try. The first always counts, because the analysis waits for it."""
        sql = "update articles set page_due = ?, page_tries = max(1, page_tries + ?) where id = ?"
        with self._db.write() as db:
            db.conn.execute(sql, [to_seconds(until), tried, article_id])
