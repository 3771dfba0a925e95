"""Queries on the word index. An expression is FTS5's own syntax, built from `phrase`."""

from collections.abc import Collection, Iterable

from catchup.records import EVERYTHING, Selection
from catchup.store.database import Database, as_list
from catchup.store.selection import ARTICLES, conditions
from catchup.text.terms import index_form

_AMONG = "in (select value from json_each(?))"
_COLUMN_WEIGHTS = "4, 1, 2"  # title, text, translation


def phrase(text: str, *, prefix: bool = False) -> str:
    """An expression for these words in this order, whatever characters they hold."""
    quoted = index_form(text).replace('"', " ").replace("\0", " ")
    return f'"{quoted}"{"*" if prefix else ""}'


def all_of(expressions: Iterable[str]) -> str:
    return f"({' AND '.join(expressions)})"


def any_of(expressions: Iterable[str]) -> str:
    return f"({' OR '.join(expressions)})"


def in_title(expression: str) -> str:
    return f"(title : {expression})"


class Index:
    def __init__(self, db: Database) -> None:
        self._db = db

    def frequency(self, word: str) -> int:
        """How many articles hold the word or phrase."""
        return int(self._db.value("select count(*) from words where words match ?", [phrase(word)]))

    def latest(self, expression: str, selection: Selection, limit: int) -> list[int]:
        """The matches that arrived last."""
        where, parameters = conditions(selection)
        sql = f"""select words.rowid from words cross join {ARTICLES}
            where words match ? and articles.id = words.rowid and {where} order by words.rowid desc limit ?"""
        return self._db.column(sql, [expression, *parameters, limit])

    def matching(self, expression: str, among: Collection[int]) -> set[int]:
        return set(self.scores(expression, among, "0"))

    def scores(
        self, expression: str, among: Collection[int], formula: str = f"-bm25(words, {_COLUMN_WEIGHTS})"
    ) -> dict[int, float]:
        """BM25 for those that match. The plus makes this one pass over the matches, not a query an article."""
        sql = f"select rowid, {formula} from words where words match ? and rowid between ? and ? and +rowid {_AMONG}"
        bounds = [min(among), max(among)] if among else [0, 0]
        return dict(self._db.read(sql, [expression, *bounds, as_list(among)]).fetchall())

    def newest(self, selection: Selection, limit: int) -> list[int]:
        where, parameters = conditions(selection)
        sql = f"select articles.id from {ARTICLES} where {where} order by articles.date desc, articles.id desc limit ?"
        return self._db.column(sql, [*parameters, limit])

    def selected(self, among: Iterable[int], selection: Selection = EVERYTHING) -> dict[int, tuple[int, int | None]]:
        """The date and story of those that the selection holds."""
        where, parameters = conditions(selection)
        sql = f"""select articles.id, articles.date, articles.story from json_each(?) as wanted cross join {ARTICLES}
            where articles.id = wanted.value and {where}"""
        return {row[0]: (row[1], row[2]) for row in self._db.read(sql, [as_list(among), *parameters])}
