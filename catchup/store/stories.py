"""What it takes to find the other articles about one event, and the copies of an article."""

import zlib
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from catchup.clock import to_seconds
from catchup.records import Article
from catchup.store.articles import SELECT, to_article
from catchup.store.database import Database, json_list
from catchup.store.selection import VISIBLE

NEIGHBOURS = 12
MEMBERS = 16  # of one story: half from its start and half from its end


class Member(NamedTuple):
    id: int
    story: int
    feed_id: int
    date: int
    terms: bytes


def term_number(term: str) -> int:
    return zlib.crc32(term.encode())


class Stories:
    def __init__(self, db: Database) -> None:
        self._db = db

    def nearby(self, article_id: int, keys: Collection[int], since: datetime, until: datetime) -> list[Member]:
        """The members of the stories that share most keys with an article, among those of these days."""
        sql = f"""
            with neighbours as (
                select article_id from story_keys
                where day in (select value from json_each(:days)) and term in (select value from json_each(:keys))
                group by article_id order by count(*) desc, article_id desc limit {NEIGHBOURS}),
            found as (select distinct story from articles where id in neighbours)
            select id, articles.story, feed_id, date, terms from found cross join articles cross join profiles
            where article_id = id and id != :id and id in (
                select * from (select id from articles where story = found.story order by id limit {MEMBERS // 2})
                union
                select * from (select id from articles where story = found.story order by id desc limit {MEMBERS // 2})
            )"""
        days = range(_day(since), _day(until) + 1)
        rows = self._db.read(sql, {"id": article_id, "days": json_list(days), "keys": json_list(keys)})
        return [Member(*row) for row in rows]

    def has_others(self, article: Article) -> bool:
        return bool(self._db.value("select 1 from articles where story = ? and id != ?", [article.story, article.id]))

    def originals(self, fingerprint: int) -> list[Article]:
        """The latest articles with this fingerprint that are not copies themselves."""
        sql = f"""{SELECT} where copy_of is null and analysed and {VISIBLE} and articles.id in (
            select article_id from profiles where fingerprint = ? order by article_id desc limit 50)"""
        return [to_article(row) for row in self._db.read(sql, [fingerprint])]

    def put(self, article: Article, fingerprint: int, terms: bytes, keys: Iterable[int], edition: int) -> None:
        with self._db.write() as db:
            db.conn.execute("replace into profiles values (?, ?, ?, ?)", [article.id, fingerprint, terms, edition])
            db.conn.execute("delete from story_keys where article_id = ?", [article.id])
            rows = [(_day(article.date), key, article.id) for key in keys]
            db.conn.executemany("insert into story_keys values (?, ?, ?)", rows)

    def put_copy(self, article_id: int, original_id: int) -> None:
        sql = "replace into profiles select ?, fingerprint, terms, edition from profiles where article_id = ?"
        with self._db.write() as db:
            db.conn.execute(sql, [article_id, original_id])


def _day(moment: datetime) -> int:
    return to_seconds(moment) // 86_400
