"""Queries on the word index. An expression is FTS5's own syntax, built from `phrase`."""

import sqlite3
from collections.abc import Collection, Iterable

from catchup.records import Selection
from catchup.store.database import Database, json_list
from catchup.store.scope import Scope, scope_of
from catchup.store.selection import conditions, newest_first
from catchup.text.terms import index_form

COUNTED = 2000  # matches
_COLUMN_WEIGHTS = "6, 1, 3"  # title, text, translation
_NAMED = {
    "feed": """select id from feeds where id = :typed or instr(lower(title), lower(:typed))
        order by lower(title) = lower(:typed) desc, id = :typed desc, subscribed desc, length(title)""",
    "folder": "select folder from feeds where folder = :typed collate nocase",
    "topic": """select topic from articles where topic in (:typed, lower(:typed), upper(:typed),
        upper(substr(:typed, 1, 1)) || substr(:typed, 2))""",
    "tag": "select tag from article_tags where tag = :typed",
}


def phrase(text: str, *, prefix: bool = False) -> str:
    """An expression for these words in this order, whatever characters they hold."""
    quoted = index_form(text).replace('"', " ").replace("\0", " ")
    return f'"{quoted}"{"*" if prefix else ""}'


def all_of(expressions: Iterable[str]) -> str:
    return f"({' AND '.join(expressions)})"


def any_of(expressions: Iterable[str]) -> str:
    return f"({' OR '.join(expressions)})"


def without(expression: str, unwanted: str) -> str:
    return f"({expression} NOT {unwanted})"


def in_title(expression: str) -> str:
    return f"(title : {expression})"


class Index:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._counted = (0, 0)  # the last article's id, and how many there were then

    def size(self) -> int:
        """About how many articles there are: they are counted again only when one has arrived."""
        if (last := self._db.value("select max(id) from articles")) != self._counted[0]:
            self._counted = last, self._db.value("select count(*) from articles")
        return self._counted[1]

    def frequency(self, word: str) -> int:
        """How many articles hold the word or phrase. For a common one, it is estimated from the latest of them."""
        sql = """select count(*), (select max(id) from articles) - min(rowid) + 1
            from (select rowid as rowid from words where words match ? order by rowid desc limit ?)"""
        count, span = self._db.read(sql, [phrase(word), COUNTED]).fetchone()
        return int(count if count < COUNTED else max(count, count * self.size() // span))

    def within(self, selection: Selection) -> Scope:
        """For several searches of one selection."""
        return scope_of(self._db, selection)

    def latest(self, expression: str, selection: Selection, limit: int) -> list[int]:
        return self.within(selection).latest(expression, limit)

    def matching(self, expression: str, among: Collection[int]) -> set[int]:
        return {row[0] for row in self._among("rowid", expression, among)}

    def scores(self, expression: str, among: Collection[int]) -> dict[int, float]:
        """BM25, for those that match."""
        return dict(self._among(f"rowid, -bm25(words, {_COLUMN_WEIGHTS})", expression, among).fetchall())

    def newest(self, selection: Selection, limit: int) -> list[int]:
        return self._db.column(*newest_first("articles.id", selection, limit))

    def selected(self, among: Iterable[int], selection: Selection) -> dict[int, tuple[int, int | None]]:
        """The date and story of those that the selection holds."""
        where, parameters = conditions(selection)
        sql = f"""select articles.id, articles.date, articles.story from json_each(?) as wanted cross join articles
            where articles.id = wanted.value and {where}"""
        return {row[0]: (row[1], row[2]) for row in self._db.read(sql, [json_list(among), *parameters])}

    def named(self, kind: str, typed: str) -> int | str | None:
        """The id of the feed, or the name of the folder, topic or tag, that a filter means."""
        return self._db.value(_NAMED[kind], {"typed": typed})  # type: ignore[no-any-return]

    def _among(self, columns: str, expression: str, among: Collection[int]) -> sqlite3.Cursor:
        # The plus makes this one pass over the matches, where SQLite would run the query again for each article.
        sql = f"""select {columns} from words where words match ? and rowid between ? and ?
            and +rowid in (select value from json_each(?))"""
        return self._db.read(sql, [expression, min(among, default=0), max(among, default=0), json_list(among)])
