"""A Selection as SQL."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from catchup.clock import to_seconds
from catchup.records import Selection

Query = tuple[str, list[Any]]  # SQL and its parameters

# Subqueries, not a join: SQLite then leaves each feed of a folder as soon as the page is full.
VISIBLE = "(articles.starred or articles.cited or (select subscribed from feeds where id = articles.feed_id))"
_STATES = {"all": "true", "unread": "not articles.read", "read": "articles.read", "starred": "articles.starred"}


def conditions(selection: Selection) -> Query:
    """A `where` clause over the articles."""
    where, parameters = own_conditions(selection)
    return f"{where} and {VISIBLE}", parameters


def own_conditions(selection: Selection) -> Query:
    """Without the test that hides the articles of a feed that was removed."""
    tests = {
        "articles.feed_id = ?": selection.feed_id,
        "articles.feed_id in (select id from feeds where folder = ?)": selection.folder,
        "articles.topic = ?": selection.topic,
        "articles.id in (select article_id from article_tags where tag = ?)": selection.tag,
        "articles.story = ?": selection.story,
        "articles.date >= ?": to_seconds(selection.since),
        "articles.date < ?": to_seconds(selection.until),
        "articles.muted = ?": selection.muted,
        "+articles.id <= ?": selection.up_to_id,
    }
    # The starred have the smallest index, and a "+" keeps SQLite from choosing another.
    hint = "+" if selection.state == "starred" else ""
    given = {hint + test: value for test, value in tests.items() if value is not None}
    return " and ".join([_STATES[selection.state], *given]), list(given.values())


def newest_first(columns: str, selection: Selection, limit: int, after: tuple[datetime, int] | None = None) -> Query:
    tables, date, number = "articles", "articles.date", "articles.id"
    where, parameters = conditions(replace(selection, tag=None))
    if selection.tag is not None:
        # The tag's own index gives the order, where sorting a common tag's articles would be slow.
        tables, date, number = "article_tags as tagged cross join articles", "tagged.date", "tagged.article_id"
        where += " and articles.id = tagged.article_id and tagged.tag = ?"
        parameters.append(selection.tag)
    if after:
        where += f" and ({date}, {number}) < (?, ?)"
        parameters += [to_seconds(after[0]), after[1]]
    sql = f"select {columns} from {tables} where {where} order by {date} desc, {number} desc limit ?"
    return sql, [*parameters, limit]
