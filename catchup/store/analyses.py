"""Summaries, topics and tags, and which articles are waiting for them."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime

from catchup.clock import to_seconds
from catchup.records import BUILT_IN, Article, Selection
from catchup.store.database import Database, json_list
from catchup.store.selection import conditions
from catchup.store.stories import term_number
from catchup.store.words import reindexed
from catchup.text.compression import unpack

MODEL_TRIES = 3
STRAY_SHARE = 0.02
# Word for word the condition of the index articles_to_analyse. An article waits for the first try at its page.
_READY = "not analysed and (page_due is null or page_tries > 0)"


@dataclass(frozen=True, slots=True)
class Summary:
    text: str
    by: str = BUILT_IN
    translated_title: str | None = None
    translated: bool = False


@dataclass(frozen=True, slots=True)
class Analysis:
    language: str | None
    minutes: int | None
    topic: str | None
    tags: Sequence[str]
    story: int | None
    copy_of: int | None = None


class Analyses:
    def __init__(self, db: Database) -> None:
        self._db = db

    def pending(self) -> int:
        return int(self._db.value(f"select count(*) from articles where {_READY}"))

    def due(self, limit: int) -> list[int]:
        """Newest first, since those are read first."""
        return self._db.column(f"select id from articles where {_READY} order by date desc limit ?", [limit])

    def unchanged(self, article: Article, text: str) -> bool:
        """Whether it is still as it was read: its page or an edit may have come since."""
        sql = "select title, text from articles join bodies on article_id = id where id = ?"
        row = self._db.read(sql, [article.id]).fetchone()
        return row is not None and (row["title"], unpack(row["text"])) == (article.title, text)

    def languages(self) -> list[str]:
        """The library's languages, commonest first, without those of a few stray articles."""
        sql = "select language from languages where articles >= ? order by articles desc"
        return self._db.column(sql, [STRAY_SHARE * self.counted()])

    def counted(self) -> int:
        return int(self._db.value("select total(articles) from languages"))

    def term_counts(self, terms: Iterable[str]) -> Counter[str]:
        """How many of the counted articles hold each term."""
        numbers = {term_number(term): term for term in terms}
        sql = "select term, articles from term_counts where term in (select value from json_each(?))"
        return Counter({numbers[number]: count for number, count in self._db.read(sql, [json_list(numbers)])})

    def count(self, languages: Mapping[str, int], terms: Mapping[str, int]) -> None:
        add = "values (?, ?) on conflict do update set articles = articles + excluded.articles"
        with self._db.write() as db:
            db.conn.executemany(f"insert into languages {add}", languages.items())
            db.conn.executemany(f"insert into term_counts {add}", sorted((term_number(t), n) for t, n in terms.items()))

    def spelling(self, key: str, tag: str) -> str:
        """The first spelling that was seen of a tag."""
        with self._db.write() as db:
            db.conn.execute(
                "insert or ignore into spellings values (?, ?, ?)", [key, tag, tag.split()[-1] if " " in tag else None]
            )
            return str(self._db.value("select tag from spellings where key = ?", [key]))

    def namesakes(self, surname: str, since: datetime, until: datetime) -> dict[str, int]:
        """The tags that end in this word, and how often each was used in these days."""
        sql = """select tag, (select count(*) from article_tags where tag = spellings.tag and date between ? and ?)
            from spellings where last_word = ? limit 200"""
        return dict(self._db.read(sql, [to_seconds(since), to_seconds(until), surname]).fetchall())

    def save(self, article: Article, analysis: Analysis, summary: Summary) -> None:
        sql = """update articles set language = ?, minutes = ?, topic = ?, tags = ?, story = ?, copy_of = ?,
            summary_tries = 0, analysed = 1 where id = ?"""
        tags = json.dumps(list(analysis.tags), ensure_ascii=False)
        values = [analysis.language, analysis.minutes, analysis.topic, tags, analysis.story, analysis.copy_of]
        with self._db.write() as db:
            db.conn.execute(sql, [*values, article.id])
            db.conn.execute("delete from article_tags where article_id = ?", [article.id])
            rows = [(tag, to_seconds(article.date), article.id) for tag in analysis.tags]
            db.conn.executemany("insert or ignore into article_tags values (?, ?, ?)", rows)
            self._set_summary(article.id, summary)

    def save_copy(self, article: Article, original: Article) -> None:
        """A copy takes all that its original has, and comes as read if that was read."""
        by = original.summary_by or BUILT_IN
        summary = Summary(original.summary or "", by, original.translated_title, original.translated)
        analysis = Analysis(
            original.language, original.minutes, original.topic, original.tags, original.story, original.id
        )
        with self._db.write() as db:
            self.save(article, analysis, summary)
            sql = "update articles set summary_tries = (select summary_tries from articles where id = ?) where id = ?"
            db.conn.execute(sql, [original.id, article.id])
            if original.read and article.story is None:
                db.conn.execute("update articles set read = 1 where id = ?", [article.id])

    def outdated(self, edition: int, limit: int) -> list[int]:
        """Articles whose vector and topic come from another embedding model or topic list."""
        side = """select * from (
            select article_id from profiles where edition {} :e order by edition desc, article_id desc limit :n)"""
        sql = f"{side.format('<')} union all {side.format('>')} order by article_id desc limit :n"
        return self._db.column(sql, {"e": edition, "n": limit})

    def save_topics(self, topics: Mapping[int, str | None], edition: int) -> None:
        with self._db.write() as db:
            sql = "update articles set topic = :topic where id = :id and topic is not :topic"
            db.conn.executemany(sql, ({"id": article_id, "topic": topic} for article_id, topic in topics.items()))
            sql = "update profiles set edition = ? where article_id in (select value from json_each(?))"
            db.conn.execute(sql, [edition, json_list(topics)])

    def awaiting_model(self, since: datetime) -> list[int]:
        """Unread before read, one article of every story before a second of any, and the widely covered first."""
        where, parameters = conditions(Selection(since=since, muted=False))
        sql = f"""select id from (
                select articles.id, read, date, summary_tries, count(*) over story as size,
                    row_number() over (story order by summary_tries desc, date desc) as place
                from articles where {where} and analysed and copy_of is null window story as (partition by +story))
            where summary_tries < {MODEL_TRIES} order by summary_tries, read, place, size desc, date desc"""
        return self._db.column(sql, parameters)

    def save_answer(self, article_id: int, summary: Summary | None) -> None:
        """For the article and its copies. With None, the model's answer was no good and the summary stays."""
        with self._db.write():
            sql = f"update articles set summary_tries = {MODEL_TRIES} where id = :id or copy_of = :id returning id"
            for changed in self._db.column(sql, {"id": article_id}):
                if summary:
                    self._set_summary(changed, summary)

    def count_refusal(self, article_id: int) -> None:
        with self._db.write() as db:
            db.conn.execute("update articles set summary_tries = summary_tries + 1 where id = ?", [article_id])

    def _set_summary(self, article_id: int, summary: Summary) -> None:
        translation = f"{summary.translated_title or ''}\n{summary.text}" if summary.translated else None
        changed = self._db.value("select translation is not ? from articles where id = ?", [translation, article_id])
        sql = "update articles set summary = ?, summary_by = ?, translated_title = ?, translation = ? where id = ?"
        with self._db.write() as db, reindexed(db, article_id) if changed else nullcontext():
            db.conn.execute(sql, [summary.text, summary.by, summary.translated_title, translation, article_id])
