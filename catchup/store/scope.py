"""Where in the word index a selection lies, so that a search need not look up the article of every match."""

from dataclasses import dataclass
from typing import Any

from catchup.clock import to_seconds
from catchup.records import EVERYTHING, Selection
from catchup.store.database import Database
from catchup.store.selection import conditions, own_conditions

FEW = 20_000  # articles, whose ids are gathered faster than the matches outside them are passed over


@dataclass(frozen=True, slots=True)
class Scope:
    _db: Database
    _where: str
    _parameters: list[Any]

    def latest(self, expression: str, limit: int) -> list[int]:
        """The matches that arrived last."""
        sql = f"""select words.rowid from words cross join articles
            where words match ? and articles.id = words.rowid and {self._where} order by words.rowid desc limit ?"""
        return self._db.column(sql, [expression, *self._parameters, limit])


def scope_of(db: Database, selection: Selection) -> Scope:
    where, parameters = conditions(selection)
    for part in _indexed_parts(selection):
        test, values = own_conditions(part)
        ids = f"select id from articles where {test}"
        count, first, last = db.read(f"select count(*), min(id), max(id) from ({ids} limit {FEW})", values).fetchone()
        if count < FEW:
            where += f" and words.rowid between ? and ? and +words.rowid in ({ids})"
            return Scope(db, where, [*parameters, first or 0, last or 0, *values])
    if selection.until:
        # The plus has SQLite read the index of dates, not the articles themselves from the last one back.
        last = db.value("select max(+id) from articles where date < ?", [to_seconds(selection.until)])
        return Scope(db, f"{where} and words.rowid <= ?", [*parameters, last or 0])
    return Scope(db, where, parameters)


def _indexed_parts(selection: Selection) -> list[Selection]:
    """Each holds the whole selection, and can be read from one index of the articles."""
    parts = [
        Selection(story=selection.story),
        Selection(feed_id=selection.feed_id),
        Selection(tag=selection.tag),
        Selection(since=selection.since, until=selection.until),
        Selection("all" if selection.state == "read" else selection.state),
        Selection(folder=selection.folder),
        Selection(topic=selection.topic),
    ]
    return [part for part in parts if part != EVERYTHING]
