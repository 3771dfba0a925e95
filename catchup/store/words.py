"""Keeping the word index in step with the articles.

The index holds no copy of the text, so a row leaves it by repeating the values that it entered with.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlite_utils import Database

from catchup.text.compression import unpack
from catchup.text.terms import index_form

ADD = "insert into words (rowid, title, text, translation) values (?, ?, ?, ?)"
REMOVE = "insert into words (words, rowid, title, text, translation) values ('delete', ?, ?, ?, ?)"


@contextmanager
def reindexed(db: Database, article_id: int) -> Iterator[None]:
    """Goes around any change to an article's title, text or translation, and around its deletion."""
    db.conn.executemany(REMOVE, _indexed(db, article_id))
    yield
    db.conn.executemany(ADD, _indexed(db, article_id))


def _indexed(db: Database, article_id: int) -> list[tuple[int, str, str, str]]:
    sql = "select title, text, translation from articles join bodies on article_id = id where id = ?"
    return [
        (article_id, index_form(title), index_form(unpack(text)), index_form(translation or ""))
        for title, text, translation in db.conn.execute(sql, [article_id])
    ]
