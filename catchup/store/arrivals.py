"""Storing what feeds bring, and removing it when it is old."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from catchup.clock import to_seconds
from catchup.records import Entry, Traits
from catchup.store import words
from catchup.store.database import Database, json_list
from catchup.store.vectors import Vectors
from catchup.text.compression import unpack
from catchup.text.terms import index_form


@dataclass(frozen=True, slots=True)
class Known:
    article_id: int
    revision: int
    traits: Traits


@dataclass(frozen=True, slots=True)
class Arrival:
    feed_id: int
    entry: Entry
    date: int
    read: bool
    wants_page: bool


_SHOWN = "url, title, author, published, enclosure_url, enclosure_type"
_REMEMBER = "replace into entries values (?, ?, ?, ?, ?, ?, ?, ?)"


class Arrivals:
    def __init__(self, db: Database) -> None:
        self._db = db

    def known(self, feed_id: int, entries: Sequence[Entry]) -> list[Known]:
        """The feed's earlier posts that have anything in common with these."""
        alike = " or ".join(f"{name} in (select value from json_each(?))" for name in Traits._fields)
        values = [
            json_list(filter(None, (getattr(entry.traits, name) for entry in entries))) for name in Traits._fields
        ]
        sql = f"select article_id, revision, {', '.join(Traits._fields)} from entries where feed_id = ? and ({alike})"
        return [Known(row[0], row[1], Traits(*row[2:])) for row in self._db.read(sql, [feed_id, *values])]

    def has_any(self, feed_id: int) -> bool:
        return bool(self._db.value("select 1 from entries where feed_id = ? limit 1", [feed_id]))

    def add(self, arrivals: Sequence[Arrival], now: datetime) -> list[int]:
        """Takes many feeds' articles at once, because the word index writes a segment at each other statement."""
        sql = f"insert into articles ({_SHOWN}, image, feed_id, date, arrived, read, page_due) values (?{', ?' * 11})"
        arrived, ids, bodies, indexed = to_seconds(now), [], [], []
        with self._db.write() as db:
            for new in arrivals:
                entry, placing = (
                    new.entry,
                    (new.feed_id, new.date, arrived, new.read, arrived if new.wants_page else None),
                )
                article_id = db.conn.execute(sql, (*_shown(entry), entry.image, *placing)).lastrowid or 0
                db.conn.execute(_REMEMBER, (new.feed_id, article_id, entry.revision, *entry.traits))
                ids.append(article_id)
                bodies.append((article_id, entry.body.text, entry.body.html))
                indexed.append((article_id, index_form(entry.title), entry.body.words, ""))
            db.conn.executemany("insert into bodies values (?, ?, ?)", bodies)
            db.conn.executemany(words.ADD, indexed)
        return ids

    def remember(self, feed_id: int, article_id: int, entry: Entry) -> None:
        with self._db.write() as db:
            db.conn.execute(_REMEMBER, (feed_id, article_id, entry.revision, *entry.traits))

    def edit(self, article_id: int, entry: Entry, page_due: datetime | None) -> None:
        """Keeps the article's marks and its place in the list, and text from its page unless the feed now has more."""
        sql = "select title, extracted, text from articles join bodies on article_id = id where id = ?"
        with self._db.write() as db, words.reindexed(db, article_id):
            if not (stored := db.conn.execute(sql, [article_id]).fetchone()):
                return
            text, new_text = unpack(stored["text"]), unpack(entry.body.text)
            keep_body = stored["extracted"] and (entry.teaser or len(new_text) < len(text))
            if not keep_body:
                sql = "update bodies set text = ?, html = ? where article_id = ?"
                db.conn.execute(sql, [entry.body.text, entry.body.html, article_id])
            same_words = stored["title"] == entry.title and (keep_body or text == new_text)
            db.conn.execute(
                f"""update articles set ({_SHOWN}) = (coalesce(?, url), ?, ?, ?, ?, ?), image = coalesce(?, image),
                extracted = ?, analysed = analysed and ?, page_due = coalesce(?, page_due) where id = ?""",
                [*_shown(entry), entry.image, keep_body, same_words, to_seconds(page_due), article_id],
            )

    def purge(self, before: datetime, limit: int = 500) -> int:
        """Deletes some of the articles that arrived before then, other than the starred and the cited."""
        sql = (
            "select id from articles where date < :before and arrived < :before and not starred and not cited limit :n"
        )
        with self._db.write() as db:
            expired = self._db.column(sql, {"before": to_seconds(before), "n": limit})
            for article_id in expired:
                with words.reindexed(db, article_id):
                    db.conn.execute("delete from articles where id = ?", [article_id])
            Vectors(self._db).drop_signs(expired)
        return len(expired)


def _shown(entry: Entry) -> tuple[str | int | None, ...]:
    file = (entry.enclosure.url, entry.enclosure.media_type) if entry.enclosure else (None, None)
    return (entry.url, entry.title, entry.author, entry.traits.published, *file)
